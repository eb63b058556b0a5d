"""Rolling an expression on the tape, keeping every face."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from app.rules.core.errors import Refusal
from app.rules.core.events import Part
from app.rules.core.tape import Tape
from app.rules.dice.expression import Bracketed, Chain, Dice, Expression, Negated, Number, Operator
from app.rules.dice.notation import parse

MAX_TOTAL = 10**15  # the largest round figure that JSON readers everywhere hold exactly

_ARITHMETIC: dict[Operator, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Rolled:
    total: int
    parts: tuple[Part, ...]  # the working, for the log


def roll(tape: Tape, purpose: str, text: str) -> Rolled:
    return _roll(tape, purpose, parse(text))


def highest(text: str) -> int:
    """The most that the expression can come to."""
    return _bounds(parse(text))[1]


def _roll(tape: Tape, purpose: str, expression: Expression) -> Rolled:
    match expression:
        case Number(value):
            return Rolled(value, (str(value),))
        case Dice():
            return _roll_dice(tape, purpose, expression)
        case Negated(inner):
            rolled = _roll(tape, purpose, inner)
            return Rolled(-rolled.total, ("−", *rolled.parts))
        case Bracketed(inner):
            rolled = _roll(tape, purpose, inner)
            return Rolled(rolled.total, ("(", *rolled.parts, ")"))
        case Chain(first, rest):
            rolled = _roll(tape, purpose, first)
            for sign, operand in rest:
                right = _roll(tape, purpose, operand)
                rolled = Rolled(_work_out(rolled.total, sign, right.total), (*rolled.parts, sign, *right.parts))
            return rolled


def _roll_dice(tape: Tape, purpose: str, dice: Dice) -> Rolled:
    faces = [tape.roll(purpose, dice.sides) for _ in range(dice.count)]
    if dice.keep:
        kept = {
            die.key for die in sorted(faces, key=lambda die: die.face, reverse=dice.keep.highest)[: dice.keep.count]
        }
        faces = [die if die.key in kept else die.drop() for die in faces]
    return Rolled(sum(die.face for die in faces if not die.dropped), tuple(faces))


def _work_out(left: int, sign: Operator, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That roll divides by zero.")
    total = _ARITHMETIC[sign](left, right)
    if abs(total) > MAX_TOTAL:
        raise Refusal("That roll comes to more than anyone can count.")
    return total


def _bounds(expression: Expression) -> tuple[int, int]:
    match expression:
        case Number(value):
            return value, value
        case Dice(count, sides, keep):
            counted = keep.count if keep else count
            return counted, counted * sides
        case Negated(inner):
            low, high = _bounds(inner)
            return -high, -low
        case Bracketed(inner):
            return _bounds(inner)
        case Chain(first, rest):
            bounds = _bounds(first)
            for sign, operand in rest:
                corners = [_work_out(left, sign, right) for left in bounds for right in _bounds(operand)]
                bounds = min(corners), max(corners)
            return bounds
