"""Luck & Nerve as one seat sees it."""

from collections.abc import Iterator

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.luck import broken, freeze, terms
from app.rules.luck.ability_tests import open_tests
from app.rules.luck.characters import point_buy
from app.rules.luck.characters.builds import BASE_HP
from app.rules.luck.characters.creation import READY_MADE, Sheet
from app.rules.luck.costs import character_costs
from app.rules.luck.injuries import INJURY_TABLE, effect
from app.rules.luck.prep import variant
from app.rules.luck.prep.broken_table import BROKEN_TABLE, Outcome, results_in_words
from app.rules.luck.prep.catalogue import CLASSLESS_LUCK, CharacterClass, Equipment, powers_left
from app.rules.luck.professions import lane_uses
from app.rules.luck.sheet import UNARMED, Attack, Character, Foe, Item, Profession, Status, Trait, Weapon
from app.rules.luck.terms import ABILITIES, AbilityName, SkillName
from app.rules.table.costs import Cost
from app.rules.table.labels import labels_of
from app.rules.table.time.clock import Clock
from app.rules.table.time.conditions.marks import takes_turns
from app.rules.table.views import FigureView, Health, figure_fields


class InjuryView(Value):
    id: str
    name: str
    effect: str


class LevelChoices(Value):
    abilities: tuple[AbilityName, ...]
    powers: tuple[Trait, ...]
    luck: bool


class CharacterView(FigureView):
    class_name: str
    level: int
    abilities: dict[AbilityName, int]
    skills: dict[SkillName, int]
    skill_totals: dict[SkillName, int]  # with the skill's ability
    trained: dict[AbilityName, tuple[SkillName, ...]] = {}  # the skills with a rank, under their usual ability
    open_tests: tuple[str, ...] = ()  # the abilities and skills that can be tested now
    profession: Profession | None
    lane_uses_this_scene: int
    lane_uses_this_session: int
    powers: tuple[Trait, ...]
    tags: tuple[Trait, ...]
    hp: int
    max_hp: int
    luck: int
    max_luck: int
    armor: int
    max_armor: int
    armor_name: str
    shield: bool
    weapons: tuple[Weapon, ...]
    gear: tuple[Item, ...]
    injuries: tuple[InjuryView, ...]
    status: Status
    countdown: str | None
    frozen: bool
    fed: bool
    break_taken: bool
    freeze_costs_a_turn: bool = False
    can_give_up_action: bool = False
    can_attack: bool = True
    can_act: bool = True
    needs_treatment: bool = False
    armor_damaged: bool = False
    ready_weapons: tuple[Weapon, ...] = ()
    carried_armor: dict[str, str] = {}  # by the id of each piece of gear that can be put on, what it is
    broken_roll_put_off: bool = False
    level_choices: LevelChoices


def character_view(table: Table, character: Character, viewer: Viewer) -> CharacterView:
    clock = table.one(Clock)
    words = variant.words_at(table)
    scores = {ability: character.score(ability) for ability in ABILITIES}
    skills = dict(variant.SKILLS.rows(table))
    ranks = {skill: character.skills.get(skill, 0) for skill in skills}
    uses = lane_uses(character, clock)
    countdown = broken.prognosis(character, clock)
    put_off = broken.roll_was_put_off(table, character)
    return CharacterView(
        **figure_fields(table, character, viewer),
        class_name=character.class_name,
        level=character.level,
        abilities=scores,
        skills=ranks,
        skill_totals={skill: scores[ability] + ranks[skill] for skill, ability in skills.items()},
        trained={each: tuple(skill for skill in skills if skills[skill] == each and ranks[skill]) for each in scores},
        open_tests=open_tests(character, skills) if takes_turns(table, character) else (),
        profession=character.profession,
        lane_uses_this_scene=uses.in_scene,
        lane_uses_this_session=uses.in_session,
        powers=character.powers,
        tags=character.tags,
        hp=character.hp,
        max_hp=character.max_hp,
        luck=character.luck,
        max_luck=character.max_luck,
        armor=character.armor,
        max_armor=character.max_armor,
        armor_name=character.armor_name,
        shield=character.shield,
        weapons=character.weapons,
        gear=character.gear,
        injuries=tuple(
            InjuryView(id=injury.id, name=injury.name, effect=effect(injury.ability, injury.change, words))
            for injury in character.injuries
        ),
        status=character.status,
        countdown=countdown,
        frozen=character.frozen,
        freeze_costs_a_turn=freeze.costs_a_turn(table, character),
        can_give_up_action=freeze.may_give_up_action(table, character, viewer),
        fed=character.fed,
        break_taken=character.last_break == clock.day,
        can_attack=takes_turns(table, character) and not character.frozen,
        can_act=character.can_act,
        needs_treatment=character.status == "dying",
        armor_damaged=character.armor < character.max_armor,
        carried_armor={item.id: item.protection for item in character.gear if item.protection},
        ready_weapons=tuple(weapon for weapon in (*character.weapons, UNARMED) if weapon.is_ready),
        broken_roll_put_off=put_off,
        conditions=tuple(_conditions(character, "the roll is still owed" if put_off else countdown)),
        costs=character_costs(character, clock, words),
        level_choices=LevelChoices(
            abilities=tuple(ability for ability, score in scores.items() if score < terms.HIGHEST_SCORE),
            powers=tuple(powers_left(table.all(CharacterClass), character)),
            luck=character.max_luck < terms.MOST_LUCK,
        ),
    )


def _conditions(character: Character, countdown: str | None) -> Iterator[str]:
    if character.status != "ok":
        yield character.status.capitalize() + (f": {countdown}" if countdown else "")
    if character.frozen and character.can_act:
        yield "Frozen"
    if not character.fed:
        yield "No food or water"


class FoeView(Health, FigureView):
    """All that a player knows of a foe."""

    routed: bool
    needs_treatment: bool = False  # a fallen ally


class FoeSheetView(FoeView):
    armor: int
    shield: bool
    morale: int | None
    initiative: int
    attacks: tuple[Attack, ...]
    special: str
    arms: tuple[Attack, ...] = ()  # its attacks, and the weapons that it carries
    break_taken: bool = False


def foe_view(table: Table, foe: Foe, viewer: Viewer) -> FoeView:
    seen = FoeView(
        **figure_fields(table, foe, viewer),
        **vars(Health.of(table, viewer, foe.hp, foe.max_hp, yours=foe.belongs_to(viewer))),
        routed=foe.routed,
        needs_treatment=foe.needs_treatment,
        costs={"treat": Cost(text=f"DR {terms.NORMAL_DR}")} if foe.needs_treatment else {},
        conditions=_state_of(foe),
    )
    if not foe.belongs_to(viewer):
        return seen
    return FoeSheetView(
        **vars(seen),
        armor=foe.armor,
        shield=foe.shield,
        morale=foe.morale,
        initiative=foe.initiative,
        attacks=foe.attacks,
        special=foe.special,
        arms=foe.arms,
        break_taken=foe.last_break is not None and foe.last_break == table.one(Clock).day,
    )


def _state_of(foe: Foe) -> tuple[str, ...]:
    if foe.out_of_play:
        return ("Down until treated",) if foe.needs_treatment else ("Defeated",)
    return ("Morale broken",) if foe.routed else ()


class Reference(Value):
    """The game's fixed lists, so that no page has to repeat them."""

    abilities: dict[AbilityName, str]  # in full
    skills: dict[SkillName, AbilityName] = terms.SKILLS
    occasions: tuple[str, ...] = terms.OCCASIONS
    freeze_abilities: tuple[AbilityName, ...] = ("pre", "tgh")
    ranks: tuple[str, ...] = terms.RANKS
    ladder: dict[int, str] = terms.LADDER
    normal_dr: int = terms.NORMAL_DR
    untrained_drs: tuple[int, ...] = terms.UNTRAINED_DRS
    lanes: dict[terms.Lane, int] = terms.LANE_BONUS
    armor_dice: tuple[int, ...] = terms.ARMOR_DICE
    base_hp: int = BASE_HP
    classless_luck: int = CLASSLESS_LUCK
    point_buy_limit: int = point_buy.LIMIT
    unarmed: Weapon = UNARMED
    injuries: tuple[tuple[str, str], ...] = ()
    ready_made: tuple[Sheet, ...] = READY_MADE
    broken_table: tuple[tuple[str, Outcome], ...] = ()


class Library(Value):
    classes: tuple[CharacterClass, ...]
    equipment: tuple[Equipment, ...]
    reference: Reference


def library(table: Table, viewer: Viewer) -> Library:
    words = variant.words_at(table)
    reference = Reference(
        abilities={ability: words.in_full(ability) for ability in ABILITIES},
        skills=dict(variant.SKILLS.rows(table)),
        ladder=dict(variant.LADDER.rows(table)),
        injuries=tuple((name, effect(ability, change, words)) for name, ability, change in INJURY_TABLE.rows(table)),
        broken_table=tuple(results_in_words(BROKEN_TABLE.rows(table))),
        ready_made=READY_MADE if labels_of(table).built_in_characters else (),
    )
    return Library(classes=tuple(table.all(CharacterClass)), equipment=tuple(table.all(Equipment)), reference=reference)
