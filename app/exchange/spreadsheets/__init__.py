"""Content from spreadsheets.

    workbooks, delimited    a file, as sheets of text cells
    headers                 which row is the header, and what it says that the sheet holds
    records, tables         the rows under it, as content or as random tables
    templates               files to start from

None of these knows a game. Each game describes its columns in `Layout`s.
"""

import re
from functools import partial

from app.exchange.files import ZIP, Upload
from app.exchange.reading import ParsedFile
from app.exchange.spreadsheets import delimited, headers
from app.exchange.spreadsheets.records import read_records
from app.exchange.spreadsheets.sheets import Worksheet
from app.exchange.spreadsheets.tables import read_tables
from app.rules.core.errors import Malformed
from app.rules.core.terms import Words
from app.rules.core.words import listed
from app.rules.table.files.pieces import MOST_PIECES, Piece
from app.rules.table.game import Game

MAX_WARNINGS = 50


def read_spreadsheet(upload: Upload, game: Game, words: Words) -> ParsedFile | None:
    if upload.data.startswith(ZIP):
        from app.exchange.spreadsheets import workbooks  # openpyxl is large, and seldom needed

        return _reading(workbooks.sheets_of(upload.data), game, words)
    if upload.json is not None:
        return None
    stem, _, extension = upload.name.rpartition(".")
    divider = delimited.likeliest_divider(upload.text, partial(headers.best_score, game=game, words=words))
    if divider is None and extension.lower() not in ("csv", "tsv") and "\t" not in upload.text:
        return None
    return _reading([delimited.sheet_of(upload.text, divider or "\t", re.sub(r"[-_]+", " ", stem))], game, words)


def _reading(sheets: list[Worksheet], game: Game, words: Words) -> ParsedFile:
    pieces: list[Piece] = []
    warnings: list[str] = []
    held: dict[str, None] = {}
    for sheet in sheets:
        header = headers.find(sheet, game, words)
        if header is None:
            warnings.append(f"The sheet “{sheet.name}” has no header that Tableside knows, so it was left out.")
            continue
        held[header.layout.title] = None
        for piece in (read_tables if header.is_for_tables else read_records)(sheet, header, warnings):
            if len(pieces) == MOST_PIECES:
                raise Malformed(f"That holds more than {MOST_PIECES:,} things, which is too many to import at once.")
            pieces.append(piece)
    if not held:
        raise Malformed(
            f"No header was found. One of the first rows must name the columns, such as Name and {words.hp}. "
            "The templates on the Import and export page show them all."
        )
    if not pieces:
        raise Malformed("That has a header, but no rows under it.")
    if len(warnings) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [f"There are {len(warnings) - MAX_WARNINGS:,} more warnings."]
    return ParsedFile(f"a spreadsheet of {listed(held)}", tuple(pieces), tuple(warnings))
