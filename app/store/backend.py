"""What differs between the kinds of database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from threading import Event

from sqlalchemy import Connection, Engine

WAIT_SECONDS = 5  # for a lock or a connection, before a request is told to try again


class Unusable(Exception):
    """The database cannot be opened. The message says why, in one line."""


class Damaged(Unusable):
    """Part of the database cannot be read."""


def newer(place: object) -> Unusable:
    return Unusable(f"{place} was written by a newer Tableside. Upgrade to open it.")


class Backend(ABC):
    place: str  # for messages, so without a password
    advice: str  # what to do if it cannot be opened
    shared: bool  # whether several server processes can use it
    originals_folder: Path  # unless the host names another
    reader: Engine
    writer: Engine

    def damage(self, error: BaseException | None) -> str | None:
        """What to tell the host, if the driver's error means that the data is damaged."""
        return None

    def turn_to_write(self) -> AbstractContextManager[object]:
        return nullcontext()

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that no other process's migration runs beside."""

    @abstractmethod
    def lock_originals(self, db: Connection) -> None:
        """Until this transaction ends, no other takes hold of an original or deletes one."""

    @abstractmethod
    def notify(self, db: Connection, messages: Sequence[str]) -> None:
        """Tell every process that listens, once this transaction commits."""

    @abstractmethod
    def listen(self, until: Event) -> Iterator[str | None]:
        """Messages as they come, and None after each short silence. Some may be lost."""
