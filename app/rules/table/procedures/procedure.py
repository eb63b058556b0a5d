"""Keeping procedures, and running one."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Malformed, Missing
from app.rules.core.matching import called
from app.rules.core.values import Id, Json, Name, Value
from app.rules.table import content
from app.rules.table.books.documents import Page
from app.rules.table.counters.counter import counters_on, move, readers
from app.rules.table.effects.shared_verbs import COUNTER, TABLE
from app.rules.table.prep.printed import CAMPAIGN
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.prep.secret import Secret
from app.rules.table.procedures.seasons import in_season, tables_called
from app.rules.table.procedures.verbs import BURN, DAILY, EAT, SLEEP, TIME, minutes_in_unit
from app.rules.table.steps.running import run_steps
from app.rules.table.steps.verbs import Cause, checked, number, verb_of
from app.rules.table.things.food import eaters
from app.rules.table.time.clock import DAY, HOUR, Clock
from app.rules.table.usage import Step, Steps, with_what_follows

DEAD_OF_NIGHT = 3 * HOUR


class ProcedureFields(BaseModel, extra="forbid"):
    name: Name
    steps: Annotated[Steps, Field(description="One that needs a target is done to each character who is there.")] = ()


class Procedure(ProcedureFields, Secret):
    kind: ClassVar[str] = "procedure"
    saved_by: ClassVar[str] = "procedure.save"
    section: ClassVar[str] = "procedures"
    local: ClassVar[frozenset[str]] = Secret.local | {"has_run"}
    kept: ClassVar[frozenset[str]] = frozenset({"has_run"})
    most: ClassVar[int] = 12

    has_run: bool = False

    @property
    def has_a_meal(self) -> bool:
        return any(step.do == EAT.name for step in self.steps)

    @property
    def takes_time(self) -> bool:
        return any(step.do == TIME.name for step in self.steps)

    @property
    def minutes(self) -> int | None:
        """None if dice decide."""
        waits = [step for step in self.steps if step.do == TIME.name]
        if not all(step.amount.isdecimal() for step in waits):
            return None
        return sum(int(step.amount) * minutes_in_unit(step) for step in waits)

    @property
    def rolls(self) -> list[Step]:
        return [step for step in self.steps if _rolls_on_a_table(step)]


def _rolls_on_a_table(step: Step) -> bool:
    return step.do in (TABLE.name, DAILY.name)


class SaveProcedure(Value):
    content: Id | None = None  # the one to replace
    fields: ProcedureFields


@action("procedure.save", Who.GM)
def save_procedure(act: Act, params: SaveProcedure) -> None:
    """Add a procedure to the campaign, or rewrite one."""
    fields = ProcedureFields(name=params.fields.name, steps=_checked(act, params.fields.steps))
    content.save(act, Procedure, params.content, fields)


def _checked(act: Act, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if not steps:
        raise Malformed("A procedure needs at least one step.")
    on_the_party = tuple(step.model_copy(update={"on": "target"}) for step in steps)
    return checked(act.game, act.words, on_the_party, in_a_procedure=True)


class RunProcedure(Value):
    procedure: Annotated[Name, Field(description="Its name or id.")]
    page: Annotated[Id | None, Field(description="The one that the GM has open. Its book’s tables come first.")] = None


@action("procedure.run", Who.GM)
def run_procedure(act: Act, params: RunProcedure) -> None:
    """Do a procedure's steps in one entry: move the clock, roll on tables, burn light, eat, sleep."""
    found = act.find(Procedure, params.procedure) or content.named(act.all(Procedure), params.procedure, "procedure")
    procedure = act.get(Procedure, found.id)
    page = act.before.find(Page, params.page)
    book = page.owner if page else CAMPAIGN
    procedure.has_run = True
    act.announce(procedure.name)
    groups = with_what_follows(_checked(act, procedure.steps))
    # Light is burnt last, when it is known how long the other steps took.
    for step, *stakes in sorted(groups, key=lambda group: group[0].do == BURN.name):
        with act.as_part():
            _run(act, step, stakes, Cause(procedure.name, None, act.actor), book)
    act.result = _for_the_recap(procedure, act.before.one(Clock).minutes, act.one(Clock).minutes)


def _for_the_recap(procedure: Procedure, began: int, ended: int) -> Json:
    """Whatever it is called, one with sleep is a rest, and hours with a roll for events are a march."""
    minutes = ended - began
    if any(step.do == SLEEP.name for step in procedure.steps):
        if minutes > DAY:
            return {}
        is_overnight = (DEAD_OF_NIGHT - began) % DAY <= minutes
        return {"rested": True} if is_overnight else {"halted": minutes}
    return {"marched": minutes} if procedure.rolls and HOUR <= minutes < DAY else {}


def _run(act: Act, step: Step, stakes: Sequence[Step], cause: Cause, book: str) -> None:
    if step.do == COUNTER.name and (shared := called(counters_on(act, None), step.name)):
        move(act, shared[0], number(act, step, to=readers(act, shared[0])))  # once, and not for each character
        return
    steps = list(_with_their_tables(act, [step, *stakes], book))
    # One character's refusal, as of healing at full HP, must not stop the party.
    run_steps(act, steps, cause, eaters(act), lenient=verb_of(act.game, step).has_subject)


def _with_their_tables(act: Act, steps: Sequence[Step], book: str) -> Iterator[Step]:
    """A roll that is made once a day is left out if it has been made."""
    clock = act.one(Clock)
    for step in steps:
        if not _rolls_on_a_table(step):
            yield step
            continue
        columns = tables_called(step.name, act.before.all(RandomTable), book)
        if not columns:
            raise Missing(f"This campaign has no table called “{step.name}”. Add one, or change the procedure.")
        if not (step.do == DAILY.name and rolled_today(columns, clock)):
            yield step.model_copy(update={"content": in_season(columns, clock.season).id})


def rolled_today(tables: Sequence[RandomTable], clock: Clock) -> list[RandomTable]:
    return [each for each in tables if each.last_roll and each.last_roll.minute // DAY == clock.minutes // DAY]
