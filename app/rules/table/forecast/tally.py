"""Counting how fights ended, and turning the counts into chances."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt

from app.rules.table.forecast.fights import Ending

Z = 1.96  # standard errors either side that hold the truth 19 times in 20


@dataclass
class Tally:
    fights: int = 0
    results: Counter[str] = field(default_factory=Counter)
    anyone_down: int = 0
    anyone_dead: int = 0
    down: Counter[str] = field(default_factory=Counter)  # by character
    dead: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # by number of rounds

    def count(self, ending: Ending) -> None:
        self.fights += 1
        self.results[ending.result] += 1
        self.anyone_down += bool(ending.down)
        self.anyone_dead += bool(ending.dead)
        self.down.update(ending.down)
        self.dead.update(ending.dead)
        self.lengths[ending.rounds] += 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: counted + getattr(other, name) for name, counted in vars(self).items()})

    def chance(self, times: int) -> float:
        return times / self.fights

    def margin(self, times: int) -> float:
        """To the farther end of Wilson's interval. The textbook margin would call 0 deaths in 50 a certainty."""
        n = self.fights
        seen = self.chance(times)
        centre = (times + Z**2 / 2) / (n + Z**2)
        reach = Z * sqrt(n * seen * (1 - seen) + Z**2 / 4) / (n + Z**2)
        return abs(centre - seen) + reach

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * times for rounds, times in self.lengths.items()) / self.fights

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which this share of the fights were over."""
        lengths = sorted(self.lengths)
        over = accumulate(self.lengths[rounds] for rounds in lengths)
        return next(rounds for rounds, fights in zip(lengths, over, strict=True) if fights >= share * self.fights)
