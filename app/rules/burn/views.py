"""Commit & Burn as one seat sees it."""

from collections import Counter

from app.rules.burn import card_text, terms
from app.rules.burn.advancement import invested, price_of_next, prices_at
from app.rules.burn.card_text import NOBODY, Attributes, Passage
from app.rules.burn.conditions import as_affected
from app.rules.burn.costs import cost_of_dying, player_costs
from app.rules.burn.falling import health_after_a_wound, woundable
from app.rules.burn.health import health_counter
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.piles import MOST_COPIES
from app.rules.burn.prep.catalogue import Design, LevelCard, Stock
from app.rules.burn.prep.decks import NamedDeck
from app.rules.burn.prep.variant import TARGETS, words_at
from app.rules.burn.sheet import Card, Character, Effect, Foe, Level, Status
from app.rules.burn.starter import content as starter
from app.rules.burn.terms import AttributeName, Scores
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.table.costs import Cost, Costs
from app.rules.table.labels import labels_of
from app.rules.table.prompts import Prompt
from app.rules.table.time.clock import Clock
from app.rules.table.usage import Usage
from app.rules.table.views import FigureView, Health, figure_fields


class CardView(Value):
    id: str
    name: str
    skill: bool
    text: str
    burn: Scores
    leads: AttributeName | None  # what its strip raises most; of equals, the first that its text names
    passages: tuple[Passage, ...]
    use: Usage | None = None


def card_view(card: Card | Design, words: Words, attributes: Attributes = NOBODY) -> CardView:
    best = max(card.burn, key=lambda attribute: (card.burn[attribute], -_first_mention(attribute, card.text)))
    return CardView(
        id=card.id,
        name=card.name,
        skill=card.skill,
        text=card.text,
        burn=card.burn,
        leads=best if card.burn[best] > 0 else None,
        use=card.use,
        passages=tuple(passage.in_terms_of(words) for passage in card_text.read(card.text, attributes)),
    )


def _first_mention(attribute: AttributeName, text: str) -> int:
    return len(text.lower().partition(attribute)[0])


class CharacterView(FigureView):
    """What the whole table knows of a character."""

    base: dict[AttributeName, int]
    current: dict[AttributeName, int]
    totals: dict[AttributeName, int]  # before the zero floor
    next_level: dict[AttributeName, int | None]  # its price
    affordable: tuple[AttributeName, ...]
    xp: int
    levels: tuple[Level, ...]
    modifiers: tuple[Effect, ...]
    shifts: tuple[Effect, ...]  # by conditions
    burns: tuple[Effect, ...]
    hand_size: int
    deck_size: int
    discards_size: int
    conditions: tuple[str, ...]
    status: Status
    health: int | None = None  # of the counter of that name or, until there is one, what it will start at
    has_health_counter: bool = False


class OwnCharacterView(CharacterView):
    """For its player and the GM."""

    hand: tuple[CardView, ...]
    deck: tuple[Card, ...]  # by name
    discards: tuple[Card, ...]
    copies: dict[str, int]  # of each of the campaign's cards
    out_of_print: tuple[Card, ...] = ()  # one of each that can be dropped from the deck, but not added to it
    woundable: tuple[AttributeName, ...] = ()  # while they are down
    health_after_a_wound: int | None = None
    challenge: str | None = None  # the prompt that the hand answers: the oldest open one


def _untouched_health(table: Table, character: Character) -> int | None:
    return None if character.out_of_play else table.one(BurnHouseRules).health or None


def character_view(table: Table, character: Character, viewer: Viewer) -> CharacterView:
    affected = as_affected(table, character)
    by_level = prices_at(table)
    prices = {attribute: price_of_next(level, by_level) for attribute, level in character.base.items()}
    health = health_counter(table, character)
    seen = CharacterView(
        **figure_fields(table, character, viewer),
        base=dict(character.base),
        current=affected.current,
        totals={attribute: affected.total(attribute) for attribute in terms.ATTRIBUTES},
        next_level=prices,
        affordable=tuple(attribute for attribute, price in prices.items() if price and price <= character.xp),
        xp=character.xp,
        levels=character.levels,
        modifiers=character.modifiers,
        shifts=affected.modifiers[len(character.modifiers) :],
        burns=character.burns,
        hand_size=len(character.hand),
        deck_size=len(character.deck),
        discards_size=len(character.discards),
        conditions=_conditions(character),
        status=character.status,
        health=health.value if health else _untouched_health(table, character),
        has_health_counter=health is not None,
    )
    if not character.belongs_to(viewer):
        return seen
    attributes = affected.attributes
    challenge = next((p.id for p in table.all(Prompt) if (p.topic, p.character) == ("challenge", character.id)), None)
    costs = {} if viewer.is_gm else player_costs(table.one(BurnHouseRules), is_challenged=challenge is not None)
    is_down = character.status == "down"
    return OwnCharacterView(
        **vars(seen) | {"costs": costs | cost_of_dying(character)},
        hand=tuple(card_view(card, words_at(table), attributes) for card in character.pile(character.hand)),
        deck=tuple(sorted(character.pile(character.deck), key=lambda card: card.name)),
        discards=character.pile(character.discards),
        copies=Counter(card.design for card in character.cards if card.design),
        challenge=challenge,
        woundable=woundable(character) if is_down else (),
        health_after_a_wound=health_after_a_wound(health) if is_down and health else None,
        out_of_print=_out_of_print(table, character, viewer),
    )


def _conditions(character: Character) -> tuple[str, ...]:
    if character.status != "ok":
        return (character.status.title(),)
    return () if character.hand else ("Empty hand",)


def _out_of_print(table: Table, character: Character, viewer: Viewer) -> tuple[Card, ...]:
    """To a player, a card that was deleted and one that is still secret are alike."""
    in_print = {design.id for design in table.all(Design) if design.visible_to(viewer)}
    by_design = {card.design: card for card in character.cards if card.design and card.design not in in_print}
    return tuple(by_design.values())


class FoeView(Health, FigureView):
    conditions: tuple[str, ...]


class FoeSheetView(FoeView):
    """For the GM, and for an ally's player."""

    strike: int
    has_helped: bool  # in this scene
    could_help: tuple[str, ...]  # the characters who face a Challenge


def foe_view(table: Table, foe: Foe, viewer: Viewer) -> FoeView:
    seen = FoeView(
        **figure_fields(table, foe, viewer),
        **vars(Health.of(table, viewer, foe.hp, foe.max_hp, yours=foe.belongs_to(viewer)) if foe.max_hp else Health()),
        conditions=("Defeated",) if foe.out_of_play else (),
    )
    if not foe.belongs_to(viewer):
        return seen
    prompts = table.all(Prompt) if foe.with_party else ()
    return FoeSheetView(
        **vars(seen),
        strike=foe.strike,
        has_helped=foe.helped_in is not None and foe.helped_in == table.one(Clock).scene,
        could_help=tuple(dict.fromkeys(each.character for each in prompts if each.topic == terms.CHALLENGE_TOPIC)),
    )


class Reference(Value):
    """The game's fixed lists, so that no page has to repeat them."""

    attributes: tuple[AttributeName, ...] = terms.ATTRIBUTES
    difficulties: dict[int, str]
    normal: int = terms.NORMAL
    starting_xp: int
    invested: tuple[int, ...]  # by Base level
    most_copies: int = MOST_COPIES
    ready_made: tuple[starter.ReadyMade, ...] = starter.READY_MADE


class DesignView(CardView):
    stock: Stock


class NamedDeckView(Value):
    id: str
    name: str
    copies: dict[str, int]  # by the name of each card
    missing: tuple[str, ...]  # cards that have left the campaign
    starter: bool


def _deck_view(table: Table, deck: NamedDeck) -> NamedDeckView:
    copies = Counter(design.name for design in deck.designs(table))
    return NamedDeckView(
        id=deck.id, name=deck.name, copies=copies, missing=tuple(deck.missing(table)), starter=deck.starter
    )


class Library(Value):
    cards: tuple[DesignView, ...]
    levels: tuple[LevelCard, ...]  # the GM's to hand out, so players meet them only when granted
    reference: Reference
    decks: tuple[NamedDeckView, ...] = ()


def library(table: Table, viewer: Viewer) -> Library:
    designs = (design for design in table.all(Design) if design.visible_to(viewer))
    return Library(
        cards=tuple(DesignView(**vars(card_view(design, words_at(table))), stock=design.stock) for design in designs),
        levels=tuple(table.all(LevelCard)) if viewer.is_gm else (),
        decks=tuple(_deck_view(table, deck) for deck in table.all(NamedDeck) if viewer.is_gm),
        reference=Reference(
            difficulties=dict(TARGETS.rows(table)),
            starting_xp=table.one(BurnHouseRules).starting_xp,
            invested=tuple(invested(level, prices_at(table)) for level in range(terms.BASE_CAP + 1)),
            ready_made=starter.READY_MADE if labels_of(table).built_in_characters else (),
        ),
    )


def table_costs(table: Table, viewer: Viewer) -> Costs:
    if not viewer.is_gm:
        return {}
    copies = Counter(card.design for character in table.all(Character) for card in character.cards if card.design)
    return {f"content.remove:{design}": _cost_of_deleting(count) for design, count in copies.items()}


def _cost_of_deleting(copies: int) -> Cost:
    held = "1 copy" if copies == 1 else f"{copies} copies"
    return Cost(text=f"Decks keep their {held}, which you can then no longer edit")
