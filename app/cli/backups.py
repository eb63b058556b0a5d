"""Backups of the whole server."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.common import fail, read_settings
from app.store import backup as copies
from app.store.backend import Unusable
from app.store.database import Database
from app.store.migrations import revisions
from app.store.sqlite import Sqlite

commands = typer.Typer()


@commands.command()
def backup(
    destination: Annotated[Path, typer.Argument(help="A new file, or a folder for a file named by date.")] = Path(),
) -> None:
    """Copy every campaign to one file. The server can go on running."""
    try:
        database = _sqlite_file()
        copy = destination / copies.dated(database, "backup") if destination.is_dir() else destination
        copies.back_up(database, copy)
    except Unusable as error:
        fail(str(error))
    print(f"Backed up {database} to {copy}")


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="One that `tableside backup` made.")]) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the server first."""
    try:
        database = _sqlite_file()
        kept = copies.restore(file, database, revisions())
    except Unusable as error:
        fail(str(error))
    print(f"Restored {file} to {database}")
    if kept:
        print(f"What it replaced is kept as {kept}")


def _sqlite_file() -> Path:
    url = read_settings().database_url
    # By the address alone, so that the answer is the same without PostgreSQL's driver.
    backend = None if url.startswith("postgres") else Database(url).backend
    if not isinstance(backend, Sqlite):
        fail("This command is for SQLite. Back up a PostgreSQL database with pg_dump, and restore it with pg_restore.")
    return backend.path
