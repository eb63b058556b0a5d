"""Making a character: with 15 XP, at random, or ready-made."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated

from pydantic import Field

from app.rules.burn import piles, starter
from app.rules.burn.advancement import cost, invested, price_of_next
from app.rules.burn.catalogue import starter_deck
from app.rules.burn.sheet import Character, Face
from app.rules.burn.terms import (
    ATTRIBUTES,
    BASE_CAP,
    STARTING_XP,
    Attribute,
    AttributeName,
    BaseLevel,
    all_five,
    floored,
    scores_in_words,
)
from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal, validated
from app.rules.core.values import MAX_LIST, Count, Name, Value
from app.rules.table.creation import AtRandom, TakeReadyMade, Unfinished, ready_made
from app.rules.table.roster import add_character

_ALL_BUILDS = (dict(zip(ATTRIBUTES, levels, strict=True)) for levels in product(range(BASE_CAP), repeat=5))
FULL_BUILDS = tuple(base for base in _ALL_BUILDS if cost(base) == STARTING_XP)


class Build(Value):
    base: Mapping[Attribute, BaseLevel] = {}


class Sheet(Build):
    name: Name
    xp: Count | None = None  # whatever the attributes leave, unless given
    hand: Annotated[tuple[Face, ...], Field(max_length=MAX_LIST)] | None = None  # drawn, unless given


class Bill(Value):
    """What a build costs, and what is left to spend."""

    invested: dict[AttributeName, int]
    next_level: dict[AttributeName, int | None]
    spent: int
    left: int
    fault: str | None


def _bill(build: Build) -> Bill:
    base = all_five(build.base)
    spent = cost(base)
    return Bill(
        invested={attribute: invested(level) for attribute, level in base.items()},
        next_level={attribute: price_of_next(level) for attribute, level in base.items()},
        spent=spent,
        left=floored(STARTING_XP - spent),
        fault=f"That costs {spent} XP, and a new character has {STARTING_XP}." if spent > STARTING_XP else None,
    )


@preview("build")
def preview_build(table: Table, viewer: Viewer, params: Unfinished) -> Bill:
    """What a character in the making has spent, and has left."""
    return _bill(validated(Build, {"base": params.sheet.get("base", {})}))


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character, with the starter deck and a hand. A player's must follow the creation rules."""
    if not act.actor.is_gm:
        _require_legal(params.sheet)
    _create(act, params.sheet)


@action("character.random")
def create_at_random(act: Act, params: AtRandom) -> None:
    """Make a character at random, with all 15 XP spent."""
    pick = act.tape.pick
    name = params.name or f"{pick('name', starter.GIVEN_NAMES)} {pick('name', starter.BYNAMES)}"
    _create(act, Sheet(name=name, base=pick("attributes", FULL_BUILDS)))


@action("character.ready")
def take_ready_made(act: Act, params: TakeReadyMade) -> None:
    """Take one of the ready-made characters, by name."""
    ready = ready_made(starter.READY_MADE, params.name)
    _create(act, Sheet(name=ready.name, base=ready.base))


def _require_legal(sheet: Sheet) -> None:
    bill = _bill(sheet)
    if bill.fault:
        raise Refusal(bill.fault)
    if sheet.xp not in (None, bill.left):
        raise Refusal(f"Those attributes leave {bill.left} of a new character’s {STARTING_XP} XP.")
    if sheet.hand:
        raise Refusal("A new character draws a hand from the starter deck. Only the GM can deal chosen cards.")


def _create(act: Act, sheet: Sheet) -> None:
    xp = _bill(sheet).left if sheet.xp is None else sheet.xp
    character = add_character(act, Character(id=act.new_id(), name=sheet.name, base=all_five(sheet.base), xp=xp))
    act.say(scores_in_words(character.base) + (f" · {xp} XP kept" if xp else ""))
    character.deck = tuple(piles.new_card(act, character, design).id for design in starter_deck(act))
    character.hand = tuple(piles.new_card(act, character, face).id for face in sheet.hand or ())
    if sheet.hand is None:
        piles.fill_hand(act, character)
