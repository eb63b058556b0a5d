"""Habits from other tools and from books. What has one meaning is accepted; what has two is refused, naming both."""

import re
from dataclasses import replace

from app.rules.core.errors import Malformed
from app.rules.dice.expression import (
    Bracketed,
    Chain,
    Dice,
    Expression,
    Group,
    Negated,
    Number,
    Select,
    dice_in,
    kept_ranks,
)
from app.rules.dice.modifiers import with_edge


def require_x_to_multiply(left: Expression, right: Expression) -> None:
    """In a book `2d6x10` multiplies. In Foundry `5d10x10` explodes on a 10."""
    dice = _last(left)
    if isinstance(dice, Dice) and isinstance(right, Number) and not right.name and right.value in dice.faces:
        raise Malformed(
            f"“{dice}x{right}” could multiply or explode. Write {dice}*{right} to multiply, "
            f"or {dice}!{right} to explode."
        )


def require_a_choice_of_totals(members: tuple[Expression, ...], selects: tuple[Select, ...]) -> None:
    """In Roll20, `{2d20}kh1` keeps a die. Here it would keep the one total that there is."""
    if selects and len(members) == 1 and sum(dice.count for dice in dice_in(members[0])) > 1:
        raise Malformed(
            f"“{Group(members, selects)}” has only one total to choose from. "
            "To choose among dice, write 2d20kh1, or list them with commas: {d6,d8}kh1."
        )


def require_one_reading_of_a_group(left: Expression, sign: str, right: Expression) -> None:
    """In Roll20, `{d6,d8}>4` counts the members that pass."""
    if isinstance(left, Group) and len(kept_ranks(left.selects, len(left.members))) > 1:
        raise Malformed(
            f"“{left}{sign}{right}” could test the total or count those that pass. "
            f"Write ({left}){sign}{right} for the total, or add up tests such as (d6>4)+(d8>4) to count."
        )


def require_count_beside_its_die(typed: str, dice: Dice) -> None:
    """Chat bots take `3 d20` for three rolls, and few people would add d20s up."""
    is_apart = re.fullmatch(r"[0-9]+ +d(20|100|%)", typed)
    if is_apart and dice.count > 1 and not (dice.selects or dice.tally):
        raise Malformed(
            f"“{typed}” could be {dice.count} rolls or one sum. Write {dice} for the sum, or roll them one at a time."
        )


def as_a_test_of_one_die(expression: Expression) -> Chain | None:
    """Nobody counts one die. `d20<=12-2` tests it against all that follows."""
    die = _first(expression)
    if not isinstance(die, Dice) or die.tally is None or sum(bool(d.tally) for d in dice_in(expression)) > 1:
        return None
    adds_dice = die.explode is not None and not die.explode.compounds
    if adds_dice or len(kept_ranks(die.selects, die.count)) != 1:
        return None
    target = _with_first(expression, Number(die.tally.number, die.tally.name))
    return Chain(replace(die, tally=None), ((die.tally.sign, target),))


def settle_last_comparison(expression: Expression) -> Expression:
    """In `d20+d4>=12` the comparison comes both straight after dice and after a sum."""
    dice = _last(expression)
    if not isinstance(dice, Dice) or dice.tally is None or sum(bool(d.tally) for d in dice_in(expression)) > 1:
        return expression
    tally, total = dice.tally, Bracketed(_with_last(expression, replace(dice, tally=None)))
    compounds = dice.explode is not None and dice.explode.compounds
    beyond_any_die = not compounds and tally.number > dice.bounded(dice.faces[-1])
    if isinstance(expression, Chain):
        if beyond_any_die:
            return Chain(total, ((tally.sign, Number(tally.number, tally.name)),))
        raise Malformed(
            f"“{tally}” could test the total or count dice. Write {total}{tally} for the total, "
            f"or {_with_last(expression, Bracketed(dice))} to count."
        )
    if beyond_any_die and dice.count > 1 and not dice.selects:
        raise Malformed(
            f"“{dice}” counts dice, and no d{dice.sides} shows {tally.number}. To test the total, write {total}{tally}."
        )
    return expression


def with_late_edge(expression: Expression, word: str) -> Expression:
    """Avrae's `d20+5 adv`, where there is only one die that it could be for."""
    match expression:
        case Dice():
            return with_edge(expression, word)
        case Chain(first) if len(dice_in(expression)) == 1:
            return replace(expression, first=with_late_edge(first, word))
    raise Malformed(f"Put “{word}” straight after its die, as in d20 {word} + 2.")


def _first(expression: Expression) -> Expression:
    return _first(expression.first) if isinstance(expression, Chain) else expression


def _with_first(expression: Expression, first: Expression) -> Expression:
    return replace(expression, first=_with_first(expression.first, first)) if isinstance(expression, Chain) else first


def _last(expression: Expression) -> Expression:
    match expression:
        case Chain(_, rest):
            return _last(rest[-1][1])
        case Negated(inner):
            return _last(inner)
    return expression


def _with_last(expression: Expression, last: Expression) -> Expression:
    match expression:
        case Chain(first, (*others, (sign, operand))):
            return Chain(first, (*others, (sign, _with_last(operand, last))))
        case Negated(inner):
            return Negated(_with_last(inner, last))
    return last
