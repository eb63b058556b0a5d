"""Adding and editing foes."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.values import MOST_ATTACKS, Name, Paragraph
from app.rules.stress.sheet import Attack, Foe
from app.rules.stress.terms import ABILITIES, SLOTS, Ability, Score
from app.rules.table.editing import given
from app.rules.table.foes import CreateFoes, EditFoe, FoeBasics, add_from_fields, change_foe
from app.rules.table.inventory import Holds

ORDINARY_SCORE = 10
ORDINARY_HP = 3


class FoeChanges(FoeBasics):
    abilities: Mapping[Ability, Score] = {}
    armor: Score = 0
    stability: Score = 0
    attacks: Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)] = ()
    special: Paragraph = ""
    defeated: bool = False
    detachment: Annotated[bool, Field(description="Many who fight as one.")] = False
    capacity: Holds = SLOTS


class FoeSheet(FoeChanges):
    name: Name


@action("foe.create", Who.GM)
def create_foes(act: Act, params: CreateFoes[FoeSheet]) -> None:
    """Add a foe, or several numbered copies. Abilities are 10 and HP is 3 unless given."""
    sheet = params.sheet
    fields = {
        **vars(sheet),
        "abilities": dict.fromkeys(ABILITIES, ORDINARY_SCORE) | dict(sheet.abilities),
        "lacks": [ability for ability, score in sheet.abilities.items() if score == 0],
        **sheet.health(ORDINARY_HP),
    }
    add_from_fields(act, params, Foe, fields)


@action("foe.edit", Who.GM)
def edit_foe(act: Act, params: EditFoe[FoeChanges]) -> None:
    """Change any of a foe's values."""
    foe = act.own(Foe, params.foe)
    change_foe(act, foe, given(params.sheet))
    foe.got_away = foe.got_away and foe.defeated
    foe.lacks = tuple(ability for ability in foe.lacks if foe.abilities[ability] == 0)
