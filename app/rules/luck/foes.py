"""Adding and editing foes."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import validated
from app.rules.core.values import Count, Modifier, Name, Paragraph, Value
from app.rules.luck.builds import BASE_HP
from app.rules.luck.sheet import Attack, Foe
from app.rules.luck.terms import NORMAL_DR, ArmorStep, Morale
from app.rules.table import turn_order
from app.rules.table.editing import edit_of, given, revise
from app.rules.table.fight import Fight
from app.rules.table.figures import MOST_ATTACKS, ForFoe
from app.rules.table.roster import NewFoes, add_foes


class FoeChanges(Value):
    name: Name | None = None
    hp: Count | None = None
    max_hp: Count | None = None
    armor: ArmorStep = 0
    shield: bool = False
    morale: Morale | None = None
    routed: bool = False
    initiative: Modifier = NORMAL_DR
    attacks: Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)] = ()
    special: Paragraph = ""


class FoeSheet(FoeChanges):
    name: Name


class CreateFoes(NewFoes):
    sheet: FoeSheet


@action("foe.create", Who.GM)
def create_foes(act: Act, params: CreateFoes) -> None:
    """Add a foe, or several numbered copies."""
    sheet = params.sheet
    max_hp = sheet.max_hp or sheet.hp or BASE_HP
    fields = {**vars(sheet), "hp": max_hp if sheet.hp is None else sheet.hp, "max_hp": max_hp}
    add_foes(act, params, lambda foe_id: validated(Foe, {**fields, "id": foe_id}))


class EditFoe(ForFoe):
    sheet: FoeChanges


@action("foe.edit", Who.GM)
def edit_foe(act: Act, params: EditFoe) -> None:
    """Change any of a foe's values."""
    foe = act.own(Foe, params.foe)
    initiative, fight = foe.initiative, act.find(Fight, Fight.kind)
    with edit_of(act, foe):
        revise(act, foe, given(params.sheet), to=GM_ONLY)
    if fight and foe.id in fight.order and foe.initiative != initiative:
        turn_order.place(act, fight, foe, foe.initiative)
