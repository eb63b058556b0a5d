"""A character as it travels between campaigns: with no ids, and with time left in place of times on the clock."""

from typing import Annotated, Any, Self, cast

from pydantic import BaseModel, Field

from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, validated
from app.rules.core.values import MAX_LIST, Count, Json, Name, Paragraph, Prose, Value, Whole
from app.rules.table.chat.saved_rolls import MOST_SAVED, SavedRoll
from app.rules.table.counters.actions import MAX_COUNTERS
from app.rules.table.counters.counter import Counter, CounterFields, counters_on
from app.rules.table.deadlines import Deadline
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.figures import ExtraFields, F, Figure, Money, tell_apart
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.sheets.notes import Note, note_id
from app.rules.table.sheets.portraits import PictureId, give
from app.rules.table.things.containers import MAX_CONTAINERS, bring_container
from app.rules.table.time.clock import Clock, now, rounds_from_now
from app.rules.table.time.conditions.effects import NO_EFFECTS, Effects, checked_effects
from app.rules.table.time.conditions.marks import Condition, marks_on
from app.rules.table.usage import Powers

Minutes = Annotated[Whole, Field(ge=0, le=10**9)]


class TimeLeft(Value):
    """Rounds if it counts them, or else minutes."""

    minutes: Minutes = 1
    rounds: Count | None = None

    @classmethod
    def until(cls, deadline: Deadline, table: Table) -> Self:
        clock = table.one(Clock)
        return cls(minutes=max(deadline.minute - clock.minutes, 0), rounds=clock.rounds_until(deadline))

    def deadline(self, act: Act) -> Deadline:
        if self.rounds is not None:
            return rounds_from_now(act, self.rounds)
        return Deadline(minute=now(act).minutes + self.minutes)


class PortableCondition(Value):
    name: Name
    left: TimeLeft | None = None
    effects: Annotated[Effects, Field(exclude_if=lambda effects: effects == NO_EFFECTS)] = NO_EFFECTS


class PortableRoll(Value):
    name: Name
    expression: Paragraph  # it is read when it is rolled, against the sheet as it is then


class PortableCounter(CounterFields, frozen=True):
    paused: bool = False
    elapsed: Annotated[Minutes, Field(description="Rounds of ten seconds since its last tick.")] = 0


class PortableContainer(Value):
    name: Name
    items: Annotated[tuple[Json, ...], Field(max_length=MAX_LIST, description="As the game's gear.")] = ()


class PortableCharacter(Value):
    sheet: Annotated[Json, Field(description="As in a character file of this game.")]
    notes: Prose = ""
    rolls: Annotated[tuple[PortableRoll, ...], Field(max_length=MOST_SAVED)] = ()
    conditions: Annotated[tuple[PortableCondition, ...], Field(max_length=10 * MAX_LIST)] = ()
    portrait: Annotated[PictureId | None, Field(description="A picture that the campaign already holds.")] = None
    emblem: Annotated[EmblemName | None, Field(exclude_if=lambda emblem: emblem is None)] = None
    money: Money = 0
    counters: Annotated[tuple[PortableCounter, ...], Field(max_length=MAX_COUNTERS)] = ()
    powers: Annotated[Powers, Field(description="Unless the sheet lists them.")] = ()
    extra_fields: ExtraFields = {}
    containers: Annotated[
        tuple[PortableContainer, ...], Field(max_length=MAX_CONTAINERS, description="They join the party's stash.")
    ] = ()


class _AnySheet(Value, extra="allow"):
    pass


def sheet_as_stored(table: Table, character: Any) -> Value:
    return _AnySheet(**character.model_dump(mode="json", exclude=set(Figure.model_fields) - {"name"}))


def stored_sheet(act: Act, sheet: Json) -> Figure:
    kind = cast("type[Figure]", act.game.kinds["character"])
    return arrive(act, validated(kind, {**sheet, "id": act.new_id(), "hidden": False}, act.words))


def portable_form(game: Hooks, table: Table, viewer: Viewer, character_id: str) -> PortableCharacter:
    character = table.find(Figure, character_id)
    if character is None or not (character.is_character and character.belongs_to(viewer)):
        raise Missing("You have no such character.")
    note = table.find(Note, note_id(character.id))
    sheet = game.export_sheet(table, character).model_dump(mode="json")
    return PortableCharacter(
        sheet=sheet,
        emblem=character.emblem,
        extra_fields=character.extra_fields,
        money=0 if "money" in sheet else character.money,
        powers=() if "powers" in sheet else character.powers,
        counters=tuple(
            PortableCounter(
                **shared_fields(counter, PortableCounter), elapsed=counter.since_last_tick(table.one(Clock))
            )
            for counter in counters_on(table, character.id)
            if not counter.hidden
        ),
        notes=note.text if note else "",
        rolls=tuple(
            PortableRoll(name=roll.name, expression=roll.expression)
            for roll in table.all(SavedRoll)
            if roll.character == character.id
        ),
        conditions=tuple(
            PortableCondition(
                name=mark.name,
                left=mark.until and TimeLeft.until(mark.until, table),
                effects=mark.effects_known_to(game, viewer),
            )
            for mark in marks_on(table, character)
            if mark.source is None  # who stays behind, and could never be felled
        ),
    )


def import_character(act: Act, portable: PortableCharacter) -> Figure:
    character = hooks(act).import_sheet(act, portable.sheet)
    character.money = character.money or portable.money
    if portable.powers and not character.powers:
        powers = [vars(power) for power in portable.powers]
        character.powers = validated(type(character), {**vars(character), "powers": powers}).powers
    for counter in portable.counters:
        place = {"id": act.new_id(), "on": character.id, "hidden": False}
        times = {"ticked_at": act.one(Clock).ticks - counter.elapsed, "paused_after": counter.elapsed}
        act.add(validated(Counter, shared_fields(counter, Counter) | place | times))
    character.extra_fields = portable.extra_fields
    character.emblem = portable.emblem
    if portable.emblem is None:
        tell_apart(act, character)
    for container in portable.containers:
        bring_container(act, f"{character.name[:38]}’s {container.name[:40]}", container.items)
    if portable.portrait:
        give(act, character, portable.portrait)
    if portable.notes:
        act.add(Note(id=note_id(character.id), text=portable.notes, revision=1))
    for roll in portable.rolls:
        act.add(SavedRoll(id=act.new_id(), character=character.id, **vars(roll)))
    for mark in portable.conditions:
        act.add(_condition_from(act, character, mark))
    return character


def _condition_from(act: Act, character: Figure, mark: PortableCondition) -> Condition:
    effects = checked_effects(hooks(act), act.words, mark.effects)
    return Condition(
        id=act.new_id(),
        figure=character.id,
        name=mark.name,
        until=mark.left.deadline(act) if mark.left else None,
        effects=effects,
        by_player=bool(effects.each_round),
    )


def arrive(act: Act, character: F) -> F:
    """An imported sheet need not follow the creation rules, so the whole table hears where it came from."""
    character.owner = None if act.actor.is_gm else act.actor.seat
    act.announce(f"{act.actor.name} imports {character.name} from a file")
    return act.add(character)


def shared_fields(source: object, model: type[BaseModel], *, but: tuple[str, ...] = ()) -> Json:
    """The values that pass unchanged between a sheet and its portable form."""
    return {name: value for name, value in vars(source).items() if name in model.model_fields and name not in but}
