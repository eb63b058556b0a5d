"""One timer for all of a process's streams. It tells pages that they are connected, and ends them at a stop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from sse_starlette.sse import AppStatus

from app.play.live.watchers import Live, Stopping

HEARTBEAT_SECONDS = 15  # static/js/live.js reconnects after missing two
_GROUPS = 30  # which take turns, so that hundreds of streams are not all written to at once


@contextmanager
def beating(live: Live) -> Iterator[None]:
    timer = asyncio.create_task(_keep_time(live))
    try:
        yield
    finally:
        timer.cancel()


async def _keep_time(live: Live) -> None:
    for group in cycle(range(_GROUPS)):
        await asyncio.sleep(HEARTBEAT_SECONDS / _GROUPS)
        for watcher in live.all_watchers():
            if AppStatus.should_exit:
                watcher.end(Stopping)
            elif watcher.arrival % _GROUPS == group:
                watcher.beat()
