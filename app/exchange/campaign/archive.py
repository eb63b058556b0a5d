"""A campaign that holds original PDFs travels as a zip of its JSON and those PDFs."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import SEEK_END
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from app.exchange.archives import UNREADABLE_ZIP
from app.exchange.campaign.format import JSON_IN_A_ZIP, MAX_CAMPAIGN_BYTES, NOT_A_CAMPAIGN, TOO_LARGE, OriginalRecord
from app.exchange.campaign.progress import Progress
from app.rules.core.errors import Malformed
from app.rules.core.words import excerpt

MAX_INDEX_BYTES = 2**20  # the zip's list of its files, which is read whole
MAX_SWELLING = 100  # times its own size that a zip may unpack to. A log shrinks to about a twentieth
ANY_ZIP_MAY_UNPACK_TO = 64 * 2**20

_CHUNK = 2**20
_DAMAGED = "That zip is damaged or cut short. Download or copy it again, all of it."
_NOT_OURS = "That zip is not an exported campaign. To import an adventure, open a campaign and use Import and export."


@dataclass(frozen=True)
class Archive:
    """A file that is only JSON is one with no PDFs."""

    json: IO[bytes]
    zip_file: ZipFile | None = None
    pdfs: dict[str, ZipInfo] = field(default_factory=dict)  # by their names, which are their ids

    def size_of(self, original: OriginalRecord) -> int | None:
        """None if it was left out."""
        return self.pdfs[original.id].file_size if original.id in self.pdfs else None

    def unpack(self, original: OriginalRecord, into: Path, report: Callable[[int], None]) -> None:
        """`report` is given the length of each piece."""
        assert self.zip_file
        member = self.pdfs[original.id]
        changed = (
            f"The PDF “{excerpt(original.name)}” in that zip is damaged or has been changed. "
            f"Export the campaign again, or take the file that begins {original.id[:8]} out of the zip."
        )
        digest = hashlib.sha256()
        with into.open("wb") as file:
            for chunk in _unpacked(self.zip_file, member, changed):
                digest.update(chunk)
                file.write(chunk)
                report(len(chunk))
        if digest.hexdigest() != original.id:
            raise Malformed(changed)


@contextmanager
def opened(file: IO[bytes], scratch: Callable[[], IO[bytes]], progress: Progress) -> Iterator[Archive]:
    """Files are known by their own names, so it may have been unpacked and zipped again inside any folder."""
    file.seek(0)
    opening = file.read(5)
    if opening == b"%PDF-":
        raise Malformed("That is a PDF. To make a book of it, open a campaign and use Import and export.")
    if not opening.startswith(b"PK"):
        yield Archive(file)
        return
    with _zip_in(file) as zip_file, scratch() as json:
        members = _members(zip_file)
        _require_sane([member for _, member in members], file.seek(0, SEEK_END))
        campaign = _campaign_among(members)
        for chunk in _unpacked(zip_file, campaign, _DAMAGED):  # once, since it is read several times
            json.write(chunk)
            progress.report("Unpacking the file", json.tell() / campaign.file_size)
        yield Archive(json, zip_file, {path.stem: member for path, member in members if path.suffix == ".pdf"})


class _ReadInPieces:
    """`zipfile` reads a zip's index in one piece, however long the zip says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > max(MAX_INDEX_BYTES, _CHUNK):
            raise Malformed("That zip holds far more files than a campaign’s does. Zip only the campaign’s folder.")
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _zip_in(file: IO[bytes]) -> ZipFile:
    with _refused_as(_DAMAGED):
        return ZipFile(cast("IO[bytes]", _ReadInPieces(file)))


def _members(zip_file: ZipFile) -> list[tuple[PurePosixPath, ZipInfo]]:
    """Without the hidden files that macOS adds, which are named like those that they describe."""
    named = ((PurePosixPath(member.filename.replace("\\", "/")), member) for member in zip_file.infolist())
    return [(path, member) for path, member in named if not path.name.startswith(".")]


def _campaign_among(members: list[tuple[PurePosixPath, ZipInfo]]) -> ZipInfo:
    """One that was exported as JSON, and then zipped to be sent, has its own name."""
    found = [member for path, member in members if path.name == JSON_IN_A_ZIP]
    found = found or [member for path, member in members if re.search(r"\.tableside.*\.json$", path.name)]
    if len(found) > 1:
        raise Malformed("That zip holds more than one campaign. Import each by itself.")
    if not found:
        raise Malformed(_NOT_OURS)
    if not found[0].file_size:
        raise Malformed(NOT_A_CAMPAIGN)
    return found[0]


def _require_sane(members: list[ZipInfo], zipped_size: int) -> None:
    """By the sizes that it declares, past which `zipfile` never reads."""
    size = sum(member.file_size for member in members)
    if size > MAX_CAMPAIGN_BYTES:
        raise Malformed(TOO_LARGE)
    if size > max(ANY_ZIP_MAY_UNPACK_TO, zipped_size * MAX_SWELLING):
        raise Malformed(
            f"That zip would unpack to over {MAX_SWELLING} times its size. Import the one that was exported."
        )
    # The other methods unpack any amount in one step.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Malformed("That zip is compressed in a way that cannot be read here. Import the one that was exported.")
    if any(member.flag_bits & 1 for member in members):
        raise Malformed("That zip is locked with a password. Zip it again without one.")


def _unpacked(zip_file: ZipFile, member: ZipInfo, refusal: str) -> Iterator[bytes]:
    with _refused_as(refusal), zip_file.open(member) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


@contextmanager
def _refused_as(refusal: str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE_ZIP:
        raise Malformed(refusal) from None
