"""The least and the most that an expression can come to, without working out anything in between."""

from math import inf, isinf, isnan
from typing import NamedTuple

from app.rules.dice.expression import (
    OPERATIONS,
    Bracketed,
    Chain,
    Dice,
    Expression,
    Group,
    Negated,
    Number,
    kept_ranks,
    work_out,
)

_ENDLESS = 10_000  # explosions that stand for "any number of them": more than any modifier can keep or drop

_Range = tuple[float, float]


class Bounds(NamedTuple):
    """None where explosions leave no limit."""

    low: int | None
    high: int | None


def bounds(expression: Expression) -> Bounds:
    return Bounds(*(None if isinf(end) else int(end) for end in _range(expression)))


def _range(expression: Expression) -> _Range:
    match expression:
        case Number(value):
            return value, value
        case Dice():
            return _tally_range(expression) if expression.tally else _sum_range(expression)
        case Group(members, selects):
            kept = kept_ranks(selects, len(members))
            lows, highs = (sorted(ends)[kept.start : kept.stop] for ends in zip(*map(_range, members), strict=True))
            return sum(lows), sum(highs)
        case Negated(inner):
            low, high = _range(inner)
            return -high, -low
        case Bracketed(inner):
            return _range(inner)
        case Chain(first, rest):
            so_far = _range(first)
            for sign, operand in rest:
                so_far = _combined(so_far, sign, _range(operand))
            return so_far


def _faces(dice: Dice) -> tuple[list[int], list[int]]:
    """The faces on which a die comes to rest, and those on which it explodes."""
    faces = dice.landmarks
    return [face for face in faces if not dice.explodes_on(face)], list(filter(dice.explodes_on, faces))


def _sum_range(dice: Dice) -> _Range:
    resting, exploding = _faces(dice)

    def total(end: int, explosions: int) -> int:
        """With every die at its lowest (0) or highest (-1) face."""
        pool = sorted(map(dice.bounded, [resting[end]] * dice.count + [exploding[end]] * explosions))
        kept = kept_ranks(dice.selects, len(pool))
        return sum(pool[kept.start : kept.stop])

    kept = len(kept_ranks(dice.selects, dice.count))
    low = kept * dice.bounded(resting[0])
    high = kept * dice.bounded(resting[-1])
    if not exploding:
        return low, high
    if dice.explode and dice.explode.compounds:
        return low, inf if dice.at_most is None else kept * dice.at_most
    most = total(-1, _ENDLESS)
    return min(low, total(0, _ENDLESS)), inf if total(-1, _ENDLESS + 1) > most else max(high, most)


def _tally_range(dice: Dice) -> _Range:
    resting, exploding = _faces(dice)
    kept = len(kept_ranks(dice.selects, dice.count))
    scores, extra = ({dice.score(dice.bounded(face)) for face in faces} for faces in (resting, exploding))
    if exploding and dice.explode and dice.explode.compounds:
        return 0, kept
    if 1 in extra and not any(select.keeps for select in dice.selects):
        return kept * min(scores), inf
    return kept * min(scores | extra if dice.selects else scores), kept * max(scores | extra)


def _combined(left: _Range, sign: str, right: _Range) -> _Range:
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    if sign == "−":
        return left[0] - right[1], left[1] - right[0]
    if sign == "=":
        overlap = left[0] <= right[1] and right[0] <= left[1]
        return int(left[0] == left[1] == right[0] == right[1]), int(overlap)
    operands = list(right)
    if sign == "/" and right != (0, 0):  # a quotient is largest beside zero
        operands = [end for end in (*right, -1, 1) if end and right[0] <= end <= right[1]]
    corners = [_corner(end, sign, operand) for end in left for operand in operands]
    return min(corners), max(corners)


def _corner(left: float, sign: str, right: float) -> float:
    if not (isinf(left) or isinf(right)) or (sign == "/" and right == 0):
        return work_out(0 if isinf(left) else int(left), sign, int(right))
    if sign == "/" and isinf(left):
        return left if right > 0 else -left
    result: float = OPERATIONS[sign](left, right)  # type: ignore[arg-type]
    return 0 if isnan(result) else result  # no limit, times 0
