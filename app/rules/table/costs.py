"""What a tap would cost, so that a page can say so first. The action itself never asks."""

from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.core.words import listed
from app.rules.table.deadlines import Timed
from app.rules.table.figures import Figure
from app.rules.table.time.clock import STEPS, Clock, duration
from app.rules.table.time.conditions.marks import Condition


class Cost(Value):
    """What a page puts on an action's button, and any question that it asks first. A program is never asked."""

    text: str = ""  # a few words for the control
    question: str = ""  # asked first, where the loss is real and an undo would not mend it
    only_in_secret: bool = False  # the question is only for someone who rolls in secret


# By action. Where the cost depends on a parameter, its value follows a colon: "clock.advance:60".
Costs = dict[str, Cost]


def unseen_outcome(what_changes: str) -> Cost:
    question = f"You are rolling in secret, so {what_changes} with no entry to tell the players why."
    return Cost(question=question, only_in_secret=True)


def _dying(table: Table) -> list[tuple[int, str]]:
    """The minute at which each dies, and their name."""
    dying = {each.id: each.until.minute for each in table.all(Timed) if each.until and each.is_fatal}
    figures = (table.find(Figure, key) for key in dying)
    return [(dying[figure.id], figure.name) for figure in figures if figure and not figure.sits_out]


def cost_of_waiting(table: Table, minutes: int) -> Cost | None:
    """A death is heard by the whole table, which an undo cannot take back."""
    then = table.one(Clock).minutes + minutes
    doomed = [name for minute, name in _dying(table) if minute <= then]
    if not doomed:
        return cost_of_conditions(table)
    text = f"{listed(doomed)} {'dies' if len(doomed) == 1 else 'die'}"
    return Cost(text=text, question=f"Nobody has treated {listed(doomed, 'or')}, who will die in that time.")


def clock_costs(table: Table) -> Costs:
    cost = cost_of_conditions(table)
    waits = ("clock.advance", "clock.morning", *(f"clock.advance:{minutes}" for minutes in STEPS))
    return (dict.fromkeys(waits, cost) if cost else {}) | _costs_of_dying(table)


def cost_of_conditions(table: Table) -> Cost | None:
    """Ten minutes of poison are sixty rounds of it."""
    marks = [mark for mark in table.all(Condition) if mark.effects.each_round and mark.has_work(table)]
    sufferers = [f"{figure.name} is {mark.name}" for mark in marks if (figure := table.find(Figure, mark.figure))]
    return Cost(question=f"{listed(sufferers[:3])}. That works every round, six times a minute.") if sufferers else None


def _costs_of_dying(table: Table) -> Costs:
    deadlines = dict(_dying(table))
    if not deadlines:
        return {}
    clock = table.one(Clock)
    first = min(deadlines)
    warning = f"{deadlines[first]} dies within {duration(max(first - clock.minutes, 1))} unless treated."
    waits = {f"clock.advance:{minutes}": minutes for minutes in STEPS} | {"clock.morning": clock.until_morning}
    costs = {key: cost for key, minutes in waits.items() if (cost := cost_of_waiting(table, minutes))}
    return costs | {"clock.advance": Cost(text=warning, question=warning)}


def with_what_is_owed(cost: Cost | None, owed: list[str]) -> Cost | None:
    """`owed` are the questions of the prompts that must come first."""
    if not owed:
        return cost
    question = f"This is still waiting, and will be settled first: {listed(f'“{each}”' for each in owed[:3])}."
    return Cost(text=cost.text if cost else "", question=f"{question} {cost.question}" if cost else question)
