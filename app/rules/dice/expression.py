"""A dice expression as a tree. Printing one shows how the text was read, and reads back as the same tree."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.rules.core.errors import Refusal
from app.rules.core.words import plain

MAX_TOTAL = 10**15  # the largest round figure that JSON readers everywhere hold exactly

# A comparison is arithmetic too: it comes to 1 or 0.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}

_FACES = {"F": (-1, 0, 1), "66": tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))}


def work_out(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That roll divides by zero.")
    total = int(OPERATIONS[sign](left, right))
    if abs(total) > MAX_TOTAL:
        raise Refusal("That roll comes to more than anyone can count.")
    return total


@dataclass(frozen=True)
class Number:
    value: int
    name: str = ""  # if it came from a sheet

    def __str__(self) -> str:
        return f"@{self.name}" if self.name else str(self.value)


@dataclass(frozen=True)
class Match:
    """The faces that a modifier applies to."""

    sign: str
    number: int
    name: str = ""  # if the number came from a sheet

    def __call__(self, face: int) -> bool:
        return bool(OPERATIONS[self.sign](face, self.number))

    def __str__(self) -> str:
        return f"{self.sign}@{self.name}" if self.name else f"{self.sign}{plain(self.number)}"


@dataclass(frozen=True)
class Reroll:
    on: Match
    once: bool

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{str(self.on).removeprefix('=')}"


@dataclass(frozen=True)
class Explode:
    on: Match
    compounds: bool  # the new face adds into the same die

    def __str__(self) -> str:
        return f"{'!!' if self.compounds else '!'}{str(self.on).removeprefix('=')}"


@dataclass(frozen=True)
class Select:
    """Keep or drop some of the highest or lowest."""

    keeps: bool
    highest: bool
    count: int

    def of(self, ranks: range) -> range:
        cut = max(len(ranks) - self.count, 0) if self.highest else self.count
        return ranks[cut:] if self.keeps == self.highest else ranks[:cut]

    def __str__(self) -> str:
        return f"{'k' if self.keeps else 'd'}{'h' if self.highest else 'l'}{self.count}"


def kept_ranks(selects: Sequence[Select], size: int) -> range:
    """Which of `size` values count, from the lowest up. Going by rank means that a tie changes nothing."""
    ranks = range(size)
    for select in selects:
        ranks = select.of(ranks)
    return ranks


@dataclass(frozen=True)
class Dice:
    """The modifiers apply in the order of these fields, in whatever order they were typed."""

    count: int
    sides: int | Literal["F", "66"]
    reroll: Reroll | None = None
    explode: Explode | None = None
    at_least: int | None = None
    at_most: int | None = None
    selects: tuple[Select, ...] = ()
    tally: Match | None = None

    @property
    def faces(self) -> Sequence[int]:
        return range(1, self.sides + 1) if isinstance(self.sides, int) else _FACES[self.sides]

    @property
    def landmarks(self) -> list[int]:
        """The ends of every run of faces that the modifiers treat alike, less those that are always rerolled.

        They can stand for all the faces, of which there may be 10,000.
        """
        faces = self.faces
        reroll = self.reroll
        matches = (reroll and reroll.on, self.explode and self.explode.on, self.tally)
        edges = (faces[0], faces[-1], *(match.number for match in matches if match))
        near = faces if isinstance(self.sides, str) else {edge + step for edge in edges for step in (-1, 0, 1)}
        return sorted(face for face in near if face in faces and not (reroll and not reroll.once and reroll.on(face)))

    def explodes_on(self, face: int) -> bool:
        return self.explode is not None and self.explode.on(face)

    def bounded(self, value: int) -> int:
        if self.at_least is not None and value < self.at_least:
            return self.at_least
        return value if self.at_most is None else min(value, self.at_most)

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return int(self.tally(value)) if self.tally else value

    def __str__(self) -> str:
        explode = str(self.explode or "")
        if self.explode and self.explode.on == Match("=", self.faces[-1]) and not self.tally:
            explode = explode.rstrip("0123456789")
        modifiers = (
            self.reroll or "",
            explode,
            "" if self.at_least is None else f"min{plain(self.at_least)}",
            "" if self.at_most is None else f"max{plain(self.at_most)}",
            *self.selects,
            self.tally or "",
        )
        return f"{'' if self.count == 1 else self.count}d{self.sides}{''.join(map(str, modifiers))}"


@dataclass(frozen=True)
class Group:
    """Totals to keep among."""

    members: tuple["Expression", ...]
    selects: tuple[Select, ...]

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{''.join(map(str, self.selects))}"


@dataclass(frozen=True)
class Negated:
    inner: "Expression"

    def __str__(self) -> str:
        return f"−{self.inner}"


@dataclass(frozen=True)
class Bracketed:
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Chain:
    """Operations of equal rank, from left to right. Flat, so that a long sum is not a deep tree."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{operand}" for sign, operand in self.rest)


Expression = Number | Dice | Group | Negated | Bracketed | Chain


def leaves(expression: Expression) -> Iterator[Number | Dice]:
    match expression:
        case Number() | Dice():
            yield expression
        case Negated(inner) | Bracketed(inner):
            yield from leaves(inner)
        case Group(members):
            for member in members:
                yield from leaves(member)
        case Chain(first, rest):
            yield from leaves(first)
            for _, operand in rest:
                yield from leaves(operand)


def dice_in(expression: Expression) -> list[Dice]:
    return [leaf for leaf in leaves(expression) if isinstance(leaf, Dice)]


def is_test(expression: Expression) -> bool:
    """Whether it ends in success or failure, not in a number."""
    return isinstance(expression, Chain) and expression.rest[0][0][0] in "<=>"
