"""A folder of original PDFs. Each is named by the SHA-256 of its bytes, so it never changes and is kept once."""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkstemp
from typing import IO

ABANDONED_AFTER_SECONDS = 6 * 60 * 60  # since a file that was arriving was last written to

_ID = re.compile(r"[0-9a-f]{64}")


def id_of(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


@dataclass(frozen=True)
class OriginalFiles:
    folder: Path

    def find(self, original_id: str) -> Path | None:
        path = self._path(original_id)
        return path if _ID.fullmatch(original_id) and path.is_file() else None

    def ids(self) -> set[str]:
        return {file.stem for file in self.folder.glob("*.pdf") if _ID.fullmatch(file.stem)}

    @contextmanager
    def arriving(self) -> Iterator[Path]:
        """An empty file on the same disk, for what may become an original. It is gone afterwards."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = mkstemp(".partial", ".arriving-", self.folder)
        os.close(handle)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    def scratch(self) -> IO[bytes]:
        """For a whole campaign on its way in or out. The system's temporary folder may be small, or in memory."""
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return TemporaryFile(prefix=".arriving-", dir=self.folder)
        return TemporaryFile()

    def put(self, original_id: str, file: Path) -> None:
        """Whole and on disk, or not there at all. `file` stays, and must not be written to again."""
        with self.arriving() as made:
            made.unlink()
            try:
                made.hardlink_to(file)
            except OSError:  # it is on another disk, or on one without links
                shutil.copyfile(file, made)
            made.chmod(0o600)
            with made.open("rb+") as opened:
                os.fsync(opened.fileno())
            made.replace(self._path(original_id))
        self._sync_names()

    @contextmanager
    def lent(self, original_ids: Iterable[str]) -> Iterator[dict[str, Path]]:
        """Those that are here, under second names, so that they outlast being deleted meanwhile."""
        paths = {each: path for each in original_ids if (path := self.find(each))}
        with ExitStack() as afterwards:
            with suppress(OSError):  # on a disk that is full or has no links, they keep their own
                loans = afterwards.enter_context(TemporaryDirectory(prefix=".leaving-", dir=self.folder))
                for original_id, path in paths.items():
                    Path(loans, path.name).hardlink_to(path)
                    paths[original_id] = Path(loans, path.name)
            yield paths

    def delete(self, original_id: str) -> None:
        self._path(original_id).unlink(missing_ok=True)

    def clear_abandoned(self) -> None:
        """What a killed server has left of its uploads and downloads."""
        for left in (*self.folder.glob(".arriving-*"), *self.folder.glob(".leaving-*")):
            with suppress(FileNotFoundError):
                if time.time() - left.stat().st_mtime <= ABANDONED_AFTER_SECONDS:
                    continue
                if left.is_dir():
                    shutil.rmtree(left)
                else:
                    left.unlink()

    def _path(self, original_id: str) -> Path:
        return self.folder / f"{original_id}.pdf"

    def _sync_names(self) -> None:
        if sys.platform != "win32":  # which cannot open a folder
            handle = os.open(self.folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def originals_beside(database: Path) -> OriginalFiles:
    """Those of a SQLite database."""
    return OriginalFiles(database.with_name(f"{database.stem}-originals"))
