"""CSV, TSV and pasted cells."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice

from app.exchange.spreadsheets.sheets import MAX_CELL_LENGTH, MAX_CELLS, TOO_MANY_CELLS, Collector, Worksheet
from app.rules.core.errors import Malformed
from app.rules.core.words import excerpt

DIVIDERS = "\t;,|"


def likeliest_divider(text: str, score: Callable[[Iterable[Sequence[str]]], int]) -> str | None:
    """The one that makes the best header. Counting them would be misled by commas in the notes."""
    opening = text[:20_000]
    scores = {divider: score(islice(_lines(opening, divider, strict=False), 200)) for divider in DIVIDERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def sheet_of(text: str, divider: str, name: str) -> Worksheet:
    if text.count(divider) > MAX_CELLS:  # before one endless row can fill the memory
        raise Malformed(TOO_MANY_CELLS)
    return Worksheet(excerpt(name, 80), Collector().rows(_lines(text, divider, strict=True)))


def _lines(text: str, divider: str, *, strict: bool) -> Iterator[list[str]]:
    number = 1
    try:
        for cells in csv.reader(StringIO(text), delimiter=divider, skipinitialspace=True, strict=strict):
            yield cells
            number += 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Malformed(f"Row {number}: a cell is over {MAX_CELL_LENGTH:,} characters long.") from None
        raise Malformed(
            f"Row {number}: a cell opens with a quotation mark that does not close at its end. "
            "The file may be cut short; if not, remove the mark."
        ) from None
