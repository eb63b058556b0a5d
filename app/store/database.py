"""Opening the database, migrating it, and its two kinds of transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, event, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from app.settings import RESOURCES


class Unusable(Exception):
    """The database cannot be opened. The message says why, in one line."""


class Database:
    def __init__(self, url: str) -> None:
        self.path = _sqlite_file(url)
        self._reader = _engine(url, begin="BEGIN")
        self._writer = _engine(url, begin="BEGIN IMMEDIATE")
        # SQLite has one writer. Queueing here is fair; SQLite's own waiting sleeps and starves.
        self._write_lock = Lock()

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.write() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                # A file that can be read but not written should fail now, not at the first roll.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        except (OSError, DBAPIError) as error:
            reason = error.strerror if isinstance(error, OSError) else error.orig
            raise Unusable(
                f"Cannot keep data in {self.path} ({reason}). Set TABLESIDE_DATABASE_URL to a file that you can write."
            ) from error
        except CommandError as error:
            raise Unusable(f"{self.path} was written by a newer Tableside. Upgrade to open it.") from error

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Every query inside sees the same moment."""
        with self._reader.begin() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and on disk when the block ends."""
        with self._write_lock, self._writer.begin() as connection:
            yield connection

    def ping(self) -> None:
        with self.read() as connection:
            connection.execute(select(1))

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()


def _sqlite_file(url: str) -> Path:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if (
        not parsed
        or parsed.drivername not in ("sqlite", "sqlite+pysqlite")
        or parsed.database in (None, "", ":memory:")
    ):
        raise Unusable("TABLESIDE_DATABASE_URL must name a SQLite file, as in sqlite:///tableside.db.")
    return Path(str(parsed.database))


def _engine(url: str, begin: str) -> Engine:
    engine = create_engine(url, pool_size=5, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # the driver would begin transactions too late
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
