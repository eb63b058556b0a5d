"""What every command does alike."""

import signal
import sys
import threading
from typing import NoReturn

import typer
from pydantic import ValidationError

from app.settings import Settings
from app.store.backend import Unusable
from app.store.database import Database
from app.store.key_file import KeyFile

DEFAULT_PORT = 8000


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        fail(f"TABLESIDE_{str(fault['loc'][0]).upper()} cannot be “{fault['input']}”. See docs/hosting.md.")


def open_database(settings: Settings) -> Database:
    try:
        database = Database(settings.database_url, settings.originals_folder)
        database.migrate()
    except Unusable as error:
        fail(str(error))
    return database


def read_key(database: Database, *, new: bool = False) -> str:
    key_file = KeyFile(database)
    try:
        return key_file.renew() if new else key_file.read()
    except Unusable as error:
        fail(f"{error} See “Who may start campaigns” in docs/hosting.md.")


def usual_url(settings: Settings) -> str:
    """For a command that cannot know where the server listens."""
    return (settings.public_url or f"http://127.0.0.1:{DEFAULT_PORT}").rstrip("/")


def stop_on_sigterm_as_on_ctrl_c() -> None:
    """Or nothing would be closed: SQLite's newest writes would stay in its side file, and a half-made copy on disk."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Closing the terminal's window stops it in the same way, unless it runs under nohup.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
