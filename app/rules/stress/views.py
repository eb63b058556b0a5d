"""The characters and foes of Stress & Fallout, as one seat sees them."""

from collections.abc import Iterator
from itertools import combinations

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.stress import scars, terms
from app.rules.stress.casualties import DEAD
from app.rules.stress.characters.creation import can_swap
from app.rules.stress.conditions import hp_that_count
from app.rules.stress.costs import character_costs
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.prep.variant import words_at
from app.rules.stress.requirements import recovery_blocks
from app.rules.stress.sheet import Attack, Character, Foe, Item, Scar, Status, Weapon
from app.rules.stress.terms import AbilityName, Protection
from app.rules.table.time.clock import Clock, duration
from app.rules.table.views import FigureView, Health, PromptView, figure_fields


class ScarView(Value):
    id: str
    name: str
    to_come: str  # its gain, if that is still open
    can_recover: bool


def _scar_view(scar: Scar, words: Words) -> ScarView:
    to_come = scars.row_of(scar).gain(words) if scar.is_open else ""
    return ScarView(id=scar.id, name=scar.name, to_come=to_come, can_recover=scars.can_recover_from(scar))


class CharacterView(FigureView):
    background: str
    abilities: dict[AbilityName, int]
    max_abilities: dict[AbilityName, int]
    ability_damage: dict[AbilityName, int]
    may_swap: bool
    hp: int
    max_hp: int
    recovery_blocks: tuple[str, ...]  # why HP cannot come back
    armor: int  # with items
    stability: int
    own_protection: dict[Protection, int]
    protection_sources: dict[Protection, list[tuple[str, int]]]
    weapons: tuple[Weapon, ...]
    items: tuple[Item, ...]
    slots_used: int
    capacity: int
    inventory_full: bool
    deprived: bool
    status: Status
    standing: bool
    dies_in: str | None
    fate: str
    slots_free: int = 0
    needs_treatment: bool = False
    droppable: tuple[Item, ...] = ()  # what can be dropped to make room
    swaps: tuple[tuple[AbilityName, AbilityName], ...] = ()
    scars: tuple[ScarView, ...] = ()
    mends_overnight: bool = True  # sleep can restore abilities

    @property
    def is_dead(self) -> bool:
        return self.fate == DEAD

    def cost_of_taking(self, offer: PromptView) -> str:
        """Of a gift or a purse. They may have made room for it since it was offered."""
        needed = offer.details.get("harmless_with")
        return "" if needed is not None and self.slots_free >= needed else str(offer.details["cost"])

    def usual_share(self, points: int) -> dict[AbilityName, int]:
        """Points of recovery, given to each damaged ability in turn."""
        share = {}
        for ability, lost in self.ability_damage.items():
            share[ability] = min(lost, points)
            points -= share[ability]
        return share


def character_view(table: Table, character: Character, viewer: Viewer) -> CharacterView:
    clock = table.one(Clock)
    rules = table.one(StressHouseRules)
    words = words_at(table)
    kinds: tuple[Protection, ...] = ("armor", "stability") if rules.stress else ("armor",)
    return CharacterView(
        **figure_fields(table, character, viewer),
        background=character.background,
        abilities=dict(character.abilities),
        max_abilities=dict(character.max_abilities),
        ability_damage=character.ability_damage,
        may_swap=can_swap(character),
        hp=hp_that_count(table, character),
        max_hp=character.max_hp,
        recovery_blocks=() if character.out_of_play else tuple(recovery_blocks(character, words)),
        armor=rules.protection_of(character, "armor"),
        stability=rules.protection_of(character, "stability"),
        own_protection={kind: getattr(character, kind) for kind in kinds},
        protection_sources={kind: character.protection_sources(kind) for kind in kinds},
        scars=tuple(_scar_view(scar, words) for scar in character.scars),
        mends_overnight=rules.sleep == "either",
        weapons=character.weapons,
        items=character.items,
        slots_used=character.slots_used,
        capacity=character.capacity,
        inventory_full=not character.slots_free,
        deprived=bool(character.deprivation),
        status=character.status,
        standing=character.standing,
        dies_in=clock.until(character.until) if character.until else None,
        fate=character.fate,
        slots_free=character.slots_free,
        needs_treatment=character.status == "critical",
        droppable=tuple(item for item in character.items if item.kind == "gear" and item.slots),
        swaps=tuple(combinations(terms.ABILITIES, 2)) if can_swap(character) else (),
        costs=character_costs(character),
        conditions=tuple(_conditions(character, clock, words)),
    )


def _conditions(character: Character, clock: Clock, words: Words) -> Iterator[str]:
    if character.out_of_play:
        yield {DEAD: DEAD, "": "Retired"}.get(character.fate, f"Retired: {character.fate}")
        return
    if character.until:
        yield f"Critical damage: dies in {clock.until(character.until)}"
    yield from (f"{words[name]} 0: cannot act" for name, score in character.abilities.items() if not score)
    if not character.slots_free:
        yield f"Inventory full: {words.hp} is 0"
    if character.deprivation:
        lasted = clock.minutes - character.deprivation.since
        yield f"Deprived for {duration(lasted)}" if lasted > 0 else "Deprived"


class FoeView(Health, FigureView):
    """All that a player knows of a foe."""

    standing: bool
    needs_treatment: bool = False  # a fallen ally


class FoeSheetView(FoeView):
    abilities: dict[AbilityName, int]
    armor: int
    stability: int
    attacks: tuple[Attack, ...]
    weapons: tuple[Weapon, ...]
    special: str
    defeated: bool
    detachment: bool = False
    aims_in_one_tap: bool = True  # its first attack takes a single target
    ability_damage: dict[AbilityName, int] = {}
    mends_overnight: bool = True  # sleep can restore abilities


def foe_view(table: Table, foe: Foe, viewer: Viewer) -> FoeView:
    seen = FoeView(
        **figure_fields(table, foe, viewer),
        **vars(Health.of(table, viewer, hp_that_count(table, foe), foe.max_hp, yours=foe.belongs_to(viewer))),
        standing=foe.standing,
        needs_treatment=foe.needs_treatment,
        conditions=(_how_it_fell(foe),) if foe.out_of_play else (),
    )
    if not foe.belongs_to(viewer):
        return seen
    return FoeSheetView(
        **vars(seen),
        abilities=dict(foe.abilities),
        armor=foe.armor,
        stability=foe.stability,
        attacks=foe.attacks,
        weapons=foe.weapons,
        special=foe.special,
        defeated=foe.defeated,
        detachment=foe.detachment,
        aims_in_one_tap=foe.side != "neutral" and not foe.weapons[0].blast,
        ability_damage=foe.ability_damage,
        mends_overnight=table.one(StressHouseRules).sleep == "either",
    )


def _how_it_fell(foe: Foe) -> str:
    if foe.needs_treatment:
        return "Down until treated"
    if foe.got_away and not foe.is_dead:
        return "Got away"
    return "Dead" if foe.with_party and foe.is_dead else "Out of the fight"
