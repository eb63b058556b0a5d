"""One timer for all of a process's streams. It tells pages that they are connected, and ends them at a stop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from sse_starlette.sse import AppStatus

from app.play.live.watchers import Live, Stopping

HEARTBEAT_SECONDS = 15  # static/js/live.js reconnects after missing two
_TICKS = 30  # in a heartbeat. Each stream counts its own, so hundreds are not all written to at once


@contextmanager
def beating(live: Live) -> Iterator[None]:
    timer = asyncio.create_task(_keep_time(live))
    try:
        yield
    finally:
        timer.cancel()


async def _keep_time(live: Live) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS / _TICKS)
        for watcher in live.all_watchers():
            watcher.ticks += 1
            if AppStatus.should_exit:
                watcher.end(Stopping)
            elif watcher.ticks % _TICKS == 0:
                watcher.beat()
