import pytest


@pytest.fixture
def felled(gm, ann, hero):
    marit = hero(player=ann, hp=1)
    gm.do("harm", target=marit, amount=2)
    ann.answer("critical_damage", d20=20)
    return marit


def test_landing_on_exactly_0_hp_needs_no_save(gm, hero):
    marit = hero(hp=4, armor=1)
    assert gm.do("harm", target=marit, amount="d6", d6=5).result == {"damage": 4}
    assert (gm.sees(marit).hp, gm.sees(marit).abilities["str"], gm.prompts) == (0, 10, [])


def test_damage_spills_into_str_and_the_save_uses_the_reduced_score(gm, ann, bob, hero):
    marit = hero(player=ann, hp=3, abilities={"str": 12}, armor=1)
    entry = gm.do("harm", target=marit, amount="d8", d8=7)
    assert entry.text.splitlines()[1:3] == ["[7] − 1 armor = 6 damage", "3 − 3 = 0 HP, then 12 − 3 = 9 STR"]
    assert (ann.prompts, bob.prompts) == (["critical_damage"], [])
    assert ann.answer("critical_damage", d20=10).result == {"success": False}
    assert ann.sees(marit).status == "critical"


def test_stress_ignores_armor_and_spills_into_ctrl(gm, hero):
    marit = hero(hp=2, armor=2, stability=1)
    gm.do("harm", target=marit, amount="d6", kind="stress", d6=6)
    assert gm.answer("fallout", d20=7).result == {"success": True}
    sheet = gm.sees(marit)
    assert (sheet.hp, sheet.abilities["ctrl"], sheet.abilities["str"], sheet.items) == (0, 7, 10, ())


@pytest.mark.parametrize(("kind", "ability"), [("damage", "str"), ("stress", "ctrl")])
def test_an_ability_at_0_retires_at_once_with_no_save(gm, hero, kind, ability):
    marit = hero(hp=0, abilities={ability: 3})
    gm.do("harm", target=marit, amount="d6", kind=kind, d6=3)
    assert (gm.sees(marit).abilities[ability], gm.sees(marit).status, gm.prompts) == (0, "retired", [])
    assert "retired" in gm.refused("save", character=marit, ability="dex")


def test_the_player_names_the_fate_and_the_sheet_stays(gm, ann, hero):
    marit = hero(player=ann)
    assert "not over" in ann.refused("character.fate", character=marit, fate="Dead")
    gm.do("harm", target=marit, amount=99)
    ann.do("character.fate", character=marit, fate="Walked into the sea")
    assert gm.sees(marit).conditions == ("Retired: Walked into the sea",)


def test_protection_adds_up_from_the_sheet_and_its_items_with_no_cap(gm, hero):
    marit = hero(armor=2, gear=["Riot vest", "Motorcycle jacket", "Worn rosary"])
    sheet = gm.sees(marit)
    assert (sheet.armor, sheet.stability) == (5, 1)
    assert sheet.protection_sources["armor"] == [("Own", 2), ("Riot vest", 2), ("Motorcycle jacket", 1)]
    assert gm.do("harm", target=marit, amount=3).result == {"damage": 0}
    assert gm.do("harm", target=marit, amount=3, pierce=True).result == {"damage": 3}


def test_harm_can_go_straight_to_an_ability(gm, hero):
    marit = hero()
    gm.do("harm", target=marit, amount=3, ability="dex")
    assert (gm.sees(marit).hp, gm.sees(marit).abilities["dex"], gm.prompts) == (4, 7, [])


def test_a_drain_passes_armor_as_well(gm, hero):
    marit = hero(armor=3)
    assert (
        gm.do("harm", target=marit, amount=3, drains="ctrl").text
        == "Marit takes 3 damage straight to CTRL\n10 − 3 = 7 CTRL"
    )


def test_damage_that_gets_through_wakes_a_sleeper(gm):
    guard = gm.foe("Guard", hp=9, armor=1)
    gm.do("condition.add", targets=[guard], name="asleep")
    gm.do("harm", target=guard, amount=1)
    assert len(gm.sees(guard).marks) == 1
    assert "Guard is no longer asleep" in gm.do("harm", target=guard, amount=2).text
    assert gm.sees(guard).marks == ()


def test_the_effect_of_a_critical_wound_is_one_tap_for_the_gm(gm, hero):
    marit = hero()
    attack = {"name": "Claw", "dice": "d6", "on_critical": "It heals d4. The target loses another 1d4 DEX."}
    shadow = gm.foe("Shadow", attacks=[attack])
    gm.do("attack", attacks=[{"by": shadow}], targets=[marit], d6=6)
    gm.answer("critical_damage", d20=20)
    assert gm.view.prompts[0].details["button"] == "Lose 1d4 DEX"
    gm.answer("for_gm", d4=3)
    assert gm.sees(marit).abilities["dex"] == 7


def test_a_failed_save_can_deprive_and_then_a_weeks_care_asks_first(gm, hero):
    marit = hero()
    assert "rest.week" not in gm.view.costs
    gm.do("steps.run", steps=[{"do": "save", "ability": "str"}, {"do": "deprive", "if_failed": True}], targets=[marit])
    gm.answer("save", d20=20)
    assert gm.sees(marit).deprived
    assert "Marit would gain fatigue" in gm.view.costs["rest.week"].question


def test_with_no_adversary_in_sight_a_refusal_says_what_to_wait_for(gm, hero):
    marit, rat = hero(), gm.foe("Rat", hp=1)
    gm.do("fight.start", combatants=[marit, rat], d20=1)
    while gm.view.fight.side != "foes":
        gm.do("fight.next")
    assert "adversaries’ turn" in gm.refused("declare", character=marit, deed="wait")
    gm.do("foe.hide", foe=rat)
    assert "once the GM ends the fight" in gm.refused("declare", character=marit, deed="wait")


def test_harm_cannot_heal(gm, hero):
    assert "negative" in gm.refused("harm", target=hero(), amount=-3)


def test_a_later_blow_does_not_make_an_earlier_save_harder(gm, hero):
    marit = hero(hp=0)
    gm.do("harm", target=marit, amount=1)
    gm.do("harm", target=marit, amount=5)
    assert [gm.answer("critical_damage", d20=9).result["success"] for _ in range(2)] == [True, False]


@pytest.mark.parametrize("kind", ["damage", "stress"])
@pytest.mark.parametrize(("face", "standing"), [(8, True), (9, False)])
def test_a_foe_saves_at_once_and_failure_takes_it_out(gm, kind, face, standing):
    ghoul = gm.foe(hp=2)
    gm.do("harm", target=ghoul, amount=4, kind=kind, d20=face)
    assert (gm.sees(ghoul).standing, gm.prompts) == (standing, [])


def test_critical_damage_kills_after_an_hour(gm, felled):
    gm.do("clock.advance", minutes=59)
    assert gm.sees(felled).conditions == ("Critical damage: dies in 1 minute",)
    gm.do("clock.advance", minutes=1)
    assert (gm.sees(felled).status, gm.sees(felled).fate) == ("retired", "Dead")


def test_treatment_by_another_character_stops_the_hour(gm, ann, bob, hero, felled):
    assert "until someone treats them" in ann.refused("treat", character=felled, target=felled)
    assert "which of your characters" in ann.refused("treat", target=felled)
    bob.do("treat", character=hero("Dov", bob), target=felled)
    gm.do("clock.advance", minutes=120)
    assert gm.sees(felled).status == "ok"


def test_the_gm_can_send_help_from_outside_the_party(gm, felled):
    gm.do("treat", target=felled)
    assert "no critical damage" in gm.refused("treat", target=felled)


def test_more_damage_to_the_fallen_costs_str_but_asks_no_second_save(gm, felled):
    gm.do("harm", target=felled, amount=2)
    assert (gm.sees(felled).abilities["str"], gm.prompts) == (7, [])


def test_a_failed_ctrl_save_rolls_fallout_into_a_slot_and_the_character_keeps_acting(gm, ann, hero):
    marit = hero(player=ann)
    gm.do("harm", target=marit, amount=5, kind="stress")
    ann.answer("fallout", d20=[10, 4])
    sheet = ann.sees(marit)
    assert ([(item.kind, item.name) for item in sheet.items], sheet.slots_used) == ([("fallout", "The Hum")], 1)
    assert sheet.standing


def test_fallout_can_be_picked_from_the_gms_own_table(gm, hero):
    marit = hero()
    gm.do("fallout.save", fields={"name": "Gills", "text": "They itch on land."})
    gm.do("harm", target=marit, amount=5, kind="stress")
    gm.answer("fallout", fallout="gills", d20=20)
    gm.do("fallout.take", character=marit, d21=21)
    assert [item.text for item in gm.sees(marit).items] == ["They itch on land."] * 2


def test_fallout_still_takes_its_slot_when_the_table_is_empty(gm, hero):
    for fallout in gm.view.library.fallout:
        gm.do("content.remove", content=fallout.id)
    marit = hero()
    gm.do("fallout.take", character=marit)
    assert gm.sees(marit).slots_used == 1


def test_undoing_a_blow_puts_back_hp_str_and_the_prompt(party, gm, hero):
    marit = hero()
    before = party.state()
    entry = gm.do("harm", target=marit, amount=6)
    gm.do("undo", entry=entry.id)
    assert (party.state(), gm.entry(entry.id).status) == (before, "undone")


def test_falling_withdraws_a_second_save_and_the_fallen_still_save_against_stress(gm, ann, hero):
    marit = hero(player=ann, hp=1)
    for _ in range(2):
        gm.do("harm", target=marit, amount=2)
    assert ann.prompts == ["critical_damage"] * 2
    ann.answer("critical_damage", d20=20)
    assert ann.prompts == []
    gm.do("harm", target=marit, amount=1, kind="stress")
    assert ann.prompts == ["fallout"]
    gm.do("harm", target=marit, amount=20)
    assert (ann.sees(marit).status, ann.prompts) == ("retired", [])


def test_a_first_aid_kit_treats_the_dying(gm, hero, felled):
    medic = hero("Dov", gear=["First-aid kit"])
    assert "treated" in gm.do("use", character=medic, thing="First-aid kit", targets=[felled]).text
    gm.do("clock.advance", minutes=120)
    assert gm.sees(felled).standing


def test_each_of_several_victims_has_their_own_sum_under_their_name(gm, ann, hero):
    party = [hero("Marit", hp=4), hero("Dov", hp=6)]
    gm.do("steps.run", steps=[{"do": "stress", "amount": 1}], targets=party)
    told = ann.log()[-1].text
    assert told.index("Marit") < told.index("3 HP") < told.index("Dov") < told.index("5 HP")


@pytest.mark.parametrize("step", [1, -1])
def test_of_tied_dice_the_one_with_a_critical_effect_counts(gm, hero, step):
    marit = hero()
    rat = gm.foe("Rat", attacks=[{"name": "Bite", "dice": "d6"}])
    wolf = gm.foe("Wolf", attacks=[{"name": "Jaws", "dice": "d6", "on_critical": "It drags them off"}])
    gm.do("attack", attacks=[{"by": rat}, {"by": wolf}][::step], targets=[marit], d6=[6, 6])
    assert "It drags them off" in gm.answer("critical_damage", d20=20).text


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("faces", "hp"), [([3, 3], 6), ([4, 3], 7)])
def test_a_piercing_die_wins_a_tie_and_nothing_more(gm, step, faces, hp):
    guard = gm.foe("Guard", hp=9, armor=2)
    rat = gm.foe("Rat", attacks=[{"name": "Bite", "dice": "d6"}])
    mould = gm.foe("Mould", attacks=[{"name": "Spores", "dice": "d6", "pierce": True}])
    gm.do("attack", attacks=[{"by": rat}, {"by": mould}][::step], targets=[guard], d6=faces[::step])
    assert gm.sees(guard).hp == hp
