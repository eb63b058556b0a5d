"""Keeping this process's streams in step with what other processes do: other workers, and commands.

A notice is only a hint to read the database. Every few seconds it is read anyway, so a lost notice loses nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic

from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from app.play.campaigns.service import Campaigns
from app.play.live.watchers import Notice

CHECK_SECONDS = 3
ROLL_CALL_SECONDS = 20  # a process that misses three is taken to be gone, with its streams


class Relay:
    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._live = campaigns.live
        self._backend = campaigns.database.backend
        self._stopping = Event()
        self._to_tell: SimpleQueue[str] = SimpleQueue()
        self._heard: dict[str, dict[str, tuple[float, frozenset[str]]]] = {}  # by campaign, then by process

    @contextmanager
    def running(self) -> Iterator[None]:
        threads = [Thread(target=self._listen, name="listener", daemon=True)]
        if self._backend.shared:
            self._live.comings_and_goings = self._to_tell
            threads.append(Thread(target=self._tell, name="teller", daemon=True))
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self._to_tell.put("")
            for thread in threads:
                thread.join(timeout=2)

    def _listen(self) -> None:
        checked = monotonic()
        for message in self._backend.listen(until=self._stopping):
            with suppress(SQLAlchemyError, ValidationError):  # the next check makes up for it
                if message:
                    self._heed(Notice.model_validate_json(message))
                if monotonic() - checked > CHECK_SECONDS:
                    checked = monotonic()
                    self._campaigns.refresh(self._live.watched())
                    for campaign_id in list(self._heard):
                        self._count_heads(campaign_id)

    def _heed(self, notice: Notice) -> None:
        if notice.sender == self._live.process:
            return
        if notice.pointer:
            self._live.point(notice.campaign, notice.pointer)
            return
        if notice.seats is None:
            self._campaigns.refresh([notice.campaign])
            return
        heard = self._heard.setdefault(notice.campaign, {})
        if notice.seats and notice.sender not in heard and self._live.connected_here(notice.campaign):
            self._to_tell.put(notice.campaign)  # it may have started since the last roll call
        heard[notice.sender] = monotonic(), notice.seats
        self._count_heads(notice.campaign)

    def _count_heads(self, campaign_id: str) -> None:
        lately = monotonic() - 3 * ROLL_CALL_SECONDS
        heard = {by: (at, seats) for by, (at, seats) in self._heard.pop(campaign_id).items() if seats and at > lately}
        if heard:
            self._heard[campaign_id] = heard
        self._live.set_connected_elsewhere(campaign_id, frozenset().union(*(seats for _, seats in heard.values())))

    def _tell(self) -> None:
        called = monotonic()
        while not self._stopping.is_set():
            campaigns = self._waiting(timeout=called + ROLL_CALL_SECONDS - monotonic())
            if monotonic() >= called + ROLL_CALL_SECONDS:
                called = monotonic()
                campaigns = campaigns.union(self._live.watched())
            notices = [
                Notice(sender=self._live.process, campaign=campaign_id, seats=self._live.connected_here(campaign_id))
                for campaign_id in filter(None, campaigns)
            ]
            if notices:
                with suppress(SQLAlchemyError), self._campaigns.database.write() as db:
                    self._backend.notify(db, [notice.model_dump_json() for notice in notices])

    def _waiting(self, timeout: float) -> set[str]:
        campaigns: set[str] = set()
        with suppress(Empty):
            campaigns.add(self._to_tell.get(timeout=max(timeout, 0)))
            while True:
                campaigns.add(self._to_tell.get_nowait())
        return campaigns
