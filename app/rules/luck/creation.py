"""Making a character: by point buy, at random, or ready-made."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.values import MAX_LIST, Count, Json, Line, Name, Value
from app.rules.core.words import listed, signed
from app.rules.luck import point_buy, starter
from app.rules.luck.catalogue import CharacterClass, Equipment
from app.rules.luck.house_rules import LuckHouseRules
from app.rules.luck.kit import equip
from app.rules.luck.sheet import Character, Item, NewWeapon, Profession, Status, Trait, Weapon
from app.rules.luck.terms import (
    ABILITIES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    RANKS,
    SKILLS,
    Ability,
    AbilityName,
    ArmorStep,
    LuckPoints,
    Rank,
    Score,
    Skill,
    SkillName,
)
from app.rules.table.content import named
from app.rules.table.roster import add_character

BASE_HP = 5
NO_CLASS = CharacterClass(id="", name="None")

Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LIST)]


class Build(Value):
    """The choices that cost points."""

    abilities: Mapping[Ability, Score] | None = None  # before the class's adjustments
    skills: Mapping[Skill, Rank] = {}
    class_name: Line = ""


class Sheet(Build):
    name: Name
    power: Name | None = None  # the class's first, unless named
    profession: Profession | None = None
    hp: Count | None = None
    max_hp: Count | None = None
    luck: LuckPoints | None = None
    max_luck: LuckPoints | None = None
    status: Status | None = None
    armor: ArmorStep = 0
    shield: bool = False
    weapons: Annotated[tuple[NewWeapon, ...], Field(max_length=MAX_LIST)] = ()
    gear: Names = ()
    equipment: Names = ()  # from the campaign's list


class Start(Value):
    """What a build comes to, and what is left to spend."""

    abilities: dict[AbilityName, int]
    hp: int
    luck: int
    points_left: int
    trades_left: int
    ranks_left: int
    fault: str | None


def _start(build: Build, chosen_class: CharacterClass, ranks: int) -> Start:
    bought = build.abilities or {}
    adjusted = {a: bought.get(a, 0) + chosen_class.abilities.get(a, 0) for a in ABILITIES}
    abilities = {a: min(max(score, LOWEST_SCORE), HIGHEST_SCORE) for a, score in adjusted.items()}
    # Leaving the scores out altogether is allowed: they can be filled in on the sheet.
    ability_fault = None if build.abilities is None else point_buy.ability_fault(bought)
    return Start(
        abilities=abilities,
        hp=max(BASE_HP + abilities["tgh"] + chosen_class.hp, 1),
        luck=chosen_class.luck,
        points_left=point_buy.points_left(bought),
        trades_left=point_buy.MOST_TRADED - point_buy.traded(bought),
        ranks_left=ranks - sum(build.skills.values()),
        fault=ability_fault or point_buy.skill_fault(build.skills, ranks),
    )


def _class_of(build: Build, classes: list[CharacterClass]) -> CharacterClass:
    return named(classes, build.class_name, "class") if build.class_name else NO_CLASS


class Unfinished(Value):
    sheet: Annotated[Json, Field(description="As for `character.create`, filled in as far as it is.")] = {}

    @property
    def build(self) -> Build:
        return validated(Build, {key: self.sheet[key] for key in Build.model_fields if key in self.sheet})


@preview("build")
def preview_build(table: Table, viewer: Viewer, params: Unfinished) -> Start:
    """What a character in the making has left to spend."""
    build = params.build
    return _start(build, _class_of(build, table.all(CharacterClass)), table.one(LuckHouseRules).skill_ranks)


class FirstPowers(Value):
    name: str
    powers: tuple[Trait, ...]


@preview("powers")
def preview_powers(table: Table, viewer: Viewer, params: Unfinished) -> FirstPowers:
    """The Powers from which a character in the making chooses one."""
    chosen_class = _class_of(params.build, table.all(CharacterClass))
    return FirstPowers(name=chosen_class.name, powers=chosen_class.powers)


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character. A player's must follow the creation rules; the GM may enter any sheet."""
    _create(act, params.sheet, by_the_rules=not act.actor.is_gm)


class Nickname(Value):
    name: Name | None = None


@action("character.random")
def create_at_random(act: Act, params: Nickname) -> None:
    """Make a legal character at random."""
    pick, classes = act.tape.pick, act.all(CharacterClass)
    chosen_class = pick("class", classes) if classes else NO_CLASS
    skills: dict[SkillName, int] = dict.fromkeys(SKILLS, 0)
    for _ in range(act.one(LuckHouseRules).skill_ranks):
        skills[pick("skill", [skill for skill, rank in skills.items() if rank < len(RANKS) - 1])] += 1
    profession, lane = pick("profession", starter.PROFESSIONS)
    taken = {character.name.split()[0] for character in act.all(Character)}
    given_names = [name for name in starter.GIVEN_NAMES if name not in taken] or starter.GIVEN_NAMES
    sheet = {
        "name": params.name or f"{pick('name', given_names)} {pick('name', starter.FAMILY_NAMES)}",
        "class_name": chosen_class.name if classes else "",
        "power": pick("power", chosen_class.powers).name if chosen_class.powers else None,
        "abilities": pick("abilities", point_buy.LEGAL_ARRAYS),
        "skills": skills,
        "profession": {"name": profession, "lane": lane},
        "equipment": _random_kit(act),
    }
    _create(act, validated(Sheet, sheet), by_the_rules=True)


class Pick(Value):
    name: Name


@action("character.ready")
def take_ready_made(act: Act, params: Pick) -> None:
    """Take one of the ready-made characters, by name."""
    sheet = next((Sheet(**sheet) for sheet in starter.READY_MADE if sheet["name"] == params.name), None)
    if sheet is None:
        raise Missing(f"The ready-made characters are {listed(s['name'] for s in starter.READY_MADE)}.")
    # They do without whatever the GM has since taken out of the campaign.
    stocked = {equipment.name for equipment in act.all(Equipment)}
    powers = {c.name: [power.name for power in c.powers] for c in act.all(CharacterClass)}
    available = {
        "class_name": sheet.class_name if sheet.class_name in powers else "",
        "power": sheet.power if sheet.power in powers.get(sheet.class_name, ()) else None,
        "equipment": tuple(name for name in sheet.equipment if name in stocked),
    }
    _create(act, sheet.model_copy(update=available), by_the_rules=False)


def _random_kit(act: Act) -> list[str]:
    kit: list[str] = []
    for category in ("melee", "ranged", "armor", "gear", "gear"):
        stock = [e.name for e in act.all(Equipment) if e.category == category and e.step < 3]
        if choices := [name for name in stock if name not in kit]:
            kit.append(act.tape.pick("kit", choices))
    return kit


def _create(act: Act, sheet: Sheet, *, by_the_rules: bool) -> None:
    chosen_class = _class_of(sheet, act.all(CharacterClass))
    start = _start(sheet, chosen_class, act.one(LuckHouseRules).skill_ranks)
    if by_the_rules:
        _require_legal(sheet, start)
    status = sheet.status or ("broken" if sheet.hp == 0 else "ok")
    max_hp = _first(sheet.max_hp, sheet.hp or None, start.hp)
    hp = _first(sheet.hp, max_hp if status == "ok" else 0)
    fields = {
        **sheet.model_dump(include={"name", "profession", "armor", "shield"}),
        "id": act.new_id(),
        "class_name": chosen_class.name if sheet.class_name else "",
        "abilities": start.abilities,
        "skills": dict.fromkeys(SKILLS, 0) | dict(sheet.skills),
        "powers": _first_power(chosen_class, sheet.power),
        "tags": chosen_class.tags,
        "hp": hp,
        "max_hp": max_hp,
        "status": status,
        "luck": _first(sheet.luck, sheet.max_luck, start.luck),
        "max_luck": _first(sheet.max_luck, sheet.luck, start.luck),
        "max_armor": sheet.armor,
        "weapons": [Weapon(id=act.new_id(), **vars(weapon)) for weapon in sheet.weapons],
        "gear": [Item(id=act.new_id(), name=name) for name in sheet.gear],
    }
    character = add_character(act, validated(Character, fields))
    for name in sheet.equipment:
        equip(act, character, named(act.all(Equipment), name, "equipment"))
    scores = [f"{ability.upper()} {signed(score)}" for ability, score in start.abilities.items()]
    act.say(" · ".join(filter(None, [character.class_name, *scores, f"{hp} HP", f"{character.luck} Luck"])))


def _require_legal(sheet: Sheet, start: Start) -> None:
    if start.fault:
        raise Refusal(start.fault)
    if {sheet.hp, sheet.max_hp} - {None, start.hp} or sheet.status not in (None, "ok"):
        raise Refusal(f"This character starts with {start.hp} HP: {BASE_HP} + TGH, and whatever the class adds.")
    if {sheet.luck, sheet.max_luck} - {None, start.luck}:
        raise Refusal(f"This character starts with {start.luck} Luck, which the class decides.")


def _first_power(chosen_class: CharacterClass, name: str | None) -> tuple[Trait, ...]:
    powers = tuple(p for p in chosen_class.powers if name is None or p.name.casefold() == name.casefold())
    if name and not powers:
        raise Refusal(f"“{name}” is not in this class’s table of Powers.")
    return powers[:1]


def _first(*values: int | None) -> int:
    return next(value for value in values if value is not None)
