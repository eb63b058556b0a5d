"""The exact distribution of an expression, with icepool. Each step is paid for before it is taken."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import comb, log, prod
from threading import Lock
from typing import Any

import icepool  # type: ignore[import-untyped]
from icepool import Die

from app.rules.core.errors import Refusal
from app.rules.dice.budget import Budget, TooCostly
from app.rules.dice.expression import (
    Bracketed,
    Chain,
    Dice,
    Expression,
    Group,
    Negated,
    Number,
    Select,
    kept_ranks,
    work_out,
)

NEGLIGIBLE = 1e-12  # explosions are followed until going further is less likely than this
MOST_POOL_OUTCOMES = 200  # icepool recurses once for each
MOST_POOL_DICE = 100  # icepool keeps a row of binomials for each, for ever
STEPS_PER_OUTCOME = 4

_pool_lock = Lock()  # icepool grows a shared table of binomials without one


def exact(expression: Expression, budget: Budget) -> Die[int]:
    return _Reckoner(budget).of(expression)


class _Scored(icepool.MultisetEvaluator[int, int]):  # type: ignore[misc]
    """icepool's own `sum` keeps every pool that it has met for ever. This one's cache goes when it does."""

    def __init__(self, score: Callable[[int], int], budget: Budget, steps: int) -> None:
        self._score = score
        self._budget = budget
        self._steps = steps

    def next_state(self, state: Any, order: Any, outcome: int, /, *counts: int) -> int:
        self._budget.spend(self._steps)
        return int(state or 0) + self._score(outcome) * counts[0]


class _Reckoner:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def of(self, expression: Expression) -> Die[int]:
        match expression:
            case Number(value):
                return self._die({value: 1})
            case Dice():
                return self._dice(expression)
            case Group(members, selects):
                return self._kept([self.of(member) for member in members], selects, int)
            case Negated(inner):
                return self._mapped(self.of(inner), lambda total: -total)
            case Bracketed(inner):
                return self.of(inner)
            case Chain(first, rest):
                die = self.of(first)
                for sign, operand in rest:
                    die = self._combined(die, sign, self.of(operand))
                return die

    def _dice(self, dice: Dice) -> Die[int]:
        face = self._rerolled(dice)
        if dice.explode and not dice.explode.compounds and any(map(dice.explodes_on, face)):
            return self._growing_pool(dice, face)
        die = self._mapped(self._exploded(dice, face, int), dice.bounded)
        if dice.selects:
            return self._kept([die] * dice.count, dice.selects, dice.score)
        return self._repeated(self._mapped(die, dice.score), dice.count)

    def _rerolled(self, dice: Dice) -> Die[int]:
        face = self._die(dict.fromkeys(dice.faces, 1))
        if dice.reroll is None or not any(map(dice.reroll.on, face)):
            return face
        if dice.reroll.once and all(map(dice.reroll.on, face)):  # icepool would divide by zero
            return face
        self._budget.spend(STEPS_PER_OUTCOME * len(face))
        return face.reroll(set(filter(dice.reroll.on, face)), depth=1 if dice.reroll.once else "inf")

    def _split(self, dice: Dice, face: Die[int], worth: Callable[[int], int]) -> tuple[Die[int], Die[int]]:
        """What a die is worth when it comes to rest, and when it explodes."""
        resting, exploding = (
            self._mapped(self._die({f: n for f, n in face.items() if dice.explodes_on(f) == explodes}), worth)
            for explodes in (False, True)
        )
        return resting, exploding

    def _exploded(self, dice: Dice, face: Die[int], worth: Callable[[int], int]) -> Die[int]:
        """The worth of one die together with all that it sets off."""
        if not any(map(dice.explodes_on, face)):
            return face
        resting, exploding = self._split(dice, face, worth)
        cases = []
        run = resting
        for weight in self._explosions(1, resting, exploding):
            cases.append((run, weight))
            run = self._combined(run, "+", exploding)
        return self._mixed(cases)

    def _growing_pool(self, dice: Dice, face: Die[int]) -> Die[int]:
        """However many dice explode, exactly `count` come to rest. So there is one pool for each number."""
        if not dice.selects:
            return self._repeated(self._exploded(dice, face, lambda f: dice.score(dice.bounded(f))), dice.count)
        resting, exploding = self._split(dice, face, dice.bounded)
        return self._mixed(
            [
                (self._kept([resting] * dice.count + [exploding] * extra, dice.selects, dice.score), weight)
                for extra, weight in enumerate(self._explosions(dice.count, resting, exploding))
            ]
        )

    def _explosions(self, dice: int, resting: Die[int], exploding: Die[int]) -> Iterator[int]:
        """Whole-number weights for 0, 1, 2 ... explosions among so many dice."""
        hot = exploding.denominator()
        either = exploding.denominator() + resting.denominator()
        ways = []
        for extra in count():
            self._budget.spend(10 + dice)
            ways.append(comb(dice + extra - 1, extra))
            log_chance = log(ways[-1]) + extra * log(hot / either) + dice * log(1 - hot / either)
            if extra > dice * hot / (either - hot) and log_chance < log(NEGLIGIBLE):
                break
        return (way * hot**extra * either ** (len(ways) - 1 - extra) for extra, way in enumerate(ways))

    def _kept(self, dice: Sequence[Die[int]], selects: Sequence[Select], score: Callable[[int], int]) -> Die[int]:
        kept = kept_ranks(selects, len(dice))
        outcomes = set[int]().union(*dice)
        weight = 1 + sum(map(_bits, dice)) // 1_000
        if len(kept) == 1 and (kept.start == 0 or kept.stop == len(dice)):
            self._budget.spend(STEPS_PER_OUTCOME * len(outcomes) * len(dice) * weight)
            return self._mapped(icepool.lowest(dice) if kept.start == 0 else icepool.highest(dice), score)
        if len(outcomes) > MOST_POOL_OUTCOMES or len(dice) > MOST_POOL_DICE:
            raise TooCostly
        # Before it meets an outcome, icepool lists the ways to take some dice of each sort.
        self._budget.spend(len(outcomes) * prod(copies + 1 for copies in Counter(map(id, dice)).values()))
        with _pool_lock:
            return _Scored(score, self._budget, 3 * weight).evaluate(icepool.Pool(dice)[kept.start : kept.stop])

    def _repeated(self, die: Die[int], times: int) -> Die[int]:
        """By doubling. icepool's `@` recurses once for each die, and could not be stopped half way."""
        if times == 1:
            return die
        half = self._repeated(die, times // 2)
        both = self._combined(half, "+", half)
        return self._combined(both, "+", die) if times % 2 else both

    def _combined(self, left: Die[int], sign: str, right: Die[int]) -> Die[int]:
        if sign == "/" and 0 in right:
            raise Refusal("That roll can divide by zero.")
        row = len(right) * (2 + _bits(left) * _bits(right) // 200_000) // 2
        if row * len(left) > self._budget.steps:
            raise TooCostly
        # Row by row, not with icepool's operators, so that the budget can pause and `work_out` can refuse.
        weights: Counter[int] = Counter()
        for a, a_ways in left.items():
            self._budget.spend(row)
            for b, b_ways in right.items():
                weights[work_out(a, sign, b)] += a_ways * b_ways
        return self._die(weights)

    def _mapped(self, die: Die[int], function: Callable[[int], int]) -> Die[int]:
        weights: Counter[int] = Counter()
        for outcome, ways in die.items():
            weights[function(outcome)] += ways
        return self._die(weights)

    def _mixed(self, cases: Sequence[tuple[Die[int], int]]) -> Die[int]:
        self._budget.spend(sum(len(die) * (STEPS_PER_OUTCOME + weight.bit_length() // 100) for die, weight in cases))
        dice, weights = zip(*cases, strict=True)
        return Die(dice, weights)

    def _die(self, weights: dict[int, int]) -> Die[int]:
        self._budget.spend(20 + STEPS_PER_OUTCOME * len(weights))
        return Die(weights)


def _bits(die: Die[int]) -> int:
    """Weights are whole numbers of any size, and long ones are slow."""
    return int.bit_length(die.denominator())
