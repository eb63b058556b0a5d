"""Bringing characters and foes to the table, hiding them or handing them over, and taking them away."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import Id, Line, Value, Whole
from app.rules.table.counters.counter import counters_on
from app.rules.table.figures import F, Figure, ForCharacter, ForFoe, Side, tell_apart
from app.rules.table.prompts import Prompt, call_off
from app.rules.table.sheets.notes import Note, note_id
from app.rules.table.sheets.portraits import Portrait, portrait_id
from app.rules.table.time import turn_order
from app.rules.table.time.conditions.marks import Condition
from app.rules.table.time.fight import Fight


def add_character(act: Act, character: F) -> F:
    """A player's new character is theirs. The GM's belongs to nobody until it is handed over."""
    character.owner = None if act.actor.is_gm else act.actor.seat
    act.announce(f"{character.name} joins the party", about=character)
    tell_apart(act, character)
    return act.add(character)


class NewFoes(Value):
    """A game's `foe.create` adds its `sheet` to these."""

    hidden: bool = False
    count: Annotated[Whole, Field(ge=1, le=30)] = 1
    join_fight: bool = False
    side: Side = "foe"
    alias: Annotated[Line, Field(max_length=80, description="The name that the players know it by.")] = ""


def add_foes(act: Act, params: NewFoes, make: Callable[[str], F]) -> list[F]:
    """Add a foe, or numbered copies of one. `make` builds one from its id."""
    foes = [make(act.new_id()) for _ in range(params.count)]
    for foe in foes:
        foe.side = params.side
        if params.alias:
            foe.true_name = foe.name
            foe.name = params.alias
    hidden_namesakes = {figure.name: figure for figure in act.all(Figure) if figure.hidden and not params.hidden}
    # Numbers that the players see must not skip those of hidden foes, so the hidden ones make way.
    taken = {figure.name for figure in act.all(Figure) if params.hidden or not figure.hidden}
    stem = foes[0].name[:75]
    numbers = count(1)
    for foe in foes:
        foe.hidden = params.hidden
        if params.count > 1:
            foe.name = _free_name(stem, numbers, taken)
        act.add(foe)
    last_number = foes[-1].name.rpartition(" ")[2]
    news = f"{foes[0].name}–{last_number} appear" if len(foes) > 1 else f"{foes[0].name} appears"
    act.announce(news, to=foes[0].audience)
    for namesake in [hidden_namesakes[foe.name] for foe in foes if params.count > 1 and foe.name in hidden_namesakes]:
        old_name = namesake.name
        namesake.name = _free_name(stem, numbers, {figure.name for figure in act.all(Figure)})
        act.say(f"The hidden {old_name} is now {namesake.name}", to=GM_ONLY)
    if params.join_fight and (fight := act.find(Fight, Fight.kind)):
        for foe in foes:
            turn_order.join(act, fight, foe)
    return foes


def _free_name(stem: str, numbers: Iterator[int], taken: set[str]) -> str:
    return next(name for number in numbers if (name := f"{stem} {number}") not in taken)


@action("foe.reveal", Who.GM)
def reveal_foe(act: Act, params: ForFoe) -> None:
    """Let the players see a hidden foe. It takes the lowest number of its hidden namesakes."""
    foe = _figure(act, "foe", params.foe)
    if not foe.hidden:
        raise Refusal(f"The players can already see {foe.name}.")
    _take_the_lowest_number(act, foe)
    foe.hidden = False
    act.announce(f"{foe.name} appears")
    act.reveal(f"The players have seen {foe.name}.")


def _take_the_lowest_number(act: Act, foe: Figure) -> None:
    """“Porter 3” would tell the players of two more."""
    stem, _, number = foe.name.rpartition(" ")
    if not (stem and number.isdecimal()):
        return
    numbered = []
    for figure in act.all(Figure):
        its_stem, _, its_number = figure.name.rpartition(" ")
        if figure.hidden and its_stem == stem and its_number.isdecimal():
            numbered.append((int(its_number), figure))
    _, lowest = min(numbered, key=lambda pair: pair[0])
    if lowest is not foe:
        foe.name, lowest.name = lowest.name, foe.name
        act.say(f"It swaps numbers with the hidden one that is now {lowest.name}", to=GM_ONLY)


@action("foe.hide", Who.GM)
def hide_foe(act: Act, params: ForFoe) -> None:
    """Hide a foe from the players."""
    foe = _figure(act, "foe", params.foe)
    if foe.hidden:
        raise Refusal(f"{foe.name} is already hidden.")
    if foe.owner:
        raise Refusal(f"A player is playing {foe.name}. Take it back before you hide it.")
    foe.hidden = True
    act.announce(f"{foe.name} is hidden from the players", to=GM_ONLY)
    if fight := act.find(Fight, Fight.kind):
        turn_order.hide(act, fight, foe)


@action("foe.remove", Who.GM)
def remove_foe(act: Act, params: ForFoe) -> None:
    """Take a foe off the table."""
    _leave(act, _figure(act, "foe", params.foe))


class Clearing(Value):
    foes: Annotated[tuple[Id, ...], Field(min_length=1, max_length=500)]


@action("foe.clear", Who.GM)
def clear_foes(act: Act, params: Clearing) -> None:
    """Take several foes off the table at once."""
    foes = [_figure(act, "foe", foe) for foe in dict.fromkeys(params.foes)]
    seen = [foe for foe in foes if not foe.hidden]
    hidden = [foe for foe in foes if foe.hidden]
    if seen:
        act.announce(_departure(seen))
    if hidden:
        (act.say if seen else act.announce)(_departure(hidden), to=GM_ONLY)
    for foe in foes:
        _remove(act, foe)


@action("character.remove")
def remove_character(act: Act, params: ForCharacter) -> None:
    """Take a character off the table, with their notes and prompts."""
    _leave(act, _figure(act, "character", params.character))


class HandOver(ForCharacter):
    seat: Id | None = None  # with none, the GM plays them


@action("character.hand", Who.GM)
def hand_over(act: Act, params: HandOver) -> None:
    """Give a character to a player."""
    character = _figure(act, "character", params.character)
    seat = next((seat for seat in act.seats if seat.seat == params.seat), None)
    if params.seat and seat is None:
        raise Missing("That seat is not at this table.")
    if character.owner == params.seat:
        raise Refusal(f"{character.name} is theirs already.")
    character.owner = params.seat
    act.announce(f"{character.name} is now played by {seat.name if seat else 'the GM'}")


def _figure(act: Act, kind: str, figure_id: str) -> Figure:
    figure = act.own(Figure, figure_id)
    if figure.kind != kind:
        raise Missing(f"{figure.name} is not a {kind}.")
    return figure


def _departure(figures: list[Figure]) -> str:
    return f"{figures[0].name} leaves the table" if len(figures) == 1 else f"{len(figures)} foes leave the table"


def _leave(act: Act, figure: Figure) -> None:
    act.announce(_departure([figure]), to=figure.audience)
    _remove(act, figure)


def _remove(act: Act, figure: Figure) -> None:
    if (fight := act.find(Fight, Fight.kind)) and figure.id in fight.order:
        turn_order.leave(act, fight, figure)
    for prompt in act.all(Prompt):
        if figure.id in (prompt.character, *prompt.settled.values()):
            call_off(act, prompt)
    for condition in act.all(Condition):
        if condition.figure == figure.id:
            act.remove(condition)
    for counter in counters_on(act, figure.id):
        act.remove(counter)
    if note := act.find(Note, note_id(figure.id)):
        act.remove(note)
    if portrait := act.find(Portrait, portrait_id(figure.id)):
        act.remove(portrait)
    act.remove(figure)
