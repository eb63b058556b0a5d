"""Backups of the whole server."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.common import fail, read_settings, stop_on_sigterm_as_on_ctrl_c
from app.rules.core.words import listed
from app.store import backup as copies
from app.store.backed_up_originals import originals_of_backups
from app.store.backend import Damaged, Unusable
from app.store.database import Database
from app.store.migrations import revisions
from app.store.sqlite import Sqlite

commands = typer.Typer()


@commands.command()
def backup(
    destination: Annotated[Path, typer.Argument(help="A new file, or a folder for a file named by date.")] = Path(),
) -> None:
    """Copy every campaign to one file, and new PDFs to a folder beside it. The server can go on running."""
    stop_on_sigterm_as_on_ctrl_c()
    try:
        database = _sqlite_file()
        copy = destination / copies.dated(database, "backup") if destination.is_dir() else destination
        lost = _back_up_what_is_whole(database, copy)
    except Unusable as error:
        fail(str(error))
    if lost is not None:
        without = f"all but {listed(lost)}" if lost else "every campaign"
        fail(f"{database} is damaged, and {copy} holds {without}. {copies.how_to_restore(database)}")
    print(f"Backed up {database} to {copy}")
    if copies.originals_in(copy):
        print(f"Its PDFs are in {originals_of_backups(copy.parent).folder}. Keep that folder beside it.")


def _back_up_what_is_whole(database: Path, copy: Path) -> list[str] | None:
    """If the database is damaged, the names of the campaigns that were lost."""
    try:
        lacking = copies.back_up(database, copy)
    except Damaged:
        return copies.salvage(database, copy)
    if lacking:
        print(f"The backup lacks these PDFs, which are gone or damaged: {listed(lacking)}.")
    return None


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="One that `tableside backup` made.")]) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the server first."""
    try:
        database = _sqlite_file()
        kept, lacking = copies.restore(file, database, revisions())
    except Unusable as error:
        fail(str(error))
    print(f"Restored {file} to {database}")
    if kept:
        print(f"What it replaced is kept as {kept}")
    if lacking:
        folder = originals_of_backups(file.parent).folder
        print(f"These PDFs are not whole in {folder}, so their books have no printed pages: {listed(lacking)}.")
        print("If you have that folder elsewhere, put it there and restore again.")


def _sqlite_file() -> Path:
    url = read_settings().database_url
    # By the address alone, so that the answer is the same without PostgreSQL's driver.
    backend = None if url.startswith("postgres") else Database(url).backend
    if not isinstance(backend, Sqlite):
        fail("This command is for SQLite. Back up a PostgreSQL database with pg_dump, and restore it with pg_restore.")
    return backend.path
