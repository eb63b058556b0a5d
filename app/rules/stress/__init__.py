"""Stress & Fallout: roll under an ability, and mind what you carry."""

import sys
from collections.abc import Mapping
from typing import ClassVar, Literal

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.events import Verdict
from app.rules.core.values import Count, Name, Value
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.table.roster import add_character
from app.rules.table.views import FigureView, figure_fields

Ability = Literal["str", "dex", "ctrl"]


class Character(Figure):
    kind: ClassVar[str] = "character"
    abilities: Mapping[Ability, Count]


class Sheet(Value):
    name: Name
    abilities: Mapping[Ability, Count] = {}


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character."""
    abilities: dict[Ability, int] = {"str": 10, "dex": 10, "ctrl": 10, **params.sheet.abilities}
    add_character(act, Character(id=act.new_id(), name=params.sheet.name, abilities=abilities))


class Save(ForCharacter):
    ability: Ability


@action("save", may_be_blind=True)
def save(act: Act, params: Save) -> None:
    """Roll a d20, equal to or under an ability."""
    character = act.own(Character, params.character)
    die, score = act.tape.roll("save", 20), character.abilities[params.ability]
    success = die.face == 1 or (die.face != 20 and die.face <= score)
    act.announce(
        f"{character.name} saves with {params.ability.upper()}",
        Verdict(word="Success" if success else "Failure"),
    )
    act.say(die, f"against {score}")
    act.report(success=success)


class StressAndFallout(Game):
    key = "stress"
    name = "Stress & Fallout"
    blurb = "Roll under an ability. Every attack hits, and a full pack can kill you."
    documents = (*SHARED_DOCUMENTS, Character)
    modules = (*SHARED_MODULES, sys.modules[__name__])

    def character_view(self, table: Table, character: Character, viewer: Viewer) -> FigureView:
        return FigureView(**figure_fields(table, character, viewer))

    def foe_view(self, table: Table, foe: Figure, viewer: Viewer) -> FigureView:
        return FigureView(**figure_fields(table, foe, viewer))
