"""From pasted text to the bestiary, by way of a preview that the GM can correct."""

from itertools import count, islice
from typing import Annotated

from pydantic import Field, SerializeAsAny

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import GM_ONLY, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Insist, Malformed, Refusal
from app.rules.core.values import Count, Json, Value, Whole
from app.rules.core.words import listed, plural
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.prep.bestiary import Creature, Sheet, creature_from
from app.rules.table.prep.dialect import dialect_at
from app.rules.text.statblocks import Dialect, read_blocks

MOST_FOES = 200
LONGEST_TEXT = 30_000
MOST_WARNINGS = 12  # for one foe

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Paste(Value):
    text: Text = ""
    limit: Annotated[Whole, Field(ge=1, le=MOST_FOES)] = MOST_FOES


class FoeRead(Value):
    name: str
    sheet: SerializeAsAny[Value]
    warnings: tuple[str, ...]


class Reading(Value):
    foes: tuple[FoeRead, ...]
    warnings: tuple[str, ...]  # about the paste as a whole

    @property
    def all_warnings(self) -> list[str]:
        return [*(f"{foe.name}: {warning}" for foe in self.foes for warning in foe.warnings), *self.warnings]


def read(dialect: Dialect, paste: Paste) -> Reading:
    blocks = read_blocks(paste.text, dialect)
    foes = []
    warnings = []
    for block in islice(blocks, paste.limit):
        sheet = dialect.make_sheet(block)
        shown = block.warnings[:MOST_WARNINGS]
        unshown = block.warnings[MOST_WARNINGS:]
        more = [f"There is more to check: {plural(len(unshown), 'warning')} did not fit."] if unshown else []
        foes.append(FoeRead(name=block.name, sheet=sheet, warnings=(*shown, *more)))
    if unread := next(blocks, None):
        warnings.append(
            f"Reading stopped after {plural(paste.limit, 'foe')}. Paste the rest, from {unread.name}, next."
        )
    if not foes and paste.text.strip():
        hp = dialect.hp_name
        warnings.append(f"No stats were found. A foe needs a label with a number, such as “6 {hp}” or “{hp} 6”.")
    return Reading(foes=tuple(foes), warnings=tuple(warnings))


@preview("statblocks")
def read_stat_lines(table: Table, viewer: Viewer, params: Paste, game: Hooks) -> Reading:
    """The foes in some stat lines, for the GM to check before they are saved."""
    require_gm(viewer)
    return read(dialect_at(game, table), params)


class Import(Value):
    text: Annotated[Text, Field(description="Stat lines, which are read only if no `sheets` are given.")] = ""
    sheets: Annotated[tuple[Sheet, ...], Field(max_length=MOST_FOES)] = ()
    skip: Annotated[tuple[Count, ...], Field(description="The positions, from 0, of foes to leave out.")] = ()
    keep_both: Annotated[bool, Field(description="Number a foe whose name is taken, instead of refusing.")] = False


@action("bestiary.import", Who.GM)
def import_creatures(act: Act, params: Import) -> None:
    """Add several foes to the bestiary at once."""
    reading = read(dialect_at(hooks(act), act), Paste(text="" if params.sheets else params.text))
    sheets = params.sheets or [foe.sheet.model_dump() for foe in reading.foes]
    creatures = [_checked(act, sheet, at) for at, sheet in enumerate(sheets) if at not in params.skip]
    if not creatures:
        raise Refusal("There is no foe here to save.")
    taken = {creature.name.casefold() for creature in act.before.all(Creature) if not creature.book}
    for creature in creatures:
        if creature.name.casefold() in taken:
            _tell_apart(creature, taken, allowed=params.keep_both)
        taken.add(act.add(creature).name.casefold())
    Creature.check_room(act)
    act.announce(f"The GM adds {plural(len(creatures), 'foe')} to the bestiary", to=GM_ONLY)
    for line in (listed(creature.name for creature in creatures), *reading.all_warnings):
        act.say(line, to=GM_ONLY)


def _checked(act: Act, sheet: Json, position: int) -> Creature:
    try:
        return creature_from(act, sheet)
    except Malformed as trouble:
        raise Malformed(f"{str(sheet.get('name') or f'Foe {position + 1}')[:80]}: {trouble}") from None


def _tell_apart(creature: Creature, taken: set[str], *, allowed: bool) -> None:
    if not allowed:
        raise Refusal(
            f"There is already one called “{creature.name}”. Rename it, leave it out, or keep both.",
            Insist("Keep both", {"keep_both": True}),
        )
    names = (f"{creature.name[:74]} ({number})" for number in count(2))
    creature.call(next(name for name in names if name.casefold() not in taken))
