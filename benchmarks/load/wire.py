"""Just enough of HTTP to drive a server. A real client would cost more than the server that it measures."""

import asyncio
import re
import zlib
from collections.abc import Mapping
from time import monotonic
from typing import Any

import httptools

NEW_ENTRY = b'hx-target="#entries"'
MAX_IDLE_SECONDS = 60  # the servers hang up after 75
_LENGTH = re.compile(rb"content-length: (\d+)")


def request(method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> bytes:
    lines = (f"{name}: {value}\r\n" for name, value in {**headers, "Content-Length": len(body)}.items())
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{''.join(lines)}\r\n".encode() + body


class Connection:
    """One kept-alive connection, opened again if the server has closed it or is about to."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._ends: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._last_used = 0.0

    async def send(self, message: bytes) -> tuple[int, bytes]:
        idle, self._last_used = monotonic() - self._last_used, monotonic()
        if self._ends is None or self._ends[0].at_eof() or idle > MAX_IDLE_SECONDS:
            self.close()
            self._ends = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._ends
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return int(head[9:12]), await reader.readexactly(int(length[1])) if length else b""

    def close(self) -> None:
        if self._ends:
            self._ends[1].close()


class Stream(asyncio.Protocol):
    """An open event stream, which counts the entries that arrive on it."""

    def __init__(self) -> None:
        self.entries = 0
        self.opened = asyncio.Event()
        self._parser = httptools.HttpResponseParser(self)
        self._gzip: Any = None
        self._tail = b""
        self._awaited: tuple[int, asyncio.Future[None]] | None = None

    @classmethod
    async def open(cls, port: int, message: bytes) -> "Stream":
        stream = cls()
        stream.transport, _ = await asyncio.get_running_loop().create_connection(lambda: stream, "127.0.0.1", port)
        stream.transport.write(message)
        await stream.opened.wait()
        return stream

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        if (name, value) == (b"content-encoding", b"gzip"):
            self._gzip = zlib.decompressobj(wbits=31)

    def on_body(self, data: bytes) -> None:
        data = self._tail + (self._gzip.decompress(data) if self._gzip else data)
        self._tail = data[1 - len(NEW_ENTRY) :]
        self.entries += data.count(NEW_ENTRY)
        if not self.opened.is_set() and b"data:" in data:
            self.opened.set()
        if self._awaited and self.entries >= self._awaited[0]:
            self._awaited[1].set_result(None)
            self._awaited = None

    async def reaches(self, entries: int) -> None:
        if self.entries < entries:
            self._awaited = entries, asyncio.get_running_loop().create_future()
            await self._awaited[1]
