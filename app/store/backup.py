"""Copies of a SQLite database: taking one, bringing one back, and looking at a file without changing it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from app.store.backed_up_originals import copy_originals, mend_originals, originals_of_backups
from app.store.backend import WAIT_SECONDS, Damaged, Unusable, newer
from app.store.original_files import originals_beside
from app.store.salvage import copy_whole_campaigns

_COMPANIONS = ("-wal", "-shm", "-journal")  # the files that SQLite keeps beside a database
_ABANDONED_AFTER_SECONDS = 600  # without a write to a copy that is being made


class Progress(NamedTuple):
    """How far a campaign has come. Neither number ever falls in play."""

    seq: int
    entries: int


class Restored(NamedTuple):
    replaced: Path | None  # where what was there is kept, if anything was
    lacking: list[str]  # the names of the originals that were nowhere to be found


def dated(database: Path, word: str) -> str:
    return f"{database.stem}-{word}-{datetime.now():%Y-%m-%d-%H%M%S}.db"


def back_up(database: Path, copy: Path) -> list[str]:
    """One moment of a database, which a server may be writing to, as one whole file. Returns as `back_up_originals`."""
    if not database.is_file():
        raise Unusable(f"There is no database at {database}. Is TABLESIDE_DATABASE_URL the same as the server's?")
    if copy.exists():
        raise Unusable(f"{copy} is there already. Choose another name, or move it away.")
    with explained(f"Cannot back up {database} to {copy}"), checked_copy(database, beside=copy) as made:
        lacking = back_up_originals(database, made)
        made.replace(copy)
    return lacking


def back_up_originals(database: Path, copy: Path) -> list[str]:
    """Put beside a copy those that it needs. Returns the names of any that are gone or damaged."""
    needed = originals_in(copy)
    return sorted(
        needed[each] for each in copy_originals(needed, originals_beside(database), originals_of_backups(copy.parent))
    )


def restore(copy: Path, database: Path, revisions: Sequence[str]) -> Restored:
    """Put a copy in the database's place, and its originals beside it."""
    originals = originals_beside(database)
    database = database.resolve()
    if not copy.is_file():
        raise Unusable(f"There is no file at {copy}.")
    if database.exists() and copy.samefile(database):
        raise Unusable(f"{copy} is the database itself. Name a backup of it.")
    with explained(f"Cannot restore {copy}"):
        revision = _revision(copy)
        if revision is None:
            raise Unusable(f"{copy} is not a Tableside database. An exported campaign is imported on the home page.")
        if revision not in revisions:
            raise newer(copy)
        database.parent.mkdir(parents=True, exist_ok=True)
        with checked_copy(copy, beside=database) as made:
            _require_unused(database)
            take_over_access(made, database)
            needed = originals_in(made)
            lacking = mend_originals(needed, originals_of_backups(copy.parent), originals)
            for each in (originals.folder, *filter(None, map(originals.find, needed))):
                with suppress(FileNotFoundError):
                    _take_over_owner(each, database)
            kept = _set_aside(database)
            made.replace(database)
    return Restored(kept, sorted(needed[each] for each in lacking))


def salvage(database: Path, copy: Path) -> list[str]:
    """Copy the campaigns that can still be read whole. Returns the names of those that cannot."""
    with explained(f"Cannot save anything from {database}"), passing_file(beside=copy) as made:
        with closing(sqlite3.connect(made.resolve().as_uri(), uri=True, isolation_level=None)) as db:
            db.execute("ATTACH ? AS old", [f"{database.resolve().as_uri()}?mode=ro"])
            lost = copy_whole_campaigns(db)
        back_up_originals(database, made)
        made.replace(copy)
    return lost


def progress_in(database: Path) -> dict[str, Progress]:
    """By campaign id. Demos and unfinished imports are left out, since they are soon cleared away."""
    query = """
        SELECT id, seq, (SELECT count(*) FROM entries WHERE campaign_id = campaigns.id) FROM campaigns
        WHERE id NOT IN (SELECT campaign_id FROM demos UNION SELECT campaign_id FROM arrivals)
    """
    with explained(f"Cannot read {database}"), _reading(database) as db:
        return {campaign: Progress(seq, entries) for campaign, seq, entries in db.execute(query)}


def originals_in(database: Path) -> dict[str, str]:
    """The name of each, by its id. As in `progress_in`, only those of lasting campaigns."""
    query = """
        SELECT originals.id, originals.name FROM originals JOIN campaigns ON campaigns.id = campaign_id
        WHERE campaign_id NOT IN (SELECT campaign_id FROM demos UNION SELECT campaign_id FROM arrivals)
    """
    with _reading(database) as db:
        is_from_before_them = not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'originals'").fetchone()
        return {} if is_from_before_them else dict(db.execute(query))


def clear_unneeded_originals(folder: Path) -> None:
    """Those that no backup in the folder needs, whoever made it. One that cannot be read may need any."""
    copies = originals_of_backups(folder)
    copies.clear_abandoned()
    unneeded = copies.ids()
    for file in folder.iterdir():
        try:
            if unneeded and file.is_file() and _revision(file):
                unneeded -= originals_in(file).keys()
        except sqlite3.Error:
            return
    for original_id in unneeded:
        copies.delete(original_id)


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def daily_copies(database: Path) -> list[Path]:
    return copies_of(database, "daily")


def copies_of(database: Path, kind: str) -> list[Path]:
    """Those that the server has made, oldest first."""
    folder = database.parent / "backups"
    return sorted(copy for copy in folder.glob("*.db") if copy.name.startswith(f"{database.stem}-{kind}-"))


def how_to_restore(database: Path) -> str:
    newest = daily_copies(database)[-1:]
    return f"Bring back a backup with: tableside restore {f'{newest[0]}' if newest else 'FILE'}"


def before_migration(database: Path, revisions: Sequence[str]) -> None:
    """Refuse a database from a newer version before anything can write to it, and copy one from an older version."""
    revision = None
    with suppress(sqlite3.Error):  # opening it for real will say what is wrong
        revision = _revision(database)
    if revision is None or revision == revisions[-1]:
        return
    if revision not in revisions:
        raise newer(database)
    # Not dated, so that a server that restarts over and over on a failing migration does not fill the disk.
    copy = database.with_name(f"{database.stem}-before-{revisions[-1]}.db")
    with explained(f"Cannot copy {database} before upgrading it"), checked_copy(database, beside=copy) as made:
        made.replace(copy)


def _revision(path: Path) -> str | None:
    """None for a file that is not Tableside's."""
    try:
        with _reading(path) as db:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "campaigns"} <= tables:
                return None
            return next((str(name) for (name,) in db.execute("SELECT version_num FROM alembic_version")), None)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            return None
        raise


def _reading(path: Path) -> closing[sqlite3.Connection]:
    # On closing, a connection that may write folds a waiting log into the file. One that may not leaves an empty
    # log behind. So each is used only where it leaves no trace.
    mode = "ro" if _companion(path, "-wal").exists() else "rw"
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", timeout=WAIT_SECONDS, uri=True))


@contextmanager
def passing_file(beside: Path) -> Iterator[Path]:
    """Readable by its owner alone, and gone afterwards. So are any that a killed process has left."""
    for left in beside.parent.glob(".tableside-*.partial"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                left.unlink()
    handle, name = mkstemp(".partial", ".tableside-", beside.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """Sound and on disk, under a passing name."""
    with passing_file(beside) as made:
        with _reading(source) as db:
            db.execute("VACUUM INTO ?", [str(made)])
        with _reading(made) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(f"{source} is damaged.")
        with made.open("rb+") as file:
            os.fsync(file.fileno())
        yield made


def take_over_access(new: Path, database: Path) -> None:
    """Restored by root, it must still open for the service. With no database yet, its folder says who that is."""
    if database.exists():
        shutil.copymode(database, new)
    _take_over_owner(new, database)


def _take_over_owner(new: Path, database: Path) -> None:
    owner = (database if database.exists() else database.parent).stat()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(new, owner.st_uid, owner.st_gid)


def _require_unused(database: Path) -> None:
    """Even an idle connection to a database in WAL mode holds a lock that stands in the way of this one."""
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        # Any other error means damage, which is just what a backup is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise Unusable(f"{database} is in use. Stop the server, and then restore.") from None


def _set_aside(database: Path) -> Path | None:
    """With its companions, which would otherwise be taken for the restored file's."""
    kept = database.with_name(dated(database, "replaced"))
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}+")
    for suffix in ("", *_COMPANIONS):
        with suppress(FileNotFoundError):
            _companion(database, suffix).rename(_companion(kept, suffix))
    return kept if kept.exists() else None


def _companion(path: Path, suffix: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + suffix)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        kind = Damaged if is_damage(error) else Unusable
        raise kind(f"{failure} ({error.strerror if isinstance(error, OSError) else error}).") from error
