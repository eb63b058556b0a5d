"""An event stream in gzip. A page's first message can be 100 KB of markup that repeats itself.

A compressor holds 256 KB, too much to keep for each open page. So every message is a block that stands alone.
"""

import struct
import zlib

from sse_starlette import EventSourceResponse
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope, Send

WORTH_COMPRESSING = 6_000  # bytes

# RFC 1952 and 1951
_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


class GzipWriter:
    def __init__(self) -> None:
        self._header = _HEADER
        self._checksum = 0
        self._length = 0

    def write(self, data: bytes) -> bytes:
        """A reader can unpack all of it at once."""
        header, self._header = self._header, b""
        self._checksum = zlib.crc32(data, self._checksum)
        self._length += len(data)
        return header + (_compressed(data) if len(data) >= WORTH_COMPRESSING else _stored(data))

    def end(self) -> bytes:
        return _LAST_BLOCK + struct.pack("<II", self._checksum, self._length % 2**32)


def _compressed(data: bytes) -> bytes:
    compressor = zlib.compressobj(level=4, wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _stored(data: bytes) -> bytes:
    return struct.pack("<BHH", 0, len(data), len(data) ^ 0xFFFF) + data


class CompressedEvents(EventSourceResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            await super().__call__(scope, receive, send)
            return
        self.headers["Content-Encoding"] = "gzip"
        writer = GzipWriter()

        async def send_compressed(message: Message) -> None:
            if message["type"] == "http.response.body":
                ending = not message.get("more_body")
                message["body"] = writer.write(message["body"]) + (writer.end() if ending else b"")
            await send(message)

        await super().__call__(scope, receive, send_compressed)
