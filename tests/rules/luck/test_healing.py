"""What healing can do, and what the log says of it."""

import pytest


@pytest.fixture
def medic(ann):
    """She has a first aid kit and Patch Up."""
    medic = ann.do("character.ready", name="Inés Calloway").created[0]
    ann.do("power.save", character=medic, name="Patch Up")
    use = {"steps": [{"do": "heal", "amount": "d4"}], "uses": 1, "refill": "day"}
    ann.do("use.save", on=medic, thing="Patch Up", use=use)
    return medic


@pytest.fixture
def tom(bob):
    tom = bob.character("Tom", hp=5)
    bob.do("character.adjust", character=tom, field="hp", by=-1)
    return tom


def uses_left(ann, medic):
    return {use.name: use.left for use in ann.sees(medic).uses.values() if use.uses}


def test_every_way_to_heal_says_what_was_really_healed(gm, ann, bob, medic, tom):
    for person, action, params in [
        (ann, "use", {"character": medic, "thing": "Patch Up", "targets": [tom], "d4": 4}),
        (gm, "heal", {"target": tom, "amount": 4}),
        (gm, "several", {"targets": [tom], "effect": "heal", "amount": 4}),
        (gm, "steps.run", {"targets": [tom], "steps": [{"do": "heal", "amount": "4"}]}),
        (bob, "break", {"character": tom, "d4": 4}),
        (bob, "rest", {"character": tom, "d6": 4}),
    ]:
        entry = person.do(action, **params)
        assert ("Tom is healed for 1" in entry.text, gm.sees(tom).hp) == (True, 5), action
        gm.do("undo", entry=entry.id)


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_players_do_not_learn_how_much_a_foe_was_missing(gm, ann):
    rat = gm.foe("Rat", hp=4, max_hp=5)
    entry = gm.do("heal", target=rat, amount=4)
    assert (entry.text.splitlines()[0], ann.entry(entry.id).text) == ("Rat is healed for 1", "Rat is healed")


def test_nothing_heals_without_food_and_water_and_no_use_is_spent(gm, ann, bob, medic, tom):
    bob.do("character.edit", character=tom, sheet={"fed": False})
    assert "no food or water" in ann.refused("use", character=medic, thing="Patch Up", targets=[tom])
    assert "no food or water" in gm.refused("heal", target=tom, amount=1)
    assert (gm.sees(tom).hp, uses_left(ann, medic)["Patch Up"]) == (4, 1)


@pytest.mark.parametrize(("penalty", "dr"), [(1, 18), (0, 16)])
def test_only_treatment_saves_the_dying_and_a_kit_helps_afterwards(gm, ann, bob, medic, tom, penalty, dr):
    gm.do("harm", target=tom, amount=4)
    bob.answer("broken", d20=2, penalty=penalty)
    assert "only treatment" in ann.refused("use", character=medic, thing="First aid kit", targets=[tom])
    assert "only treatment" in bob.refused("heal", target=tom, amount=1)
    assert (gm.sees(tom).countdown.endswith(f"DR {dr}"), uses_left(ann, medic)["First aid kit"]) == (True, 3)
    ann.do("treat", character=medic, patient=tom, d20=19)
    assert bob.sees(tom).conditions[0].startswith("Broken: wakes in")
    ann.do("use", character=medic, thing="First aid kit", targets=[tom], d2=2)
    assert (gm.sees(tom).status, gm.sees(tom).hp) == ("ok", 2)


def test_healing_waits_for_the_broken_roll(gm, ann, bob, medic, tom):
    gm.do("harm", target=tom, amount=4)
    for person, action, params in [
        (ann, "use", {"character": medic, "thing": "Patch Up", "targets": [tom]}),
        (bob, "heal", {"target": tom, "amount": 4}),
        (gm, "several", {"targets": [tom], "effect": "heal", "amount": 4}),
        (gm, "steps.run", {"targets": [tom], "steps": [{"do": "heal", "amount": "4"}]}),
    ]:
        assert "Broken roll first" in person.refused(action, **params), action
    assert (bob.prompts, uses_left(ann, medic)["Patch Up"]) == (["broken"], 1)
    bob.answer("broken", d20=12)
    gm.do("harm", target=tom, amount=1)
    assert "Broken roll first" in gm.refused("heal", target=tom, amount=2)
    bob.answer("broken", d20=15)
    gm.do("heal", target=tom, amount=2)
    assert (gm.sees(tom).status, gm.sees(tom).hp) == ("ok", 2)


def test_a_break_that_would_heal_nothing_asks_first(bob, tom):
    assert "break" not in bob.sees(tom).costs
    bob.do("heal", target=tom, amount=1)
    assert "only one Break a day" in bob.sees(tom).costs["break"].question


def test_a_use_that_would_heal_nobody_asks_first(gm, ann, medic, tom):
    patch_up = {"character": medic, "thing": "Patch Up"}
    assert (
        ann.refused("use", **patch_up, targets=[medic]) == "Inés Calloway is at full HP, so Patch Up would be wasted."
    )
    assert uses_left(ann, medic)["Patch Up"] == 1
    for wanted in ({"targets": [medic], "anyway": True}, {"targets": [medic, tom]}, {"targets": [gm.foe()]}):
        entry = ann.do("use", **patch_up, **wanted)
        assert uses_left(ann, medic)["Patch Up"] == 0
        gm.do("undo", entry=entry.id)
