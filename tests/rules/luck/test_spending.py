import pytest

SHOTGUN = {"name": "Shotgun", "dice": "d8", "ranged": True}


@pytest.fixture
def vera(gm, ann):
    vera = ann.character(weapons=[SHOTGUN])
    gm.do("character.edit", character=vera, sheet={"luck": 4})
    return vera


@pytest.fixture
def otis(bob):
    return bob.character("Otis")


@pytest.fixture
def cultist(gm):
    return gm.foe(hp=20, attacks=[{"name": "Knife", "dice": "d6"}])


@pytest.fixture
def shoot(ann, vera, cultist):
    return lambda **faces: ann.do("attack", character=vera, weapon="Shotgun", target=cultist, **faces)


@pytest.fixture
def spend(ann, vera):
    return lambda entry, spend, **more: ann.do("luck.spend", character=vera, entry=entry.id, spend=spend, **more)


def buttons(person, entry):
    return [(button.params["spend"], button.params["die"]) for button in person.entry(entry.id).offers]


def test_a_reroll_turns_a_miss_into_a_hit_and_the_log_shows_both(gm, ann, vera, cultist, shoot, spend):
    miss = shoot(d20=3)
    hit = spend(miss, "reroll", d20=15, d8=5)
    assert (gm.sees(cultist).hp, ann.sees(vera).luck, hit.supersedes) == (15, 3, miss.id)
    assert [(e.status, e.result["success"]) for e in ann.log()[-2:]] == [("superseded", False), ("live", True)]
    assert "[3→15]" in hit.text


def test_a_worse_face_stands_and_the_foes_hp_and_armor_come_back(gm, cultist, shoot, spend):
    gm.do("foe.edit", foe=cultist, sheet={"armor": 1})
    spend(shoot(d20=20, d8=8, d2=1), "reroll", die="test", d20=2)
    assert (gm.sees(cultist).hp, gm.sees(cultist).armor) == (20, 1)


def test_a_face_that_went_unused_is_not_rerolled_for_free(shoot, spend):
    miss = spend(shoot(d20=15, d8=1), "reroll", die="test", d20=9)
    assert spend(miss, "lower_dr").result["damage"] == 1


def test_maximum_damage_is_doubled_by_a_critical(shoot, spend):
    assert spend(shoot(d20=20, d8=1), "max_damage").result["damage"] == 16


def test_lowered_damage_comes_off_after_armor_and_the_broken_prompt_goes_away(gm, ann, vera, cultist, spend):
    hit = ann.do("defend", character=vera, attacker=cultist, d20=2, d6=6)
    assert ann.prompts == ["broken"]
    lowered = spend(hit, "reduce_damage", d6=2)
    assert (ann.sees(vera).hp, ann.sees(vera).status, ann.prompts) == (1, "ok", [])
    assert spend(lowered, "reduce_damage", d6=6).result["damage"] == 0


def test_several_points_go_on_one_roll(ann, vera, shoot, spend):
    entry = spend(spend(shoot(d20=4), "lower_dr"), "lower_dr", d8=1)
    assert (spend(entry, "max_damage").result["damage"], ann.sees(vera).luck) == (8, 1)


def test_anyone_may_reroll_neutralize_or_lower_a_dr_but_damage_is_personal(ann, bob, vera, otis, cultist, shoot):
    crit = shoot(d20=20, d8=2)
    assert buttons(bob, crit) == [("reroll", "test"), ("reroll", "damage"), ("neutralize", None)]
    assert set(buttons(ann, crit)) == {*buttons(bob, crit), ("max_damage", None)}
    assert "your own attack" in bob.refused("luck.spend", character=otis, entry=crit.id, spend="max_damage")
    assert "not yours" in bob.refused("luck.spend", character=vera, entry=crit.id, spend="neutralize")
    assert bob.do("luck.spend", character=otis, entry=crit.id, spend="neutralize").result["damage"] == 2
    assert (ann.sees(vera).luck, ann.sees(otis).luck) == (4, 1)
    hurt = ann.do("defend", character=vera, attacker=cultist, d20=2, d6=1)
    assert "take yourself" in bob.refused("luck.spend", character=otis, entry=hurt.id, spend="reduce_damage")


def test_a_free_roll_can_be_rerolled_one_die_at_a_time(ann, bob, vera, spend):
    roll = bob.do("roll", expression="2d6+1", d6=[1, 5])
    assert "Say which die" in ann.refused("luck.spend", character=vera, entry=roll.id, spend="reroll")
    assert spend(roll, "reroll", die=roll.dice[0].key, d6=6).result["total"] == 12


def test_without_luck_there_are_no_buttons_and_no_spending(gm, bob, otis, shoot):
    gm.do("character.edit", character=otis, sheet={"luck": 0})
    miss = shoot(d20=3)
    assert buttons(bob, miss) == []
    assert "no Luck" in bob.refused("luck.spend", character=otis, entry=miss.id, spend="reroll")


def test_the_point_that_a_roll_just_granted_cannot_be_spent_on_it(gm):
    lucky = gm.character(luck=0)
    crit = gm.do("test", character=lucky, ability="str", d20=20)
    assert (gm.sees(lucky).luck, crit.offers) == (1, ())
    assert "no Luck" in gm.refused("luck.spend", character=lucky, entry=crit.id, spend="reroll")


def test_neutralizing_a_critical_takes_back_its_point_of_luck(ann, vera, spend):
    spend(ann.do("test", character=vera, ability="str", d20=20), "neutralize")
    assert ann.sees(vera).luck == 3


def test_a_neutralized_1_is_an_ordinary_face_that_reliable_does_not_lift(gm, ann, vera, spend):
    gm.do("character.edit", character=vera, sheet={"profession": {"name": "Cook"}})
    result = spend(ann.do("test", character=vera, ability="str", profession=True, d20=[1, 1]), "neutralize").result
    assert (result["total"], result["fumble"]) == (1, False)


def test_neutralizing_one_face_does_not_blunt_the_next(shoot, spend):
    assert spend(spend(shoot(d20=1), "neutralize"), "reroll", d20=20).result["critical"]


def test_luck_can_be_spent_on_the_roll_that_killed_you(gm, ann, vera, spend):
    gm.do("harm", target=vera, amount=5)
    death = ann.answer("broken", d20=1)
    assert ann.sees(vera).status == "dead"
    spend(death, "reroll", d20=20, d4=2)
    assert (ann.sees(vera).status, ann.sees(vera).hp) == ("ok", 2)


def test_on_the_broken_roll_lowering_the_dr_adds_4_even_a_round_later(gm, ann, vera, cultist, spend):
    gm.do("fight.start", combatants=[cultist])
    gm.do("harm", target=vera, amount=5)
    dying = ann.answer("broken", d20=6, d2=1)
    gm.do("fight.next")
    assert spend(dying, "lower_dr", d4=2).result["total"] == 10
    assert ann.sees(vera).countdown == "wakes in 2 hours"


def test_undoing_a_spend_refunds_it_and_brings_back_the_version_before(party, gm, ann, shoot, spend):
    miss = shoot(d20=3)
    before = party.state()
    gm.do("undo", entry=spend(miss, "reroll", d20=15).id)
    assert (party.state(), gm.entry(miss.id).status, buttons(ann, miss)[0]) == (before, "live", ("reroll", "test"))


def test_undoing_the_first_version_takes_its_amendments_with_it(party, gm, shoot, spend):
    before = party.state()
    miss = shoot(d20=3)
    spend(miss, "reroll", d20=15)
    assert "build on it" in gm.refused("undo", entry=miss.id)
    gm.do("undo", entry=miss.id, cascade=True)
    assert party.state() == before


def test_two_players_spending_on_one_entry_at_once_both_count_but_nobody_rerolls_unseen(bob, otis, shoot, spend):
    miss = shoot(d20=2)
    spend(miss, "reroll", d20=9)
    assert "just been rerolled" in bob.refused("luck.spend", character=otis, entry=miss.id, spend="reroll", die="test")
    assert bob.do("luck.spend", character=otis, entry=miss.id, spend="lower_dr").result["success"]


def test_spending_elsewhere_does_not_close_an_offer(ann, bob, vera, otis, shoot, spend):
    lowered = spend(shoot(d20=4), "lower_dr")
    spend(bob.do("test", character=otis, ability="str", d20=2), "lower_dr")
    assert (spend(lowered, "lower_dr").result["success"], ann.sees(vera).luck) == (True, 1)


@pytest.mark.parametrize("closer", ["conflict", "another roll", "two rounds", "the scene", "the clock"])
def test_offers_close_and_undoing_what_closed_them_opens_them_again(gm, ann, vera, cultist, shoot, closer):
    gm.do("fight.start", combatants=[cultist])
    hit = shoot(d20=15, d8=1)
    gm.do("fight.next")
    assert buttons(ann, hit)
    action, params = {
        "conflict": ("harm", {"target": cultist, "amount": 1}),
        "another roll": ("test", {"character": vera, "ability": "str", "d20": 5}),
        "two rounds": ("fight.next", {}),
        "the scene": ("scene.end", {}),
        "the clock": ("clock.advance", {"minutes": 1}),
    }[closer]
    closed_by = gm.do(action, **params)
    assert buttons(ann, hit) == []
    assert "too late" in ann.refused("luck.spend", character=vera, entry=hit.id, spend="max_damage")
    gm.do("undo", entry=closed_by.id)
    assert ann.do("luck.spend", character=vera, entry=hit.id, spend="max_damage").result["damage"] == 8


def test_offers_close_when_the_entrys_prompt_is_answered(gm, ann, vera):
    hit = gm.do("harm", target=vera, amount=5)
    assert buttons(ann, hit) == [("reduce_damage", None)]
    ann.answer("broken", d20=12)
    assert buttons(ann, hit) == []


def test_a_replay_keeps_its_own_house_rules(gm, ann, vera, cultist, spend):
    gm.do("character.edit", character=vera, sheet={"skills": {"move": 2}})
    hit = ann.do("defend", character=vera, attacker=cultist, d20=6, d6=1)
    gm.do("house_rules.set", defence_skill="none")
    assert spend(hit, "lower_dr").result["success"]


def test_a_roll_is_not_replayed_on_a_sheet_that_has_changed_under_it(ann, vera, shoot):
    miss = shoot(d20=7)
    ann.do("character.edit", character=vera, sheet={"abilities": {"pre": 6}})
    assert "too late" in ann.refused("luck.spend", character=vera, entry=miss.id, spend="lower_dr")
    assert ann.sees(vera).luck == 4


def test_a_secret_roll_does_not_close_a_public_rolls_offers(gm, ann, vera, shoot):
    miss = shoot(d20=3)
    offered = buttons(ann, miss)
    gm.do("test", character=vera, skill="notice", visibility="blind", d20=5)
    assert buttons(ann, miss) == offered != []


def test_luck_can_be_spent_on_a_roll_once_it_is_revealed(gm, ann, vera, spend):
    blind = ann.do("test", character=vera, ability="str", visibility="blind", d20=9)
    assert spend(gm.do("reveal", entry=blind.id), "lower_dr").result["success"]


def test_a_critical_revealed_long_after_still_gives_its_luck(gm, ann, vera):
    blind = ann.do("test", character=vera, ability="str", visibility="blind", d20=20)
    gm.do("scene.end")
    gm.do("reveal", entry=blind.id)
    assert ann.sees(vera).luck == 5


def test_an_offer_that_would_no_longer_come_out_the_same_is_refused_and_costs_nothing(gm, ann, vera, shoot):
    miss = shoot(d20=9)
    gm.do("harm", target=vera, amount=5)
    assert "too late" in ann.refused("luck.spend", character=vera, entry=miss.id, spend="lower_dr")
    assert ann.sees(vera).luck == 4


def test_when_everyone_rolls_at_once_your_own_die_is_in_sight_and_the_others_are_named(gm, ann, bob):
    party = [ann.character("Vera"), bob.character("Otis")]
    begun = gm.do("fight.start", combatants=party, d20=[4, 9])
    offered = [(button.label, button.die.face, button.tucked_under) for button in bob.entry(begun.id).offers]
    assert offered == [("Reroll", 9, None), ("Reroll Vera’s", 4, "Spend Luck")]


@pytest.mark.parametrize(("face", "menu"), [(20, "Spend Luck"), (1, None)])
def test_a_stray_tap_cannot_spoil_a_critical_but_one_tap_mends_a_fumble(ann, vera, face, menu):
    rolled = ann.do("test", character=vera, ability="str", d20=face)
    assert {button.label: button.tucked_under for button in rolled.offers} == {"Reroll": menu, "Neutralize": menu}
