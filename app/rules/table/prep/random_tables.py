"""Random tables: keeping them, and rolling on them."""

import re
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal, validated
from app.rules.core.matching import same_name
from app.rules.core.tape import Die, rolling_for
from app.rules.core.values import Id, Json, Name, Text, Value
from app.rules.core.words import capital, plain
from app.rules.dice import DiceText
from app.rules.dice.rolling import Throw
from app.rules.table import content
from app.rules.table.prep.drawing import Drawn, picked, row_for, rows_meant
from app.rules.table.prep.printed import Printed, known_in
from app.rules.table.time.clock import Clock
from app.rules.text.secrets import for_players
from app.rules.text.tables.numbers import Row
from app.rules.text.tables.reading import INNER_ROLL, LONGEST_TEXT, MOST_ROWS, read_table

REMEMBERED = 3
MAX_TABLES_IN_A_ROLL = 10
MOST_TRIES_BY_HAND = 3  # for a row that has not been drawn

_LINK = re.compile(r"\[\[(?P<name>[^\[\]|]{1,80})(?:\|[^\[\]]{0,80})?\]\]")
_TO_ROLL = re.compile(f"{INNER_ROLL.pattern}|{_LINK.pattern}", re.IGNORECASE)
_SLOT = re.compile("\x03(\\d+)\x04")  # stored text holds no control characters
_COMMENT_MARKS = re.compile(r"%%|<!--|-->")

TableText = Annotated[Text, Field(max_length=LONGEST_TEXT)]


class LastRoll(Value):
    nth: int  # among the rolls on all tables
    scene: int
    minute: int


class RandomTable(Printed):
    kind: ClassVar[str] = "random_table"
    saved_by: ClassVar[str] = "table.save"
    section: ClassVar[str] = "tables"
    local: ClassVar[frozenset[str]] = Printed.local | {"results", "is_open", "last_roll", "drawn"}
    kept: ClassVar[frozenset[str]] = Printed.kept | {"is_open", "drawn"}
    most: ClassVar[int] = 2_000

    text: TableText  # as the GM wrote it
    chosen_dice: str | None
    dice: DiceText
    rows: Annotated[tuple[Row, ...], Field(min_length=2, max_length=MOST_ROWS)]
    results: tuple[str, ...] = ()  # the newest first
    is_open: bool = False  # to the players, who can roll on it and see what is rolled
    last_roll: LastRoll | None = None
    no_repeats: bool = False
    drawn: tuple[Drawn, ...] = ()

    @property
    def drawn_rows(self) -> tuple[Row, ...]:
        """Those that cannot come up until they are put back."""
        return rows_meant(self.drawn, self.rows) if self.no_repeats else ()

    @property
    def is_used_up(self) -> bool:
        return len(self.drawn_rows) == len(self.rows)

    @property
    def public_name(self) -> str:
        return for_players(self.name) or "A random table"

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.is_open else GM_ONLY

    @staticmethod
    def split_at_links(row: Row) -> list[str]:
        """Every second piece is the name of a table that the row rolls on."""
        return _LINK.split(row.text)

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.is_open

    def as_saved(self) -> Json:
        return {
            "fields": {"name": self.name, "dice": self.chosen_dice, "text": self.text, "no_repeats": self.no_repeats}
        }

    def as_item(self) -> Json:
        chosen = {"dice": self.chosen_dice} if self.chosen_dice else {}
        setting = {"no_repeats": True} if self.no_repeats else {}
        return {"name": self.name, **chosen, **setting, "rows": self.text.split("\n")}

    @classmethod
    def fields_from(cls, item: Json) -> Json:
        packed = validated(PackedTable, item)
        fields = validated(TableFields, packed.model_dump(exclude={"rows"}) | {"text": "\n".join(packed.rows)})
        return table_from(fields).model_dump(mode="json", exclude=set(cls.local))


class PackedTable(Value):
    name: Name
    dice: DiceText | None = None
    no_repeats: bool = False
    rows: tuple[str, ...]


class TableFields(Value):
    name: Name
    text: Annotated[
        TableText,
        Field(description="One row a line. A row may start with its numbers: `1-3 Rain`. Or a Markdown table."),
    ] = ""
    dice: Annotated[DiceText | None, Field(description="One die as large as the table, unless given.")] = None
    no_repeats: Annotated[bool, Field(description="A row comes up only once, until `table.put_back`.")] = False


class SaveTable(Value):
    content: Id | None = None
    fields: TableFields


@action("table.save", Who.GM)
def save_table(act: Act, params: SaveTable) -> None:
    """Save a random table, or replace the one whose id is `content`."""
    content.save(act, RandomTable, params.content, table_from(params.fields))


def table_from(fields: TableFields) -> RandomTable:
    """A table that has no id yet."""
    read = read_table(fields.text, fields.dice)
    return RandomTable(
        id="",
        name=fields.name,
        text=fields.text,
        chosen_dice=fields.dice,
        dice=read.dice,
        rows=read.rows,
        no_repeats=fields.no_repeats,
    )


class DraftFields(Value):
    name: str = ""
    text: TableText = ""
    dice: Annotated[str, Field(max_length=80)] | None = None
    no_repeats: bool = False


class DraftTable(Value):
    content: Id | None = None
    fields: DraftFields = DraftFields()


class TablePreview(Value):
    dice: str = ""
    rows: tuple[Row, ...] = ()
    doubt: str = ""


@preview("table")
def preview_table(table: Table, viewer: Viewer, params: DraftTable) -> TablePreview:
    """How `table.save` would read some rows, or why it could not."""
    require_gm(viewer)
    if not params.fields.text.strip():
        return TablePreview()
    try:
        read = read_table(params.fields.text, params.fields.dice)
    except Refusal as trouble:
        return TablePreview(doubt=str(trouble))
    return TablePreview(dice=read.dice, rows=read.rows, doubt=capital(read.doubt))


class ForTable(Value):
    table: Id


class OpenTable(ForTable):
    open: bool = True


@action("table.open", Who.GM)
def open_table(act: Act, params: OpenTable) -> None:
    """Let the players roll on a random table and see what is rolled on it, or make it secret again."""
    table = act.get(RandomTable, params.table)
    if table.is_open == params.open:
        raise Refusal(f"{table.name} is {'open' if table.is_open else 'secret'} already.")
    table.is_open = params.open
    act.announce(f"Anyone can now roll on {table.public_name}" if params.open else f"The GM closes {table.public_name}")


@action("table.put_back", Who.GM)
def put_rows_back(act: Act, params: ForTable) -> None:
    """Let the rows that have been drawn from a table without repeats come up again."""
    table = act.get(RandomTable, params.table)
    if not table.drawn_rows:
        raise Refusal(f"No row of {table.name} has been drawn.")
    table.drawn = ()
    act.announce(f"The GM puts back the rows of {table.public_name}", to=table.audience)


@action("table.roll")
def roll_on_table(act: Act, params: ForTable) -> None:
    """Roll on a random table, in secret unless it is open. A row's `[2d6]` and `[[Other table]]` are rolled too."""
    table = act.get(RandomTable, params.table)
    if table.is_used_up:
        remedy = "Put them back" if act.actor.is_gm else "The GM can put them back"
        raise Refusal(f"Every row of {table.public_name} has been drawn. {remedy} to roll again.")
    result = _Roll(act, is_open=table.is_open).on(table)
    clock = act.one(Clock)
    earlier = (each.last_roll.nth for each in act.before.all(RandomTable) if each.last_roll)
    table.last_roll = LastRoll(nth=max(earlier, default=0) + 1, scene=clock.scene, minute=clock.minutes)
    table.results = (result.text, *table.results)[:REMEMBERED]
    _announce(act, table, result)
    if table.is_open:
        act.report(total=result.total, text=result.for_players)
    elif not act.depth:  # other steps may have lines for the players, who then get the report too
        act.report(total=result.total, text=result.text)


class _Result(NamedTuple):
    total: int
    text: str
    for_players: str


def _announce(act: Act, table: RandomTable, result: _Result) -> None:
    headline = f"{table.name}: {_without_markup(result.text)}"
    public_headline = ": ".join(filter(None, (table.public_name, _without_markup(result.for_players))))
    if not table.is_open or headline != public_headline:
        act.announce(headline, to=GM_ONLY)
    if table.is_open:
        act.announce(public_headline)


class _Roll:
    """One roll, with those that its row leads to."""

    def __init__(self, act: Act, *, is_open: bool) -> None:
        self._act = act
        self._is_open = is_open
        self._tables_left = MAX_TABLES_IN_A_ROLL

    def on(self, table: RandomTable, *, is_in_a_secret: bool = False) -> _Result:
        self._tables_left -= 1
        total, row = self._row_of(table, is_in_a_secret=is_in_a_secret)
        # Slots stand for what is to be rolled, so that `for_players` says which of them the players may see.
        to_roll = list(_TO_ROLL.finditer(row.text))
        slots = (f"\x03{nth}\x04" for nth in range(len(to_roll)))
        whole = _TO_ROLL.sub(lambda _: next(slots), row.text)
        public = "" if is_in_a_secret else for_players(whole)
        shown = {int(nth) for nth in _SLOT.findall(public)}
        rolled = [self._inner(table, each, is_in_a_secret=nth not in shown) for nth, each in enumerate(to_roll)]
        return _Result(
            total,
            _SLOT.sub(lambda slot: rolled[int(slot[1])].text, whole),
            _SLOT.sub(lambda slot: rolled[int(slot[1])].for_players, public),
        )

    def _inner(self, table: RandomTable, written: re.Match[str], *, is_in_a_secret: bool) -> _Result:
        if not written["name"]:
            total = self._dice("row", written[1], is_in_a_secret=is_in_a_secret).total
            return _Result(total, plain(total), plain(total))
        other = self._linked(table, written["name"])
        if other is None:
            return _Result(0, written[0], for_players(written[0]))
        result = self.on(other, is_in_a_secret=is_in_a_secret)
        # A comment inside a comment would close it.
        return result._replace(text=_COMMENT_MARKS.sub("", result.text).strip()) if is_in_a_secret else result

    def _linked(self, table: RandomTable, name: str) -> RandomTable | None:
        known = known_in(table.book, self._act.before.all(RandomTable))
        namesakes = [each for each in known if same_name(each.name, name) or same_name(each.printed_as, name)]
        other = self._act.find(RandomTable, namesakes[0].id) if namesakes and self._tables_left else None
        if other and other.is_used_up:
            self._act.say(f"Every row of {other.name} has been drawn, so it was not rolled", to=GM_ONLY)
            return None
        return other

    def _row_of(self, table: RandomTable, *, is_in_a_secret: bool) -> tuple[int, Row]:
        rolled = self._dice("table", table.dice, is_in_a_secret=is_in_a_secret)
        if not table.no_repeats:
            return rolled.total, row_for(rolled.total, table.rows)
        drawn = table.drawn_rows
        left = [row for row in table.rows if row not in drawn]
        for _ in range(MOST_TRIES_BY_HAND - 1):
            if row_for(rolled.total, table.rows) in left or len(left) == 1 or not _is_by_hand(rolled):
                break
            with rolling_for(f"{plain(rolled.total)} has been drawn already"):
                rolled = self._dice("table", table.dice, is_in_a_secret=is_in_a_secret)
        total = rolled.total
        if (row := row_for(total, table.rows)) not in left:
            row = picked(self._act.tape, table.dice, left)
            line = f"{plain(total)} has been drawn already, so {row.numbers} is picked from those that are left"
            self._act.say(line, to=self._audience(is_in_a_secret=is_in_a_secret))
            total = row.low
        table.drawn = tuple(map(Drawn.of, (*drawn, row)))
        if len(left) == 1:
            self._act.say(f"That was the last row of {table.name}", to=GM_ONLY)
        return total, row

    def _dice(self, key: str, notation: str, *, is_in_a_secret: bool) -> dice.Rolled:
        tape = self._act.tape
        if is_in_a_secret and self._is_open:  # a player who was asked for a real die would know of it
            throw = Throw(lambda sides: tape.pick(f"secret {key}", range(1, sides + 1)))
            rolled = dice.Rolled(throw.total(dice.parse(notation)), ())
        else:
            rolled = dice.roll(tape, key, notation)
        working = (f"{notation}:", *rolled.parts) if rolled.parts else (notation,)
        self._act.say(*working, f"= {plain(rolled.total)}", to=self._audience(is_in_a_secret=is_in_a_secret))
        return rolled

    def _audience(self, *, is_in_a_secret: bool) -> Audience:
        return EVERYONE if self._is_open and not is_in_a_secret else GM_ONLY


def _is_by_hand(rolled: dice.Rolled) -> bool:
    return any(isinstance(part, Die) and part.by_hand for part in rolled.parts)


def _without_markup(result: str) -> str:
    return re.sub(r"(\*\*?)(?=\S)([^*]+)(?<=\S)\1(?!\d)", r"\2", _LINK.sub(r"\1", result))
