"""Duels that are small enough to solve from the rulebooks, with none of the rules' code."""

from fractions import Fraction
from functools import cache

import pytest

from tests.forecast.casts import forecast

TRIALS = 3_000


def d20(faces):
    return Fraction(faces, 20)


def assert_near(figures, **exact):
    """Within 1.5 margins: about three standard errors."""
    for name, chance in exact.items():
        assert getattr(figures, name) == pytest.approx(float(chance), abs=1.5 * figures.margins[name]), name


def luck_duel(luck):
    """An unarmed character at +0 against a foe, each with 1 HP and no armor, so that any hit ends it.

    She hits on 12 to 20, and goes first on the same faces. She fails to defend on 1 to 11; a 20 gives her a free
    attack. The Broken roll stands her up again on a 20, but the foe deals 100, so the next hit is no different.
    Luck rerolls a failed defence. Returns her chance of winning.
    """
    hit = d20(9)

    @cache
    def foes_turn(luck):
        # x = wins + carries_on * (hit + (1 - hit) * x): she comes round to her own turn, and then to this again.
        failed = foes_turn(luck - 1) if luck else 0
        wins = d20(1) * hit + d20(11) * failed
        carries_on = d20(8) + d20(1) * (1 - hit) + (0 if luck else d20(11) * d20(1))
        return (wins + carries_on * hit) / (1 - carries_on * (1 - hit))

    return hit * (hit + (1 - hit) * foes_turn(luck)) + (1 - hit) * foes_turn(luck)


def stage_luck_duel(gm, luck):
    gm.character(hp=1, luck=luck)
    gm.foe(hp=1, attacks=[{"name": "Maul", "dice": "100"}])


@pytest.mark.parametrize("luck", [0, 2])
def test_a_luck_duel_is_won_as_often_as_the_arithmetic_says(gm, luck):
    stage_luck_duel(gm, luck)
    assert_near(forecast(gm, TRIALS), party_wins=luck_duel(luck))


def test_those_who_lose_a_luck_duel_die_on_a_broken_roll_of_6_or_less(gm):
    stage_luck_duel(gm, luck=0)
    # A 20 does not lose the duel, which leaves 19 faces; with nobody to treat her, six of them kill.
    assert_near(forecast(gm, TRIALS), anyone_dead=(1 - luck_duel(0)) * Fraction(6, 19))


@cache
def stress_duel(striker, struck):
    """Each is (HP, STR) and deals a d6. Returns the striker's chance of winning."""
    wins = Fraction(0)
    for damage in range(1, 7):
        hp, strength = max(struck[0] - damage, 0), struck[1] - max(damage - struck[0], 0)
        stays_up = 1 if damage <= struck[0] else d20(max(strength, 0))
        loses = stays_up and stays_up * stress_duel((hp, strength), striker)
        wins += Fraction(1 - loses, 6)
    return wins


@pytest.mark.parametrize("rules", ["stress"])
def test_a_stress_duel_ends_as_the_arithmetic_says(gm):
    vera, foe = (4, 12), (5, 10)
    gm.character(hp=4, abilities={"str": 12, "dex": 8}, items=[{"name": "Knife", "dice": "d6"}])
    gm.foe(hp=5, attacks=[{"name": "Knife", "dice": "d6"}])

    # A DEX save earns one blow before the first round, in which she strikes first again.
    with_opening = Fraction(0)
    for damage in range(1, 7):
        hurt, stays_up = ((5 - damage, 10), 1) if damage <= 5 else ((0, 9), d20(9))
        with_opening += (1 - stays_up + stays_up * stress_duel(vera, hurt)) / 6
    wins = d20(8) * with_opening + d20(12) * stress_duel(vera, foe)

    # Alone, to go down is to lose, and to lose is to die untreated.
    assert_near(forecast(gm, TRIALS), party_wins=wins, anyone_down=1 - wins, anyone_dead=1 - wins)
