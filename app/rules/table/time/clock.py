"""Campaign time, and what falls due as it passes."""

import re
from math import ceil
from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.values import Line, Value, Whole
from app.rules.core.words import plural
from app.rules.table.deadlines import Deadline, Timed
from app.rules.table.figures import Figure
from app.rules.table.hooks import hooks
from app.rules.table.prompts import Prompt, settle_first
from app.rules.table.steps.running import Overrun
from app.rules.table.time.fight import Fight

ROUNDS_IN_A_MINUTE = 6
HOUR = 60
DAY = 24 * HOUR
MINUTES_IN = {"minute": 1, "hour": HOUR, "day": DAY}
MORNING = 8 * HOUR
NIGHT = 8 * HOUR  # the least that a party sleeps
LONGEST_WAIT = 366 * DAY  # in one entry
STEPS = (1, 10, HOUR, 4 * HOUR, DAY)  # by which the GM moves the clock in one tap
MOST_WORKED = 300  # rounds of all conditions together, in one move of the clock
MOST_ASKED = 24  # prompts that those rounds may leave open


class Clock(Document):
    kind: ClassVar[str] = "clock"
    bookkeeping: ClassVar[bool] = True

    id: str = "clock"
    minutes: int = MORNING  # since midnight of day 1
    rounds: int = 0  # begun in all fights together, so a countdown can outlast its fight
    scene: int = 1
    session: int = 1
    in_session: bool = True
    season: Line = ""  # as the columns of a table name it

    @property
    def day(self) -> int:
        return self.minutes // DAY + 1

    @property
    def time(self) -> str:
        return f"{self.minutes % DAY // HOUR:02}:{self.minutes % HOUR:02}"

    @property
    def until_morning(self) -> int:
        return (MORNING - self.minutes) % DAY or DAY

    @property
    def ticks(self) -> int:
        """The time in rounds of ten seconds."""
        return self.minutes * ROUNDS_IN_A_MINUTE + self.rounds % ROUNDS_IN_A_MINUTE

    @property
    def night(self) -> int:
        """The minutes that the party would sleep from now."""
        return max(self.until_morning, NIGHT)

    def move_rounds(self, step: int) -> None:
        self.minutes, self.rounds = self._minutes_at(self.rounds + step), self.rounds + step

    def _minutes_at(self, rounds: int) -> int:
        return self.minutes + rounds // ROUNDS_IN_A_MINUTE - self.rounds // ROUNDS_IN_A_MINUTE

    def in_hours(self, hours: int) -> Deadline:
        return Deadline(minute=self.minutes + hours * HOUR)

    def in_rounds(self, rounds: int, point: str | None = None) -> Deadline:
        minutes = max(ceil(rounds / ROUNDS_IN_A_MINUTE), 1)
        return Deadline(minute=self.minutes + minutes, tick=self.ticks + rounds, point=point)

    def is_due(self, deadline: Deadline) -> bool:
        """By the clock alone. `falls_due` also waits for its point in the round."""
        if deadline.tick is not None:
            return self.ticks >= deadline.tick
        return self.minutes >= deadline.minute or (deadline.round is not None and self.rounds >= deadline.round)

    def rounds_until(self, deadline: Deadline) -> int | None:
        """None if it does not count rounds."""
        if deadline.tick is not None:
            return max(deadline.tick - self.ticks, 0)
        return None if deadline.round is None else max(deadline.round - self.rounds, 0)

    def until(self, deadline: Deadline) -> str:
        if (rounds := self.rounds_until(deadline)) is not None:
            return plural(max(rounds, 1), "round")
        return duration(max(deadline.minute - self.minutes, 1))

    def leaves_open(self, then: "Clock") -> bool:
        """Whether offers made then still stand: until the next round or the scene ends, or the GM moves the clock."""
        only_rounds_passed = self.minutes == then._minutes_at(self.rounds)
        return self.scene == then.scene and only_rounds_passed and self.rounds <= then.rounds + 1


def earlier(first: Deadline, second: Deadline) -> Deadline:
    return min(
        first, second, key=lambda due: (due.tick or due.minute * ROUNDS_IN_A_MINUTE, due.round is None, due.round)
    )


def duration(minutes: int) -> str:
    amounts = {"day": minutes // DAY, "hour": minutes % DAY // HOUR, "minute": minutes % HOUR}
    return " ".join(plural(count, unit) for unit, count in amounts.items() if count)


def now(act: Act) -> Clock:
    """The clock, for setting a deadline by. Undoing an earlier move of it would stretch the deadline, so it cannot."""
    clock = act.one(Clock)
    act.rely_on(clock, "minutes")
    act.rely_on(clock, "rounds")
    return clock


def rounds_from_now(act: Act, rounds: int) -> Deadline:
    """A round lasts until the same point in the order comes again."""
    fight = act.find(Fight, Fight.kind)
    return now(act).in_rounds(rounds, fight.point if fight else None)


def falls_due(act: Act, deadline: Deadline) -> bool:
    clock = act.one(Clock)
    fight = act.find(Fight, Fight.kind)
    if fight and deadline.point and clock.ticks == deadline.tick:
        return fight.has_reached(deadline.point)
    return clock.is_due(deadline)


def pass_time(act: Act, minutes: int) -> None:
    settle_first(act)
    then = act.one(Clock).model_copy(update={"minutes": act.one(Clock).minutes + minutes})
    act.say(f"It is now {then.time} on day {then.day}")
    run_clock(act, minutes)


def run_clock(act: Act, minutes: int) -> None:
    """It stops at each deadline on the way, so that things happen in their order."""
    clock = act.one(Clock)
    end = clock.minutes + minutes
    deadlines = [timed.until.minute for timed in act.all(Timed) if timed.until]
    for stop in sorted({end, *(minute for minute in deadlines if clock.minutes < minute < end)}):
        while clock.minutes < stop and _working(act):
            _work_for_a_minute(act, clock)
        clock.minutes = max(clock.minutes, stop)
        count_down(act)


def _working(act: Act) -> list[Timed]:
    """Those that do something each round. Secret ones come last, to leave no gap in the keys of the others' dice."""
    return sorted((each for each in act.all(Timed) if each.has_work(act)), key=lambda each: each.is_secret(act))


def _work_for_a_minute(act: Act, clock: Clock) -> None:
    begun = clock.ticks
    clock.minutes += 1
    for tick in range(begun + 1, clock.ticks + 1):
        act.rounds_worked += _work(act, tick, unattended=True)
        settle_first(act)
        asked = len(act.all(Prompt)) - len(act.before.all(Prompt))
        if act.rounds_worked > MOST_WORKED or asked > MOST_ASKED:
            raise Overrun(
                "A condition works each round, and that is too many rounds to work out at once. "
                "End the condition, or move the clock by less."
            )
    count_down(act)


def _work(act: Act, tick: int, *, unattended: bool) -> int:
    """One round of each. Returns how many worked."""
    working = _working(act)
    for timed in working:
        if act.find(Timed, timed.id) and timed.has_work(act):  # an earlier one may have ended it
            timed.work(act, tick, unattended=unattended)
    return len(working)


def begin_round(act: Act) -> None:
    clock = act.one(Clock)
    clock.move_rounds(1)
    _work(act, clock.ticks, unattended=False)
    count_down(act)


def count_down(act: Act) -> None:
    for timed in act.all(Timed):
        is_due = timed.until and falls_due(act, timed.until) and not timed.is_on_hold(act)
        if is_due or timed.has_lost_its_source(act):
            _reach(act, timed)
    hooks(act).time_passed(act)


def _reach(act: Act, timed: Timed) -> None:
    if not isinstance(timed, Figure):
        timed.expire(act)
    elif not timed.sits_out:
        hooks(act).deadline_reached(act, timed)


def outlasted_by_scene(table: Act | Table) -> list[Timed]:
    """The break between scenes is longer than any count of rounds. But a fight that goes on still counts a fate's."""
    clock = table.one(Clock)
    in_fight = table.find(Fight, Fight.kind) is not None
    in_rounds = (each for each in table.all(Timed) if each.until and clock.rounds_until(each.until) is not None)
    outlasted = [each for each in in_rounds if not (isinstance(each, Figure) and (in_fight or each.sits_out))]
    outlasted += [each for each in table.all(Timed) if each.ends_with_scene and each not in outlasted]
    return [each for each in outlasted if not each.is_on_hold(table)]


class Advance(Value):
    minutes: Annotated[Whole, Field(ge=1, le=LONGEST_WAIT)]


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


class TimeOfDay(Value):
    time: Annotated[Line, Field(description="On a 24-hour clock, as in `23:30`.")]


@action("clock.until", Who.GM)
def advance_until(act: Act, params: TimeOfDay) -> None:
    """Move the clock forward to the next time that it shows this."""
    found = re.fullmatch(r"([01]?\d|2[0-3])[:.]?([0-5]\d)", params.time)
    if found is None:
        raise Malformed("Write the time on a 24-hour clock, as in 23:30.")
    minutes = (int(found[1]) * HOUR + int(found[2]) - act.one(Clock).minutes) % DAY
    if not minutes:
        raise Refusal("That is the time already.")
    advance.function(act, Advance(minutes=minutes))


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
    for timed in outlasted_by_scene(act):
        _reach(act, timed)
    hooks(act).scene_ended(act)
