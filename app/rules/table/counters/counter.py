"""A counter, and how it moves."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, model_validator

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.values import Count, Modifier, Name, Value, check_maximum
from app.rules.table.figures import Figure
from app.rules.table.time.clock import ROUNDS_IN_A_MINUTE, Clock
from app.rules.table.usage import Refill

MAX_VALUE = 9_999

Period = Annotated[Count, Field(ge=1)]
Style = Literal["pips", "ring", "number"]


class Tick(Value):
    by: Modifier
    minutes: Period | None = None
    rounds: Period | None = None

    @model_validator(mode="after")
    def _has_one_period(self) -> Self:
        if not self.by or (self.minutes is None) == (self.rounds is None):
            raise ValueError("A counter ticks by a number other than 0, every so many minutes or so many rounds.")
        return self

    @property
    def period(self) -> int:
        """As `Clock.ticks`."""
        return self.rounds or (self.minutes or 0) * ROUNDS_IN_A_MINUTE


class CounterFields(BaseModel, extra="forbid"):
    name: Name
    value: Count = 0
    max: Period | None = None
    hidden: bool = False
    style: Annotated[Style | None, Field(description="Unless given, pips for a small maximum, or else a number.")] = (
        None
    )
    tick: Tick | None = None
    refill: Refill | None = None

    @model_validator(mode="after")
    def _within_its_maximum(self) -> Self:
        if self.max is not None:
            check_maximum(self.name, self.value, self.max)
        elif self.refill or self.style in ("pips", "ring"):
            raise ValueError("Give it a maximum, if it is to refill or be drawn as pips or a ring.")
        return self


class Counter(CounterFields, Document):
    kind: ClassVar[str] = "counter"

    on: str | None = None  # a figure, or else the table
    paused: bool = False
    ticked_at: int = 0  # as `Clock.ticks`
    paused_after: int = 0  # so many of those since its last tick

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not self.hidden

    @property
    def limit(self) -> int:
        return self.max or MAX_VALUE

    @property
    def is_ticking(self) -> bool:
        if self.tick is None or self.paused:
            return False
        return self.value > 0 if self.tick.by < 0 else self.value < self.limit

    def since_last_tick(self, clock: Clock) -> int:
        """As `Clock.ticks`, and without the time that it has been stopped."""
        if self.is_ticking:
            return clock.ticks - self.ticked_at
        return self.paused_after if self.paused else 0


def counters_on(table: Act | Table, figure_id: str | None) -> list[Counter]:
    return [counter for counter in table.all(Counter) if counter.on == figure_id]


def readers(act: Act, counter: Counter) -> Audience:
    holder = act.find(Figure, counter.on)
    return GM_ONLY if counter.hidden or (holder and holder.hidden) else EVERYONE


def title(act: Act, counter: Counter) -> str:
    holder = act.find(Figure, counter.on)
    return f"{holder.name}’s {counter.name}" if holder else counter.name


def move_silently(act: Act, counter: Counter, by: int) -> None:
    """It stops at 0 and at its maximum."""
    was_ticking = counter.is_ticking
    counter.value = min(max(counter.value + by, 0), counter.limit)
    if counter.is_ticking and not was_ticking:
        counter.ticked_at = act.one(Clock).ticks


def move(act: Act, counter: Counter, by: int, *, as_headline: bool = False) -> None:
    """It also says when it has run out, or is full."""
    before = counter.value
    move_silently(act, counter, by)
    audience = readers(act, counter)
    holder = act.find(Figure, counter.on) or ()
    tell = act.announce if as_headline else act.say
    tell(f"{title(act, counter)}: {before} → {counter.value}", to=audience, about=holder)
    if before and not counter.value:
        act.say(f"{title(act, counter)} runs out", to=audience, moment="Counter", about=holder)
    elif before < counter.value == counter.max and not counter.refill:
        act.say(f"{title(act, counter)} is full", to=audience, moment="Counter", about=holder)
