"""By a house rule, damage that leaves a character on exactly 0 HP scars them. Most scars also bring a gain."""

from dataclasses import dataclass
from typing import Literal

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule
from app.rules.core.terms import Words
from app.rules.core.values import MAX_LIST, Id
from app.rules.stress.casualties import DEAD, fall, retire
from app.rules.stress.deprivation import put_down_to_scar, set_deprived
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.requirements import require_in_play
from app.rules.stress.saves import roll_save
from app.rules.stress.sheet import Character, Scar
from app.rules.stress.terms import AbilityName
from app.rules.table.figures import ForCharacter

SCAR = Rule(name="scar:", anchor="scars")
HIGHEST_SCORE = 99


@dataclass(frozen=True)
class Row:
    name: str
    dice: str
    of: AbilityName | Literal["hp"] | None  # the maximum that it may change. None: the score that `places` picks
    how: Literal["keep the higher", "add", "replace"] = "keep the higher"
    places: tuple[str, ...] = ()  # by a d6
    waits_until: str = ""  # then the gain is a button on the sheet
    needs_save: bool = False  # on CTRL
    deprives: bool = False
    fells: bool = False

    def gain(self, words: Words) -> str:
        score = f"max {words[self.of]}" if self.of else "that ability as it now stands"
        ways = {"add": f"add {self.dice} to {score}", "replace": f"{score} becomes {self.dice}"}
        gain = ways.get(self.how, f"roll {self.dice}, and keep it if it beats {score}")
        when = f"With {words.a('ctrl')} save" if self.needs_save else "At once"
        return f"{self.waits_until or when}: {gain}"


_ABILITY_BY_FACE: tuple[AbilityName, ...] = ("str", "str", "dex", "dex", "ctrl", "ctrl")
WINDED = Row("Winded", "d6", "hp", "add", waits_until="Deprived until a few hours’ rest. Then", deprives=True)
DOOMED = Row("Marked for death", "3d6", "hp", waits_until="Failing the next critical save kills. On passing it")
# By the HP that the blow took.
TABLE = (
    Row("A mark for life", "d6", "hp", places=("neck", "hands", "eye", "chest", "legs", "ear")),
    Row("Badly shaken", "d6", "hp"),
    WINDED,
    Row("A broken bone", "2d6", "hp", places=("leg", "leg", "arm", "arm", "rib", "skull"), waits_until="Once mended"),
    Row("An infected wound", "2d6", "hp", waits_until="Once over it"),
    Row("A head wound", "3d6", None, places=_ABILITY_BY_FACE),
    Row("Lamed", "3d6", "dex", waits_until="Can barely move without help and rest. Then"),
    Row("Deaf", "d4", "ctrl", "add", needs_save=True),
    Row("A mind shaken loose", "3d6", "ctrl"),
    Row("A limb lost", "d6", "ctrl", "add", needs_save=True),
    Row(
        "At death’s door",
        "2d6",
        "hp",
        "replace",
        waits_until="Deprived, and dying. On recovery",
        deprives=True,
        fells=True,
    ),
    DOOMED,
)


def row_of(scar: Scar) -> Row:
    return TABLE[scar.row - 1]


def suffer_scar(act: Act, character: Character, hp_lost: int) -> None:
    if not act.one(StressHouseRules).scars or len(character.scars) == MAX_LIST:
        return
    number = min(hp_lost, len(TABLE))
    row = TABLE[number - 1]
    place = act.tape.roll("scar", 6) if row.places else None
    where = row.places[place.face - 1] if place else ""
    name = f"{row.name} ({act.words.get(where, where)})" if where else row.name
    character.scars += (Scar(id=act.new_id(), row=number, name=name, is_open=bool(row.waits_until)),)
    dice_thrown = [place] if place else []
    news = f"{name}. {row.gain(act.words)}"
    act.say(f"{character.name} gets a", SCAR, *dice_thrown, news, moment="Scar", about=character)
    act.name_in_recap([character.name])
    if row.deprives and not character.deprivation:
        set_deprived(act, character, True)
        put_down_to_scar(character, True)
    if row.fells:
        fall(act, character)
    if place and row.of is None:
        _try_for(act, character, row, _ABILITY_BY_FACE[place.face - 1])
    elif not row.waits_until and (not row.needs_save or roll_save(act, character, "ctrl")):
        _gain(act, character, row, row.of or "hp")


def _try_for(act: Act, character: Character, row: Row, ability: AbilityName) -> None:
    """Against the present score. The maximum rises only if the roll beats that too."""
    old = character.abilities[ability]
    rolled = dice.roll(act.tape, "scar’s gain", row.dice)
    new = max(old, rolled.total)
    character.max_abilities = {**character.max_abilities, ability: max(character.max_abilities[ability], new)}
    character.abilities = {**character.abilities, ability: new}
    act.say(*rolled.parts, act.words[ability] + (f": {old} → {new}" if new != old else f" stays {old}"))


def _gain(act: Act, character: Character, row: Row, score: AbilityName | Literal["hp"]) -> None:
    old = character.max_hp if score == "hp" else character.max_abilities[score]
    rolled = dice.roll(act.tape, "scar’s gain", row.dice)
    new = {"keep the higher": max(old, rolled.total), "add": old + rolled.total, "replace": rolled.total}[row.how]
    if score == "hp":
        character.max_hp = new
        character.hp = min(character.hp, new)
    else:
        new = min(new, HIGHEST_SCORE)
        character.max_abilities = {**character.max_abilities, score: new}
        character.abilities = {**character.abilities, score: character.abilities[score] + new - old}
    act.say(*rolled.parts, f"Max {act.words[score]}" + (f": {old} → {new}" if new != old else f" stays {old}"))


def meet_doom(act: Act, character: Character, *, saved: bool) -> None:
    """At a save against critical damage."""
    doom = next((scar for scar in character.scars if scar.is_open and row_of(scar) is DOOMED), None)
    if doom is None:
        return
    _close(character, doom)
    if saved:
        _gain(act, character, DOOMED, "hp")
    else:
        act.say(f"{character.name} was marked for death, and dies", moment="Death", about=character)
        retire(act, character, DEAD)


def _close(character: Character, scar: Scar) -> None:
    closed = scar.model_copy(update={"is_open": False})
    character.scars = tuple(closed if each.id == scar.id else each for each in character.scars)


def is_deprived_by_a_scar(character: Character) -> bool:
    return any(scar.is_open and row_of(scar).deprives for scar in character.scars)


def sleep_off_scars(act: Act, character: Character) -> None:
    """Sleep is the rest that the winded wait for. One who is hungry as well stays deprived."""
    for scar in (each for each in character.scars if each.is_open and row_of(each) is WINDED):
        act.say(f"{character.name} gets over it: {scar.name}", about=character)
        _close(character, scar)
        if character.deprivation and character.deprivation.is_by_scar and not is_deprived_by_a_scar(character):
            set_deprived(act, character, False)
        _gain(act, character, WINDED, "hp")


def can_recover_from(scar: Scar) -> bool:
    return scar.is_open and row_of(scar) is not DOOMED


class Recover(ForCharacter):
    scar: Id


@action("scar.recover")
def recover(act: Act, params: Recover) -> None:
    """Get over a scar whose gain was waiting for that."""
    character = act.own(Character, params.character)
    require_in_play(character)
    scar = next((each for each in character.scars if each.id == params.scar), None)
    if scar is None or not can_recover_from(scar):
        raise Refusal(f"{character.name} has no such scar to get over.")
    if character.status == "critical":
        raise Refusal(f"{character.name} must be treated first.")
    row = row_of(scar)
    act.announce(f"{character.name} gets over it: {scar.name}")
    _close(character, scar)
    if row.deprives and not is_deprived_by_a_scar(character):
        set_deprived(act, character, False)
    _gain(act, character, row, row.of or "hp")
