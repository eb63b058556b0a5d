"""An upload waits in a temporary file, so its size costs no memory."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from threading import BoundedSemaphore
from typing import IO

from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.exchange import files
from app.exchange.campaign.format import MAX_CAMPAIGN_BYTES, TOO_LARGE
from app.store.database import Database

MAX_CONCURRENT_UPLOADS = 4

_places = BoundedSemaphore(MAX_CONCURRENT_UPLOADS)


@asynccontextmanager
async def spooled(request: Request, database: Database) -> AsyncIterator[IO[bytes]]:
    if int(request.headers.get("content-length", 0)) > MAX_CAMPAIGN_BYTES:
        raise HTTPException(413, TOO_LARGE)
    if not _places.acquire(blocking=False):
        raise HTTPException(
            429, "This server is busy with other imports. Try again in a minute.", {"Retry-After": "60"}
        )
    try:
        with room_on_disk(), database.originals.scratch() as file:
            async for chunk in files.arriving(request, MAX_CAMPAIGN_BYTES):
                await asyncio.to_thread(file.write, chunk)  # a busy disk must not hold up every table
            yield file
    finally:
        _places.release()


@contextmanager
def room_on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HTTPException(503, f"The server has nowhere to put the file ({error.strerror}).") from error
