"""A server's own copies of its SQLite database: one for each day on which it runs, and only the newest few."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from threading import Event, Thread

from app.store.backend import Unusable
from app.store.backup import back_up, daily_copies, has_campaigns

LOOK_EVERY_SECONDS = 3_600


@contextmanager
def keeping_daily_backups(database: Path, keep: int) -> Iterator[None]:
    stopped = Event()

    def run() -> None:
        while not stopped.is_set():
            try:
                back_up_today(database, keep, date.today())
            except (Unusable, OSError) as trouble:
                logging.getLogger("tableside").error("Today’s backup failed, and the older ones are kept: %s", trouble)
            stopped.wait(LOOK_EVERY_SECONDS)

    thread = Thread(target=run, name="daily backups")
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def back_up_today(database: Path, keep: int, today: date) -> None:
    """An empty database is not copied, or in time it would push out the backups that could refill it."""
    copy = database.parent / "backups" / f"{database.stem}-daily-{today}.db"
    if copy.exists() or not has_campaigns(database):
        return
    copy.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(database, copy)
    for old in [each for each in daily_copies(database) if each != copy][: 1 - keep or None]:
        old.unlink()
