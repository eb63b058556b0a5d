"""Opponents. The rules give them no statistics, so they have notes and whatever the GM wants to count."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from app.rules.burn.terms import floored
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY, Audience
from app.rules.core.errors import Refusal, validated
from app.rules.core.events import Verdict
from app.rules.core.values import Count, Id, Modifier, Name, Prose, Value
from app.rules.table.editing import given, revise, row, with_row, without_row
from app.rules.table.figures import Figure, ForFoe
from app.rules.table.notes import Note, note_id
from app.rules.table.roster import NewFoes, add_foes

MOST_COUNTERS = 6


class NewCounter(Value):
    name: Name
    value: Count = 0
    shown: bool = False  # to the players


class Counter(NewCounter):
    id: str


class Foe(Figure):
    kind: ClassVar[str] = "foe"

    # Health is the counter that harm lowers. With a maximum of 0, this foe is not one that harm can defeat.
    hp: Count = 0
    max_hp: Count = 0
    counters: Annotated[tuple[Counter, ...], Field(max_length=MOST_COUNTERS)] = ()

    @model_validator(mode="after")
    def _health_within_maximum(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError(f"Health cannot be {self.hp} when the maximum is {self.max_hp}.")
        return self

    @property
    def out_of_play(self) -> bool:
        return self.hp == 0 < self.max_hp

    def watchers(self, counter: Counter) -> Audience:
        return self.audience if counter.shown else GM_ONLY


class FoeChanges(Value):
    name: Name | None = None
    hp: Count | None = None
    max_hp: Count | None = None


class FoeSheet(FoeChanges):
    name: Name
    counters: Annotated[tuple[NewCounter, ...], Field(max_length=MOST_COUNTERS)] = ()
    notes: Prose = ""


class CreateFoes(NewFoes):
    sheet: FoeSheet


@action("foe.create", Who.GM)
def create_foes(act: Act, params: CreateFoes) -> None:
    """Add an opponent, or several numbered copies."""
    sheet = params.sheet
    max_hp = sheet.max_hp or sheet.hp or 0
    fields = {
        "name": sheet.name,
        "hp": max_hp if sheet.hp is None else sheet.hp,
        "max_hp": max_hp,
        "counters": [Counter(id=act.new_id(), **vars(counter)) for counter in sheet.counters],
    }
    for foe in add_foes(act, params, lambda foe_id: validated(Foe, {**fields, "id": foe_id})):
        if sheet.notes:
            act.add(Note(id=note_id(foe.id), text=sheet.notes))


class EditFoe(ForFoe):
    sheet: FoeChanges


@action("foe.edit", Who.GM)
def edit_foe(act: Act, params: EditFoe) -> None:
    """Change an opponent's name or Health."""
    foe = act.own(Foe, params.foe)
    act.announce(f"The GM edits {foe.name}", to=GM_ONLY)
    untouched, changes = foe.model_copy(), given(params.sheet)
    if (max_hp := params.sheet.max_hp) is not None:
        changes.setdefault("hp", max_hp if foe.hp == foe.max_hp else min(foe.hp, max_hp))
    revise(act, foe, changes, to=GM_ONLY)
    if foe == untouched:
        raise Refusal("That is what it says already.")


class Adjust(ForFoe):
    by: Modifier
    counter: Id | None = None  # Health, unless given


@action("foe.adjust", Who.GM)
def adjust(act: Act, params: Adjust) -> None:
    """Move an opponent's Health, or another of its counters, up or down. Each stops at 0."""
    foe = act.own(Foe, params.foe)
    if params.counter:
        _move_counter(act, foe, row(foe.counters, params.counter, "counter"), params.by)
    else:
        _move_health(act, foe, params.by)


def _move_health(act: Act, foe: Foe, by: int) -> None:
    before, foe.hp = foe.hp, min(floored(foe.hp + by), foe.max_hp)
    if foe.hp == before:
        raise Refusal(f"Health stays between 0 and {foe.max_hp}." if foe.max_hp else f"{foe.name} has no Health.")
    # Told as dealt, because the amount that was left is a secret.
    deed = f"takes {-by} harm" if by < 0 else f"recovers {by} Health"
    verdict = [Verdict(word="Defeated", tone="good")] if foe.out_of_play else []
    act.announce(f"{foe.name} {deed}", *verdict, to=foe.audience, moment="Foe defeated" if verdict else None)
    act.say(f"Health: {before} → {foe.hp}", to=GM_ONLY)


def _move_counter(act: Act, foe: Foe, counter: Counter, by: int) -> None:
    moved = validated(Counter, {**vars(counter), "value": floored(counter.value + by)})
    if moved == counter:
        raise Refusal(f"{counter.name} is {counter.value} already.")
    foe.counters = with_row(foe.counters, moved)
    act.announce(f"{foe.name}’s {counter.name}: {counter.value} → {moved.value}", to=foe.watchers(counter))


class AddCounter(NewCounter, ForFoe):
    pass


@action("counter.add", Who.GM)
def add_counter(act: Act, params: AddCounter) -> None:
    """Give an opponent something to count: its patience, its minions, the rounds until the ritual is done."""
    foe = act.own(Foe, params.foe)
    counter = Counter(id=act.new_id(), name=params.name, value=params.value, shown=params.shown)
    foe.counters += (counter,)
    act.created.append(counter.id)
    act.announce(f"{foe.name} has a new counter: {counter.name} {counter.value}", to=foe.watchers(counter))


class ForCounter(ForFoe):
    counter: Id


@action("counter.remove", Who.GM)
def remove_counter(act: Act, params: ForCounter) -> None:
    """Take a counter off an opponent."""
    foe = act.own(Foe, params.foe)
    counter = row(foe.counters, params.counter, "counter")
    foe.counters = without_row(foe.counters, counter)
    act.announce(f"{foe.name} loses a counter: {counter.name}", to=foe.watchers(counter))


class Amount(Value):
    target: Id
    amount: Count


@action("harm", Who.GM)
def harm(act: Act, params: Amount) -> None:
    """Take Health from an opponent."""
    _move_health(act, _with_health(act, params.target), -params.amount)


@action("heal", Who.GM)
def heal(act: Act, params: Amount) -> None:
    """Give an opponent Health back."""
    _move_health(act, _with_health(act, params.target), params.amount)


def _with_health(act: Act, target: str) -> Foe:
    figure = act.own(Figure, target)
    if not isinstance(figure, Foe):
        raise Refusal(f"{figure.name} has no Health: in this game only opponents do.")
    return figure
