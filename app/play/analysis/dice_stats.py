"""Each player's d20s, against a fair die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.reader import LogReader
from app.play.log.search_index import D20
from app.play.log.storage import Log
from app.play.log.visibility import readable
from app.rules.core.audience import Viewer
from app.rules.core.matching import folded
from app.rules.core.tape import Die
from app.rules.core.values import Value

FACES = range(1, 21)
ENOUGH_TO_JUDGE = 100  # the chi-squared test wants five rolls for each face


class PlayerDice(Value):
    name: str
    counts: tuple[int, ...]  # of each face, from 1 to 20
    rolls: int
    by_hand: int
    mean: float
    expected: float  # of each face, from a fair die
    as_uneven: float | None  # how often a fair die is at least this uneven, once there are enough rolls to say

    @classmethod
    def of(cls, name: str, faces: Sequence[int], by_hand: int = 0) -> Self:
        counted = Counter(faces)
        expected = len(faces) / len(FACES)
        chi_squared = sum((counted[face] - expected) ** 2 / expected for face in FACES)
        return cls(
            name=name,
            counts=tuple(counted[face] for face in FACES),
            rolls=len(faces),
            by_hand=by_hand,
            mean=sum(faces) / len(faces),
            expected=expected,
            as_uneven=chance_of_exceeding(chi_squared) if len(faces) >= ENOUGH_TO_JUDGE else None,
        )


class Throw(NamedTuple):
    """One face that came up. It is the same in every version of an entry that shows it."""

    first_version: str
    key: str
    rerolls: int
    face: int


def tallies(reader: LogReader, seat: Seat, session: int | None = None) -> list[PlayerDice]:
    """Every d20 that this seat may see, by who asked for the roll.

    Dropped, rerolled and undone faces count: they were thrown, and leaving out the unwanted ones would make
    any die look lucky.
    """
    span = reader.span(seat.campaign, session)
    names: dict[str, str] = {}
    throws: defaultdict[str, dict[Throw, bool]] = defaultdict(dict)  # by seat, with whether it was by hand
    with reader.database.read() as db:
        log = Log(db, seat.campaign.id)
        for entry in log.search(seat.viewer, tags=[D20], **vars(span)):
            first = _first_version(log, entry)
            names[first.actor.seat] = first.actor.name
            for die in _d20s(entry, seat.viewer):
                for rerolls, face in enumerate((*die.was, die.face)):
                    throws[first.actor.seat].setdefault(Throw(first.id, die.key, rerolls, face), die.by_hand)
    names |= {viewer.seat: viewer.name for viewer in seat.campaign.seats.values()}
    found = (
        PlayerDice.of(names[who], [t.face for t in thrown], sum(thrown.values())) for who, thrown in throws.items()
    )
    return sorted(found, key=lambda tally: folded(tally.name))


def chance_of_exceeding(chi_squared: float) -> float:
    """The upper tail of chi-squared with a d20's 19 degrees of freedom. An odd number of them has a closed form."""
    chance = math.erfc(math.sqrt(chi_squared / 2))
    term = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    for odd in range(3, len(FACES), 2):
        chance += term
        term *= chi_squared / odd
    return min(chance, 1.0)


def _first_version(log: Log, entry: Entry) -> Entry:
    while entry.supersedes and (earlier := log.find(entry.supersedes)):
        entry = earlier
    return entry


def _d20s(entry: Entry, viewer: Viewer) -> Iterator[Die]:
    parts = (part for event in readable(entry, viewer) for part in event.parts)
    return (part for part in parts if isinstance(part, Die) and part.sides == len(FACES))
