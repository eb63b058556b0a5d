"""Seeded random play, including the taps that the rules refuse."""

import random

import pytest

from app.rules.core.errors import Refusal

STEPS = 80


def play(party, seed):
    """Yields each entry of a random evening, with the state before it."""
    gm, choose = party.gm, random.Random(seed).choice
    gm.dice.random.seed(seed)
    heroes = [gm.do("character.random").created[0] for _ in range(2)]
    foes = [gm.foe(hp=25, armor=2, morale=6, attacks=[{"name": "Claw", "dice": "d8"}]) for _ in range(2)]
    gm.do("fight.start", combatants=heroes + foes)
    for _ in range(STEPS):
        hero, foe, recent = choose(heroes), choose(foes), gm.log(limit=6)
        moves = [
            ("attack", {"character": hero, "target": foe, "weapon": gm.sees(hero).weapons[0].name}),
            ("foe.attack", {"attacker": foe, "target": hero}),
            ("defend", {"character": hero, "attacker": foe}),
            ("test", {"character": hero, "skill": "notice", "profession": True}),
            ("treat", {"character": hero, "patient": choose(heroes)}),
            (choose(["freeze", "break", "rest"]), {"character": hero}),
            choose([("clock.advance", {"minutes": 90}), ("rest.party", {}), ("morale", {"foe": foe})]),
            ("character.adjust", {"character": hero, "field": "luck", "by": 2}),
            ("fight.next", {}),
            ("undo", {"entry": choose(recent).id, "cascade": True}),
            *[("prompt.answer", {"prompt": prompt.id}) for prompt in gm.view.prompts] * 3,
            *[(button.action, button.params) for entry in recent for button in entry.offers][:4],
        ]
        (action, params), before = choose(moves), party.state()
        try:
            entry = gm.do(action, **params)
        except Refusal:
            assert party.state() == before
        else:
            yield entry, before


@pytest.mark.parametrize("seed", range(6))
def test_hp_and_luck_stay_in_bounds_and_status_agrees_with_hp(party, seed):
    for _ in play(party, seed):
        for sheet in party.gm.view.characters:
            assert 0 <= sheet.hp <= sheet.max_hp
            assert 0 <= sheet.luck <= 6
            assert (sheet.hp > 0) == (sheet.status == "ok")


@pytest.mark.parametrize("seed", range(6))
def test_undo_restores_the_exact_state_and_taking_it_back_does_too(party, seed):
    for entry, before in play(party, seed):
        after = party.state()
        undone = party.gm.do("undo", entry=entry.id)
        assert party.state() == before
        party.gm.do("undo", entry=undone.id)
        assert party.state() == after


@pytest.mark.parametrize("seed", range(6))
def test_undoing_a_whole_evening_backwards_leads_to_where_it_began(party, seed):
    start = party.state()
    assert len(list(play(party, seed))) > 10
    for entry in reversed(party.gm.log()):
        if entry.status != "undone" and entry.action != "undo":
            party.gm.do("undo", entry=entry.id)
    assert party.state() == start


@pytest.mark.parametrize("seed", range(6))
def test_the_same_tape_gives_the_same_evening(new_party, seed):
    first, second = ([entry.text for entry, _ in play(new_party(), seed)] for _ in range(2))
    assert first == second
