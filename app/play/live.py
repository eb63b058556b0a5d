"""Waking a table's open streams when it changes.

Nothing is queued. A stream is only handed the newest snapshot and reads what it lacks from the log, so a slow
one takes no memory, holds up nobody, and still gets every entry once and in order.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from app.play.campaign import Campaign, Seat


class Watcher:
    def __init__(self, seat: Seat) -> None:
        self.viewer = seat.viewer
        self._newest = seat.campaign
        self._woken = asyncio.Event()

    def wake(self, campaign: Campaign | None = None) -> None:
        if campaign and campaign.seq > self._newest.seq:
            self._newest = campaign
        self._woken.set()

    async def next(self) -> Campaign:
        await self._woken.wait()
        self._woken.clear()
        return self._newest


class Live:
    def __init__(self) -> None:
        self._watchers: dict[str, frozenset[Watcher]] = {}  # replaced, not changed: other threads read it
        self._loop: asyncio.AbstractEventLoop | None = None

    def publish(self, campaign: Campaign) -> None:
        """Called from any thread, after the commit."""
        if self._loop and campaign.id in self._watchers:
            self._loop.call_soon_threadsafe(self._wake, campaign.id, campaign)

    def connected(self, campaign_id: str) -> frozenset[str]:
        """The seats that have a stream open."""
        return frozenset(watcher.viewer.seat for watcher in self._watchers.get(campaign_id, ()))

    @contextmanager
    def watching(self, seat: Seat) -> Iterator[Watcher]:
        self._loop = asyncio.get_running_loop()
        campaign_id, watcher = seat.campaign.id, Watcher(seat)
        self._watchers[campaign_id] = self._watchers.get(campaign_id, frozenset()) | {watcher}
        self._wake(campaign_id)
        try:
            yield watcher
        finally:
            self._watchers[campaign_id] -= {watcher}
            if not self._watchers[campaign_id]:
                del self._watchers[campaign_id]
            self._wake(campaign_id)

    def _wake(self, campaign_id: str, campaign: Campaign | None = None) -> None:
        for watcher in self._watchers.get(campaign_id, ()):
            watcher.wake(campaign)
