"""Chances and distributions in words, the same on a page as in a terminal."""

from app.rules.core.words import plain
from app.rules.dice.distribution import Bar, Distribution
from app.rules.dice.expression import Expression, is_test


def percent(chance: float, places: int = 0) -> str:
    """Never rounded to a certainty that is not one."""
    least = 10**-places
    if 0 < 100 * chance < least:
        return f"<{least:g}%"
    if 100 - least < 100 * chance < 100:
        return f">{100 - least:g}%"
    return f"{decimal(100 * chance, places)}%"


def decimal(number: float, places: int = 2) -> str:
    text = f"{round(number, places) + 0.0:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")


def totals(bar: Bar) -> str:
    return plain(bar.low) if bar.low == bar.high else f"{plain(bar.low)} to {plain(bar.high)}"


def summary(expression: Expression, spread: Distribution) -> str:
    if is_test(expression):
        figures = f"succeeds {'about ' if spread.samples else ''}{percent(spread.mean, 1)} of the time"
    elif spread.samples:
        places = 0 if spread.margin > 5 else 2
        figures = f"{_reach(spread)}, mean {decimal(spread.mean, places)} ± {decimal(spread.margin, places)}"
    else:
        figures = f"{_reach(spread)}, mean {decimal(spread.mean)}"
    return f"{figures} (sampled from {spread.samples:,} rolls)" if spread.samples else figures


def _reach(spread: Distribution) -> str:
    low = spread.low
    high = spread.high
    if low is None:
        return "any total" if high is None else f"{decimal(high, 0)} or less"
    if high is None:
        return f"{decimal(low, 0)} or more"
    return f"always {decimal(low, 0)}" if low == high else f"{decimal(low, 0)} to {decimal(high, 0)}"
