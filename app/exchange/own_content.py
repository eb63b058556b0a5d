"""Content of a game's own, such as backgrounds, in the form in which its publisher prints it."""

from collections import Counter
from dataclasses import replace

from app.exchange.adventures import is_text, read_markdown
from app.exchange.archives import Archive
from app.exchange.files import ZIP, Upload, decode
from app.exchange.reading import ParsedFile
from app.rules.core.words import listed, plural
from app.rules.table.files.pieces import Piece
from app.rules.table.game import Game
from app.rules.text.statblocks import Dialect


def read_own_content(upload: Upload, game: Game, dialect: Dialect) -> ParsedFile | None:
    """A file that holds more than that is a book as well."""
    if game.content_in is None:
        return None
    found = [game.content_in(text) for text in _texts(upload)]
    pieces = tuple(piece for each in found for piece in each.pieces)
    warnings = tuple(warning for each in found for warning in each.warnings)
    if not pieces:
        return None
    book = None if all(each.is_the_whole_text for each in found) else read_markdown(upload, dialect)
    if book:
        return replace(book, content=book.content + pieces, warnings=book.warnings + warnings)
    return as_content(pieces, warnings)


def as_content(pieces: tuple[Piece, ...], warnings: tuple[str, ...]) -> ParsedFile:
    counts = Counter(piece.kind for piece in pieces)
    return ParsedFile(listed(plural(count, kind) for kind, count in counts.items()), pieces, warnings)


def _texts(upload: Upload) -> list[str]:
    if not upload.data.startswith(ZIP):
        return [upload.text] if is_text(upload) else []
    archive = Archive.of(upload.data)
    return [decode(archive.read(info)) for info in archive.texts.values()] if archive else []
