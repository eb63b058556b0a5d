"""Adding and editing opponents."""

from typing import Annotated

from pydantic import Field

from app.rules.burn.sheet import MOST_COUNTERS, Counter, Foe, NewCounter
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import validated
from app.rules.core.values import Count, Name, Prose, Value
from app.rules.table.editing import edit_of, given, revise
from app.rules.table.figures import ForFoe
from app.rules.table.notes import Note, note_id
from app.rules.table.roster import NewFoes, add_foes


class FoeChanges(Value):
    name: Name | None = None
    hp: Count | None = None
    max_hp: Count | None = None


class FoeSheet(FoeChanges):
    name: Name
    counters: Annotated[tuple[NewCounter, ...], Field(max_length=MOST_COUNTERS)] = ()
    notes: Prose = ""


class CreateFoes(NewFoes):
    sheet: FoeSheet


@action("foe.create", Who.GM)
def create_foes(act: Act, params: CreateFoes) -> None:
    """Add an opponent, or several numbered copies."""
    sheet = params.sheet
    max_hp = sheet.max_hp or sheet.hp or 0
    fields = {
        "name": sheet.name,
        "hp": max_hp if sheet.hp is None else sheet.hp,
        "max_hp": max_hp,
        "counters": [Counter(id=act.new_id(), **vars(counter)) for counter in sheet.counters],
    }
    for foe in add_foes(act, params, lambda foe_id: validated(Foe, {**fields, "id": foe_id})):
        if sheet.notes:
            act.add(Note(id=note_id(foe.id), text=sheet.notes))


class EditFoe(ForFoe):
    sheet: FoeChanges


@action("foe.edit", Who.GM)
def edit_foe(act: Act, params: EditFoe) -> None:
    """Change an opponent's name or Health."""
    foe = act.own(Foe, params.foe)
    with edit_of(act, foe):
        changes = given(params.sheet)
        if (max_hp := params.sheet.max_hp) is not None:
            changes.setdefault("hp", max_hp if foe.hp == foe.max_hp else min(foe.hp, max_hp))
        revise(act, foe, changes, to=GM_ONLY)
