"""Stress & Fallout as one seat sees it."""

from collections.abc import Iterator
from itertools import combinations

from app.rules.core.audience import Viewer, includes
from app.rules.core.documents import Table
from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.stress import scars, terms
from app.rules.stress.casualties import DEAD, FATES
from app.rules.stress.characters.creation import READY_MADE, Sheet, can_swap
from app.rules.stress.combat.deeds import describe
from app.rules.stress.combat.real_dice import still_rolling
from app.rules.stress.combat.sides import Declaration, Deed, Side, SideFight, declaration_id
from app.rules.stress.conditions import HOLDS_BACK, hp_that_count
from app.rules.stress.costs import character_costs
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.prep.backgrounds import Background
from app.rules.stress.prep.catalogue import Fallout, Gear
from app.rules.stress.prep.foes import ORDINARY_HP, ORDINARY_SCORE
from app.rules.stress.prep.variant import words_at
from app.rules.stress.requirements import recovery_blocks
from app.rules.stress.sheet import Attack, Character, Fighter, Foe, Item, Scar, Status, Weapon
from app.rules.stress.terms import AbilityName, Protection
from app.rules.table.emblems.suiting import suiting
from app.rules.table.labels import labels_of
from app.rules.table.time.clock import Clock, duration
from app.rules.table.time.conditions.marks import Condition, stopped_by
from app.rules.table.views import FightView, FigureView, Health, PromptView, figure_fields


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
    return "Dead" if foe.with_party and foe.is_dead else "Out of the fight"


class DeclarationView(Value):
    deed: Deed
    text: str
    targets: tuple[str, ...]
    usual: bool  # an attack with their first weapon, and nothing more to it
    is_done: bool = False
    is_final: bool = False  # it is done, or its dice are thrown


class SideFightView(FightView):
    title: str
    side: Side
    side_name: str
    acting: tuple[str, ...]  # who has this turn
    waiting: tuple[str, ...]  # those of them who are still to declare
    declared: dict[str, DeclarationView]
    again: dict[str, DeclarationView]  # what `attack.again` would declare
    together: tuple[str, ...] = ()  # the adversaries whom one tap sends at a target. The hidden keep to themselves
    opposed: bool = True  # some adversary is still standing
    is_decided: bool = False  # one side has nobody left, or only foes who hold back, as the fleeing do
    too_slow: tuple[str, ...] = ()  # for the opening turn
    pools: dict[str, tuple[str, ...]] = {}  # by target, who has declared an attack on it
    has_opened: bool = True  # the opening saves are in
    last_to_act: str = ""  # the name of the only one who is still to declare
    rolling: tuple[str, ...] = ()  # the names of those whose dice it waits for

    @property
    def closed_to_others(self) -> bool:
        return True

    def is_acting(self, figure_id: str) -> bool:
        return figure_id in self.acting and figure_id not in self.declared

    def has_turn(self, figure_id: str) -> bool:
        return figure_id in self.acting

    def can_choose(self, figure_id: str) -> bool:
        """It has this turn, and can still change what it does with it."""
        declared = self.declaration_of(figure_id)
        return self.has_turn(figure_id) and not (declared and declared.is_final)

    def declaration_of(self, figure_id: str) -> DeclarationView | None:
        return self.declared.get(figure_id)

    def repeat_of(self, figure_id: str) -> DeclarationView | None:
        return self.again.get(figure_id)

    def pools_with(self, attacker_id: str, target_id: str) -> tuple[str, ...]:
        """Who else is aiming there. Only the highest die against a target counts."""
        if target_id not in self.pools:
            return ()
        return tuple(other for other in self.pools[target_id] if other != attacker_id)


def fight_view(table: Table, fight: SideFight, viewer: Viewer) -> SideFightView:
    seen = {fighter.id: fighter for fighter in table.all(Fighter) if fighter.visible_to(viewer)}
    order = tuple(combatant for combatant in fight.order if combatant in seen)
    # What the adversaries are about to do, and how far the GM has got with them, is the GM's alone.
    fighters = [seen[combatant] for combatant in order]
    acting = [f.id for f in fight.acting(table, fighters) if includes(f.plan_readers, viewer)]

    def name_of(target: str) -> str:
        return seen[target].name if target in seen else "something unseen"

    def view(declaration: Declaration) -> DeclarationView:
        usual_weapon = declaration.weapons == seen[declaration.by].weapons[:1]
        return DeclarationView(
            deed=declaration.deed,
            text=describe(seen[declaration.by], declaration, name_of),
            targets=tuple(target for target in declaration.targets if target in seen),
            is_done=declaration.is_done,
            is_final=declaration.is_final,
            usual=usual_weapon and not (declaration.edge or declaration.move),
        )

    declared = {f: view(found) for f in acting if (found := table.find(Declaration, declaration_id(f)))}
    waiting = tuple(fighter for fighter in acting if fighter not in declared)
    pools: dict[str, tuple[str, ...]] = {}
    for attacker, declaration in declared.items():
        for target in declaration.targets if declaration.deed == "attack" else ():
            pools[target] = (*pools.get(target, ()), attacker)
    standing = [seen[combatant] for combatant in order if seen[combatant].standing]
    has_opened = fight.to_save is None
    is_for_the_quick = has_opened and fight.side == "characters" and fight.quick is not None
    in_the_opening = [f.id for f in standing if f.with_party and is_for_the_quick and not stopped_by(table, f)]
    idle = {each.figure for each in table.all(Condition) if HOLDS_BACK in each.effects.traits}
    is_resisted = any(fighter.is_hostile and fighter.id not in idle for fighter in standing)
    return SideFightView(
        opposed=any(fighter.is_hostile for fighter in standing),
        is_decided=not (is_resisted and any(fighter.with_party for fighter in standing)),
        too_slow=tuple(fighter for fighter in in_the_opening if fighter not in acting),
        pools=pools,
        has_opened=has_opened,
        rolling=tuple(fighter.name for fighter in still_rolling(table) if fighter.id in seen),
        round=fight.round,
        current=None,
        next=None,
        order=order,
        initiative={},
        title=fight.title,
        side=fight.side,
        side_name=fight.side_name,
        acting=tuple(acting),
        waiting=waiting,
        last_to_act=seen[waiting[0]].name if len(waiting) == 1 else "",
        together=tuple(f for f in waiting or acting if seen[f].is_hostile and not seen[f].hidden and f not in idle),
        declared=declared,
        again={f: view(again) for f in waiting if (again := fight.repeated(table, seen[f], seen.values()))},
    )


class Reference(Value):
    """The game's fixed lists, so that no page has to repeat them."""

    abilities: dict[AbilityName, str] = terms.ABILITIES
    slots: int = terms.SLOTS
    impaired_die: str = terms.IMPAIRED_DIE
    enhanced_die: str = terms.ENHANCED_DIE
    ordinary_score: int = ORDINARY_SCORE
    ordinary_hp: int = ORDINARY_HP
    fates: tuple[str, ...] = FATES
    ready_made: tuple[Sheet, ...] = READY_MADE
    rules: StressHouseRules = StressHouseRules()
    scars: tuple[tuple[str, str], ...] = ()  # if the campaign has them: each row's name and gain


class BackgroundView(Value):
    """What a player knows of one before its tables are rolled."""

    id: str
    name: str
    text: str

    @property
    def shown_emblem(self) -> str:
        return suiting("character", self.name)


class Library(Value):
    backgrounds: tuple[Background | BackgroundView, ...]
    gear: tuple[Gear, ...]
    fallout: tuple[Fallout, ...]
    reference: Reference


def library(table: Table, viewer: Viewer) -> Library:
    rules = table.one(StressHouseRules)
    reference = Reference(
        ready_made=READY_MADE if labels_of(table).built_in_characters else (),
        rules=rules,
        scars=tuple((row.name, row.gain(words_at(table))) for row in scars.TABLE if rules.scars),
    )
    backgrounds = (
        each if viewer.is_gm else BackgroundView(id=each.id, name=each.name, text=each.text)
        for each in table.all(Background)
    )
    return Library(
        backgrounds=tuple(backgrounds),
        gear=tuple(table.all(Gear)),
        fallout=tuple(table.all(Fallout)),
        reference=reference,
    )
