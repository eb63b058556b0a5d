"""Looking before committing. These run the rules themselves, so a preview cannot differ from the result."""

from typing import Annotated

from pydantic import Field

from app.rules.burn.catalogue import DesignFields
from app.rules.burn.challenges import TOPIC, Challenge, commitment_fault
from app.rules.burn.cheapest import cheapest_burns
from app.rules.burn.commitment import Mark, Marks, commit
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.sheet import Card, Character
from app.rules.burn.terms import AttributeName
from app.rules.burn.views import CardView, card_view
from app.rules.core.action import preview
from app.rules.core.audience import Viewer, includes
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, validated
from app.rules.core.values import Id, Json, Value
from app.rules.table.prompts import Prompt


class Way(Value):
    """One of the cheapest ways to reach a target."""

    cards: tuple[str, ...]  # their names
    commit: Marks
    after: dict[AttributeName, int]


class Aim(Value):
    """The part of an outlook that would give a hidden target away."""

    target: int
    success: bool
    margin: int
    already_met: bool  # so the cheapest way is any one card
    ways: tuple[Way, ...]


class Outlook(Value):
    before: dict[AttributeName, int]
    after: dict[AttributeName, int]
    played: tuple[CardView, ...]  # read after the Burns
    attribute: AttributeName | None = None
    fault: str | None = None  # why these cards would be refused
    aim: Aim | None = None


class Considering(Value):
    """A prompt's Challenge or, with only a character, cards committed freely."""

    prompt: Id | None = None
    character: Id | None = None
    commit: Marks = ()


@preview("commit")
def preview_commit(table: Table, viewer: Viewer, params: Considering) -> Outlook:
    """All five attributes as these cards would leave them, and the cheapest ways to reach the target."""
    prompt = table.find(Prompt, params.prompt)
    character = table.find(Character, prompt.character if prompt else params.character)
    if (
        character is None
        or not character.belongs_to(viewer)
        or (params.prompt and not (prompt and prompt.topic == TOPIC))
    ):
        raise Missing("That Challenge is not waiting for you." if params.prompt else "That hand is not yours to see.")
    after = character.model_copy()
    committed = commit(after, params.commit)
    played = tuple(card_view(card, after.attributes) for card in committed.played)
    if prompt is None:
        return Outlook(before=character.current, after=after.current, played=played)
    challenge = Challenge.of(dict(prompt.settled))
    return Outlook(
        before=character.current,
        after=after.current,
        played=played,
        attribute=challenge.attribute,
        fault=commitment_fault(challenge, committed, len(character.hand), table.one(BurnHouseRules)),
        aim=_aim(challenge, character, after) if includes(challenge.in_the_know, viewer) else None,
    )


def _aim(challenge: Challenge, before: Character, after: Character) -> Aim:
    attribute, already_met = challenge.attribute, challenge.is_met_by(before)
    needed = challenge.goal - before.total(attribute)
    sets = [] if already_met else cheapest_burns(before.pile(before.hand), attribute, needed)
    return Aim(
        target=challenge.goal,
        success=challenge.is_met_by(after),
        margin=abs(after.current[attribute] - challenge.goal),
        already_met=already_met,
        ways=tuple(_way(before, cards) for cards in sets),
    )


def _way(character: Character, cards: tuple[Card, ...]) -> Way:
    marks, after = tuple(Mark(card=card.id, mode="burn") for card in cards), character.model_copy()
    commit(after, marks)
    return Way(cards=tuple(card.name for card in cards), commit=marks, after=after.current)


class Draft(Value, extra="ignore"):
    fields: Annotated[Json, Field(description="As for `card.save`, filled in as far as it is.")] = {}


@preview("card")
def preview_card(table: Table, viewer: Viewer, params: Draft) -> CardView:
    """A card in the making, as it will be printed."""
    face = validated(DesignFields, {**params.fields, "name": params.fields.get("name") or "Unnamed"})
    return card_view(Card.printed("", face))
