"""A sheet of text cells, whatever file it came from, and the limits on them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.rules.core.errors import Malformed

MAX_ROWS = 10_000
MAX_COLUMNS = 100
MAX_CELLS = 1_000_000  # counting the empty ones, which spreadsheets save by the thousand
MAX_TOTAL_TEXT = 5_000_000  # a workbook stores a text once, however many cells show it
MAX_CELL_LENGTH = 20_000

TOO_MANY_CELLS = f"That has more than {MAX_CELLS:,} cells, counting empty ones. Copy the filled ones to a new sheet."

NO_VALUE = "#NO VALUE"  # stands for a formula that was saved without its result

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))


@dataclass(frozen=True)
class WorksheetRow:
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]  # up to the last one that is filled

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Worksheet:
    name: str  # its own, or the file's
    rows: tuple[WorksheetRow, ...]  # those that are not empty
    is_one_of_several: bool = False

    def place(self, row: int | None = None, column: int | None = None, title: str = "") -> str:
        """Such as “Row 4, column B (HP)”."""
        parts = [f"sheet “{self.name}”"] if self.is_one_of_several else []
        parts += [] if row is None else [f"row {row}"]
        parts += [] if column is None else [f"column {letters(column)}{f' ({title})' if title else ''}"]
        place = ", ".join(parts)
        return place[:1].upper() + place[1:]


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


class Collector:
    """Gathers one file's rows, and stops as soon as they pass a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def rows(self, lines: Iterable[Sequence[str]]) -> tuple[WorksheetRow, ...]:
        return tuple(row for number, cells in enumerate(lines, 1) if (row := self._row(number, cells)))

    def _row(self, number: int, cells: Sequence[str]) -> WorksheetRow | None:
        self._cells += len(cells) or 1
        if self._cells > MAX_CELLS:
            raise Malformed(TOO_MANY_CELLS)
        if not any(cells):
            return None
        self._characters += sum(map(len, cells))
        if self._characters > MAX_TOTAL_TEXT:
            raise Malformed(f"That holds more than {MAX_TOTAL_TEXT:,} characters of text. Import it in parts.")
        tidy = [cell and _tidy(cell) for cell in cells]
        while tidy and not tidy[-1]:
            tidy.pop()
        self._rows += bool(tidy)
        if self._rows > MAX_ROWS:
            raise Malformed(f"That has more than {MAX_ROWS:,} rows. Import it in parts.")
        if len(tidy) > MAX_COLUMNS:
            raise Malformed(f"Row {number} has more than {MAX_COLUMNS} columns.")
        if too_long := [at for at, cell in enumerate(tidy) if len(cell) > MAX_CELL_LENGTH]:
            raise Malformed(
                f"Row {number}, column {letters(too_long[0])}: it is over {MAX_CELL_LENGTH:,} characters long."
            )
        return WorksheetRow(number, tuple(tidy)) if tidy else None


def _tidy(cell: str) -> str:
    """Composed, so that a name typed on a Mac is the same name."""
    text = cell.translate(_INVISIBLE).replace("\u00a0", " ").strip()
    return text if len(text) > MAX_CELL_LENGTH else unicodedata.normalize("NFC", text)
