"""The verbs that every game has."""

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY, Viewer
from app.rules.core.errors import Missing, Refusal
from app.rules.core.matching import called
from app.rules.core.terms import Words
from app.rules.table.content import named
from app.rules.table.counters.counter import Counter, counters_on, move, readers
from app.rules.table.figures import Figure
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.printed import CAMPAIGN, Printed, known_in
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.sheets.healing import HasHitPoints
from app.rules.table.steps.verbs import Cause, Verb, number
from app.rules.table.things.money import STASH
from app.rules.table.time.clock import MINUTES_IN
from app.rules.table.time.conditions.catalogue import known_as
from app.rules.table.time.conditions.marks import marks_on
from app.rules.table.usage import Step


def _harm(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    act.game.action("harm")(act, {"target": subject.id, "amount": step.amount})


def _heal(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    act.game.action("heal")(act, {"target": subject.id, "amount": step.amount})


def _has_nothing_to_heal(subject: Figure, viewer: Viewer, words: Words) -> str | None:
    knows_hp = subject.is_character or subject.belongs_to(viewer)
    if knows_hp and isinstance(subject, HasHitPoints) and subject.hp == subject.max_hp:
        return f"{subject.name} is at full {words.hp}"
    return None


def _mark(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    count = max(number(act, step, to=subject.audience), 1) if step.amount else None
    lasts = {"minutes": count * MINUTES_IN[step.unit]} if count and step.unit else {"rounds": count}
    marked = {"targets": [subject.id], "name": step.name, "source": _source(act, step, subject, cause)}
    act.game.action("condition.add")(act, marked | lasts)


def _source(act: Act, step: Step, subject: Figure, cause: Cause) -> str | None:
    known = known_as(act.game, act, step.name)
    if known and known.ends_with_source and cause.user and cause.user is not subject:
        return cause.user.id
    return None


def _end_condition(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    marks = called(marks_on(act, subject), step.name)
    if not marks:
        raise Refusal(f"{subject.public_name} is not {step.name}.")
    act.game.action("condition.remove")(act, {"condition": marks[0].id})


def _for_how_long(step: Step) -> str:
    if not step.amount:
        return ""
    unit = step.unit or "round"
    return f" for 1 {unit}" if step.amount == "1" else f" for {step.amount} {unit}s"


def find_counter(act: Act, name: str, holder: Figure | None, cause: Cause) -> Counter:
    """The figure's own, or else the table's."""
    counters = [*(counters_on(act, holder.id) if holder else ()), *counters_on(act, None)]
    found = called([counter for counter in counters if counter.visible_to(cause.viewer)], name)
    if not found:
        raise Missing(f"There is no counter called “{name}”" + (f" on {holder.name} or the table." if holder else "."))
    return found[0]


def _count(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    counter = find_counter(act, step.name, subject, cause)
    move(act, counter, number(act, step, to=readers(act, counter)), as_headline=True)


def _pay(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    act.game.action("money.adjust")(act, {"holder": subject.id, "by": number(act, step)})


def _roll(act: Act, step: Step, subject: None, cause: Cause) -> None:
    sheet = {"character": cause.user.id} if cause.user else {}
    act.game.action("roll")(act, {"expression": step.amount, **sheet})


def _find_money(act: Act, step: Step, subject: None, cause: Cause) -> None:
    act.game.action("money.adjust")(act, {"holder": STASH, "by": number(act, step)})


def _find_loot(act: Act, step: Step, subject: None, cause: Cause) -> None:
    act.game.action("stash.add")(act, {"name": step.name, "count": max(number(act, step), 1)})


def _meant(act: Act, kind: type[Printed], step: Step) -> str:
    return step.content or named(known_in(CAMPAIGN, act.before.all(kind)), step.name, step.do).id


def _roll_on_table(act: Act, step: Step, subject: None, cause: Cause) -> None:
    act.game.action("table.roll")(act, {"table": _meant(act, RandomTable, step)})


def _bring_on(act: Act, step: Step, subject: None, cause: Cause) -> None:
    creature = _meant(act, Creature, step)
    count = max(number(act, step, to=GM_ONLY), 1)
    act.game.action("bestiary.add")(act, {"creature": creature, "count": count})


def _times(step: Step) -> str:
    return f"{step.amount} {step.name}".strip()


DICE = "Number or dice"

HARM = Verb(
    "harm",
    "Deal damage",
    _harm,
    lambda s: f"deal {s.amount} damage",
    DICE,
    required=("amount",),
    is_harm=True,
    is_hostile=True,
)
HEAL = Verb(
    "heal", "Heal", _heal, lambda s: f"heal {s.amount}", DICE, required=("amount",), wasted_on=_has_nothing_to_heal
)
CONDITION = Verb(
    "condition",
    "Add a condition",
    _mark,
    lambda step: step.name + _for_how_long(step),
    "How long",
    "Condition",
    required=("name",),
    is_timed=True,
    is_hostile=True,
)
END_CONDITION = Verb(
    "end_condition",
    "End a condition",
    _end_condition,
    lambda step: f"no longer {step.name}",
    named="Condition",
    required=("name",),
)
COUNTER = Verb(
    "counter",
    "Move a counter",
    _count,
    lambda s: f"move {s.name} by {s.amount or 1}",
    "By",
    "Counter",
    required=("name",),
    may_name_a_secret=True,
)
PAY = Verb("pay", "Give or take money", _pay, lambda s: f"{s.amount} money", "Amount, or minus", required=("amount",))
ROLL = Verb("roll", "Roll dice", _roll, lambda s: f"roll {s.amount}", "Dice", required=("amount",), has_subject=False)
MONEY = Verb(
    "money",
    "Put money in the stash",
    _find_money,
    lambda step: f"{step.amount} money to the stash",
    DICE,
    required=("amount",),
    has_subject=False,
)
LOOT = Verb(
    "loot",
    "Put a thing in the stash",
    _find_loot,
    lambda step: f"{_times(step)} to the stash",
    "How many",
    "Thing",
    required=("name",),
    has_subject=False,
)
TABLE = Verb(
    "table",
    "Roll on a table",
    _roll_on_table,
    lambda step: f"roll on {step.name}",
    named="Table",
    required=("name",),
    has_subject=False,
    gm_only=True,
)
FOE = Verb(
    "foe",
    "Bring on a foe",
    _bring_on,
    lambda step: f"bring on {_times(step)}",
    "How many",
    "Foe",
    required=("name",),
    has_subject=False,
    gm_only=True,
)
