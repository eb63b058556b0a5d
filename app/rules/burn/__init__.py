"""Commit & Burn: no dice, only the cards in your hand."""

import sys
from collections.abc import Mapping
from typing import ClassVar, Literal

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.values import Count, Id, Modifier, Name, Value
from app.rules.table.editing import row, without_row
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.table.prompts import ask
from app.rules.table.roster import add_character
from app.rules.table.views import FigureView, figure_fields

Attribute = Literal["might", "agility", "wits", "presence", "essence"]


class NewCard(Value):
    name: Name
    burn: Mapping[Attribute, Modifier] = {}


class Card(NewCard):
    id: str


class Sheet(Value):
    name: Name
    base: Mapping[Attribute, Count] = {}


class Character(Figure):
    kind: ClassVar[str] = "character"
    base: Mapping[Attribute, Count]
    hand: tuple[Card, ...] = ()
    burns: tuple[Card, ...] = ()


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character."""
    add_character(act, Character(id=act.new_id(), **vars(params.sheet)))


class Deal(ForCharacter):
    card: NewCard


@action("card.deal", Who.GM)
def deal(act: Act, params: Deal) -> None:
    """Deal a card face down."""
    character, card = act.own(Character, params.character), Card(id=act.new_id(), **vars(params.card))
    character.hand += (card,)
    act.created.append(card.id)
    act.announce(f"{character.name} is dealt a card")
    act.say(card.name, to=character.confidants)


class Challenge(ForCharacter):
    attribute: Attribute
    target: Count


class Commitment(Value):
    card: Id
    mode: Literal["burn"]


class Commit(Challenge):
    commit: tuple[Commitment, ...]


@action("challenge.commit", Who.PROMPTED)
def commit(act: Act, params: Commit) -> None:
    """Burn cards to reach the target."""
    character = act.own(Character, params.character)
    for commitment in params.commit:
        card = row(character.hand, commitment.card, "card")
        character.hand = without_row(character.hand, card)
        character.burns += (card,)
    burned = sum(card.burn.get(params.attribute, 0) for card in character.burns)
    value = max(character.base.get(params.attribute, 0) + burned, 0)
    act.announce(f"{character.name} reaches {value} against {params.target}")
    act.report(value=value, success=value >= params.target)


@action("challenge.set", Who.GM)
def set_challenge(act: Act, params: Challenge) -> None:
    """Set a Challenge."""
    character = act.get(Character, params.character)
    act.announce(f"{character.name} faces a Challenge")
    ask(act, character, "challenge", f"Reach {params.target}", commit, params.model_dump())


class CommitAndBurn(Game):
    key = "burn"
    name = "Commit & Burn"
    blurb = "No dice. Play, burn or discard the cards in your hand."
    documents = (*SHARED_DOCUMENTS, Character)
    modules = (*SHARED_MODULES, sys.modules[__name__])

    def character_view(self, table: Table, character: Character, viewer: Viewer) -> FigureView:
        return FigureView(**figure_fields(table, character, viewer))

    def foe_view(self, table: Table, foe: Figure, viewer: Viewer) -> FigureView:
        return FigureView(**figure_fields(table, foe, viewer))
