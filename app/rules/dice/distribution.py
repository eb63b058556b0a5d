"""What a roll is likely to come to: worked out exactly where that is affordable, and sampled where it is not."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum, sqrt

from app.rules.core.errors import Refusal
from app.rules.core.tape import Chance
from app.rules.dice.bounds import bounds
from app.rules.dice.budget import Budget, TooCostly
from app.rules.dice.expression import Expression, dice_in, leaves
from app.rules.dice.rolling import Throw

MOST_SAMPLES = 20_000
VISIBLE = 0.001  # a histogram leaves off tails that are less likely than this, when it is short of room


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    chance: float

    @property
    def height(self) -> float:
        """The mean chance of its totals, so that a last bar with fewer of them does not dip."""
        return self.chance / (self.high - self.low + 1)


@dataclass(frozen=True)
class Distribution:
    low: int | None  # None where explosions leave no limit
    high: int | None
    mean: float
    chances: Mapping[int, float]  # by total, from the lowest up
    samples: int | None = None  # None if it is exact

    @property
    def margin(self) -> float:
        """How far a sampled mean may be off, 19 times in 20."""
        variance = fsum(chance * (total - self.mean) ** 2 for total, chance in self.chances.items())
        return 1.96 * sqrt(variance / self.samples) if self.samples else 0

    def histogram(self, most_bars: int) -> list[Bar]:
        """Bars of equal width, but for the last."""
        totals = list(self.chances)
        if totals[-1] - totals[0] >= most_bars:
            totals = self._without_tail(self._without_tail(totals)[::-1])[::-1]
        first = totals[0]
        last = totals[-1]
        width = (last - first) // most_bars + 1
        heights = [0.0] * ((last - first) // width + 1)
        for total in totals:
            heights[(total - first) // width] += self.chances[total]
        return [Bar(first + n * width, min(first + (n + 1) * width - 1, last), h) for n, h in enumerate(heights)]

    def _without_tail(self, totals: list[int]) -> list[int]:
        tail = 0.0
        while (tail := tail + self.chances[totals[-1]]) < VISIBLE:
            totals.pop()
        return totals


def distribution(expression: Expression, chance: Chance, budget: Budget) -> Distribution:
    """Sampling has a budget of its own, half as large."""
    spare = Budget(budget.steps // 2, budget.pause)
    try:
        return exact_distribution(expression, budget)
    except TooCostly:
        return sampled_distribution(expression, chance, spare)


def exact_distribution(expression: Expression, budget: Budget) -> Distribution:
    from app.rules.dice.exact import exact  # icepool is large, and many tables never ask

    die = exact(expression, budget)
    cut_short = any(dice.explode for dice in dice_in(expression))
    low, high = bounds(expression) if cut_short else (die.min_outcome(), die.max_outcome())
    return _weighed(dict(die.items()), low, high)


def sampled_distribution(expression: Expression, chance: Chance, budget: Budget) -> Distribution:
    low, high = bounds(expression)
    overhead = 4 * sum(1 for _ in leaves(expression))
    totals: Counter[int] = Counter()
    try:
        for _ in range(MOST_SAMPLES):
            throw = Throw(chance)
            totals[throw.total(expression)] += 1
            budget.spend(overhead + 2 * throw.drawn)
    except TooCostly:
        pass
    except Refusal as refusal:
        raise Refusal(f"That roll has no odds, because it can fail. {refusal}") from None
    return _weighed(totals, low, high, totals.total())


def _weighed(weights: Mapping[int, int], low: int | None, high: int | None, samples: int | None = None) -> Distribution:
    whole = sum(weights.values())
    mean = sum(total * weight for total, weight in weights.items()) / whole
    return Distribution(low, high, mean, {total: weights[total] / whole for total in sorted(weights)}, samples)
