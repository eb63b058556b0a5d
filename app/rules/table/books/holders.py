"""Who is given a handout, who holds one, and so who is told of it."""

from collections.abc import Iterable

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, Audience
from app.rules.core.errors import Missing, Refusal
from app.rules.core.words import listed
from app.rules.table.books.handouts import (
    DISPLAY,
    PLAYERS,
    Handout,
)


def held_by(handout: Handout, among: tuple[str, ...] | None) -> list[str]:
    seats = [showing.seat for showing in handout.showings]
    if among is not None:
        return [seat for seat in among if seat in seats]
    return [*seats, PLAYERS] if handout.shared else seats


def named_seats(act: Act, to: tuple[str, ...], *others: str) -> list[str]:
    if not to:
        raise Refusal("Choose who is to see it.")
    if not set(to) <= {*others, *(seat.seat for seat in act.seats)}:
        raise Missing("One of those seats is not at this table.")
    return list(dict.fromkeys(to))


def holders_of(handout: Handout) -> Audience:
    return audience_of(held_by(handout, None))


def audience_of(seats: Iterable[str]) -> Audience:
    return EVERYONE if PLAYERS in seats else tuple(sorted(seat for seat in seats if seat != DISPLAY))


def whom(act: Act, seats: list[str]) -> str:
    names = {seat.seat: seat.name for seat in act.seats} | {DISPLAY: "the display"}
    return "everyone" if PLAYERS in seats else listed(names[seat] for seat in seats)
