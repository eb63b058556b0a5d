"""Foes: adding them, editing them, and testing their Morale."""

from typing import Annotated

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal, validated
from app.rules.core.events import Rule
from app.rules.core.values import Count, Modifier, Name, Paragraph, Value
from app.rules.luck.creation import BASE_HP
from app.rules.luck.sheet import Attack, Foe
from app.rules.luck.terms import NORMAL_DR, ArmorStep, Morale
from app.rules.table import turns
from app.rules.table.editing import given, revise
from app.rules.table.fight import Fight
from app.rules.table.figures import ForFoe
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
    attacks: Annotated[tuple[Attack, ...], Field(max_length=20)] = ()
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
    act.announce(f"The GM edits {foe.name}", to=GM_ONLY)
    untouched, fight = foe.model_copy(), act.find(Fight, Fight.kind)
    revise(act, foe, given(params.sheet), to=GM_ONLY)
    if foe == untouched:
        raise Refusal("That is what it says already.")
    if fight and foe.id in fight.order and foe.initiative != untouched.initiative:
        turns.place(act, fight, foe, foe.initiative)


@action("morale", Who.GM)
def roll_morale(act: Act, params: ForFoe) -> None:
    """Roll 2d6 against a foe's Morale. Above it, the foe breaks."""
    foe = act.own(Foe, params.foe)
    if foe.morale is None:
        raise Refusal(f"{foe.name} has no Morale, and never breaks.")
    rolled = dice.roll(act.tape, "morale", "2d6")
    foe.routed = rolled.total > foe.morale
    act.announce(f"{foe.name} {'breaks' if foe.routed else 'holds firm'}", to=foe.audience)
    act.say(*rolled.parts, f"= {rolled.total} for", Rule(name="Morale", anchor="foes"), to=foe.audience)
    act.say(f"Its Morale is {foe.morale}", to=GM_ONLY)
    act.report(total=rolled.total, success=not foe.routed)
