"""A page's updates by long polling, for tunnels that hold back server-sent events.

The same stream of messages stays open here between requests, and each request takes the next one. A request that finds
none waits for the heartbeat, so that its timing says nothing of what the seat may not see.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from app.play import tokens
from app.play.live.watchers import MAX_STREAMS_PER_SEAT
from app.rules.core.values import Json
from app.web.live.events import Message
from app.web.live.heartbeat import HEARTBEAT_SECONDS

ABANDONED_AFTER_SECONDS = 2 * HEARTBEAT_SECONDS
_LOST: Json = {"event": "lost"}


class _Poll:
    def __init__(self, messages: AsyncGenerator[Message]) -> None:
        self.replies = 0  # by which the page knows if it has missed one
        self.expiry: asyncio.TimerHandle | None = None
        self._ready: asyncio.Queue[Message | None] = asyncio.Queue()
        self._feeder = asyncio.create_task(self._feed(messages))

    async def next(self) -> Message | None:
        """None if its stream has ended. Only one request hears that, so a second one must give up by itself."""
        with suppress(TimeoutError):
            async with asyncio.timeout(ABANDONED_AFTER_SECONDS):
                message = await self._ready.get()
            self._ready.task_done()
            return message
        return None

    def close(self) -> None:
        self._feeder.cancel()

    async def _feed(self, messages: AsyncGenerator[Message]) -> None:
        try:
            async for message in messages:
                self._ready.put_nowait(message)
                await self._ready.join()  # nothing more is drawn until the page has taken this
        finally:
            self._ready.put_nowait(None)
            await messages.aclose()


class Polls:
    def __init__(self) -> None:
        self._by_seat: dict[str, dict[str, _Poll]] = {}  # by the seat's key, and then by id

    def open(self, seat_key: str, messages: AsyncGenerator[Message]) -> str:
        for oldest in list(self._by_seat.get(seat_key, ()))[: 1 - MAX_STREAMS_PER_SEAT]:
            self._close(seat_key, oldest)
        poll_id = tokens.new_id()
        self._by_seat.setdefault(seat_key, {})[poll_id] = _Poll(messages)
        return poll_id

    async def next(self, seat_key: str, poll_id: str) -> Json:
        """A poll that this process does not have is `lost`, and the page starts another from its last entry."""
        poll = self._by_seat.get(seat_key, {}).get(poll_id)
        if poll is None:
            return _LOST
        if poll.expiry:
            poll.expiry.cancel()
        poll.expiry = asyncio.get_running_loop().call_later(ABANDONED_AFTER_SECONDS, self._close, seat_key, poll_id)
        if (message := await poll.next()) is None:
            self._close(seat_key, poll_id)
            return _LOST
        poll.replies += 1
        return {"poll": poll_id, "number": poll.replies, **message._asdict()}

    def _close(self, seat_key: str, poll_id: str) -> None:
        polls = self._by_seat.get(seat_key, {})
        if poll := polls.pop(poll_id, None):
            poll.close()
        if not polls:
            self._by_seat.pop(seat_key, None)
