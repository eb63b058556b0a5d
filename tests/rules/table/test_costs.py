"""Views say what a tap would cost. The actions themselves never ask."""

import pytest

from tests.rules.luck.test_broken import break_down


def test_treatment_names_its_dr_and_what_kills(gm, ann):
    in_rounds, _ = break_down(gm, tgh=-3, d20=3, d4=4)
    in_hours, _ = break_down(gm, d20=4, d2=2)
    assert ann.sees(in_rounds).costs["treat"].text == "DR 18. Failure kills"
    assert ann.sees(in_hours).costs["treat"].text == "DR 16. A Fumble kills"


def test_only_those_steps_of_the_clock_that_pass_a_death_ask(gm, ann):
    break_down(gm, d20=4, d2=2)
    asked = {key for key, cost in gm.view.costs.items() if cost.question and key.startswith("clock.advance:")}
    assert asked == {"clock.advance:240", "clock.advance:1440"}
    assert gm.view.costs["clock.morning"].text == gm.view.costs["rest.party"].text == "Vera dies"
    assert ann.view.costs == {}
    gm.do("clock.advance", minutes=240)
    assert "clock.morning" not in gm.view.costs


def test_a_break_is_wasted_at_full_hp_and_a_second_rest_in_a_night_asks(gm, ann):
    vera = ann.character(hp=5)
    assert ann.sees(vera).costs["break"].text == "Wasted at full HP"
    gm.do("harm", target=vera, amount=1)
    assert {"break", "rest"}.isdisjoint(ann.sees(vera).costs)
    rest = ann.do("rest", character=vera)
    assert "already" in ann.sees(vera).costs["rest"].question
    gm.do("undo", entry=rest.id)
    assert "rest" not in ann.sees(vera).costs
    ann.do("rest", character=vera)
    ann.do("rest", character=vera)  # as a program could in every release
    gm.do("clock.advance", minutes=24 * 60)
    assert "rest" not in ann.sees(vera).costs


def test_the_frozen_and_the_broken_are_offered_only_the_tests_that_they_can_make(gm):
    vera = gm.character(hp=5)
    assert "str" in gm.sees(vera).open_tests
    gm.do("freeze", character=vera, d20=2)
    assert set(gm.sees(vera).open_tests) == {"agi", "tgh", "move", "grit", "nerve"}
    gm.do("harm", target=vera, amount=5)
    assert gm.sees(vera).open_tests == ()


@pytest.mark.parametrize("rules", ["stress"])
def test_sleep_restores_nothing_to_the_deprived(ann):
    marit, dov = ann.character("Marit", deprived=True), ann.character("Dov")
    assert "sleep:hp" not in ann.sees(dov).costs
    assert ann.sees(marit).costs["sleep:hp"].text == "Deprived: restores nothing"


@pytest.mark.parametrize("rules", ["burn"])
def test_deleting_a_card_says_how_many_copies_stay(gm, ann):
    ann.character("Isa")
    card = gm.view.library.cards[0].id
    assert "1 copy" in gm.view.costs[f"content.remove:{card}"].text
    assert ann.view.costs == {}
