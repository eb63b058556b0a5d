"""A text that is no book, and holds only foes' stat lines."""

from pathlib import PurePosixPath

from app.exchange.adventures import is_text
from app.exchange.files import Upload
from app.exchange.reading import ParsedFile
from app.rules.core.words import plural
from app.rules.table.files.pieces import Piece
from app.rules.table.prep import pasting
from app.rules.table.prep.bestiary import Creature
from app.rules.text.statblocks import Dialect


def read_stat_lines(upload: Upload, dialect: Dialect) -> ParsedFile | None:
    if not is_text(upload) or PurePosixPath(upload.name).suffix.lower() not in ("", ".txt"):
        return None
    if len(upload.text) > pasting.LONGEST_TEXT:
        return None
    reading = pasting.read(dialect, pasting.Paste(text=upload.text))
    pieces = tuple(
        Piece(kind=Creature.kind, fields=Creature.fields_from(foe.sheet.model_dump(mode="json")), doubts=foe.warnings)
        for foe in reading.foes
    )
    return ParsedFile(f"the stats of {plural(len(pieces), 'foe')}", pieces, reading.warnings) if pieces else None
