"""An adventure, as pasted text, a Markdown file or a zip. A text that is nothing but a random table is only that."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import PurePosixPath
from posixpath import commonpath
from urllib.parse import unquote

from app.exchange.archives import Archive
from app.exchange.files import ZIP, Upload, decode
from app.exchange.pictures import Picture
from app.exchange.reading import ParsedFile
from app.rules.core.errors import Malformed
from app.rules.core.matching import folded
from app.rules.core.words import excerpt, listed_in_part
from app.rules.table.files.adventures import Adventure, Source, no_pictures, read_adventure, with_pictures
from app.rules.table.files.lone_tables import tables_alone
from app.rules.table.game import Game
from app.rules.text.chapters import has_headings
from app.rules.text.statblocks import Dialect

LEAST_SENTENCES = 3

_MARKDOWN = (".md", ".markdown")
_SPREADSHEETS = (".csv", ".tsv")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_lone_table(upload: Upload, game: Game) -> ParsedFile | None:
    path = PurePosixPath(upload.name)
    if not is_text(upload) or path.suffix.lower() in _SPREADSHEETS:
        return None
    pieces = tables_alone(upload.text, spaced(path.stem))
    return ParsedFile("a random table", tuple(pieces)) if pieces else None


def read_markdown(upload: Upload, dialect: Dialect) -> ParsedFile | None:
    """One that is sure to be an adventure, whatever in it looks like a spreadsheet's header."""
    if upload.data.startswith(ZIP):
        archive = Archive.of(upload.data)
        return _read_archive(archive, upload, dialect) if archive else None
    suffix = PurePosixPath(upload.name).suffix.lower()
    if suffix in _MARKDOWN and (stray := _CONTROL.search(upload.text)):
        line = upload.text.count("\n", 0, stray.start()) + 1
        raise Malformed(
            f"Line {line:,} holds a control character, so the file is damaged or is not text. Save it again."
        )
    if not is_text(upload) or suffix in _SPREADSHEETS:
        return None
    is_marked = suffix in _MARKDOWN or _has_a_marked_heading(upload.text)
    prose = [line for line in upload.text.split("\n") if line.strip() and "|" not in line and "\t" not in line]
    return _read_one(upload, dialect) if is_marked and len(prose) > 1 else None


def read_text(upload: Upload, dialect: Dialect) -> ParsedFile | None:
    """Whatever is left, if it is called Markdown or reads like prose."""
    suffix = PurePosixPath(upload.name).suffix.lower()
    if not is_text(upload) or suffix not in ("", ".txt", *_MARKDOWN):
        return None
    sentence_ends = islice(re.finditer(r"\w[.!?](?:\s|$)", upload.text), LEAST_SENTENCES)
    is_prose = len(list(sentence_ends)) == LEAST_SENTENCES and upload.text.strip().count("\n") >= 2
    return _read_one(upload, dialect) if is_prose or suffix in _MARKDOWN else None


def _read_one(upload: Upload, dialect: Dialect) -> ParsedFile:
    source = Source(spaced(PurePosixPath(upload.name).stem), upload.text)
    return as_parsed(read_adventure([source], dialect, no_pictures))


def is_text(upload: Upload) -> bool:
    is_binary = upload.data.startswith((ZIP, b"%PDF")) or _CONTROL.search(upload.text[:4096])
    return not is_binary and upload.json is None


def _has_a_marked_heading(text: str) -> bool:
    """Only its opening is parsed, since it may be a spreadsheet of any size."""
    return "#" in text and has_headings(text[:50_000])


def spaced(stem: str) -> str:
    return re.sub(r"[-_]+", " ", stem).strip()


def _read_archive(archive: Archive, upload: Upload, dialect: Dialect) -> ParsedFile:
    warnings = []
    pictures = {}
    for path, info in archive.pictures.items():
        try:
            pictures[path] = Picture.from_file(archive.read(info), keeps_shape=True)
        except Malformed as trouble:
            warnings.append(f"“{excerpt(path.name)}” was left out. {trouble}")
    used = set()

    by_ending = _by_ending(pictures)

    def picture_called(address: str, folder: str) -> str | None:
        """Obsidian names a picture by as little of its path as tells it apart. Of two, the nearer is meant."""
        wanted = tuple(part for part in folded(unquote(address)).split("/") if part not in ("", ".", ".."))
        paths = next(filter(None, (by_ending.get(wanted[start:]) for start in range(len(wanted)))), [])
        path = max(paths, key=lambda each: len(commonpath([archive.folder_of(each), folder])), default=None)
        used.add(path)
        return pictures[path].id if path else None

    sources = [
        Source(path.stem, decode(archive.read(info)), archive.folder_of(path)) for path, info in archive.texts.items()
    ]
    for source in sources:
        with_pictures(source, picture_called, {})
    if unused := [f"## {path.stem}\n\n![](picture:{each.id})" for path, each in pictures.items() if path not in used]:
        sources = _with_gallery(sources, "\n\n".join(unused))
    if archive.others:
        names = listed_in_part([excerpt(path.name) for path in archive.others])
        warnings.append(f"Only text and pictures are read. Left out: {names}.")
    title = archive.folder or spaced(PurePosixPath(upload.name).stem)
    adventure = read_adventure(sources, dialect, picture_called, title)
    adventure.warnings += warnings
    return as_parsed(adventure, tuple(pictures.values()))


def _by_ending(paths: Iterable[PurePosixPath]) -> dict[tuple[str, ...], list[PurePosixPath]]:
    found: dict[tuple[str, ...], list[PurePosixPath]] = {}
    for path in paths:
        parts = tuple(folded(str(path)).split("/"))
        for start in range(len(parts)):
            found.setdefault(parts[start:], []).append(path)
    return found


def _with_gallery(sources: list[Source], gallery: str) -> list[Source]:
    if len(sources) == 1:
        return [sources[0]._replace(text=f"{sources[0].text}\n\n{gallery}")]
    return [*sources, Source("Pictures", gallery)]


def as_parsed(adventure: Adventure, pictures: tuple[Picture, ...] = ()) -> ParsedFile:
    return ParsedFile(
        f"an adventure called “{adventure.title}”",
        tuple(adventure.content),
        tuple(adventure.warnings),
        pages=tuple(adventure.pages),
        illustrations=pictures,
        money=adventure.money,
        warned_of=adventure.warned_of,
    )
