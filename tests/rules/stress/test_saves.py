import pytest


@pytest.mark.parametrize(
    ("dex", "face", "success"), [(12, 12, True), (12, 13, False), (20, 20, False), (25, 20, False), (1, 1, True)]
)
def test_a_save_is_equal_or_under_but_1_always_succeeds_and_20_always_fails(gm, hero, dex, face, success):
    entry = gm.do("save", character=hero(abilities={"dex": dex}), ability="dex", d20=face)
    assert entry.result == {"success": success}


def test_a_save_uses_the_current_score(gm, hero):
    marit = hero(abilities={"str": 5}, max_abilities={"str": 15})
    assert not gm.do("save", character=marit, ability="str", d20=6).result["success"]


def test_a_blind_save_tells_the_roller_nothing(gm, ann, hero):
    entry = ann.do("save", character=hero(player=ann), ability="ctrl", visibility="blind", d20=3)
    assert (entry.result, entry.dice, gm.entry(entry.id).result) == ({}, (), {"success": True})


def test_a_character_at_risk_in_a_contest_is_asked_to_save(gm, ann, hero):
    gm.do("contest", at_risk=hero(player=ann), opponent=gm.foe(hidden=True), ability="dex")
    entry = ann.answer("contest", d20=11)
    assert entry.text.startswith("Marit loses a DEX contest with Something unseen")


def test_a_foe_at_risk_saves_at_once_and_keeps_its_score_secret(gm, ann, hero):
    entry = gm.do("contest", at_risk=gm.foe(abilities={"str": 17}), opponent=hero(), ability="str", d20=16)
    assert "STR 17" in entry.text
    assert ann.entry(entry.id).text == "Cultist wins a STR contest with Marit (Success)"


def test_a_contest_takes_two_and_is_the_gms_to_call(gm, ann, hero):
    marit = hero(player=ann)
    assert "takes two" in gm.refused("contest", at_risk=marit, opponent=marit, ability="str")
    assert "Only the GM" in ann.refused("contest", at_risk=gm.foe(), opponent=marit, ability="str")


def test_a_save_says_who_made_it_and_how_it_went_once(gm, hero):
    entry = gm.do("save", character=hero(abilities={"dex": 12}), ability="dex", d20=13)
    assert entry.text.splitlines()[1:] == ["[13] against DEX 12"]
