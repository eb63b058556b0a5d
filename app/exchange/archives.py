"""A zip of Markdown and pictures, such as an Obsidian folder. It is read in memory, and nothing is written out."""

import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import PurePosixPath
from typing import Self
from zipfile import BadZipFile, ZipFile, ZipInfo

from app.exchange.pictures import MAX_PICTURE_BYTES
from app.rules.core.errors import Malformed
from app.rules.core.words import excerpt, listed

MAX_ENTRIES = 50_000  # with those that are passed over, such as the ones under `.git`
MAX_FILES = 3_000
MAX_TEXT_BYTES = 8 * 2**20
MAX_ZIPPED_PICTURES = 500

UNREADABLE_ZIP = (BadZipFile, RuntimeError, EOFError, OSError, OverflowError, ValueError, zlib.error)
_TEXTS = (".md", ".markdown", ".txt")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_TOO_MANY = f"That zip holds more than {MAX_FILES:,} files. Zip only the adventure’s folder."
_CUT_SHORT = "That file is damaged or cut short. Download, save or zip it again."
_DAMAGED = "That zip file is damaged, cut short or locked with a password. Zip the folder again."


@dataclass(frozen=True)
class Archive:
    file: ZipFile
    texts: dict[PurePosixPath, ZipInfo]  # in the order that a person would list them: 2 before 10
    pictures: dict[PurePosixPath, ZipInfo]
    others: list[PurePosixPath]

    @classmethod
    def of(cls, data: bytes) -> Self | None:
        """None if it is an office document's."""
        if lists_too_many(data):
            raise Malformed(_TOO_MANY)
        try:
            file = ZipFile(BytesIO(data))
        except (BadZipFile, NotImplementedError, ValueError):
            raise Malformed(_CUT_SHORT) from None
        if {"[Content_Types].xml", "mimetype"} & set(file.namelist()):
            return None
        paths = {_path(info): info for info in file.infolist() if not info.is_dir()}
        seen = sorted((path for path in paths if not any(map(_is_hidden, path.parts))), key=_natural)
        if len(seen) > MAX_FILES:
            raise Malformed(_TOO_MANY)
        texts = {path: paths[path] for path in seen if path.suffix.lower() in _TEXTS}
        pictures = {path: paths[path] for path in seen if path.suffix.lower() in _PICTURES}
        if sum(info.file_size for info in texts.values()) > MAX_TEXT_BYTES:
            raise Malformed(f"That zip holds more than {MAX_TEXT_BYTES // 2**20} MB of text. Import it in parts.")
        if len(pictures) > MAX_ZIPPED_PICTURES:
            raise Malformed(f"That zip holds more than {MAX_ZIPPED_PICTURES} pictures. Import it in parts.")
        others = [path for path in seen if path not in texts and path not in pictures]
        if not (texts or pictures):
            held = listed(excerpt(path.name) for path in others[:3]) if others else "nothing"
            raise Malformed(f"That zip holds no Markdown, text or pictures. In it is {held}.")
        return cls(file, texts, pictures, others)

    @cached_property
    def folder(self) -> str:
        """The one that holds everything, if there is one."""
        tops = {path.parts[0] if len(path.parts) > 1 else "" for path in (*self.texts, *self.pictures)}
        return tops.pop() if len(tops) == 1 else ""

    def folder_of(self, path: PurePosixPath) -> str:
        """Within that one."""
        folders = path.parts[1:-1] if self.folder else path.parts[:-1]
        return "/".join(folders).lstrip("/")

    def read(self, info: ZipInfo) -> bytes:
        if info.file_size > MAX_PICTURE_BYTES:
            raise Malformed(f"“{excerpt(info.filename)}” is over {MAX_PICTURE_BYTES // 2**20} MB.")
        try:
            with self.file.open(info) as member:
                return member.read(info.file_size + 1)  # whatever it would really unpack to
        except UNREADABLE_ZIP:
            raise Malformed(_DAMAGED) from None


def lists_too_many(data: bytes) -> bool:
    """By each file's mark in the zip's index, counted before that is read."""
    return data.count(b"PK\x01\x02") > MAX_ENTRIES


def _path(info: ZipInfo) -> PurePosixPath:
    name = info.filename
    with suppress(UnicodeError):  # macOS and `zip` write UTF-8 without saying so
        name = name.encode("cp437").decode()
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/")))


def _is_hidden(part: str) -> bool:
    return (part.startswith(".") and part != "..") or part == "__MACOSX"


def _natural(path: PurePosixPath) -> tuple[int, str]:
    return len(path.parts), re.sub(r"\d+", lambda number: number[0].zfill(9), str(path).casefold())
