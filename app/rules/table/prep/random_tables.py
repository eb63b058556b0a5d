"""Random tables, written as in a book: one row a line, numbered or not."""

import re
from itertools import pairwise
from typing import Annotated, ClassVar

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.values import Id, Name, Prose, Value
from app.rules.core.words import plain
from app.rules.dice import DiceText
from app.rules.table import content
from app.rules.table.prep.secret import Secret, check_room

MOST_ROWS = 200
MOST_INNER_ROLLS = 10
REMEMBERED = 3

_NUMBERED = re.compile(r"(?P<low>\d{1,4})(?: ?[-–—] ?(?P<high>\d{1,4}))?(?P<mark>[.):]| [-–—|])? (?P<text>.+)")
_INNER_ROLL = re.compile(r"\[(\d{0,2}d\d{1,4}(?: ?[-+*×] ?\d{1,4})?)\]", re.IGNORECASE)


class Row(Value):
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class RandomTable(Secret):
    kind: ClassVar[str] = "random_table"

    text: Prose  # as the GM wrote it
    chosen_dice: str | None
    dice: str
    rows: tuple[Row, ...]
    results: tuple[str, ...] = ()  # the newest first


class TableFields(Value):
    name: Name
    text: Annotated[Prose, Field(description="One row a line. A row may start with its numbers: `1-3 Rain`.")] = ""
    dice: Annotated[DiceText | None, Field(description="One die as large as the table, unless given.")] = None


class SaveTable(Value):
    content: Id | None = None
    fields: TableFields


@action("table.save", Who.GM)
def save_table(act: Act, params: SaveTable) -> None:
    """Save a random table, or replace the one whose id is `content`."""
    fields, rows = params.fields, read_rows(params.fields.text)
    first, last = rows[0].low, rows[-1].high
    if fields.dice is None and first != 1:
        raise Refusal(f"These rows run from {first} to {last}, so say which dice to roll, such as 2d6.")
    notation = fields.dice or f"d{last}"
    if (most := dice.highest(notation)) != last:
        raise Refusal(f"{notation} rolls up to {plain(most)}, but the rows end at {last}. Change or clear the dice.")
    table = RandomTable(id="", name=fields.name, text=fields.text, chosen_dice=fields.dice, dice=notation, rows=rows)
    content.save(act, RandomTable, params.content, table)
    check_room(act, RandomTable)


def read_rows(text: str) -> tuple[Row, ...]:
    lines = [" ".join(line.split()).removeprefix("- ").removeprefix("* ") for line in text.splitlines() if line.strip()]
    if not 2 <= len(lines) <= MOST_ROWS:
        raise Malformed(f"A table needs from 2 to {MOST_ROWS} rows, each on a line of its own.")
    for line in lines:
        if len(inner := _INNER_ROLL.findall(line)) > MOST_INNER_ROLLS:
            raise Malformed(f"A row can roll at most {MOST_INNER_ROLLS} times.")
        for notation in inner:
            dice.parse(notation)
    return _numbered(lines) or tuple(Row(low=n, high=n, text=line) for n, line in enumerate(lines, 1))


def _numbered(lines: list[str]) -> tuple[Row, ...]:
    """The rows by their own numbers, or nothing if those only count things, as in “3 wolves”."""
    found = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    if len(found) < len(lines):
        if sum(bool(match["mark"] or match["high"]) for match in found) > len(lines) / 2:
            bare = next(line for line in lines if not _NUMBERED.fullmatch(line))
            raise Malformed(f"“{bare[:40]}” has no number. Number every row, or none.")
        return ()
    rows = tuple(Row(low=_face(m["low"]), high=_face(m["high"] or m["low"]), text=m["text"]) for m in found)
    astray = [row for row in rows if row.low > row.high] + [b for a, b in pairwise(rows) if b.low != a.high + 1]
    if astray and any(match["mark"] or match["high"] for match in found):
        raise Malformed(f"Row {astray[0].numbers} is out of step. The numbers must rise without gaps or overlaps.")
    return () if astray else rows


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


class ForTable(Value):
    table: Id


@action("table.roll", Who.GM)
def roll_on_table(act: Act, params: ForTable) -> None:
    """Roll on a random table, for the GM's eyes only. Dice in square brackets in the row are rolled too."""
    table = act.get(RandomTable, params.table)
    rolled = dice.roll(act.tape, "table", table.dice)
    # Dice can fall below the first row, as d6−1 does. Books read that as the first row.
    row = next((row for row in table.rows if rolled.total <= row.high), table.rows[-1])
    act.say(f"{table.dice}:", *rolled.parts, f"= {plain(rolled.total)}", to=GM_ONLY)
    result = _INNER_ROLL.sub(lambda inner: _roll_within(act, inner[1]), row.text)
    table.results = (result, *table.results)[:REMEMBERED]
    act.announce(f"{table.name}: {result}", to=GM_ONLY)
    act.report(total=rolled.total, text=result)


def _roll_within(act: Act, notation: str) -> str:
    rolled = dice.roll(act.tape, "row", notation)
    act.say(f"{notation}:", *rolled.parts, f"= {plain(rolled.total)}", to=GM_ONLY)
    return plain(rolled.total)
