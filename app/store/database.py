"""Opening the database, migrating it, and its two kinds of transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.store.backend import Backend, Damaged, Unusable
from app.store.migrations import upgrade
from app.store.original_files import OriginalFiles
from app.store.sqlite import Sqlite

UNAVAILABLE = (OperationalError, PoolTimeout)  # locked, full or out of reach: worth trying again later


class Database:
    def __init__(self, url: str, originals_folder: Path | None = None) -> None:
        self.backend = _backend(url)
        # A SQLite database's stay beside it, where its backups look for them.
        chosen = originals_folder if self.backend.shared else None
        self.originals = OriginalFiles(chosen or self.backend.originals_folder)

    def migrate(self) -> None:
        backend = self.backend
        try:
            with backend.migrating() as connection:
                upgrade(connection, backend.place)
                # A database that can be read but not written should fail now, not at the first roll.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        except (OSError, DBAPIError) as error:
            if damage := backend.damage(getattr(error, "orig", None)):
                raise Damaged(damage) from error
            reason = error.strerror if isinstance(error, OSError) else str(error.orig).partition("\n")[0]
            raise Unusable(f"Cannot keep data in {backend.place} ({reason}). {backend.advice}") from error

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Every query inside sees the same moment."""
        with self.backend.reader.begin() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and on disk when the block ends."""
        with self.backend.turn_to_write(), self.backend.writer.begin() as connection:
            yield connection

    def ping(self) -> None:
        with self.read() as connection:
            connection.execute(select(1))

    def close(self) -> None:
        self.backend.reader.dispose()
        self.backend.writer.dispose()


def _backend(url: str) -> Backend:
    with suppress(ArgumentError, ValueError):
        parsed = make_url(url)
        if parsed.drivername in ("sqlite", "sqlite+pysqlite") and parsed.database not in (None, "", ":memory:"):
            return Sqlite(parsed)
        if parsed.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            try:
                from app.store.postgres import Postgres
            except ImportError:
                raise Unusable("PostgreSQL needs its driver. Install Tableside with the [postgres] extra.") from None
            return Postgres(parsed)
    raise Unusable(
        "TABLESIDE_DATABASE_URL must name a SQLite file, as in sqlite:///tableside.db, "
        "or a PostgreSQL database, as in postgresql://user:password@host/tableside."
    )
