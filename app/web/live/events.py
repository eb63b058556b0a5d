"""A page's messages as server-sent events.

sse-starlette is not used here: it cannot compress, and keeps three more tasks for every stream.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from typing import NamedTuple

from fastapi.responses import StreamingResponse
from starlette.types import Send

from app.web.live.compression import GZIP_HEADER, gzip_block

_HEADERS = {"X-Accel-Buffering": "no"}  # for nginx
_LARGE = 10_000  # bytes
_COMMENT = b":\n\n"


class Message(NamedTuple):
    event: str
    markup: str = ""
    last_entry: str | None = None


class PageEvents(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, messages: AsyncGenerator[Message], *, in_gzip: bool) -> None:
        self._messages = messages
        encoding = {"Content-Encoding": "gzip"} if in_gzip else {}
        super().__init__(_chunks(messages, in_gzip=in_gzip), headers=_HEADERS | encoding)

    async def stream_response(self, send: Send) -> None:
        async with aclosing(self._messages):  # so that the seat is away at once, however the stream ends
            await super().stream_response(send)


async def _chunks(messages: AsyncIterator[Message], *, in_gzip: bool) -> AsyncIterator[bytes]:
    packed: Callable[[bytes], bytes] = gzip_block if in_gzip else bytes
    if in_gzip:
        yield GZIP_HEADER
    async for message in messages:
        yield packed(_written(message))
        if len(message.markup) > _LARGE:
            del message
            yield packed(_COMMENT)  # the last thing that was sent stays in memory until there is another


def _written(message: Message) -> bytes:
    lines = message.markup.replace("\r", "&#13;").replace("\n", "\ndata: ")
    if message.event != "message":
        return f"event: {message.event}\ndata: {lines}\n\n".encode()
    return (f"id: {message.last_entry}\ndata: {lines}\n\n" if message.last_entry else f"data: {lines}\n\n").encode()
