"""A folder of original PDFs. Each is named by the SHA-256 of its bytes, so it never changes and is kept once."""

import hashlib
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkstemp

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

    def new_file(self) -> Path:
        """An empty one, for an upload that may become an original. Whoever asked for it deletes it."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = mkstemp(".partial", ".arriving-", self.folder)
        os.close(handle)
        return Path(name)

    def put(self, original_id: str, file: Path) -> None:
        """Whole and on disk, or not there at all. `file` stays, and must not be written to again."""
        made = self.new_file()
        try:
            made.unlink()
            try:
                made.hardlink_to(file)
            except OSError:  # it is on another disk, or on one without links
                shutil.copyfile(file, made)
            made.chmod(0o600)
            with made.open("rb+") as opened:
                os.fsync(opened.fileno())
            made.replace(self._path(original_id))
        finally:
            made.unlink(missing_ok=True)
        self._sync_names()

    def delete(self, original_id: str) -> None:
        self._path(original_id).unlink(missing_ok=True)

    def clear_abandoned(self) -> None:
        """What a killed server has left of its uploads."""
        for left in self.folder.glob(".arriving-*"):
            with suppress(FileNotFoundError):
                if time.time() - left.stat().st_mtime > ABANDONED_AFTER_SECONDS:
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
