"""Making a character: with 15 XP, at random, or ready-made."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import Annotated

from pydantic import Field

from app.rules.burn import piles
from app.rules.burn.advancement import Prices, cost, invested, price_of_next, prices_at
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.prep.catalogue import starter_deck
from app.rules.burn.prep.variant import BYNAMES, GIVEN_NAMES, words_at
from app.rules.burn.sheet import Character, Face
from app.rules.burn.starter import content as starter
from app.rules.burn.terms import (
    ATTRIBUTES,
    BASE_CAP,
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
from app.rules.table.files.ready_made import take_offered
from app.rules.table.roster import add_character
from app.rules.table.sheets.creation import AtRandom, TakeReadyMade, Unfinished, ready_made


@lru_cache(maxsize=8)
def full_builds(xp: int, prices: Prices) -> tuple[dict[AttributeName, int], ...]:
    """Those that spend as much of the XP as can be spent."""
    builds = [dict(zip(ATTRIBUTES, levels, strict=True)) for levels in product(range(BASE_CAP + 1), repeat=5)]
    costs = [cost(base, prices) for base in builds]
    most = max(spent for spent in costs if spent <= xp)
    return tuple(base for base, spent in zip(builds, costs, strict=True) if spent == most)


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


def _bill(table: Act | Table, build: Build) -> Bill:
    base = all_five(build.base)
    prices = prices_at(table)
    xp = table.one(BurnHouseRules).starting_xp
    spent = cost(base, prices)
    return Bill(
        invested={attribute: invested(level, prices) for attribute, level in base.items()},
        next_level={attribute: price_of_next(level, prices) for attribute, level in base.items()},
        spent=spent,
        left=floored(xp - spent),
        fault=f"That costs {spent} {words_at(table).xp}, and a new character has {xp}." if spent > xp else None,
    )


@preview("build")
def preview_build(table: Table, viewer: Viewer, params: Unfinished) -> Bill:
    """What a character in the making has spent, and has left."""
    return _bill(table, validated(Build, {"base": params.sheet.get("base", {})}, words_at(table)))


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character, with the starter deck and a hand. A player's must follow the creation rules."""
    if not act.actor.is_gm:
        _require_legal(act, params.sheet)
    _create(act, params.sheet)


@action("character.random")
def create_at_random(act: Act, params: AtRandom) -> None:
    """Make a character at random, with all the starting XP spent."""
    pick = act.tape.pick
    name = params.name or " ".join(pick("name", names.rows(act)) for names in (GIVEN_NAMES, BYNAMES))
    builds = full_builds(act.one(BurnHouseRules).starting_xp, prices_at(act))
    _create(act, Sheet(name=name, base=pick("attributes", builds)))


@action("character.ready")
def take_ready_made(act: Act, params: TakeReadyMade) -> None:
    """Take one of the ready-made characters, by name."""
    if take_offered(act, params.name):
        return
    ready = ready_made(starter.READY_MADE, params.name)
    _create(act, Sheet(name=ready.name, base=ready.base), ready.shown_emblem)


def _require_legal(act: Act, sheet: Sheet) -> None:
    bill = _bill(act, sheet)
    if bill.fault:
        raise Refusal(bill.fault)
    if sheet.xp not in (None, bill.left):
        raise Refusal(
            f"Those attributes leave {bill.left} of a new character’s {bill.spent + bill.left} {act.words.xp}."
        )
    if sheet.hand:
        raise Refusal("A new character draws a hand from the starter deck. Only the GM can deal chosen cards.")


def _create(act: Act, sheet: Sheet, emblem: str | None = None) -> None:
    xp = _bill(act, sheet).left if sheet.xp is None else sheet.xp
    character = Character(id=act.new_id(), name=sheet.name, base=all_five(sheet.base), xp=xp, emblem=emblem)
    add_character(act, character)
    act.say(scores_in_words(character.base, act.words) + (f" · {xp} {act.words.xp} kept" if xp else ""))
    character.deck = tuple(piles.new_card(act, character, design).id for design in starter_deck(act))
    character.hand = tuple(piles.new_card(act, character, face).id for face in sheet.hand or ())
    if sheet.hand is None:
        piles.fill_hand(act, character)
