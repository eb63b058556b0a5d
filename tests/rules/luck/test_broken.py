import pytest


def break_down(gm, tgh=0, **roll):
    """A character brought to 0 HP, and their Broken roll."""
    vera = gm.character(abilities={"tgh": tgh}, skills={"grit": 2}, hp=5)
    gm.do("harm", target=vera, amount=5)
    return vera, gm.answer("broken", **roll)


def state(gm, character):
    sheet = gm.sees(character)
    return sheet.status, sheet.hp, sheet.countdown


def test_reaching_0_hp_opens_a_prompt_and_hp_is_never_negative(gm, ann):
    vera = ann.character()
    gm.do("harm", target=vera, amount=50)
    assert (state(gm, vera), ann.prompts) == (("broken", 0, None), ["broken"])
    assert "unconscious" in ann.refused("test", character=vera, ability="str")


def test_nobody_makes_the_broken_roll_unasked(ann):
    assert "when the table asks" in ann.refused("broken.roll", character=ann.character())


@pytest.mark.parametrize(
    ("tgh", "faces", "expected"),
    [
        (6, {"d20": 1}, ("dead", 0, None)),
        (-3, {"d20": 2, "d4": 1}, ("dying", 0, "dies in 1 round unless treated at DR 18")),
        (-2, {"d20": 2, "d4": 3}, ("dying", 0, "dies in 3 rounds unless treated at DR 18")),
        (-1, {"d20": 2, "d4": 4}, ("dying", 0, "dies in 4 rounds unless treated at DR 18")),
        (0, {"d20": 2, "d2": 1}, ("dying", 0, "dies in 1 hour unless treated at DR 16")),
        (0, {"d20": 6, "d2": 2}, ("dying", 0, "dies in 2 hours unless treated at DR 16")),
        (0, {"d20": 7, "d12": 1}, ("broken", 0, "wakes in 1 hour")),
        (0, {"d20": 9, "d12": 12}, ("broken", 0, "wakes in 12 hours")),
        (0, {"d20": 10, "d4": 1}, ("broken", 0, "wakes in 1 hour")),
        (0, {"d20": 13, "d4": 4}, ("broken", 0, "wakes in 4 hours")),
        (0, {"d20": 14, "d4": 2}, ("broken", 0, "wakes in 2 rounds")),
        (6, {"d20": 19, "d4": 2}, ("broken", 0, "wakes in 2 rounds")),
        (-3, {"d20": 20, "d4": 3}, ("ok", 3, None)),
    ],
)
def test_every_row_of_the_broken_table_at_both_its_edges(gm, tgh, faces, expected):
    vera, _ = break_down(gm, tgh, **faces)
    assert (state(gm, vera), gm.sees(vera).luck) == (expected, 2)


def test_a_total_of_8_wakes_in_five_hours_with_a_ruined_knee(gm):
    vera, entry = break_down(gm, 1, d20=[7, 5], d12=5)
    assert (entry.result["total"], gm.sees(vera).abilities["agi"]) == (8, -1)
    gm.do("clock.advance", minutes=299)
    assert state(gm, vera) == ("broken", 0, "wakes in 1 minute")
    gm.do("clock.advance", minutes=1)
    assert (state(gm, vera), [injury.name for injury in gm.sees(vera).injuries]) == (("ok", 1, None), ["Ruined Knee"])


HURTS = {"pre": (1, 2, 3, 13, 17), "agi": (4, 5, 6, 14, 18), "str": (7, 8, 9, 15), "tgh": (10, 11, 12, 16, 19)}


@pytest.mark.parametrize("face", range(1, 21))
def test_each_injury_changes_its_score_stays_listed_and_leaves_maximum_hp_alone(gm, face):
    sheet = gm.sees(break_down(gm, d20=[8, face])[0])
    loss = -2 if face == 1 else -1
    assert sheet.abilities == {ability: loss if face in faces else 0 for ability, faces in HURTS.items()}
    assert (len(sheet.injuries), sheet.max_hp) == (1, 5)


def test_injuries_stack_and_a_score_stops_at_minus_3(gm):
    vera, _ = break_down(gm, d20=[8, 1])
    gm.do("clock.advance", minutes=720)
    gm.do("harm", target=vera, amount=1)
    gm.answer("broken", d20=[8, 1])
    assert (gm.sees(vera).abilities["pre"], len(gm.sees(vera).injuries)) == (-3, 2)


def test_a_grievous_wound_is_a_penalty_on_the_total(gm):
    vera, entry = break_down(gm, penalty=4, d20=10, d2=1)
    assert (entry.result["total"], gm.sees(vera).status) == (6, "dying")


def test_damage_while_broken_is_taken_off_another_roll(gm):
    vera, _ = break_down(gm, d20=15, d4=4)
    gm.do("character.edit", character=vera, sheet={"armor": 1})
    gm.do("harm", target=vera, amount=2, d2=2)
    assert gm.prompts == []
    gm.do("harm", target=vera, amount=6, d2=1)
    assert gm.answer("broken", damage=0, d20=10, d2=2).result["total"] == 5
    assert gm.sees(vera).status == "dying"


def test_the_broken_cannot_defend(gm):
    vera, _ = break_down(gm, d20=15)
    assert gm.do("foe.attack", attacker=gm.foe(), target=vera, d2=2).result["damage"] == 2
    assert gm.prompts == ["broken"]


@pytest.mark.parametrize(
    ("first", "second", "countdown"),
    [
        ({"d20": 5, "d2": 2}, {"d20": 19}, "dies in 2 hours"),
        ({"d20": 5, "d2": 2}, {"d20": 20}, "dies in 2 hours"),
        ({"d20": 5, "d2": 2}, {"d20": 5, "d2": 1}, "dies in 1 hour"),
        ({"d20": 5, "d2": 1}, {"d20": 5, "d2": 2}, "dies in 1 hour"),
        ({"d20": 5, "d2": 1}, {"d20": 2, "d4": 4}, "dies in 4 rounds"),
        ({"d20": 12, "d4": 3}, {"d20": 12, "d4": 1}, "wakes in 3 hours"),
    ],
)
def test_of_two_broken_rolls_the_worse_state_and_the_earlier_death_stand(gm, first, second, countdown):
    vera, _ = break_down(gm, **first)
    gm.do("harm", target=vera, amount=1)
    gm.answer("broken", **second)
    assert gm.sees(vera).countdown.startswith(countdown)


IN_ROUNDS, IN_HOURS = {"tgh": -1, "d20": 2}, {"d20": 4}


@pytest.mark.parametrize(
    ("row", "face", "status"),
    [
        (IN_ROUNDS, 17, "broken"),
        (IN_ROUNDS, 16, "dead"),
        (IN_HOURS, 15, "broken"),
        (IN_HOURS, 14, "dying"),
        (IN_HOURS, 1, "dead"),
    ],
)
def test_treatment_is_pre_against_dr_18_or_16(gm, row, face, status):
    vera, _ = break_down(gm, **row)
    gm.do("treat", character=gm.character("Medic", abilities={"pre": 1}), patient=vera, d20=face)
    assert (gm.sees(vera).status, len(gm.sees(vera).injuries)) == (status, int(status == "broken"))


def test_a_profession_helps_treatment_and_only_the_gm_picks_another_ability(gm, ann):
    vera, _ = break_down(gm, **IN_HOURS)
    medic = ann.character("Medic", profession={"name": "Paramedic", "lane": "narrow"})
    assert "unless the GM picks" in ann.refused("treat", character=medic, patient=vera, ability="agi")
    ann.do("treat", character=medic, patient=vera, profession=True, d20=[2, 3], d12=4)
    assert state(gm, vera) == ("broken", 0, "wakes in 4 hours")
    assert "not dying" in ann.refused("treat", character=medic, patient=vera)


@pytest.mark.parametrize(("roll", "end"), [(IN_ROUNDS, ("dead", 0, None)), ({"d20": 15}, ("ok", 1, None))])
def test_a_countdown_in_rounds_runs_on_the_tracker(gm, roll, end):
    gm.do("fight.start", combatants=[gm.foe()])
    vera, _ = break_down(gm, d4=2, **roll)
    gm.do("fight.next")
    assert "in 1 round" in gm.sees(vera).countdown
    gm.do("fight.next")
    assert state(gm, vera) == end


def test_a_countdown_in_rounds_outlasts_its_fight_and_runs_out_when_any_time_passes(gm):
    gm.do("fight.start", combatants=[gm.foe()])
    vera, _ = break_down(gm, d4=4, **IN_ROUNDS)
    gm.do("fight.end")
    assert "in 4 rounds" in gm.sees(vera).countdown
    minute = gm.do("clock.advance", minutes=1)
    assert gm.sees(vera).status == "dead"
    gm.do("undo", entry=minute.id)
    assert "in 4 rounds" in gm.sees(vera).countdown


def test_the_blow_that_broke_someone_cannot_be_undone_from_under_a_second_one(gm):
    vera = gm.character()
    first = gm.do("harm", target=vera, amount=5)
    gm.do("harm", target=vera, amount=2)
    assert "Vera takes 2 damage" in gm.refused("undo", entry=first.id)
    gm.do("undo", entry=first.id, cascade=True)
    assert (state(gm, vera), gm.prompts) == (("ok", 5, None), [])


def test_nobody_wakes_while_a_broken_roll_is_owed(gm):
    gm.do("fight.start", combatants=[gm.foe()])
    vera, _ = break_down(gm, d20=15, d4=1)
    gm.do("harm", target=vera, amount=15)
    gm.do("fight.next")
    assert (gm.sees(vera).status, gm.prompts) == ("broken", ["broken"])
    gm.answer("broken", d20=19, d2=1)
    assert gm.sees(vera).status == "dying"


def test_a_critical_does_not_cancel_a_second_roll(gm):
    vera = gm.character()
    for amount in (5, 2):
        gm.do("harm", target=vera, amount=amount)
    gm.answer("broken", d20=20)
    assert (gm.sees(vera).status, gm.prompts) == ("broken", ["broken"])


def test_a_move_of_the_clock_cannot_be_undone_from_under_a_countdown(gm):
    evening = gm.do("clock.advance", minutes=600)
    break_down(gm, d20=5, d2=1)
    assert "Vera is dying" in gm.refused("undo", entry=evening.id)


def test_an_injury_stays_apart_from_edits_and_levels_and_gives_back_what_it_took(gm):
    vera, _ = break_down(gm, 1, d20=[7, 5], d12=5)
    gm.do("character.edit", character=vera, sheet={"abilities": {"agi": 1}})
    gm.do("level.grant", characters=[vera])
    gm.answer("level", choice="ability", ability="agi")
    assert gm.sees(vera).abilities == {"str": 0, "agi": 2, "pre": 0, "tgh": 1}
    gm.do("injury.remove", character=vera, injury=gm.sees(vera).injuries[0].id)
    assert (gm.sees(vera).abilities["agi"], gm.sees(vera).injuries) == (3, ())


def test_the_sleeper_who_is_dealt_a_mortal_blow_dies_by_its_count_and_not_by_their_waking(gm):
    vera, _ = break_down(gm, d20=15, d4=1)
    gm.do("harm", target=vera, amount=1)
    gm.answer("broken", d20=5, d2=2)
    assert state(gm, vera) == ("dying", 0, "dies in 2 hours unless treated at DR 16")


def test_waking_waits_for_a_roll_that_is_owed_and_comes_with_it(gm):
    vera, _ = break_down(gm, d20=15, d4=1)
    gm.do("fight.start", combatants=[vera], initiative={vera: 1})
    gm.do("harm", target=vera, amount=1)
    gm.do("fight.next")
    assert gm.sees(vera).status == "broken"
    gm.answer("broken", d20=20)
    assert state(gm, vera) == ("ok", 1, None)


def test_death_ends_freeze_prompts_and_luck(gm):
    vera, otis = gm.character(), gm.character("Otis")
    gm.do("freeze", character=vera, d20=2)
    gm.do("level.grant", characters=[vera])
    gm.do("character.status", character=vera, status="dead")
    assert (gm.sees(vera).frozen, gm.prompts) == (False, [])
    miss = gm.do("test", character=otis, ability="str", d20=2)
    assert {button.params["character"] for button in miss.offers} == {otis}
    assert "is dead" in gm.refused("luck.spend", character=vera, entry=miss.id, spend="reroll")


@pytest.mark.parametrize(("face", "luck"), [(19, 2), (20, 3)])
def test_treatment_is_a_test_like_any_other_so_a_critical_gives_luck(gm, face, luck):
    healer, patient = gm.character(), gm.character("Otis", status="dying")
    gm.do("treat", character=healer, patient=patient, ability="agi", d20=[face, 1])
    assert (gm.sees(patient).status, gm.sees(healer).luck) == ("broken", luck)


@pytest.mark.parametrize(("face", "offered"), [(1, False), (13, True), (14, False), (20, False)])
def test_luck_is_offered_against_the_table_only_where_a_better_row_can_be_reached(gm, face, offered):
    _, entry = break_down(gm, -3 if face == 20 else 0, d20=face)
    assert ("lower_dr" in [button.params["spend"] for button in entry.offers]) == offered


def test_a_worse_row_replaces_the_old_one_with_its_own_time(gm):
    vera, _ = break_down(gm, d20=12, d4=4)
    gm.do("harm", target=vera, amount=1)
    assert "badly injured" in gm.answer("broken", d20=[9, 5], d12=1).text
    assert state(gm, vera) == ("broken", 0, "wakes in 1 hour")


@pytest.mark.parametrize("tap", ["scene.end", "session.end", "session.start"])
def test_a_count_of_rounds_outlasts_the_fight_and_runs_out_with_the_scene_after_a_question(gm, tap):
    gm.do("fight.start", combatants=[gm.foe()])
    vera, _ = break_down(gm, -2, d20=2, d4=2)
    gm.do("fight.end")
    assert state(gm, vera) == ("dying", 0, "dies in 2 rounds unless treated at DR 18")
    assert gm.view.costs[tap].question == "Nobody has treated Vera, who will die as the scene ends."
    ended = gm.do(tap)
    assert (state(gm, vera), "Vera dies" in ended.text) == (("dead", 0, None), True)
    gm.do("undo", entry=ended.id)
    assert state(gm, vera)[0] == "dying"


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ({"d20": 14, "d4": 3}, ("ok", 1, None)),
        ({"d20": 2, "d2": 1}, ("dying", 0, "dies in 1 hour unless treated at DR 16")),
    ],
)
def test_a_new_scene_wakes_those_out_for_rounds_and_leaves_hours_to_the_clock(gm, faces, expected):
    vera, _ = break_down(gm, **faces)
    assert "scene.end" not in gm.view.costs
    gm.do("scene.end")
    assert state(gm, vera) == expected


def test_a_session_that_ends_in_mid_fight_keeps_its_count_of_rounds(gm):
    gm.do("fight.start", combatants=[gm.foe()])
    vera, _ = break_down(gm, -2, d20=2, d4=2)
    gm.do("session.end")
    assert state(gm, vera) == ("dying", 0, "dies in 2 rounds unless treated at DR 18")


def test_a_condition_ends_on_the_dead_without_a_word(gm):
    vera = gm.character()
    gm.do("condition.add", targets=[vera], name="Held", rounds=2)
    gm.do("character.status", character=vera, status="dead")
    assert "Vera" not in gm.do("scene.end").text


def test_a_sheet_that_is_entered_as_dying_has_a_countdown(gm):
    otis = gm.character("Otis", status="dying")
    assert state(gm, otis) == ("dying", 0, "dies in 2 hours unless treated at DR 16")
    gm.do("clock.advance", minutes=120)
    assert state(gm, otis) == ("dead", 0, None)


def test_the_wait_is_told_once_and_an_earlier_death_stands(gm):
    vera, roll = break_down(gm, d20=2, d2=1)
    assert roll.text.endswith("dies in [1] hour unless treated at DR 16")
    gm.do("harm", target=vera, amount=1)
    again = gm.answer("broken", d20=4, d2=2)
    assert again.text.endswith("[2] hours, but Vera still dies in 1 hour unless treated at DR 16")


def test_the_broken_are_not_told_that_they_can_still_flee(gm):
    vera = gm.character(hp=5)
    gm.do("freeze", character=vera, ability="pre", d20=2)
    gm.do("harm", target=vera, amount=5)
    assert gm.sees(vera).conditions == ("Broken",)


def test_a_death_by_countdown_is_the_headline_of_its_entry(gm):
    gm.do("fight.start", combatants=[gm.foe("Rat")])
    break_down(gm, d4=1, **IN_ROUNDS)
    assert gm.do("fight.next").text == "Vera dies\nRound 2: Rat’s turn"


def test_a_secret_in_the_name_of_one_who_dies_stays_out_of_the_headline(gm, ann):
    gm.do("fight.start", combatants=[gm.foe("Rat")])
    vera, _ = break_down(gm, d4=1, **IN_ROUNDS)
    gm.do("character.edit", character=vera, sheet={"name": "Vera %%the heir%%"})
    assert gm.do("fight.next").text.startswith("Vera %%the heir%% dies")
    told = ann.log()[-1].text
    assert told.split()[:2] == ["Vera", "dies"]
    assert "heir" not in told
