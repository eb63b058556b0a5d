"""Runs migrations on the server's connection or, from the alembic command, on the configured database."""

from alembic import context
from sqlalchemy import Connection, create_engine

from app.settings import Settings
from app.store.schema import metadata


def migrate(connection: Connection) -> None:
    # Not batch mode: it copies and drops a table, and with foreign keys on that deletes the child rows.
    context.configure(connection=connection, target_metadata=metadata)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(Settings().database_url).begin() as own:
        migrate(own)
