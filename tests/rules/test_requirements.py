"""Each action checks for itself that it can be done at all, so each is tried here when it cannot."""

import pytest


def refusals(gm, attempts, reason):
    """The actions that are refused for some other reason. One that is not refused at all fails the test."""
    return {name: said for name, params in attempts.items() if reason not in (said := gm.refused(name, **params))}


def test_the_broken_the_frozen_and_the_dead_cannot_act(gm):
    vera, cultist, dying = gm.character(), gm.foe(), gm.character("Otis", status="dying")
    her, them = {"character": vera}, {"characters": [vera]}
    deeds = {
        "attack": her | {"target": cultist},
        "test": her | {"ability": "str"},
        "treat": her | {"patient": dying},
    }
    gm.do("freeze", character=vera, d20=2)
    assert refusals(gm, deeds, "is Frozen") == {}

    gm.do("harm", target=vera, amount=99)
    waking = {"freeze": her, "break": her, "rest": her, "freeze.ask": them, "test.ask": them | {"ability": "str"}}
    assert refusals(gm, deeds | waking | {"test": her | {"ability": "agi"}}, "is Broken") == {}

    gm.do("character.status", character=vera, status="dead")
    living = {
        "defend": her | {"attacker": cultist},
        "harm": {"target": vera, "amount": 1},
        "heal": {"target": vera, "amount": 1},
        "character.edit": her | {"sheet": {"hp": 1}},
        "character.adjust": her | {"field": "luck", "by": 1},
        "level.grant": them,
    }
    assert refusals(gm, deeds | waking | living, "is dead") == {}
    gm.do("character.edit", character=vera, sheet={"name": "The late Vera"})


def test_a_defeated_foe_neither_attacks_nor_is_attacked(gm):
    vera, cultist = gm.character(), gm.foe(hp=0, max_hp=5)
    attempts = {
        "attack": {"character": vera, "target": cultist},
        "defend": {"character": vera, "attacker": cultist},
        "foe.attack": {"attacker": cultist, "target": vera},
    }
    assert refusals(gm, attempts, "already defeated") == {}


def test_a_free_attack_is_open_to_the_frozen_and_not_to_the_broken(gm):
    vera, cultist = gm.character(), gm.foe(hp=20)
    gm.do("freeze", character=vera, d20=2)
    gm.do("defend", character=vera, attacker=cultist, d20=20)
    assert gm.answer("free_attack", d20=15).result["success"]
    (prompt,) = gm.do("defend", character=vera, attacker=cultist, d20=20).created
    gm.do("harm", target=vera, amount=99)
    assert "not waiting" in gm.refused("prompt.answer", prompt=prompt)


@pytest.mark.parametrize("rules", ["stress"])
def test_the_fallen_cannot_act_and_nothing_more_happens_to_the_retired(gm):
    marit, friend, ghoul = gm.character("Marit", status="critical"), gm.character(gear=["Crowbar"]), gm.foe()
    her = {"character": marit}
    deeds = {"rest": her, "sleep": her, "declare": her | {"deed": "wait"}}
    assert refusals(gm, deeds, "has critical damage") == {}

    gm.do("character.status", character=marit, status="retired")
    in_play = {
        "attack": {"attacks": [{"by": ghoul}], "targets": [marit]},
        "harm": {"target": marit, "amount": 1},
        "heal": {"target": marit, "amount": 1},
        "save": her | {"ability": "str"},
        "save.ask": {"characters": [marit], "ability": "str"},
        "contest": {"at_risk": marit, "opponent": ghoul, "ability": "str"},
        "character.adjust": her | {"field": "str", "by": -1},
        "fatigue.take": her,
        "fallout.take": her,
        "item.give": {"character": friend, "item": gm.sees(friend).items[0].id, "to": marit},
    }
    assert refusals(gm, deeds | in_play, "retired from the game") == {}


@pytest.mark.parametrize("rules", ["stress"])
def test_no_route_gives_hp_back_to_the_deprived(gm):
    marit = gm.character("Marit", hp=1, max_hp=4, deprived=True)
    attempts = {
        "rest": {"character": marit},
        "heal": {"target": marit, "amount": 1},
        "character.adjust": {"character": marit, "field": "hp", "by": 1},
    }
    assert refusals(gm, attempts, "is deprived") == {}


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_nobody_joins_a_fight_twice_or_leaves_one_that_they_are_not_in(gm):
    fighting, watching = gm.foe(), gm.foe("Verger")
    gm.do("fight.start", combatants=[fighting])
    assert "already under way" in gm.refused("fight.start", combatants=[watching])
    assert "already in the fight" in gm.refused("fight.add", combatant=fighting)
    assert "not in the fight" in gm.refused("fight.remove", combatant=watching)


def test_a_player_cannot_end_a_turn_that_nobody_has_yet(gm, ann):
    gm.do("fight.start", combatants=[ann.character()], players_roll=True)
    assert ann.refused("fight.next") == "It is not your turn."


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_an_edit_that_changes_nothing_is_refused(gm):
    assert "says already" in gm.refused("character.edit", character=gm.character("Vera"), sheet={"name": "Vera"})
    assert "says already" in gm.refused("foe.edit", foe=gm.foe("Verger"), sheet={"name": "Verger"})
