"""SQLite: one file, one server process, and one writer at a time."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Event, Lock

from sqlalchemy import URL, Connection, Engine, create_engine, event

from app.store.backend import WAIT_SECONDS, Backend, Damaged
from app.store.backup import before_migration, daily_copies, how_to_restore, is_damage
from app.store.migrations import revisions
from app.store.original_files import originals_beside


class Sqlite(Backend):
    advice = "Set TABLESIDE_DATABASE_URL to a file that you can write."
    shared = False

    def __init__(self, url: URL) -> None:
        self.path = Path(str(url.database))
        self.place = str(self.path)
        self.originals_folder = originals_beside(self.path).folder
        self.reader = _engine(url, begin="BEGIN")
        self.writer = _engine(url, begin="BEGIN IMMEDIATE")
        self._write_lock = Lock()

    def damage(self, error: BaseException | None) -> str | None:
        if not is_damage(error):
            return None
        return (
            f"The database {self.path} is damaged. `tableside backup` saves what is whole. {how_to_restore(self.path)}"
        )

    def turn_to_write(self) -> AbstractContextManager[object]:
        # Queueing here is fair; SQLite's own waiting sleeps and starves.
        return self._write_lock

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_emptied = self.path.stat().st_size == 0 if self.path.is_file() else bool(daily_copies(self.path))
        if is_emptied:
            afresh = "To start afresh, remove the empty file and move the backups folder away."
            raise Damaged(f"The database {self.path} is empty or gone. {afresh} {how_to_restore(self.path)}")
        before_migration(self.path, revisions())
        with self.writer.begin() as connection:
            yield connection

    def lock_originals(self, db: Connection) -> None:
        """There is only one writer anyway."""

    def notify(self, db: Connection, messages: Sequence[str]) -> None:
        """There is no other server to tell."""

    def listen(self, until: Event) -> Iterator[str | None]:
        while not until.wait(1):
            yield None


def _engine(url: URL, begin: str) -> Engine:
    engine = create_engine(url, pool_size=5, max_overflow=-1, connect_args={"timeout": WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # the driver would begin transactions too late
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
