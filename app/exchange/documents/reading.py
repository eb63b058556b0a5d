"""Which kind of document a file is, and the book that it becomes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from app.exchange.adventures import as_parsed, read_lone_table, spaced
from app.exchange.documents import journals, pastes, word
from app.exchange.documents.converting import Converted, from_html, from_journal
from app.exchange.documents.elements import HEADINGS, parsed
from app.exchange.documents.escaping import escaped, one_line
from app.exchange.files import ZIP, Upload
from app.exchange.own_content import as_content
from app.exchange.pictures import Picture
from app.exchange.reading import ParsedFile
from app.rules.core.errors import Forbidden, Malformed
from app.rules.table.files.adventures import Source, no_pictures, read_adventure
from app.rules.table.game import Game
from app.rules.text.statblocks import Dialect

MAX_DOCUMENT_BYTES = 40 * 2**20  # a web page, a paste or a picture

_PICTURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,4000}?\0|RIFF.{4}WEBP", re.DOTALL)
_WEB_PAGE = re.compile(r"(?:\s|<\?xml[^>]*>|<!--(?:(?!-->).)*-->)*+<(?:!doctype html|html[\s>])", re.I | re.DOTALL)
_FRAGMENT = re.compile(r"\s*<(?:h[1-6]|p|div|section|article|table|meta|body)[\s>]", re.IGNORECASE)
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")


def may_be_large(opening: bytes, name: str) -> bool:
    """Whether a file that begins so is sure to be read here, where its pictures may take room."""
    return opening.startswith(pastes.PASTE) or bool(_PICTURE.match(opening)) or _is_a_whole_page(opening, name)


def read_document(upload: Upload, game: Game, dialect: Dialect, *, is_gm: bool) -> ParsedFile | None:
    for kind, is_one, read in (
        ("a picture", lambda: _PICTURE.match(upload.data), _read_picture),
        ("a Word document", lambda: word.is_word(upload.data), _read_word),
        ("a web page", lambda: _is_html(upload), _read_web_page),
    ):
        if is_one():
            _require_gm(kind, is_gm=is_gm)
            return read(upload, game, dialect)
    return None


def read_journal(upload: Upload, game: Game, dialect: Dialect, *, is_gm: bool) -> ParsedFile | None:
    if not journals.is_journal(upload.json):
        return None
    _require_gm("a Foundry VTT journal", is_gm=is_gm)
    converted = from_journal(upload.json)
    sources = converted.pages
    title = one_line(upload.json["name"])
    if len(sources) == 1 and sources[0].name != title:  # a lone text is called by its only top heading
        sources = [Source(title, f"# {escaped(title)}\n\n#{sources[0].text}")]
    return _book(sources, title, dialect, converted)


def read_paste(
    paste: pastes.Paste, game: Game, dialect: Dialect, read_plain: Callable[[Upload], ParsedFile]
) -> ParsedFile:
    """Its HTML is read only where that says more than its text does."""
    try:
        root = parsed(paste.html)
    except Malformed:
        plain = read_plain(paste.plain)
        lost = "Its formatting was too much to read, so it was taken as plain text, in which nothing is secret."
        return replace(plain, warnings=(lost, *plain.warnings)) if plain.pages else plain
    if pastes.has_secrets(root):
        return _read_converted(from_html(paste.html), "", game, dialect)
    if not pastes.has_structure(root):
        return read_plain(paste.plain)
    if not pastes.is_only_rows(root):
        return read_lone_table(paste.plain, game) or _read_converted(from_html(paste.html), "", game, dialect)
    try:
        plain = read_plain(paste.plain)
    except Malformed:
        # A word processor's text may give each cell a line of its own. What is wrong with a spreadsheet is still said.
        converted = from_html(paste.html)
        if not (root.holds & HEADINGS or read_lone_table(Upload(converted.text.encode()), game)):
            raise
        return _read_converted(converted, "", game, dialect)
    return _read_converted(from_html(paste.html), "", game, dialect) if plain.pages else plain


def _require_gm(kind: str, *, is_gm: bool) -> None:
    if not is_gm:
        advice = " For a portrait, open your character’s sheet." if kind == "a picture" else ""
        raise Forbidden(f"That is {kind}, which only the GM can import.{advice}")


def _is_a_whole_page(opening: bytes, name: str) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    text = opening[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1")  # in any encoding
    is_called_one = suffix in _WEB_SUFFIXES and not opening.startswith((ZIP, b"%PDF"))
    return is_called_one or (suffix not in (".md", ".markdown") and bool(_WEB_PAGE.match(text)))


def _is_html(upload: Upload) -> bool:
    if _is_a_whole_page(upload.data, upload.name):
        return True
    if upload.name or not _FRAGMENT.match(upload.data[:200].decode("latin-1")):
        return False
    return upload.text.rstrip().endswith(">") and not re.search(r"^#{1,6} ", upload.text, re.MULTILINE)


def _name(upload: Upload) -> str:
    return spaced(PurePosixPath(upload.name).stem)


def _read_picture(upload: Upload, game: Game, dialect: Dialect) -> ParsedFile:
    picture = Picture.from_file(upload.data, keeps_shape=True)
    name = one_line(_name(upload)) or "A picture"
    source = Source(name, f"# {escaped(name)}\n\n![](picture:{picture.id})")
    adventure = read_adventure([source], dialect, no_pictures)
    return replace(as_parsed(adventure, (picture,)), format=f"a picture called “{adventure.title}”")


def _read_word(upload: Upload, game: Game, dialect: Dialect) -> ParsedFile:
    html, warnings = word.html_of(upload.data)
    converted = from_html(html)
    converted.warnings[:0] = warnings
    return _read_converted(converted, _name(upload), game, dialect)


def _read_web_page(upload: Upload, game: Game, dialect: Dialect) -> ParsedFile:
    converted = from_html(upload.text)
    return _read_converted(converted, converted.title or _name(upload), game, dialect)


def _read_converted(converted: Converted, name: str, game: Game, dialect: Dialect) -> ParsedFile:
    text = converted.text
    if converted.is_only_rows and (table := read_lone_table(Upload(text.encode(), f"{name}.md" if name else ""), game)):
        return replace(table, warnings=(*table.warnings, *converted.warnings))
    book = _book([Source(name, text)] if text else [], name, dialect, converted)
    own = game.content_in(text) if game.content_in else None
    if not (own and own.pieces):
        return book
    if own.is_the_whole_text:
        return as_content(tuple(own.pieces), (*own.warnings, *converted.warnings))
    return replace(book, content=(*book.content, *own.pieces), warnings=(*book.warnings, *own.warnings))


def _book(sources: Sequence[Source], title: str, dialect: Dialect, converted: Converted) -> ParsedFile:
    if not sources:
        raise Malformed("That holds no text or picture. If you can see its text, copy that and paste it here.")
    adventure = read_adventure(sources, dialect, no_pictures, title)
    adventure.warnings += converted.warnings
    return as_parsed(adventure, tuple(map(Picture, converted.pictures)))
