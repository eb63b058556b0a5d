"""Random tables, written as in a book: one row a line, numbered or not."""

import re
from itertools import pairwise
from typing import Annotated, ClassVar

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Malformed, Refusal, validated
from app.rules.core.values import Id, Json, Name, Prose, Value
from app.rules.core.words import plain
from app.rules.dice import DiceText
from app.rules.table import content
from app.rules.table.prep.secret import Secret

MOST_ROWS = 200
MOST_INNER_ROLLS = 10
REMEMBERED = 3

_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6"}
_D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
_NUMBERED = re.compile(r"(?P<low>\d{1,4})(?: ?[-–—] ?(?P<high>\d{1,4}))?(?P<mark>[.):]| [-–—|])? (?P<text>.+)")
_INNER_ROLL = re.compile(r"\[(\d{0,2}d\d{1,4}(?: ?[-+*×] ?\d{1,4})?)\]", re.IGNORECASE)


class Row(Value):
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class OutOfStep(Malformed):
    def __init__(self, row: Row) -> None:
        super().__init__(f"“{row.numbers}” is out of step. The numbers must rise without gaps or overlaps.")
        self.row = row


class RandomTable(Secret):
    kind: ClassVar[str] = "random_table"
    saved_by: ClassVar[str] = "table.save"
    section: ClassVar[str] = "tables"
    local: ClassVar[frozenset[str]] = Secret.local | {"results"}

    text: Prose  # as the GM wrote it
    chosen_dice: str | None
    dice: DiceText
    rows: Annotated[tuple[Row, ...], Field(min_length=2, max_length=MOST_ROWS)]
    results: tuple[str, ...] = ()  # the newest first

    def as_saved(self) -> Json:
        return {"fields": {"name": self.name, "dice": self.chosen_dice, "text": self.text}}

    def as_item(self) -> Json:
        chosen = {"dice": self.chosen_dice} if self.chosen_dice else {}
        return {"name": self.name, **chosen, "rows": self.text.split("\n")}

    @classmethod
    def fields_from(cls, item: Json) -> Json:
        packed = validated(PackedTable, item)
        fields = validated(TableFields, {"name": packed.name, "dice": packed.dice, "text": "\n".join(packed.rows)})
        return table_from(fields).model_dump(mode="json", exclude=set(cls.local))


class PackedTable(Value):
    name: Name
    dice: DiceText | None = None
    rows: tuple[str, ...]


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
    content.save(act, RandomTable, params.content, table_from(params.fields))


def table_from(fields: TableFields) -> RandomTable:
    """A table that has no id yet."""
    rows = read_rows(fields.text)
    first = rows[0].low
    last = rows[-1].high
    notation = fields.dice or _dice_for(rows)
    if notation is None:
        raise Refusal(f"These rows run from {first} to {last}, so say which dice to roll, such as 2d6.")
    if (most := dice.highest(notation)) != last:
        raise Refusal(f"{notation} rolls up to {plain(most)}, but the rows end at {last}. Change or clear the dice.")
    if notation == "d66" and first == 1:  # the same name, but not a die of 66 sides
        raise Refusal("A d66 rolls 11–16, 21–26 and so on. Number the rows in that way, or add or remove a row.")
    return RandomTable(id="", name=fields.name, text=fields.text, chosen_dice=fields.dice, dice=notation, rows=rows)


def _dice_for(rows: tuple[Row, ...]) -> str | None:
    first = rows[0].low
    last = rows[-1].high
    if first == 1:
        return f"d{last}"
    return "d66" if _is_d66(rows) else _USUAL_DICE.get((first, last))


def _is_d66(rows: tuple[Row, ...]) -> bool:
    if (rows[0].low, rows[-1].high) != (11, 66) or any(row.high > 66 for row in rows):
        return False
    return [face for row in rows for face in _D66 if row.low <= face <= row.high] == _D66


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
    if len(found) <= len(lines) / 2:
        return ()
    rows = tuple(Row(low=face(m["low"]), high=face(m["high"] or m["low"]), text=m["text"]) for m in found)
    astray = [row for row in rows if row.low > row.high] + [b for a, b in pairwise(rows) if b.low != a.high + 1]
    mostly_in_step = len(astray) < (len(rows) - 1) / 2
    if not (mostly_in_step or any(match["mark"] or match["high"] for match in found)):
        return ()
    if bare := next((line for line in lines if not _NUMBERED.fullmatch(line)), None):
        raise Malformed(f"“{bare[:40]}” has no number. Number every row, or none.")
    if astray and not _is_d66(rows):
        raise OutOfStep(astray[0])
    return rows


def face(digits: str) -> int:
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
