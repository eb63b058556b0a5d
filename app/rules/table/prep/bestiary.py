"""The campaign's foes in waiting. Those on the table are copies, so a fight never wounds the bestiary."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, Any, ClassVar, cast

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import validated
from app.rules.core.values import Id, Json, Value, Whole
from app.rules.table import content
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.emblems.suiting import suiting
from app.rules.table.figures import Figure
from app.rules.table.prep.printed import Printed
from app.rules.table.sheets.portraits import PictureId, put_up
from app.rules.table.usage import Usable, replaced

Sheet = Annotated[Json, Field(description="The same as the `sheet` of `foe.create`.")]

_FACE = {"picture", "emblem"}  # a pack lists these among the fields of the sheet


class Creature(Printed):
    kind: ClassVar[str] = "creature"
    saved_by: ClassVar[str] = "bestiary.save"
    section: ClassVar[str] = "foes"
    most: ClassVar[int] = 2_000
    kept: ClassVar[frozenset[str]] = Printed.kept | _FACE

    sheet: Any  # each game narrows this to its own frozen sheet
    picture: PictureId | None = None
    emblem: EmblemName | None = None  # if one has been chosen

    @property
    def shown_emblem(self) -> str:
        return self.emblem or suiting("foe", self.name)

    def usables(self) -> Iterator[Usable]:
        return iter(getattr(self.sheet, "powers", ()))

    def rewrite(self, act: Act, old: Any, new: Any) -> None:
        self.starter = False
        self.sheet = self.sheet.model_copy(update={"powers": replaced(self.sheet.powers, old, new)})

    def call(self, name: str) -> None:
        self.name = name
        self.sheet = self.sheet.model_copy(update={"name": name})

    def as_saved(self) -> Json:
        return {"sheet": {**self.sheet.model_dump(mode="json", exclude_defaults=True), "name": self.name}}

    def as_item(self) -> Json:
        return {**self.as_saved()["sheet"], **self.model_dump(include=_FACE, exclude_none=True)}

    @classmethod
    def fields_from(cls, item: Json) -> Json:
        sheet = {name: value for name, value in item.items() if name not in _FACE}
        return {"name": item.get("name", ""), "sheet": sheet, **{name: item.get(name) for name in _FACE}}

    def differences(self, other: content.Content) -> Json:
        """A file that has no picture or emblem takes none away."""
        return {name: value for name, value in super().differences(other).items() if value is not None}


def creature_from(act: Act, sheet: Json) -> Creature:
    """A creature of this game that is not on the table yet."""
    kind = cast("type[Creature]", act.game.kinds[Creature.kind])
    return validated(kind, {"id": act.new_id(), **kind.fields_from(sheet)}, act.words)


class SaveCreature(Value):
    content: Id | None = None
    sheet: Sheet


@action("bestiary.save", Who.GM)
def save_creature(act: Act, params: SaveCreature) -> None:
    """Add a foe to the bestiary, or replace the one whose id is `content`."""
    creature = creature_from(act, params.sheet)
    content.save(act, type(creature), params.content, creature)


class Group(Value):
    creature: Id
    count: Annotated[Whole, Field(ge=1, le=30)] = 1
    hidden: bool = False


@action("bestiary.add", Who.GM)
def add_to_table(act: Act, params: Group) -> None:
    """Put copies of a bestiary foe on the table, and into the fight if there is one."""
    bring_on(act, params)


def bring_on(act: Act, group: Group, alias: str = "") -> list[Figure]:
    creature = act.get(Creature, group.creature)
    sheet = creature.sheet
    before = len(act.created)
    if group.count == 1 and alias:
        alias = _free_name(act, alias, hidden=group.hidden)
    elif group.count == 1:
        sheet = sheet.model_copy(update={"name": _free_name(act, sheet.name, hidden=group.hidden)})
    how = {"count": group.count, "hidden": group.hidden, "join_fight": True} | ({"alias": alias} if alias else {})
    act.game.action("foe.create")(act, {"sheet": sheet, **how})
    foes = [foe for created in act.created[before:] if (foe := act.find(Figure, created))]
    for foe in foes:
        foe.emblem = creature.emblem
        if creature.picture:
            put_up(act, foe, creature.picture)
    return foes


def _free_name(act: Act, name: str, *, hidden: bool) -> str:
    """The second dog is “Dog 2”. A number must not tell the players of a first that they cannot see."""
    taken = {figure.name for figure in act.all(Figure) if hidden or not figure.hidden}
    if not {name, f"{name[:75]} 1"} & taken:
        return name
    return next(numbered for number in count(2) if (numbered := f"{name[:75]} {number}") not in taken)
