"""What every command does alike."""

import sys
from typing import NoReturn

import typer

from app.settings import Settings
from app.store.backend import Unusable
from app.store.database import Database


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def open_database(settings: Settings) -> Database:
    try:
        database = Database(settings.database_url)
        database.migrate()
    except Unusable as error:
        fail(str(error))
    return database
