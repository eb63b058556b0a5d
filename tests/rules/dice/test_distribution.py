from collections import defaultdict
from math import prod

import pytest

from app.rules import dice
from app.rules.core.errors import Refusal
from app.rules.dice.bounds import bounds
from app.rules.dice.budget import Budget
from app.rules.dice.distribution import distribution
from app.rules.dice.rolling import Throw
from tests.support import LoadedDice


def odds(text, steps=400_000):
    return distribution(dice.read(text).expression, LoadedDice(), Budget(steps))


def brute_force(text, rarest=1e-6):
    """Roll every sequence of faces, but for those that are rarer than this."""
    expression, chances, waiting = dice.parse(text), defaultdict(float), [()]
    while waiting:
        script = waiting.pop()
        chance, faces = 1 / prod(sides for sides, _ in script), iter(script)

        def scripted(sides, faces=faces):
            for _, face in faces:
                return face
            raise LookupError(sides)

        try:
            chances[Throw(scripted).total(expression)] += chance
        except LookupError as needed:
            (sides,) = needed.args
            waiting += [(*script, (sides, face)) for face in range(1, sides + 1) if chance > rarest]
    return chances


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("2W6−2", 0, 10, 5),
        ("d%", 1, 100, 50.5),
        ("4dF", -4, 4, 0),
        ("d66", 11, 66, 38.5),
        ("1d6/2", 0, 3, 1.5),
        ("4d6k3", 3, 18, 12.2446),
        ("4d6d1", 3, 18, 12.2446),
        ("d20 adv + 2", 3, 22, 15.825),
        ("3d6!", 3, None, 12.6),
        ("3d6!!", 3, None, 12.6),
        ("10-d6!", None, 9, 5.8),
        ("2d6ro<3", 2, 12, 8.3333),
        ("4d6min3", 12, 24, 16),
        ("5d10>=8", 0, 5, 1.5),
        ("d20+5>=12", 0, 1, 0.7),
        ("{d6,d8}kh1", 1, 8, 5.2292),
        ("/r d20+5 to climb", 6, 25, 15.5),
        ("100d6", 100, 600, 350),
        ("d10000", 1, 10_000, 5000.5),
    ],
)
def test_the_range_and_the_mean_are_exact(text, low, high, mean):
    found = odds(text)
    assert (found.low, found.high, found.samples) == (low, high, None)
    assert found.mean == pytest.approx(mean, abs=5e-5)


@pytest.mark.parametrize(
    "text",
    [
        *("3d4-d6*2", "(d6-3)/d3", "2dF*d66", "4d4kh3dl1", "4d4dh1dl1", "3d4kl1", "3d4ro<3kh2", "d4ro<9"),
        *("2d4rr1", "3d6min2max4kl2", "4d4kh2=3", "2d6>d8", "{d4,2d3,3}kh2", "{d4,d6}", "{d4}kh1", "-d4dis"),
        *("2d4!", "2d4!kh2", "2d4!dl1", "2d4!1kl1", "2d4!!kh1", "d4!!max6", "d4ro1!min2", "2d4!4>=3", "2d4!!4>4"),
    ],
)
def test_the_distribution_is_that_of_rolling_every_sequence_of_faces(text):
    found, rolled = odds(text), brute_force(text)
    assert found.samples is None
    for total in {*found.chances, *rolled}:
        assert found.chances.get(total, 0) == pytest.approx(rolled.get(total, 0), abs=1e-4)
    low, high = bounds(dice.parse(text))
    assert low == min(rolled)
    assert high in (None, max(rolled))


@pytest.mark.parametrize(("text", "high", "mean"), [("100d100", 10_000, 5050), ("1000d10000", 10**7, 5_000_500)])
def test_what_is_too_costly_is_sampled_but_keeps_its_true_range(text, high, mean):
    found = odds(text, steps=100_000)
    assert found.samples
    assert found.high == high
    assert abs(found.mean - mean) < 2 * found.margin
    assert sum(found.chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("text", ["d6/(d2-1)", "1000d2!"])
def test_a_roll_that_can_fail_has_no_odds(text):
    with pytest.raises(Refusal, match=r"can (divide|fail)"):
        odds(text)


def test_a_histogram_has_a_bar_for_each_total_until_it_runs_out_of_room():
    assert [(bar.low, bar.chance) for bar in odds("d2*2").histogram(10)] == [(2, 0.5), (3, 0), (4, 0.5)]
    assert [(bar.low, bar.high) for bar in odds("d100").histogram(2)] == [(1, 50), (51, 100)]
    assert odds("d6!").histogram(40)[-1].high < 30
