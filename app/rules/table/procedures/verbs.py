"""The steps that only a procedure has, since they concern the whole party."""

from dataclasses import replace

from app.rules.core.act import Act
from app.rules.core.errors import Refusal
from app.rules.table.counters.timekeeping import refill
from app.rules.table.effects import shared_verbs
from app.rules.table.figures import Figure
from app.rules.table.hooks import hooks
from app.rules.table.prompts import settle_first
from app.rules.table.steps.verbs import Cause, Verb, number
from app.rules.table.things.food import feed_the_party
from app.rules.table.things.light import keep_burning, put_out_for_the_night
from app.rules.table.time.clock import DAY, LONGEST_WAIT, MINUTES_IN, Clock, pass_time
from app.rules.table.time.fight import Fight
from app.rules.table.usage import Step


def minutes_in_unit(step: Step) -> int:
    return MINUTES_IN[step.unit or "minute"]


def _minutes_so_far(act: Act) -> int:
    return act.one(Clock).minutes - act.before.one(Clock).minutes


def _move_the_clock(act: Act, step: Step, subject: None, cause: Cause) -> None:
    minutes = max(number(act, step), 0) * minutes_in_unit(step)
    if _minutes_so_far(act) + minutes > LONGEST_WAIT:
        raise Refusal(f"A procedure can take at most {LONGEST_WAIT // DAY} days.")
    pass_time(act, minutes)


def _sleep(act: Act, step: Step, subject: None, cause: Cause) -> None:
    if act.find(Fight, Fight.kind):
        raise Refusal("Nobody sleeps through a fight. End it first.")
    settle_first(act)
    put_out_for_the_night(act)
    hooks(act).party_slept(act)
    refill(act, "rest", [None, *(figure for figure in act.all(Figure) if figure.with_party and figure.can_act)])


def _time_in_words(step: Step) -> str:
    unit = step.unit or "minute"
    return f"1 {unit} passes" if step.amount == "1" else f"{step.amount} {unit}s pass"


TIME = Verb(
    "time",
    "Move the clock",
    _move_the_clock,
    _time_in_words,
    "How long",
    required=("amount",),
    has_subject=False,
    is_timed=True,
    only_in_procedures=True,
)
DAILY = replace(
    shared_verbs.TABLE,
    name="daily_table",
    label="Roll on a table, once a day",
    words=lambda step: f"roll on {step.name} once a day",
    only_in_procedures=True,
)
BURN = Verb(
    "burn_light",
    "Burn light",
    lambda act, step, subject, cause: keep_burning(act, _minutes_so_far(act)),
    lambda step: "burn light",
    has_subject=False,
    only_in_procedures=True,
)
EAT = Verb(
    "eat",
    "Eat",
    lambda act, step, subject, cause: feed_the_party(act),
    lambda step: "eat",
    has_subject=False,
    only_in_procedures=True,
)
SLEEP = Verb("sleep", "Sleep", _sleep, lambda step: "sleep", has_subject=False, only_in_procedures=True)
