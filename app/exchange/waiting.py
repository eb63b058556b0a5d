"""A file that waits on disk while it is read and previewed, where any of the server's processes can find it."""

import pickle
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import NamedTemporaryFile
from typing import Any, Self, cast

from app.exchange.campaign.spool import room_on_disk
from app.exchange.reading import ParsedFile
from app.exchange.report import Report
from app.play.campaign import Seat
from app.rules.core.errors import Missing, Refusal
from app.rules.table.files.fixes import Fix
from app.store.database import Database

KEPT_SECONDS = 30 * 60  # after its page was last heard from
MAX_SILENT_SECONDS = 120  # while it is being read. After that, the process that was reading it has gone
MOST_FOR_A_SEAT = 4
MAX_BYTES_IN_ALL = 4 * 2**30

GONE = "That file is no longer waiting to be imported. Choose it again."
_PREFIX = ".waiting-"


@dataclass(frozen=True)
class WaitingFile:
    """Its folder is among the originals, since a temporary one may be in memory. To delete it is to cancel."""

    folder: Path

    @classmethod
    def of(cls, database: Database, seat: Seat, key: str) -> Self:
        """The sender makes up the key, so as to ask after the file while it is still on its way."""
        return cls(database.originals.folder / f"{_PREFIX}{_hashed(seat.key)}-{_hashed(key)}")

    @classmethod
    def for_one_request(cls, database: Database) -> Self:
        """It is not among any seat's, so no later file pushes it out."""
        return cls(database.originals.folder / f"{_PREFIX}{token_hex(12)}-alone")

    @property
    def pdf(self) -> Path:
        return self.folder / "book.pdf"

    @contextmanager
    def arriving(self) -> Iterator[None]:
        """If anything goes wrong within, nothing is left."""
        self._make_room()
        with room_on_disk():
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self.folder.mkdir(mode=0o700)
            except FileExistsError:
                raise Refusal("That file has been sent already.") from None
            try:
                with self._still_there():
                    yield
            except BaseException:
                self.discard()
                raise

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def tell_progress(self, sentence: str) -> None:
        """As a worker's watcher, it ends the worker of a file that has been discarded."""
        self._write("progress", sentence or "Reading…")

    def progress(self) -> str | None:
        """None once it has been read. To ask is also to keep it for longer."""
        with self._still_there():
            (self.folder / "asked").touch()
            if self._has("reading") or self._has("report"):
                return None
            if not self._has("progress"):
                return "Reading…"
            if time.time() - (self.folder / "progress").stat().st_mtime > MAX_SILENT_SECONDS:
                raise Missing(GONE)
        return str(self._read("progress"))

    def keep(self, reading: ParsedFile) -> None:
        self._write("pictures", reading.illustrations)
        self._write("reading", replace(reading, illustrations=()))

    def reading(self, *, with_pictures: bool = False) -> ParsedFile:
        """With the fixes that have been made so far."""
        pictures = self._read("pictures") if with_pictures else ()
        fixes = self._read("fixes") if self._has("fixes") else ()
        return replace(cast("ParsedFile", self._read("reading")), illustrations=pictures, fixes=fixes)

    def keep_fixes(self, fixes: tuple[Fix, ...]) -> None:
        self._write("fixes", fixes)

    def finish(self, report: Report) -> None:
        """Only the report stays, for a page that missed the reply."""
        self._write("report", report)
        for name in (self.pdf.name, "pictures", "reading"):
            (self.folder / name).unlink(missing_ok=True)

    def report(self) -> Report | None:
        """If it has been imported."""
        return cast("Report", self._read("report")) if self._has("report") else None

    def _make_room(self) -> None:
        its_seats = self.folder.name.rpartition("-")[0]
        others = sorted(_waiting_in(self.folder.parent), key=lambda each: each.used, reverse=True)
        for oldest in [each for each in others if each.file.folder.name.startswith(its_seats)][MOST_FOR_A_SEAT - 1 :]:
            oldest.file.discard()
            others.remove(oldest)
        if sum(each.size for each in others) > MAX_BYTES_IN_ALL:
            raise Refusal("The server is busy with other imports. Try again in a few minutes.")

    def _has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def _write(self, name: str, value: object) -> None:
        """Another process sees all of it or none."""
        with self._still_there():
            with NamedTemporaryFile(dir=self.folder, delete=False) as file:
                pickle.dump(value, file)
            Path(file.name).replace(self.folder / name)

    def _read(self, name: str) -> Any:
        with self._still_there(), (self.folder / name).open("rb") as file:
            return pickle.load(file)  # only `_write` makes these

    @contextmanager
    def _still_there(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise Missing(GONE) from None


@dataclass(frozen=True)
class _Listed:
    file: WaitingFile
    used: float
    size: int


def _waiting_in(originals: Path) -> Iterator[_Listed]:
    for folder in originals.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it has just gone
            stats = [each.stat() for each in (folder, *folder.iterdir())]
            yield _Listed(WaitingFile(folder), max(it.st_mtime for it in stats), sum(it.st_size for it in stats))


def clear_abandoned(database: Database) -> None:
    for each in _waiting_in(database.originals.folder):
        if time.time() - each.used > KEPT_SECONDS:
            each.file.discard()


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
