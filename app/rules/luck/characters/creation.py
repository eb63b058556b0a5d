"""Making a character: by point buy, at random, or ready-made."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal, validated
from app.rules.core.matching import called
from app.rules.core.terms import Words
from app.rules.core.values import MAX_LIST, Count, Name, Value
from app.rules.core.words import signed
from app.rules.luck.broken import fate_when_entered_dying
from app.rules.luck.characters import point_buy
from app.rules.luck.characters.builds import BASE_HP, NO_CLASS, Build, Start, class_of, start_of
from app.rules.luck.gear.kit import equip
from app.rules.luck.house_rules import LuckHouseRules
from app.rules.luck.prep import variant
from app.rules.luck.prep.catalogue import CharacterClass, Equipment
from app.rules.luck.sheet import Character, Item, NewWeapon, Profession, Status, Trait, Weapon
from app.rules.luck.starter import content as starter
from app.rules.luck.terms import RANKS, SKILLS, ArmorStep, LuckPoints, SkillName
from app.rules.table.content import name_now, named
from app.rules.table.emblems.suiting import suiting
from app.rules.table.files.ready_made import take_offered
from app.rules.table.roster import add_character
from app.rules.table.sheets.creation import AtRandom, TakeReadyMade, ready_made
from app.rules.table.time.clock import now

Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LIST)]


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

    @property
    def shown_emblem(self) -> str:
        """As the character will have it."""
        return suiting("character", self.name, self.profession.name if self.profession else "", self.class_name)


READY_MADE = tuple(Sheet(**sheet) for sheet in starter.READY_MADE)


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character. A player's must follow the creation rules; the GM may enter any sheet."""
    _create(act, params.sheet, by_the_rules=not act.actor.is_gm)


@action("character.random")
def create_at_random(act: Act, params: AtRandom) -> None:
    """Make a legal character at random."""
    pick = act.tape.pick
    classes = act.all(CharacterClass)
    chosen_class = pick("class", classes) if classes else NO_CLASS
    skills: dict[SkillName, int] = {skill: 0 for skill, _ in variant.SKILLS.rows(act)}
    for _ in range(min(act.one(LuckHouseRules).skill_ranks, len(skills) * (len(RANKS) - 1))):
        skills[pick("skill", [skill for skill, rank in skills.items() if rank < len(RANKS) - 1])] += 1
    profession, lane = pick("profession", variant.PROFESSIONS.rows(act))
    taken = {character.name.split()[0] for character in act.all(Character)}
    all_names = variant.GIVEN_NAMES.rows(act)
    given_names = [name for name in all_names if name not in taken] or all_names
    sheet = {
        "name": params.name or f"{pick('name', given_names)} {pick('name', variant.FAMILY_NAMES.rows(act))}",
        "class_name": chosen_class.name if classes else "",
        "power": pick("power", chosen_class.powers).name if chosen_class.powers else None,
        "abilities": pick("abilities", point_buy.LEGAL_ARRAYS),
        "skills": skills,
        "profession": {"name": profession, "lane": lane},
        "equipment": _random_kit(act),
    }
    _create(act, validated(Sheet, sheet, act.words), by_the_rules=True)


@action("character.ready")
def take_ready_made(act: Act, params: TakeReadyMade) -> None:
    """Take one of the ready-made characters, by name."""
    if take_offered(act, params.name):
        return
    sheet = ready_made(READY_MADE, params.name)
    # They do without whatever the GM has since taken out of the campaign.
    classes = act.all(CharacterClass)
    class_name = name_now(classes, sheet.class_name) or ""
    powers = [power.name for each in classes if each.name == class_name for power in each.powers]
    available = {
        "skills": {skill: rank for skill, rank in sheet.skills.items() if skill in dict(variant.SKILLS.rows(act))},
        "class_name": class_name,
        "power": sheet.power if sheet.power in powers else None,
        "equipment": tuple(filter(None, (name_now(act.all(Equipment), name) for name in sheet.equipment))),
    }
    _create(act, sheet.model_copy(update=available), by_the_rules=False)


def _random_kit(act: Act) -> list[str]:
    kit: list[str] = []
    for category in ("melee", "ranged", "armor", "gear", "gear"):
        stock = [e.name for e in act.all(Equipment) if e.category == category and e.step < 3 and e.supply != "food"]
        if choices := [name for name in stock if name not in kit]:
            kit.append(act.tape.pick("kit", choices))
    food = [each.name for each in act.all(Equipment) if each.supply == "food"]
    return kit + food[:1]


def _create(act: Act, sheet: Sheet, *, by_the_rules: bool) -> None:
    variant.require_listed(act, (skill for skill, rank in sheet.skills.items() if rank))
    chosen_class = class_of(sheet, act.all(CharacterClass))
    start = start_of(sheet, chosen_class, act.one(LuckHouseRules).skill_ranks)
    if by_the_rules:
        _require_legal(sheet, start, act.words)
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
        **(fate_when_entered_dying(now(act)) if status == "dying" else {}),
        "luck": _first(sheet.luck, sheet.max_luck, start.luck),
        "max_luck": _first(sheet.max_luck, sheet.luck, start.luck),
        "max_armor": sheet.armor,
        "weapons": [Weapon(id=act.new_id(), **vars(weapon)) for weapon in sheet.weapons],
        "gear": [Item(id=act.new_id(), name=name) for name in sheet.gear],
    }
    character = add_character(act, validated(Character, fields, act.words))
    for name in sheet.equipment:
        equip(act, character, named(act.all(Equipment), name, "equipment"))
    scores = [f"{act.words[ability]} {signed(score)}" for ability, score in start.abilities.items()]
    vitals = [f"{hp} {act.words.hp}", f"{character.luck} {act.words.luck}"]
    act.say(" · ".join(filter(None, [character.class_name, *scores, *vitals])))


def _require_legal(sheet: Sheet, start: Start, words: Words) -> None:
    if start.fault:
        raise Refusal(start.fault)
    if {sheet.hp, sheet.max_hp} - {None, start.hp} or sheet.status not in (None, "ok"):
        raise Refusal(
            f"This character starts with {start.hp} {words.hp}: {BASE_HP} + {words.tgh}, and whatever the class adds."
        )
    if {sheet.luck, sheet.max_luck} - {None, start.luck}:
        raise Refusal(f"This character starts with {start.luck} {words.luck}, which the class decides.")


def _first_power(chosen_class: CharacterClass, name: str | None) -> tuple[Trait, ...]:
    powers = chosen_class.powers if name is None else tuple(called(chosen_class.powers, name))
    if name and not powers:
        raise Refusal(f"“{name}” is not in this class’s table of Powers.")
    return powers[:1]


def _first(*values: int | None) -> int:
    return next(value for value in values if value is not None)
