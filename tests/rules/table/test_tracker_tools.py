import pytest

from app.play.analysis.answers import latest_answers


@pytest.fixture
def abc(gm, ann, bob):
    return ann.character("A"), bob.character("B"), gm.foe("C", hp=9)


def turn(person):
    return person.view.fight.round, person.view.fight.current


def test_previous_turn_goes_back_even_over_a_round_without_shortening_countdowns(gm, abc):
    a, _, c = abc
    gm.do("fight.start", combatants=abc, d20=[20, 15])
    assert "first turn" in gm.refused("fight.previous")
    gm.do("condition.add", targets=[a], name="Prone", rounds=2)
    for _ in range(3):
        gm.do("fight.next")
    gm.do("fight.previous")
    assert turn(gm) == (1, c)
    gm.do("fight.next")
    assert (turn(gm), gm.sees(a).marks[0].left) == ((2, a), "1 round")


def test_players_roll_their_own_initiative_and_the_fight_begins_with_the_last(gm, ann, bob, abc):
    a, b, c = abc
    gm.do("fight.start", combatants=abc, players_roll=True)
    ann.answer("initiative", d20=3)
    assert turn(gm) == (1, None)
    bob.answer("initiative", d20=12)
    assert (gm.view.fight.order, turn(ann)) == ((b, c, a), (1, b))


def test_ending_a_fight_withdraws_its_calls_for_initiative(gm, abc):
    gm.do("fight.start", combatants=abc, players_roll=True)
    gm.do("fight.end")
    assert gm.prompts == []


def test_when_the_party_rerolls_initiative_a_foes_fixed_score_stays(gm, abc):
    a, b, c = abc
    gm.do("fight.start", combatants=abc, d20=[20, 15])
    gm.do("fight.reroll", d20=[2, 19])
    assert (gm.view.fight.order, gm.view.fight.initiative[c]) == ((b, c, a), 12)


def test_a_named_condition_lasts_its_rounds_and_undoing_the_turn_brings_it_back(gm, ann, abc):
    gm.do("fight.start", combatants=[abc[2]])
    gm.do("condition.add", targets=abc, name="Stunned", rounds=1)
    gm.do("condition.add", targets=[abc[0]], name="Cursed")
    expiry = gm.do("fight.next")
    assert "C is no longer Stunned" in ann.entry(expiry.id).text
    assert [mark.name for mark in ann.sees(abc[0]).marks] == ["Cursed"]
    gm.do("undo", entry=expiry.id)
    assert len(ann.sees(abc[0]).marks) == 2


def test_players_mark_and_clear_only_their_own_characters(ann, bob, abc):
    (mark,) = ann.do("condition.add", targets=[abc[0]], name="Prone").created
    assert "not yours" in bob.refused("condition.remove", condition=mark)
    assert "not yours" in ann.refused("condition.add", targets=[abc[2]], name="Prone")
    ann.do("condition.remove", condition=mark)
    assert ann.sees(abc[0]).marks == ()


def test_damage_to_several_is_one_entry_with_each_ones_armor_and_no_word_of_the_hidden(gm, ann, abc):
    armored, lurker = gm.foe("Armored", hp=9, armor=1), gm.foe("Lurker", hp=9, hidden=True)
    blast = gm.do("several", targets=[abc[0], armored, lurker], effect="harm", amount=3, d2=2)
    assert [gm.sees(target).hp for target in (abc[0], armored, lurker)] == [2, 8, 6]
    assert "Lurker" not in ann.entry(blast.id).model_dump_json()
    gm.do("undo", entry=blast.id)
    assert gm.sees(lurker).hp == 9


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_several_foes_are_harmed_and_healed_in_every_game(gm):
    foes = [gm.foe(hp=9) for _ in range(2)]
    gm.do("several", targets=foes, effect="harm", amount=5)
    gm.do("several", targets=foes, effect="heal", amount=2)
    assert [gm.sees(foe).hp for foe in foes] == [6, 6]


def test_the_gm_sees_the_answers_together_and_luck_changes_them(gm, ann, abc):
    gm.do("freeze.ask", characters=abc[:2], dr=14, hide_dr=True)
    assert ann.view.prompts[0].details["dr"] == "?"
    failed = ann.answer("freeze", d20=10)

    def answers():
        return [(a.verdict and a.verdict.word, a.waiting) for a in latest_answers(gm.seat.campaign)]

    assert answers() == [("Failure", False), (None, True)]
    ann.do("luck.spend", character=abc[0], entry=failed.id, spend="lower_dr")
    gm.answer("freeze", d20=1)
    assert answers() == [("Success", False), ("Fumble", False)]


@pytest.mark.parametrize("rules", ["stress"])
def test_the_gm_asks_for_saves(gm, ann, bob):
    characters = [person.character(abilities={"str": 10, "dex": 12, "ctrl": 10}, hp=3) for person in (ann, bob)]
    gm.do("save.ask", characters=characters, ability="dex")
    assert [ann.answer("save", d20=12).result, gm.answer("save", d20=13).result] == [
        {"success": True},
        {"success": False},
    ]


def test_nobody_learns_who_paused_and_only_the_gm_resumes(gm, ann, bob):
    ann.do("pause", visibility="private")
    stored = gm.seat.campaign.recent[-1].model_dump_json()
    assert ("Ann" in stored, ann.seat.viewer.seat in stored, bob.view.paused, len(bob.log())) == (False, False, True, 1)
    assert "Only the GM" in bob.refused("resume")
    gm.do("resume")
    assert not bob.view.paused


def test_a_session_ends_once_and_the_next_gets_a_new_number(gm):
    gm.do("session.end")
    assert "already ended" in gm.refused("session.end")
    gm.do("session.start")
    assert (gm.view.clock.session, gm.view.clock.scene, gm.view.clock.in_session) == (2, 2, True)


def test_the_gm_hands_a_character_to_another_player(gm, ann, bob, abc):
    assert "not at this table" in gm.refused("character.hand", character=abc[0], seat="nobody")
    gm.do("character.hand", character=abc[0], seat=bob.seat.viewer.seat)
    assert [sheet.yours for sheet in bob.view.characters] == [True, True]
    assert "not yours" in ann.refused("test", character=abc[0], ability="str")


def test_a_condition_of_some_rounds_ends_with_the_scene(gm):
    vera = gm.character()
    gm.do("condition.add", targets=[vera], name="Sheltered", rounds=1)
    gm.do("condition.add", targets=[vera], name="Cursed")
    gm.do("scene.end")
    assert [mark.name for mark in gm.sees(vera).marks] == ["Cursed"]


def test_the_clock_is_set_forward_to_a_time_of_day(gm):
    times = [gm.do("clock.until", time=time) and gm.view.clock for time in ("23:30", "2.10")]
    assert [(clock.day, clock.time) for clock in times] == [(1, "23:30"), (2, "02:10")]
    assert "24-hour clock" in gm.refused("clock.until", time="dusk")
