"""Fights at a table whose players may roll real dice."""

import pytest

from app.rules.core.tape import FaceNeeded
from tests.forecast.casts import forecast


@pytest.fixture
def cast(gm, ann, bob, hero):
    gm.do("house_rules.set", hand_dice=True)
    return hero(player=ann), hero("Dov", player=bob), gm.foe("Hound", hp=20)


@pytest.fixture
def fighting(gm, ann, bob, cast):
    """Ann's and Bob's characters, both to act against a Hound."""
    gm.do("fight.start", combatants=cast)
    for player in (ann, bob):
        player.answer("opening_save", d20=1)
    return cast


@pytest.fixture
def both_asked(ann, bob, fighting, attack):
    marit, dov, hound = fighting
    attack(ann, marit, "Unarmed", hound, ask_for_faces=True)
    attack(bob, dov, "Unarmed", hound, ask_for_faces=True)
    return fighting


def test_players_make_their_own_opening_saves_and_nobody_acts_before_the_last(gm, ann, bob, cast, hero):
    marit, _, hound = cast
    hireling = hero("Juniper")
    entry = gm.do("fight.start", combatants=[*cast, hireling], d20=2)
    assert "Waiting for the opening DEX save of Marit and Dov" in entry.text
    assert [die.face for die in entry.dice] == [2]
    ann.answer("opening_save", faces={"d20": [10]})
    assert (ann.view.fight.title, ann.view.fight.rolling, ann.view.fight.acting) == ("Opening saves", ("Dov",), ())
    assert "once everyone has made" in ann.refused("attack", attacks=[{"by": marit}], targets=[hound])
    assert "saves come first" in gm.refused("side.resolve")
    bob.answer("opening_save", faces={"d20": [11]}, visibility="private")
    assert (ann.view.fight.title, ann.view.fight.acting) == ("Opening turn", (marit, hireling))
    assert "Marit and Juniper may act" in ann.log()[-1].text


def test_the_gm_can_roll_the_opening_saves_that_are_owed(gm, ann, bob, cast):
    gm.do("house_rules.set", opening="lose_first_round")
    gm.do("fight.start", combatants=cast)
    ann.answer("opening_save", d20=20)
    assert "The GM rolls for Dov" in gm.do("fight.open", d20=20).text
    assert (bob.prompts, gm.view.fight.round, gm.view.fight.side) == ([], 1, "foes")
    assert "have all been made" in gm.refused("fight.open")


def test_the_fight_opens_when_the_last_who_owed_a_save_leaves_it(gm, ann, bob, cast):
    marit, dov, _ = cast
    gm.do("fight.start", combatants=cast)
    ann.answer("opening_save", d20=1)
    gm.do("fight.remove", combatant=dov)
    assert (bob.prompts, gm.view.fight.acting) == ([], (marit,))


def test_each_player_is_asked_for_their_own_real_dice_before_the_side_resolves(gm, ann, bob, fighting, attack):
    marit, dov, hound = fighting
    attack(ann, marit, "Unarmed", hound, ask_for_faces=True)
    bob.do("retreat", character=dov, destination="the van", ask_for_faces=True)
    assert (ann.prompts, bob.prompts, gm.view.fight.round) == (["dice"], ["dice"], 0)
    with pytest.raises(FaceNeeded, match=r"Marit attacks Hound\. Roll a d4"):
        ann.answer("dice", ask_for_faces=True)
    ann.answer("dice", faces={"d4": [3]})
    assert "2 for the DEX save" in bob.answer("dice", faces={"d20": [2]}).text
    assert [(die.face, die.by_hand) for die in gm.log()[-1].dice] == [(2, True), (3, True)]
    assert (gm.sees(hound).hp, gm.view.fight.order) == (17, (marit, hound))


def test_the_table_is_told_whose_dice_are_awaited_and_the_gm_must_insist_to_go_on(gm, ann, bob, both_asked):
    hound = both_asked[2]
    assert "Waiting for Dov’s dice" in ann.answer("dice", faces={"d4": [1]}).text
    assert ann.view.fight.rolling == ("Dov",)
    assert gm.refused("side.resolve") == "Waiting for Dov’s dice."
    assert "The GM rolls for Dov" in gm.do("side.resolve", without_dice=True, d4=2).text
    assert (bob.prompts, gm.sees(hound).hp) == ([], 18)


def test_the_gm_can_call_for_the_dice_before_everyone_has_declared(gm, ann, fighting, attack):
    marit, _, hound = fighting
    attack(ann, marit, "Unarmed", hound, ask_for_faces=True)
    assert "Waiting for Marit’s dice" in gm.do("side.resolve").text
    ann.answer("dice", faces={"d4": [2]})
    assert gm.sees(hound).hp == 18


def test_a_thrown_die_is_in_the_log_and_cannot_be_declared_away(gm, ann, bob, both_asked):
    marit, _, hound = both_asked
    thrown = ann.answer("dice", faces={"d4": [1]})
    assert [(die.face, die.by_hand) for die in bob.entry(thrown.id).dice] == [(1, True)]
    assert not ann.view.fight.can_choose(marit)
    assert "already rolled" in ann.refused("attack", attacks=[{"by": marit}], targets=[hound])
    assert "ask the GM" in ann.refused("undo", entry=thrown.id)


def test_whoever_rolls_in_secret_is_told_first_that_a_fight_shows_the_dice(ann, both_asked):
    for action in ("attack", "retreat", "dice.throw"):
        cost = ann.view.costs[action]
        assert cost.only_in_secret
        assert "everyone sees these dice" in cost.question
    assert "everyone sees these dice" in ann.view.prompts[0].details["warning"]


def test_a_forecast_waits_for_nobody(gm, ann, cast):
    assert forecast(gm, 5).rounds > 0
    gm.do("fight.start", combatants=cast)
    assert forecast(gm, 5).rounds > 0
    assert ann.prompts == ["opening_save"]


def test_nobody_waits_for_the_dice_of_a_hidden_ally_or_hears_of_it(gm, ann, bob, fighting, attack):
    marit, dov, hound = fighting
    cat = gm.foe("Cat", hidden=True)
    gm.do("foe.side", foe=cat, side="ally")
    gm.do("fight.add", combatant=cat)
    for _ in range(3):
        gm.do("side.resolve")
    for person, attacker in ((gm, cat), (ann, marit), (bob, dov)):
        attack(person, attacker, "Unarmed", hound, ask_for_faces=True)
    assert gm.view.fight.rolling == ("Marit", "Dov", "Cat")
    assert "Waiting for Dov’s dice" in ann.answer("dice").text
    bob.answer("dice")
    assert gm.view.fight.side == "foes"
    assert not any("Cat" in entry.text for entry in ann.log())


def test_a_player_also_makes_the_opening_save_of_an_ally_that_they_run(gm, ann, cast):
    cat = gm.foe("Cat")
    gm.do("foe.side", foe=cat, side="ally", seat=ann.seat.viewer.seat)
    gm.do("fight.start", combatants=[cat, cast[2]])
    ann.answer("opening_save", faces={"d20": [1]})
    assert ann.view.fight.acting == (cat,)


def test_the_gm_is_asked_before_resolving_a_turn_that_no_character_has_declared_for(gm, ann, fighting, attack):
    marit, _, hound = fighting
    assert "would all lose this turn" in gm.view.costs["side.resolve"].question
    attack(ann, marit, "Unarmed", hound)
    assert gm.view.costs["side.resolve"].only_in_secret
