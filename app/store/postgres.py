"""PostgreSQL: any number of server processes, which queue on a campaign's row and hear of each other's writes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event

import psycopg
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event, func, select, text
from sqlalchemy.exc import SQLAlchemyError

from app.store.backend import WAIT_SECONDS, Backend

_CHANNEL = "tableside"
_MIGRATION_LOCK = 0x7AB1E51DE
_ORIGINALS_LOCK = _MIGRATION_LOCK + 1
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', message) FROM unnest(CAST(:messages AS text[])) AS message")
_SILENCE_SECONDS = 0.5
# A machine that vanishes must not keep its campaigns' rows locked, nor leave a listener waiting for ever.
# They are not start-up options, which PgBouncer refuses.
_TIMEOUTS = f"SET lock_timeout = '{WAIT_SECONDS}s'; SET idle_in_transaction_session_timeout = '60s'"
_CONNECTION = {
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 30,
    "client_encoding": "utf8",
}


class Postgres(Backend):
    advice = "Check TABLESIDE_DATABASE_URL, and that the database is running."
    shared = True

    def __init__(self, url: URL) -> None:
        self.place = url.set(query={}).render_as_string(hide_password=True)
        # Named for the database, so that two servers on one machine do not delete each other's.
        self.originals_folder = user_data_path("tableside", appauthor=False) / f"postgres-{url.database}-originals"
        url = url.set(drivername="postgresql+psycopg")
        own = {name: value for name, value in _CONNECTION.items() if name not in url.query}
        # The ping lets the first request after a restart of the database succeed.
        pool = {"pool_pre_ping": True, "pool_timeout": WAIT_SECONDS, "connect_args": own}
        self.reader = create_engine(url, pool_size=5, max_overflow=5, isolation_level="REPEATABLE READ", **pool)
        self.writer = create_engine(url, pool_size=2, max_overflow=3, isolation_level="READ COMMITTED", **pool)
        if "options" not in url.query:  # with which the host has set their own
            for engine in (self.reader, self.writer):
                event.listen(engine, "connect", _set_timeouts)

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writer.begin() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # another's migration may be a long one
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection

    def lock_originals(self, db: Connection) -> None:
        db.execute(select(func.pg_advisory_xact_lock(_ORIGINALS_LOCK)))

    def notify(self, db: Connection, messages: Sequence[str]) -> None:
        db.execute(_NOTIFY, {"messages": list(messages)})

    def listen(self, until: Event) -> Iterator[str | None]:
        while not until.is_set():
            with suppress(psycopg.Error, SQLAlchemyError), self._own_connection() as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                while not until.is_set():
                    yield from (notice.payload for notice in connection.notifies(timeout=_SILENCE_SECONDS))
                    yield None
            until.wait(_SILENCE_SECONDS)

    def _own_connection(self) -> psycopg.Connection:
        pooled = self.reader.raw_connection()
        connection = pooled.driver_connection
        assert isinstance(connection, psycopg.Connection)
        pooled.detach()
        connection.autocommit = True
        return connection


def _set_timeouts(connection: psycopg.Connection, _: object) -> None:
    connection.execute(_TIMEOUTS)
    connection.commit()
