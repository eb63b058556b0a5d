"""A dice expression as a tree. Printing one shows how the text was read."""

from dataclasses import dataclass
from typing import Literal

Operator = Literal["+", "−", "×", "/"]


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"k{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    keep: Keep | None = None

    def __str__(self) -> str:
        return f"{'' if self.count == 1 else self.count}d{self.sides}{self.keep or ''}"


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
    rest: tuple[tuple[Operator, "Expression"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{operator}{operand}" for operator, operand in self.rest)


Expression = Number | Dice | Negated | Bracketed | Chain
