"""How a game lays its content out in a spreadsheet, and how a cell is read as people type it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.rules import dice
from app.rules.core.errors import Malformed
from app.rules.core.values import Json
from app.rules.core.words import excerpt, listed
from app.rules.table.content import Content
from app.rules.table.prep.statblocks import Block, Dialect
from app.rules.table.prep.statblocks.attacks import read_attacks
from app.rules.table.prep.statblocks.markup import DASHES, plain_lines

_NOTHING = ("-", "none", "n/a")
_YES = ("yes", "y", "true", "x", "1", "1.0", "✓", "✔")
_NO = ("no", "n", "false", "0", "0.0", *_NOTHING)
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,](?!000$)0+)?")
_GROUPED = re.compile(r"[+-]?\d{1,3}[., ']\d{3}")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(rf"\d+([-/.])\d+\1\d+.*|\d+[-. ]+{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+")
_DICE = re.compile(r"\d{0,3}d\d", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    title: str
    path: str  # the field of a pack's item that it fills, such as “abilities.str”
    read: Callable[[str], object] = str  # given a cell that is not empty; None leaves the field out
    also: tuple[str, ...] = ()  # other titles that people give it, in lower case
    join: Callable[[list[str]], str] | None = None  # for one that may be spread over several columns


@dataclass(frozen=True)
class Remarked:
    """A cell's value, with the words that did not fit into it."""

    value: object
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    kind: type[Content]
    columns: tuple[Column, ...]  # the name comes first, and the notes last
    examples: tuple[tuple[str, ...], ...]  # the rows of its template
    complete: Callable[[Json], Json] = dict  # settles what one column implies about another
    name_is_enough: bool = False  # otherwise a row with only a name may be a stray remark, and is warned of
    rows_go_in: str = ""  # a list field, if a thing takes several rows. Its name then holds until the next

    @property
    def title(self) -> str:
        return self.kind.section or self.kind.kind


def plainly(cell: str) -> str:
    """In lower case, with ordinary dashes, and without the apostrophe that tells a spreadsheet to leave it alone."""
    return " ".join(unicodedata.normalize("NFKC", cell).lower().translate(DASHES).removeprefix("'").split())


def refuse_date(cell: str) -> None:
    if _DATE.fullmatch(plainly(cell)):
        raise Malformed(
            f"“{excerpt(cell)}” is a date, which is what a spreadsheet makes of a range such as 1-3. "
            "Format the column as text, and type it again."
        )


def whole(cell: str) -> int | None:
    text = plainly(cell)
    if text in _NOTHING:
        return None
    if number := _WHOLE.fullmatch(text):
        return int(number[1] + number[2])
    refuse_date(cell)
    if _GROUPED.fullmatch(text):
        raise Malformed(f"“{text}” could be a thousand times more or less. Write it in digits alone.")
    if re.fullmatch(r"\d+ ?(?:-|to) ?\d+", text):
        raise Malformed(f"“{excerpt(cell)}” is a range. Choose one number.")
    raise Malformed(f"“{excerpt(cell)}” is not a whole number.")


def yes_or_no(cell: str) -> bool:
    if plainly(cell) not in (*_YES, *_NO):
        raise Malformed(f"“{excerpt(cell)}” is neither yes nor no.")
    return plainly(cell) in _YES


def notation(cell: str) -> str | None:
    return None if plainly(cell) in _NOTHING else str(dice.parse(plainly(cell)))


def one_of(*choices: str, **synonyms: str) -> Callable[[str], str]:
    def choose(cell: str) -> str:
        choice = synonyms.get(plainly(cell), plainly(cell))
        if choice not in choices:
            raise Malformed(f"“{excerpt(cell)}” is not {listed(choices, 'or')}.")
        return choice

    return choose


def name_column(*also: str) -> Column:
    return Column("Name", "name", also=(*also, *(f"{noun} name" for noun in also)))


def notes_column(title: str, path: str, *also: str) -> Column:
    return Column(title, path, also=("text", "notes", "note", "description", *also), join="\n".join)


def stat_column(title: str, path: str, dialect: Dialect, read: Callable[[str], object] = whole) -> Column:
    """It answers to every label that a stat line may give it."""
    stat = dialect.labels[title.lower()]
    return Column(title, path, read, tuple(label for label, meant in dialect.labels.items() if meant == stat))


def attacks_column(dialect: Dialect) -> Column:
    return Column("Attacks", "attacks", partial(_attacks, dialect), ("attack", "damage", "dmg"), _join_attacks)


def _join_attacks(cells: list[str]) -> str:
    """Dice in a column of their own belong to the name before them."""
    attacks: list[str] = []
    for cell in cells:
        if attacks and _DICE.match(cell) and not _DICE.search(attacks[-1]):
            attacks[-1] += f" ({cell})"
        else:
            attacks.append(cell)
    return ", ".join(attacks)


def _attacks(dialect: Dialect, cell: str) -> Remarked | None:
    if plainly(cell) in _NOTHING:
        return None
    if len(cell) > 1_000 or len(_DICE.findall(cell)) > 40:
        raise Malformed("Attacks can have at most 1,000 characters and 40 dice.")
    block = Block("Foe")
    read_attacks(", ".join(line.text for line in plain_lines(cell, labels=())), block, dialect)
    if worn := next((strike for strike in block.strikes if strike.minus or strike.sounds_worn), None):
        raise Malformed(f"“{excerpt(worn.source)}” looks like armor. Put it in the Armor column, or rename it.")
    attacks = dialect.make_sheet(block).model_dump(mode="json")["attacks"]
    if not (attacks or block.warnings):
        block.warnings.append(f"“{excerpt(cell)}” has no dice, so it was kept as a note.")
    return Remarked(attacks, tuple(block.notes), tuple(block.warnings))


def _price(cell: str) -> int | None:
    """A campaign has one currency, so its sign or name is passed over: "$12", "12 gp"."""
    return whole(re.sub(r"^[$£€¥]\s*|(?<=\d)\s*(?:[$£€¥]|[^\W\d]{1,12}\.?)$", "", cell.strip()))


PRICE = Column("Price", "price", _price, ("cost",))
