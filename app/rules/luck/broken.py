"""At 0 HP a character is Broken, and a roll decides their fate."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule, Verdict
from app.rules.core.values import Count, Json
from app.rules.luck.d20 import LUCK_OFF_DR, Roll, Rolling, luck_off_dr, roll_d20, violence
from app.rules.luck.injuries import injure
from app.rules.luck.prep.broken_table import (
    BROKEN_TABLE,
    FACES,
    BrokenRow,
    Outcome,
    is_better,
    natural_faces,
    outcome_of_face,
    outcome_of_total,
)
from app.rules.luck.sheet import Character, FateRow
from app.rules.luck.terms import MOST_LUCK
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import Prompt, Topic, ask, can_act, open_prompts, withdraw
from app.rules.table.time.clock import Clock, count_down, earlier, now, rounds_from_now
from app.rules.table.time.fight import Fight

BROKEN = Rule(name="Broken", anchor="broken")
BROKEN_PROMPT = Topic("broken", lambda act, prompt: not can_act(act, prompt), comes_first=True)


@dataclass(frozen=True)
class Row:
    key: FateRow
    sides: int
    unit: Literal["round", "hour"]
    treatment_dr: int | None = None  # only the dying need it

    @property
    def fatal(self) -> bool:
        return self.treatment_dr is not None


TABLE = (
    Row("dies_in_rounds", 4, "round", treatment_dr=18),
    Row("dies_in_hours", 2, "hour", treatment_dr=16),
    Row("maimed", 12, "hour"),
    Row("out_for_hours", 4, "hour"),
    Row("out_for_rounds", 4, "round"),
)
ROWS = {row.key: row for row in TABLE}


def fall(act: Act, character: Character) -> None:
    character.status = "broken"
    act.say(f"{character.name} is", BROKEN, moment="Broken", about=character)
    act.name_in_recap([character.name])
    _ask_for_roll(act, character)


def _ask_for_roll(act: Act, character: Character) -> None:
    """A prompt and not a roll, so that Luck can be spent on the hit first."""
    ask(act, character, "broken", f"{character.name} is Broken", roll_broken, {"damage": 0})


def roll_was_put_off(table: Table, character: Character) -> bool:
    """Broken with no fate, and with no prompt to decide one."""
    if character.status != "broken" or character.fate:
        return False
    return not any(prompt.character == character.id and prompt.topic == "broken" for prompt in table.all(Prompt))


@action("broken.ask")
def ask_again(act: Act, params: ForCharacter) -> None:
    """Bring back the prompt for a Broken roll that is still owed."""
    character = act.own(Character, params.character)
    if not roll_was_put_off(act.before, character):
        raise Refusal(f"{character.name} has no Broken roll to take up.")
    act.announce(f"{character.name} still owes the", BROKEN, "roll")
    _ask_for_roll(act, character)


def hurt_again(act: Act, character: Character, damage: int) -> None:
    act.rely_on(character, "status")
    act.say(f"{character.name} is hurt while", BROKEN, "and must roll again")
    question = f"{character.name} takes {damage} damage while Broken"
    ask(act, character, "broken", question, roll_broken, {"damage": damage}, shown={"damage": damage})


def wake(act: Act, character: Character, hp: int) -> None:
    character.status = "ok"
    character.fate = character.until = None
    character.hp = min(hp, character.max_hp)
    withdraw(act, character, "broken")
    act.say(f"{character.name} wakes with {character.hp} {act.words.hp}", about=character)


def die(act: Act, character: Character) -> None:
    character.status = "dead"
    character.fate = character.until = None
    character.hp = 0
    character.frozen = character.losing_turn = False
    withdraw(act, character)
    act.say(f"{character.name} dies", moment="Death", about=character)


def meet_fate(act: Act, character: Character) -> None:
    if character.status == "dying":
        die(act, character)
        if act.find(Fight, Fight.kind):  # or it would pass for a change of turn. A night is told in its order
            act.lead_with_last_line()
    elif not _owes_a_roll(act, character):
        wake(act, character, 1)


class BrokenRoll(Rolling):
    damage: Annotated[int, Field(description="Set by the prompt: damage taken while already Broken.")] = 0
    penalty: Annotated[Count, Field(le=99, description="For a grievous wound.")] = 0


@action("broken.roll", Who.PROMPTED)
def roll_broken(act: Act, params: BrokenRoll) -> None:
    """Roll d20 + TGH on the Broken table."""
    character = act.own(Character, params.character)
    check = violence(params, "tgh", None, "broken")
    modifiers = [(-params.penalty, "grievous wound"), (-params.damage, "damage"), (luck_off_dr(act), act.words.luck)]
    rows = BROKEN_TABLE.rows(act)
    check = replace(check, modifiers=[*check.modifiers, *modifiers], extremes=natural_faces(rows))
    roll = roll_d20(act, character, check)
    act.say(*roll.working, "on the", BROKEN, "table", moment=roll.moment)
    if roll.fumble or roll.critical:
        outcome = outcome_of_face(rows, FACES["fumble" if roll.fumble else "critical"])
        points = None
    else:
        outcome = outcome_of_total(rows, roll.total)
        points = _points_to_do_better(rows, roll.total)
    act.offer("lower_dr", character.id, moot=points is None, points=points or 1)
    _apply(act, character, outcome, roll)
    act.report(total=roll.total, critical=roll.critical, fumble=roll.fumble, status=character.status)


def _points_to_do_better(rows: tuple[BrokenRow, ...], total: int) -> int | None:
    """Of Luck. None if no amount would do."""
    outcome = outcome_of_total(rows, total)
    for points in range(1, MOST_LUCK + 1):
        if is_better(outcome_of_total(rows, total + points * LUCK_OFF_DR), than=outcome):
            return points
    return None


def _apply(act: Act, character: Character, outcome: Outcome, roll: Roll) -> None:
    verdict = [Verdict.of(roll.critical, "Critical", "Fumble")] if roll.critical or roll.fumble else []
    if outcome == "dead":
        act.announce(f"{character.name} is dead", *verdict)
        die(act, character)
    elif character.fate and is_better(outcome, than=character.fate):
        act.announce(f"{character.name} is no worse")
        count_down(act)  # their waking may have waited for this roll
    elif outcome == "back_up" and _owes_a_roll(act, character):
        act.announce(f"{character.name} holds on, and the next roll decides", *verdict)
    elif outcome == "back_up":
        act.announce(f"{character.name} gets straight back up", *verdict)
        hp = act.tape.roll("HP", 4)
        act.say(hp, act.words.hp)
        wake(act, character, hp.face)
    else:
        row = ROWS[outcome]
        state = "dying" if row.fatal else "badly injured" if row.key == "maimed" else "out cold"
        act.announce(f"{character.name} is {state}", *verdict)
        suffer(act, character, row)


def suffer(act: Act, character: Character, row: Row) -> None:
    clock = now(act)
    old = character.fate
    wait = act.tape.roll(f"{row.unit}s", row.sides)
    due = rolled = rounds_from_now(act, wait.face) if row.unit == "round" else clock.in_hours(wait.face)
    if old and character.until and row.fatal and ROWS[old].fatal:
        due = earlier(character.until, due)
    elif character.until and old == row.key and earlier(character.until, due) == due:
        due = character.until  # a second blow never wakes anyone sooner
    character.fate = row.key
    character.until = due
    character.status = "dying" if row.fatal else "broken"
    unit = row.unit if wait.face == 1 else f"{row.unit}s"
    if due == rolled:
        before, after = _around_the_wait(row)
        act.say(f"{character.name} {before}", wait, f"{unit}{after}")
    else:
        act.say(wait, f"{unit}, but {character.name} still {prognosis(character, clock)}")
    if row.key == "maimed":
        injure(act, character)


def fate_when_entered_dying(clock: Clock) -> Json:
    """For a sheet that never made the Broken roll: the most time that the gentler row gives."""
    row = ROWS["dies_in_hours"]
    return {"fate": row.key, "until": clock.in_hours(row.sides)}


def _owes_a_roll(act: Act, character: Character) -> bool:
    return bool(open_prompts(act, character, "broken"))


def prognosis(character: Character, clock: Clock) -> str | None:
    if not (character.fate and character.until):
        return None
    before, after = _around_the_wait(ROWS[character.fate])
    return f"{before} {clock.until(character.until)}{after}"


def _around_the_wait(row: Row) -> tuple[str, str]:
    return ("dies in", f" unless treated at DR {row.treatment_dr}") if row.fatal else ("wakes in", "")
