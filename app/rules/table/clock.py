"""Campaign time. Countdowns are deadlines, so time can pass without writing to any sheet."""

from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.documents import Document
from app.rules.core.errors import Refusal
from app.rules.core.values import Value, Whole
from app.rules.core.words import plural
from app.rules.table.hooks import hooks

HOUR = 60
DAY = 24 * HOUR
MORNING = 8 * HOUR
NIGHT = 8 * HOUR  # how long a party sleeps
STEPS = (1, 10, HOUR, 4 * HOUR, DAY)  # by which the GM moves the clock in one tap


class Deadline(Value):
    """Falls due at a minute of the clock or, if it counts rounds, when that round begins."""

    minute: int
    round: int | None = None


class Clock(Document):
    kind: ClassVar[str] = "clock"
    bookkeeping: ClassVar[bool] = True

    id: str = "clock"
    minutes: int = MORNING  # since midnight of day 1
    rounds: int = 0  # begun in all fights together, so a countdown can outlast its fight
    scene: int = 1
    session: int = 1
    in_session: bool = True

    @property
    def day(self) -> int:
        return self.minutes // DAY + 1

    @property
    def time(self) -> str:
        return f"{self.minutes % DAY // HOUR:02}:{self.minutes % HOUR:02}"

    @property
    def until_morning(self) -> int:
        return (MORNING - self.minutes) % DAY or DAY

    def in_hours(self, hours: int) -> Deadline:
        return Deadline(minute=self.minutes + hours * HOUR)

    def in_rounds(self, rounds: int) -> Deadline:
        # Rounds are seconds long, so any clock time at all outlasts them.
        return Deadline(minute=self.minutes + 1, round=self.rounds + rounds)

    def is_due(self, deadline: Deadline) -> bool:
        return self.minutes >= deadline.minute or (deadline.round is not None and self.rounds >= deadline.round)

    def until(self, deadline: Deadline) -> str:
        if deadline.round is not None:
            return plural(max(deadline.round - self.rounds, 1), "round")
        return duration(max(deadline.minute - self.minutes, 1))

    def leaves_open(self, then: "Clock") -> bool:
        """Whether offers made then still stand: until the next round or the scene ends, or time passes."""
        return (self.scene, self.minutes) == (then.scene, then.minutes) and self.rounds <= then.rounds + 1


class Timed(Document):
    """A document that may last only until a deadline."""

    until: Deadline | None = None

    def expire(self, act: Act) -> None:
        act.remove(self)


def earlier(first: Deadline, second: Deadline) -> Deadline:
    return min(first, second, key=lambda due: (due.minute, due.round is None, due.round))


def duration(minutes: int) -> str:
    amounts = {"day": minutes // DAY, "hour": minutes % DAY // HOUR, "minute": minutes % HOUR}
    return " ".join(plural(count, unit) for unit, count in amounts.items() if count)


def now(act: Act) -> Clock:
    """The clock, for setting a deadline by. Undoing an earlier move of it would stretch the deadline, so it cannot."""
    clock = act.one(Clock)
    act.rely_on(clock, "minutes")
    act.rely_on(clock, "rounds")
    return clock


def pass_time(act: Act, minutes: int) -> None:
    clock = act.one(Clock)
    clock.minutes += minutes
    act.say(f"It is now {clock.time} on day {clock.day}")
    _count_down(act)


def begin_round(act: Act) -> None:
    act.one(Clock).rounds += 1
    _count_down(act)


def _count_down(act: Act) -> None:
    for timed in act.all(Timed):
        if timed.until and act.one(Clock).is_due(timed.until):
            timed.expire(act)
    hooks(act).time_passed(act)


class Advance(Value):
    minutes: Annotated[Whole, Field(ge=1, le=366 * DAY)]


@action("clock.advance", Who.GM)
def advance(act: Act, params: Advance) -> None:
    """Move the campaign clock forward. Countdowns that fall due take effect."""
    act.announce(f"Time passes: {duration(params.minutes)}")
    pass_time(act, params.minutes)


@action("clock.morning", Who.GM)
def advance_to_morning(act: Act, params: Nothing) -> None:
    """Move the clock to the next 08:00."""
    act.announce("Morning comes")
    pass_time(act, act.one(Clock).until_morning)


@action("scene.end", Who.GM)
def end_scene(act: Act, params: Nothing) -> None:
    """End the scene and start the next."""
    act.announce("A new scene begins")
    _next_scene(act)


@action("session.start", Who.GM)
def start_session(act: Act, params: Nothing) -> None:
    """Start the next game session, and with it a new scene."""
    clock = act.one(Clock)
    clock.session += 1
    act.announce(f"Session {clock.session} begins")
    if clock.in_session:
        _next_scene(act)
    clock.in_session = True


@action("session.end", Who.GM)
def end_session(act: Act, params: Nothing) -> None:
    """End the game session, and with it the scene."""
    clock = act.one(Clock)
    if not clock.in_session:
        raise Refusal("This session has already ended.")
    clock.in_session = False
    act.announce(f"Session {clock.session} ends")
    _next_scene(act)


def _next_scene(act: Act) -> None:
    act.one(Clock).scene += 1
    hooks(act).scene_ended(act)
