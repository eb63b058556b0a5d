"""Getting HP and abilities back."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.documents import Table
from app.rules.core.errors import Insist, Refusal
from app.rules.core.events import Rule
from app.rules.core.tape import Die
from app.rules.core.values import Json, Value
from app.rules.core.words import listed, plural
from app.rules.stress.combat.deeds import treat
from app.rules.stress.combat.sides import SideFight
from app.rules.stress.deprivation import put_down_to_scar, set_deprived
from app.rules.stress.gear.slots import clear_fatigue
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.requirements import recovery_blocks, require_able_to_recover, require_in_play, require_standing
from app.rules.stress.scars import is_deprived_by_a_scar, sleep_off_scars
from app.rules.stress.sheet import Character, Fighter, Foe
from app.rules.stress.terms import Ability, AbilityName, Score
from app.rules.table.counters.timekeeping import has_refills, refill
from app.rules.table.editing import revise
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.prompts import Prompt, Topic, ask, can_act, open_prompts, settle_first
from app.rules.table.sheets.allies import allies_of_party, require_with_party
from app.rules.table.sheets.healing import Heal, roll_healing
from app.rules.table.things.light import put_out_for_the_night
from app.rules.table.time import clock
from app.rules.table.time.clock import Clock, pass_time

SHORT_REST = Rule(name="short rest", anchor="rest")
SAFE_SLEEP = Rule(name="safe sleep", anchor="rest")

Benefit = Literal["hp", "abilities"]


def _what_is_needed_most(act: Act, prompt: Prompt) -> Json:
    character = act.get(Character, prompt.character)
    gains_hp = character.hp < character.max_hp and not character.deprivation
    return {"restore": "abilities" if character.ability_damage and not gains_hp else "hp"}


def _has_ability_damage(act: Act, prompt: Prompt) -> bool:
    character = act.find(Character, prompt.character)
    return bool(character and character.ability_damage)


def _in_sheet_order(act: Act, prompt: Prompt) -> Json:
    return {"points": _shared_in_order(act.get(Character, prompt.character), prompt.settled["rolled"])}


def _shared_in_order(fighter: Fighter, left: int) -> dict[AbilityName, int]:
    points = {}
    for ability, lost in fighter.ability_damage.items():
        points[ability] = min(lost, left)
        left -= points[ability]
    return points


SLEEP_PROMPT = Topic("sleep", can_act, comes_first=True, usual_answer=_what_is_needed_most)
SHARE_PROMPT = Topic("share_points", _has_ability_damage, comes_first=True, usual_answer=_in_sheet_order)


@action("rest")
def short_rest(act: Act, params: ForCharacter) -> None:
    """A character or an ally takes a short rest for d6 HP."""
    character = _at_leisure(act, params.character)
    if not has_refills(act, "rest", character):
        require_able_to_recover(character, act.words)
    act.announce(f"{character.name} takes a", SHORT_REST, to=character.audience)
    _catch_breath(act, character)


@action("rest.party", Who.GM)
def rest_party(act: Act, params: Nothing) -> None:
    """Everyone who is on their feet and short of HP takes a short rest."""
    if act.find(SideFight, SideFight.kind):
        raise Refusal("Nobody rests in the middle of a fight. End it first.")
    party = [*_party(act), *allies_of_party(act, Foe)]
    weary = [c for c in party if c.standing and (c.hp_now < c.max_hp or has_refills(act, "rest", c))]
    if not weary and not has_refills(act, "rest", None):
        raise Refusal(f"Nobody who could rest is short of {act.words.hp}.")
    act.announce("The party takes a", SHORT_REST)
    for character in weary:
        _catch_breath(act, character)
    refill(act, "rest", [None])


class Sleep(ForCharacter):
    restore: Benefit = "hp"


@action("sleep")
def sleep(act: Act, params: Sleep) -> None:
    """Sleep somewhere safe, for all HP or d6 ability points. Fatigue clears. The clock is the GM's to move."""
    character = _at_leisure(act, params.character)
    if params.restore == "abilities" and act.one(StressHouseRules).sleep == "hp" and act.asked is None:
        raise Refusal("In this campaign, abilities come back with a week’s care, and not overnight.")
    if params.restore == "abilities" and not character.ability_damage:
        raise Refusal(f"{character.name} has no ability damage to sleep off.")
    act.announce(f"{character.name} gets a night of", SAFE_SLEEP, to=character.audience)
    if act.asked is None:  # then this is the night that they were asked about
        for prompt in open_prompts(act, character, "sleep")[:1]:
            act.remove(prompt)
    _sleep(act, character, params.restore)


class Night(Value):
    leave_untreated: bool = False


@action("sleep.party", Who.GM)
def sleep_party(act: Act, params: Night) -> None:
    """A night passes somewhere safe. Anyone with ability damage is asked what the night restores."""
    if act.find(SideFight, SideFight.kind):
        raise Refusal("Nobody sleeps through a fight. End it first.")
    settle_first(act)
    characters = _party(act)
    if (dying := [c.name for c in _party(act.before) if c.status == "critical"]) and not params.leave_untreated:
        raise Refusal(
            f"{listed(dying)} will die in the night without treatment.",
            Insist("Sleep anyway", {"leave_untreated": True}),
        )
    if fallen := [c.name for c in characters if c.status == "critical" and not params.leave_untreated]:
        act.announce(f"The night has to wait: {listed(fallen)} must be treated first")
        return
    act.announce("The party gets a night of", SAFE_SLEEP)
    put_out_for_the_night(act)
    _let_time_heal(act, act.one(Clock).night)
    party_slept(act)


def _let_time_heal(act: Act, minutes: int) -> None:
    """A scar that a few hours mend is over first, or all that time would count as deprivation."""
    for character in (c for c in _party(act) if c.standing):
        sleep_off_scars(act, character)
    pass_time(act, minutes)


def party_slept(act: Act) -> None:
    for character in (c for c in _party(act) if c.standing):
        if character.ability_damage and act.one(StressHouseRules).sleep == "either":
            ask(act, character, "sleep", f"What does the night restore for {character.name}?", sleep)
        else:
            _sleep(act, character, "hp")
    _let_allies_sleep(act)
    refill(act, "rest", [None])


def _let_allies_sleep(act: Act) -> None:
    """Nobody is asked: an ally gets its HP back or, if it has them all, ability points."""
    for ally in (each for each in allies_of_party(act, Foe) if each.standing):
        mends = ally.ability_damage and ally.hp == ally.max_hp and act.one(StressHouseRules).sleep == "either"
        _sleep(act, ally, "abilities" if mends else "hp")


def is_too_deprived_to_mend(act: Act, character: Fighter) -> bool:
    is_deprived = isinstance(character, Character) and character.deprivation is not None
    return is_deprived and act.one(StressHouseRules).deprivation == "everything"


@action("rest.week", Who.GM)
def rest_a_week(act: Act, params: Nothing) -> None:
    """A week passes in a healer's care. Fatigue clears and all HP and abilities return, but not for the deprived."""
    if act.find(SideFight, SideFight.kind):
        raise Refusal("Nobody rests in the middle of a fight. End it first.")
    settle_first(act)
    if dying := [c.name for c in _party(act) if c.status == "critical"]:
        raise Refusal(f"{listed(dying)} must be treated first.")
    act.announce("The party spends a week in a healer’s care")
    _let_time_heal(act, 7 * clock.DAY)
    for character in _party(act):
        _sleep(act, character, "hp")
        if not is_too_deprived_to_mend(act, character):
            _regain_abilities(act, character, character.ability_damage)
    for ally in (each for each in allies_of_party(act, Foe) if not each.is_dead):
        if ally.needs_treatment:
            treat(act, ally)
        _regain_abilities(act, ally, ally.ability_damage)
        _sleep(act, ally, "hp")
    refill(act, "rest", [None])


class Share(ForCharacter):
    rolled: Score  # set by the prompt
    points: Annotated[Mapping[Ability, Score], Field(description="How many go to each ability.")]


@action("sleep.share", Who.PROMPTED)
def share_points(act: Act, params: Share) -> None:
    """Share the points from a night's sleep among the abilities."""
    character = act.own(Character, params.character)
    lost = character.ability_damage
    for ability, points in params.points.items():
        if points > lost.get(ability, 0):
            raise Refusal(f"{act.words[ability]} can take {plural(lost.get(ability, 0), 'point')} before its maximum.")
    if (shared := sum(params.points.values())) != (due := min(params.rolled, sum(lost.values()))):
        raise Refusal(f"Share out {plural(due, 'point')}, not {shared}.")
    act.announce(f"{character.name} recovers {plural(shared, 'ability point')}")
    _regain_abilities(act, character, params.points)


@action("heal")
def heal(act: Act, params: Heal) -> None:
    """Restore a flat or rolled number of HP, up to the maximum."""
    patient = act.own(Fighter, params.target)
    require_in_play(patient)
    if isinstance(patient, Character):
        require_able_to_recover(patient, act.words)
    healed = roll_healing(act, patient, params.amount)
    revise(act, patient, {"hp": min(patient.hp + healed, patient.max_hp)}, to=patient.sheet_readers)


def _party(table: Act | Table) -> list[Character]:
    return [character for character in table.all(Character) if character.is_present]


def _at_leisure(act: Act, character_id: str) -> Fighter:
    character = act.own(Fighter, character_id)
    require_with_party(character)
    require_standing(character)
    fight = act.find(SideFight, SideFight.kind)
    if fight and character.id in fight.order and act.asked is None:  # a night that was asked about is over already
        raise Refusal(f"{character.name} cannot rest in the middle of a fight.")
    return character


def _catch_breath(act: Act, character: Fighter) -> None:
    refill(act, "rest", [character])
    if reasons := list(recovery_blocks(character, act.words)):
        act.say(*reasons)
    elif act.one(StressHouseRules).short_rest == "full" or character.hp == character.max_hp:
        _regain_hp(act, character, character.max_hp)
    else:
        die = act.tape.roll("rest", 6)
        _regain_hp(act, character, die.face, die)


def _sleep(act: Act, character: Fighter, restore: Benefit) -> None:
    refill(act, "rest", [character])
    if isinstance(character, Character):
        sleep_off_scars(act, character)
    if isinstance(character, Character) and not character.deprivation:
        clear_fatigue(act, character)  # first, because the slots that it frees let HP come back
    if restore == "abilities" and not is_too_deprived_to_mend(act, character):
        _mend(act, character)
    elif reasons := list(recovery_blocks(character, act.words)):
        act.say(*reasons)
    else:
        _regain_hp(act, character, character.max_hp)


def _mend(act: Act, character: Fighter) -> None:
    die = act.tape.roll("sleep", 6)
    lost = character.ability_damage
    act.say(die, "ability points, up to the maximums", to=character.sheet_readers)
    has_no_choice = len(lost) == 1 or die.face >= sum(lost.values())
    if has_no_choice or not character.is_character:
        _regain_abilities(act, character, _shared_in_order(character, die.face))
    else:
        question = f"Share {plural(die.face, 'point')} among {character.name}’s abilities"
        ask(act, character, "share_points", question, share_points, {"rolled": die.face}, {"points": die.face})


def _regain_hp(act: Act, character: Fighter, points: int, *rolled: Die) -> None:
    before = character.hp
    character.hp = min(character.hp + points, character.max_hp)
    if character.hp != before:
        gain = f"{character.name}: {before} → {character.hp} {act.words.hp}"
        act.say(*rolled, gain, to=character.sheet_readers, about=character)


def _regain_abilities(act: Act, character: Fighter, points: Mapping[AbilityName, int]) -> None:
    for ability, before in character.abilities.items():
        if gain := points.get(ability):
            character.abilities = {**character.abilities, ability: before + gain}
            act.say(f"{character.name}: {before} → {before + gain} {act.words[ability]}", to=character.sheet_readers)


def mealtime(act: Act, character: Figure, *, has_eaten: bool) -> None:
    """No meal mends someone who is deprived by a wound or a scar."""
    if not isinstance(character, Character):
        return
    is_scarred = is_deprived_by_a_scar(character)
    if not (has_eaten and (is_scarred or not character.standing)):
        set_deprived(act, character, not has_eaten)
    put_down_to_scar(character, has_eaten and is_scarred)
