"""Waking a table's open streams when it changes, and knowing whose streams they are.

Nothing is queued. A stream is only handed the newest snapshot and reads what it lacks from the log, so a slow
one takes no memory, holds up nobody, and still gets every entry once and in order.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from queue import SimpleQueue
from typing import TypeVar

from sqlalchemy import Connection

from app.play import tokens
from app.play.campaign import Campaign, Seat
from app.rules.core.values import Value
from app.store.database import Database

MAX_STREAMS_PER_SEAT = 20  # for a seat, or a table's displays, in each process
MAX_POINTERS_WAITING = 8  # for a stream that is behind. Older ones are dropped
MAX_BEATS_MISSED = 2  # by a stream that cannot write, because its reader has stopped reading

_arrivals = count()


class Displaced(Exception):
    """A stream has had to make way for a newer one of the same seat."""


class Stopping(Exception):
    """The server is stopping, and waits for its streams to end."""


class Pointer(Value):
    """Someone points at a map."""

    map: str
    x: float
    y: float
    by: str


class Notice(Value):
    """From one server process to the others: a campaign has changed, these seats are connected, or someone points."""

    sender: str
    campaign: str
    seats: frozenset[str] | None = None
    pointer: Pointer | None = None


class Watcher:
    def __init__(self, seat: Seat) -> None:
        self.viewer = seat.viewer
        self.newest = seat.campaign
        self.arrival = next(_arrivals)
        self.pointers: tuple[Pointer, ...] = ()
        self.ticks = 0  # of the heartbeat's timer, since the stream opened
        self.beats = 0  # that the stream has not yet taken
        self._task = asyncio.current_task()
        self._ending: type[Displaced | Stopping] | None = None
        self._loop = asyncio.get_running_loop()
        self._woken: asyncio.Future[None] = self._loop.create_future()  # half the cost of an Event

    def wake(self, campaign: Campaign | None = None) -> None:
        if campaign and campaign.seq > self.newest.seq:
            self.newest = campaign
        if not self._woken.done():
            self._woken.set_result(None)

    def point(self, pointer: Pointer) -> None:
        self.pointers = (*self.pointers, pointer)[-MAX_POINTERS_WAITING:]
        self.wake()

    def beat(self) -> None:
        if self.beats >= MAX_BEATS_MISSED and self._task:
            self._task.cancel()
        self.beats += 1
        self.wake()

    def end(self, reason: type[Displaced | Stopping]) -> None:
        self._ending = reason
        self.wake()

    async def next(self) -> Campaign:
        await self._woken
        self._woken = self._loop.create_future()
        if self._ending:
            raise self._ending
        return self.newest


class Live:
    def __init__(self, database: Database) -> None:
        self.process = tokens.new_id()
        self.comings_and_goings: SimpleQueue[str] | None = None  # campaigns, if anyone is there to pass them on
        self._backend = database.backend
        # The sets are replaced, not changed: other threads read them.
        self._watchers: dict[str, frozenset[Watcher]] = {}
        self._here: dict[str, frozenset[str]] = {}
        self._elsewhere: dict[str, frozenset[str]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def announce(self, db: Connection, campaigns: Sequence[Campaign]) -> None:
        """For the other processes. Called in the transaction."""
        if self._backend.shared and campaigns:
            self._backend.notify(db, [Notice(sender=self.process, campaign=c.id).model_dump_json() for c in campaigns])

    def publish(self, campaigns: Sequence[Campaign]) -> None:
        """For this process. Called from any thread, after the commit."""
        if self._loop and (watched := [campaign for campaign in campaigns if campaign.id in self._watchers]):
            self._loop.call_soon_threadsafe(self._wake_for, watched)

    def point(self, campaign_id: str, pointer: Pointer) -> None:
        """For this process. Called from any thread."""
        if self._loop and campaign_id in self._watchers:
            self._loop.call_soon_threadsafe(self._hand_on, campaign_id, pointer)

    def watched(self) -> list[str]:
        return list(self._watchers)

    def all_watchers(self) -> list[Watcher]:
        return [watcher for watchers in self._watchers.values() for watcher in watchers]

    def shown(self, campaign_id: str) -> Campaign | None:
        """A campaign as the stream that is furthest behind last heard of it, if it has any."""
        heard = (watcher.newest for watcher in self._watchers.get(campaign_id, ()))
        return min(heard, key=lambda campaign: campaign.seq, default=None)

    def connected_here(self, campaign_id: str) -> frozenset[str]:
        return self._here.get(campaign_id, frozenset())

    def connected(self, campaign_id: str) -> frozenset[str]:
        """The seats that have a stream open, to any process."""
        return self.connected_here(campaign_id) | self._elsewhere.get(campaign_id, frozenset())

    def set_connected_elsewhere(self, campaign_id: str, seats: frozenset[str]) -> None:
        """Called from any thread."""
        if seats != self._elsewhere.get(campaign_id, frozenset()):
            _put(self._elsewhere, campaign_id, seats)
            if self._loop and campaign_id in self._watchers:
                self._loop.call_soon_threadsafe(self._wake, campaign_id)

    @contextmanager
    def watching(self, seat: Seat) -> Iterator[Watcher]:
        self._loop = asyncio.get_running_loop()
        campaign_id = seat.campaign.id
        watcher = Watcher(seat)
        self._set_watchers(campaign_id, self._watchers.get(campaign_id, frozenset()) | {watcher})
        self._make_room(campaign_id, seat.viewer.seat)
        del seat  # or this moment of the campaign would stay in memory for as long as the stream
        try:
            yield watcher
        finally:
            self._set_watchers(campaign_id, self._watchers[campaign_id] - {watcher})

    def _make_room(self, campaign_id: str, seat_id: str) -> None:
        """The oldest streams go, not the newest: a phone that reconnects may have left dead ones behind."""
        own = [watcher for watcher in self._watchers[campaign_id] if watcher.viewer.seat == seat_id]
        for watcher in sorted(own, key=lambda watcher: watcher.arrival)[:-MAX_STREAMS_PER_SEAT]:
            watcher.end(Displaced)

    def _set_watchers(self, campaign_id: str, watchers: frozenset[Watcher]) -> None:
        _put(self._watchers, campaign_id, watchers)
        _put(self._here, campaign_id, frozenset(watcher.viewer.seat for watcher in watchers))
        self._wake(campaign_id)
        if self.comings_and_goings:
            self.comings_and_goings.put(campaign_id)

    def _hand_on(self, campaign_id: str, pointer: Pointer) -> None:
        for watcher in self._watchers.get(campaign_id, ()):
            watcher.point(pointer)

    def _wake_for(self, campaigns: Sequence[Campaign]) -> None:
        for campaign in campaigns:
            self._wake(campaign.id, campaign)

    def _wake(self, campaign_id: str, campaign: Campaign | None = None) -> None:
        for watcher in self._watchers.get(campaign_id, ()):
            watcher.wake(campaign)


T = TypeVar("T")


def _put(sets: dict[str, frozenset[T]], key: str, members: frozenset[T]) -> None:
    if members:
        sets[key] = members
    else:
        sets.pop(key, None)
