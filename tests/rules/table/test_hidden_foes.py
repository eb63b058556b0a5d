"""The tracker with a hidden foe in it."""

import pytest


@pytest.fixture
def order(gm, ann):
    ids = ann.character(), gm.foe("Rat"), ann.character("Otis")
    gm.do("fight.start", combatants=ids, initiative=dict(zip(ids, (20, 15, 10), strict=True)))
    return ids


def test_hiding_the_acting_foe_passes_the_turn_that_players_see_and_back_finds_it(gm, ann, order):
    vera, rat, otis = order
    gm.do("fight.next")
    gm.do("foe.hide", foe=rat)
    assert (gm.view.fight.current, ann.view.fight.current) == (rat, otis)
    gm.do("fight.next")
    seen = ann.log()
    gm.do("fight.previous")
    assert (gm.view.fight.current, ann.view.fight.current, ann.log()) == (rat, otis, seen)
    gm.do("fight.previous")
    assert gm.view.fight.current == ann.view.fight.current == vera


def test_the_log_tells_the_gm_alone_who_acts_before_the_turn_that_it_names(gm, ann, order):
    gm.do("foe.hide", foe=order[1])
    entry = gm.do("fight.next")
    assert entry.text == "Round 1: Otis’s turn\nFirst, unseen: Rat"
    assert ann.entry(entry.id).text == "Round 1: Otis’s turn"


def test_hidden_copies_make_way_for_visible_ones(gm, ann):
    gm.do("foe.create", sheet={"name": "Rat"}, count=2, hidden=True)
    entry = gm.do("foe.create", sheet={"name": "Rat"}, count=2)
    assert [foe.name for foe in gm.view.foes] == ["Rat 3", "Rat 4", "Rat 1", "Rat 2"]
    assert ann.entry(entry.id).text == "Rat 1–2 appear"


def test_copies_with_a_long_name_are_numbered(gm):
    gm.do("foe.create", sheet={"name": "x" * 78}, count=3)
    assert [foe.name[-2:] for foe in gm.view.foes] == [" 1", " 2", " 3"]
