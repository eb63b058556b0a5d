"""Imports in the running server: each on a thread of its own, with someone to sweep up after them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO

from app.exchange.campaign.importer import ImportPreview, clear_leftovers, stage
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.spool import room_on_disk
from app.exchange.waiting import clear_abandoned
from app.store.database import UNAVAILABLE, Database

SWEEP_SECONDS = 60


async def staged(database: Database, file: IO[bytes], progress: Progress) -> ImportPreview:
    """If this is cancelled, the thread stops and clears away what it wrote."""
    try:
        with room_on_disk():
            return await asyncio.to_thread(stage, database, file, progress)
    finally:
        progress.called_off = True


@asynccontextmanager
async def sweeping(database: Database) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.to_thread(clear_abandoned, database)
            try:
                await asyncio.to_thread(clear_leftovers, database)
            except (*UNAVAILABLE, OSError) as trouble:
                logging.getLogger("tableside").warning("Unfinished imports could not be cleared: %s", trouble)
            await asyncio.sleep(SWEEP_SECONDS)

    sweeper = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeper.cancel()
