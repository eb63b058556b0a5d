"""A server's own copies of its SQLite database: one for each day of play, kept up to date while that day lasts."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event, Thread

from app.store.backend import Unusable
from app.store.backup import (
    Progress,
    back_up_originals,
    checked_copy,
    clear_unneeded_originals,
    copies_of,
    daily_copies,
    explained,
    progress_in,
)

LOOK_EVERY_SECONDS = 60
REST_FOR_EACH_SECOND_OF_COPYING = 30  # so a large database is copied less often
MORNING_HOUR = 6  # until then, an evening that began yesterday is still yesterday's


@contextmanager
def keeping_daily_backups(database: Path, keep: int) -> Iterator[None]:
    """Copying only reads, and on a thread of its own, so no roll waits for it."""
    stopped = Event()

    def refresh() -> None:
        try:
            refresh_daily_backup(database, keep, datetime.now())
        except Unusable as trouble:
            logging.getLogger("tableside").error("Today’s backup failed, and the older ones are kept: %s", trouble)

    def run() -> None:
        while not stopped.is_set():
            started = time.monotonic()
            refresh()
            took = time.monotonic() - started
            stopped.wait(max(LOOK_EVERY_SECONDS, took * REST_FOR_EACH_SECOND_OF_COPYING))

    thread = Thread(target=run, name="daily backups")
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        refresh()


def refresh_daily_backup(database: Path, keep: int, now: datetime) -> None:
    """The database goes first, so that a disk with no room for a PDF still has the night's play."""
    is_new = _refresh_database(database, keep, now)
    with explained(f"Cannot back up the PDFs of {database}"):
        # Even if nothing is new, since the server may have been killed before it had copied them.
        for newest in _copies_up_to(database, _copy_for(database, now))[-1:]:
            if is_new:
                clear_unneeded_originals(newest.parent)
            if (lacking := back_up_originals(database, newest)) and is_new:
                logging.getLogger("tableside").warning("Today’s backup lacks %d lost or damaged PDFs.", len(lacking))


def _refresh_database(database: Path, keep: int, now: datetime) -> bool:
    """An empty or unchanged database is not copied, or in time it would push out the backups that matter."""
    with explained(f"Cannot back up {database}"):
        copy = _copy_for(database, now)
        up_to_now = _copies_up_to(database, copy)
        backed_up = _progress_if_readable(up_to_now[-1]) if up_to_now else None
        progress = progress_in(database)
        if not progress or progress == backed_up:
            return False
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        with checked_copy(database, beside=copy) as made:
            copied = progress_in(made)
            if not copied:  # the last campaign was deleted a moment ago
                return False
            if copy.exists() and (backed_up is None or _has_lost_something(backed_up, copied)):
                copy.replace(copy.with_name(f"{database.stem}-kept-{now:%Y-%m-%d-%H%M%S}.db"))
            made.replace(copy)
        _drop_old_copies(database, keep, copy)
    return True


def _copy_for(database: Path, now: datetime) -> Path:
    folder = database.parent / "backups"
    todays = folder / f"{database.stem}-daily-{now.date()}.db"
    yesterdays = folder / f"{database.stem}-daily-{now.date() - timedelta(days=1)}.db"
    is_the_same_evening = now.hour < MORNING_HOUR and yesterdays.exists() and not todays.exists()
    return yesterdays if is_the_same_evening else todays


def _copies_up_to(database: Path, copy: Path) -> list[Path]:
    return [each for each in daily_copies(database) if each <= copy]


def _progress_if_readable(copy: Path) -> dict[str, Progress] | None:
    with suppress(Unusable):
        return progress_in(copy)
    return None


def _has_lost_something(before: dict[str, Progress], after: dict[str, Progress]) -> bool:
    """As when a campaign has been deleted, or an older backup restored."""
    return any(
        campaign not in after or after[campaign].seq < was.seq or after[campaign].entries < was.entries
        for campaign, was in before.items()
    )


def _drop_old_copies(database: Path, keep: int, newest: Path) -> None:
    # The one just made is spared by name, in case the clock has been put back.
    older = [each for each in reversed(daily_copies(database)) if each != newest]
    for copy in older[keep - 1 :]:
        copy.unlink()
    first_day = daily_copies(database)[0].stem.rpartition("-daily-")[2]
    for place, copy in enumerate(reversed(copies_of(database, "kept"))):
        is_from_a_dropped_day = copy.stem.rpartition("-kept-")[2] < first_day
        if place >= keep or is_from_a_dropped_day:
            copy.unlink()
