"""Making a character: rolled, typed in, at random, or ready-made."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal, validated
from app.rules.core.terms import Words
from app.rules.core.values import MAX_LIST, Count, Line, Name, Value
from app.rules.stress.casualties import fall, retire
from app.rules.stress.characters.outfitting import background_called, outfit
from app.rules.stress.deprivation import set_deprived
from app.rules.stress.gear.slots import repack
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.prep.backgrounds import Background
from app.rules.stress.prep.catalogue import Gear, new_item
from app.rules.stress.prep.variant import BACKGROUNDS, FAMILY_NAMES, GIVEN_NAMES, words_at
from app.rules.stress.sheet import Character, ItemFields, Status
from app.rules.stress.starter import content as starter
from app.rules.stress.terms import ABILITIES, SLOTS, Ability, AbilityName, Capacity, Score
from app.rules.table.content import name_now, named
from app.rules.table.emblems.suiting import suiting
from app.rules.table.figures import ForCharacter
from app.rules.table.files.ready_made import take_offered
from app.rules.table.roster import add_character
from app.rules.table.sheets.creation import AtRandom, TakeReadyMade, Unfinished, ready_made

ABILITY_DICE = "3d6"
ABILITY_RANGE = range(3, 19)
HP_DICE = "d6"
HP_RANGE = range(1, 7)


class Sheet(Value):
    """Abilities and HP that are left out are rolled."""

    name: Name
    background: Line = ""
    abilities: Mapping[Ability, Score] = {}
    max_abilities: Mapping[Ability, Score] = {}
    hp: Count | None = None
    max_hp: Count | None = None
    armor: Score = 0  # before items
    stability: Score = 0
    deprived: bool = False
    status: Status = "ok"
    capacity: Capacity = SLOTS
    items: Annotated[tuple[ItemFields, ...], Field(max_length=MAX_LIST)] = ()
    gear: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST, description="From the campaign's list.")] = ()
    slots_used: Annotated[Count | None, Field(description="Ignored: it follows from the items.")] = None

    @property
    def shown_emblem(self) -> str:
        """As the character will have it."""
        return suiting("character", self.name, self.background)


READY_MADE = tuple(Sheet(**sheet) for sheet in starter.READY_MADE)


class Kit(Value, extra="ignore"):
    gear: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST)] = ()


class Load(Value):
    slots: int
    capacity: int
    warning: str | None


@preview("kit")
def preview_kit(table: Table, viewer: Viewer, params: Unfinished) -> Load:
    """How full the chosen gear would make a new character's inventory."""
    slots = sum(named(table.all(Gear), name, "gear").slots for name in validated(Kit, params.sheet).gear)
    full = f"Full, so {words_at(table).hp} would be 0."
    warning = "That is more than fits." if slots > SLOTS else full if slots == SLOTS else None
    return Load(slots=slots, capacity=SLOTS, warning=warning)


FromBackground = Annotated[
    Name | None, Field(description="The name or id of one of the campaign's. It gives money, gear and its tables.")
]


class Create(Value):
    sheet: Sheet
    background: FromBackground = None


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character. A player's numbers must be ones that the dice could give; the GM may enter any sheet."""
    character = _create(act, params.sheet)
    if not act.actor.is_gm:
        _require_legal(character, params.sheet, act.words)
    if params.background:
        outfit(act, character, background_called(act, params.background))


class Roll(AtRandom):
    background: FromBackground = None


@action("character.random")
def create_at_random(act: Act, params: Roll) -> None:
    """Roll a character, with a name, a background and some gear. If the campaign has backgrounds, it is one of them."""
    pick = act.tape.pick
    backgrounds = act.before.all(Background)
    if params.background or backgrounds:
        background = background_called(act, params.background) if params.background else pick("background", backgrounds)
        outfit(act, _create(act, Sheet(name=params.name or _random_name(act, background.names))), background)
    else:
        name = params.name or _random_name(act)
        _create(act, Sheet(name=name, background=pick("background", BACKGROUNDS.rows(act)), gear=_random_kit(act)))


def _random_name(act: Act, names: tuple[str, ...] = ()) -> str:
    """Of a background's names, one that nobody at the table has."""
    taken = {character.name for character in act.before.all(Character)}
    if free := [name for name in names if name not in taken]:
        return act.tape.pick("name", free)
    return " ".join(act.tape.pick("name", each.rows(act)) for each in (GIVEN_NAMES, FAMILY_NAMES))


@action("character.ready")
def take_ready_made(act: Act, params: TakeReadyMade) -> None:
    """Take one of the ready-made characters, by name."""
    if take_offered(act, params.name):
        return
    sheet = ready_made(READY_MADE, params.name)
    # They do without whatever the GM has since taken out of the campaign.
    gear = tuple(filter(None, (name_now(act.all(Gear), name) for name in sheet.gear)))
    _create(act, sheet.model_copy(update={"gear": gear}))


class Swap(ForCharacter):
    abilities: Annotated[tuple[Ability, ...], Field(max_length=2, description="Two, or none to keep the rolls.")] = ()


@action("character.swap")
def swap(act: Act, params: Swap) -> None:
    """Swap two of a newly rolled character's abilities, or decline to."""
    character = act.own(Character, params.character)
    if not can_swap(character):
        raise Refusal("Two abilities can be swapped once, before a newly rolled character fights or is hurt.")
    character.may_swap = False
    if not params.abilities:
        act.announce(f"{character.name} keeps the abilities as rolled")
        return
    if len(set(params.abilities)) != 2:
        raise Refusal("Choose two different abilities to swap.")
    first, second = params.abilities
    scores = character.abilities
    character.abilities = character.max_abilities = {**scores, first: scores[second], second: scores[first]}
    act.announce(f"{character.name} swaps {act.words[first]} and {act.words[second]}")
    act.say(_summary(character, act.words))


def can_swap(character: Character) -> bool:
    return character.may_swap and not character.ability_damage


def _create(act: Act, sheet: Sheet) -> Character:
    typed = {**sheet.max_abilities, **sheet.abilities}
    abilities: dict[AbilityName, int] = {
        ability: typed[ability] if ability in typed else _roll(act, ability, ABILITY_DICE) for ability in ABILITIES
    }
    hp = sheet.hp if sheet.hp is not None else sheet.max_hp
    if hp is None:
        hp = _roll(act, "hp", HP_DICE)
    fields = {
        **sheet.model_dump(include={"name", "background", "armor", "stability", "capacity"}),
        "id": act.new_id(),
        "abilities": abilities,
        "max_abilities": {**abilities, **sheet.max_abilities},
        "may_swap": not typed,
        "hp": hp,
        "max_hp": hp if sheet.max_hp is None else sheet.max_hp,
    }
    character = add_character(act, validated(Character, fields, act.words))
    act.say(_summary(character, act.words))

    kit = [*sheet.items, *(named(act.all(Gear), name, "gear") for name in sheet.gear)]
    if (slots := sum(item.slots for item in kit)) > character.capacity:
        raise Refusal(f"That gear takes {slots} slots, and {character.name} has {character.capacity}.")
    repack(act, character, [new_item(act, item) for item in kit])
    set_deprived(act, character, sheet.deprived)
    if sheet.status == "retired" or act.one(StressHouseRules).is_the_end_of(character):
        retire(act, character)
    elif sheet.status == "critical":
        fall(act, character)
    return character


def _roll(act: Act, term: str, notation: str) -> int:
    rolled = dice.roll(act.tape, term.upper(), notation)
    act.say(*rolled.parts, f"= {rolled.total} {act.words[term]}")
    return rolled.total


def _summary(character: Character, words: Words) -> str:
    scores = [f"{words[ability]} {score}" for ability, score in character.abilities.items()]
    return " · ".join([*scores, f"{character.hp} {words.hp}"])


def _require_legal(character: Character, sheet: Sheet, words: Words) -> None:
    if any(score not in ABILITY_RANGE for score in character.max_abilities.values()):
        raise Refusal(f"A new character’s abilities are {ABILITY_DICE} each, so from 3 to 18.")
    if character.max_hp not in HP_RANGE:
        raise Refusal(f"A new character has {HP_DICE} {words.hp}, so from 1 to 6.")
    if character.ability_damage or sheet.hp not in (None, character.max_hp) or sheet.status != "ok":
        raise Refusal("A new character starts unhurt.")
    if character.capacity != SLOTS:
        raise Refusal(f"A new character has {SLOTS} slots. The GM can change that afterwards.")


def _random_kit(act: Act) -> tuple[str, ...]:
    """A weapon, some protection, two tools and food. They are small enough never to fill the inventory."""
    stock = [gear for gear in act.all(Gear) if gear.slots <= 2 and gear.supply != "food"]
    food = [gear.name for gear in act.all(Gear) if gear.slots <= 1 and gear.supply == "food"]
    weapons = [gear.name for gear in stock if gear.dice]
    protection = [gear.name for gear in stock if gear.armor or gear.stability]
    tools = [gear.name for gear in stock if gear.name not in weapons + protection]
    kit: list[str] = []
    for shelf in (weapons, protection, tools, tools):
        if choices := [name for name in shelf if name not in kit]:
            kit.append(act.tape.pick("kit", choices))
    return (*kit, *food[:1])
