"""Each of Cairn's differences is a house rule that any campaign can have, and the preset sets them all."""

import pytest


@pytest.fixture
def party(new_party):
    return new_party(preset="cairn")


def test_harm_to_the_mind_comes_straight_off_wil(gm, hero):
    hob = hero(stability=2)
    entry = gm.do("harm", target=hob, amount=3, kind="stress")
    assert (gm.sees(hob).hp, gm.sees(hob).abilities["ctrl"], gm.prompts) == (4, 7, [])
    assert entry.text.startswith("Marit takes 3 WIL damage")


def test_armor_stops_at_three_and_counts_only_when_worn(gm, hero):
    plated = hero(hp=6, items=[{"name": "Plate", "armor": 3}, {"name": "Shield", "armor": 1}])
    packed = hero(hp=6, items=[{"name": "Plate", "armor": 3, "is_worn": False}])
    assert [gm.do("harm", target=each, amount=5).result["damage"] for each in (plated, packed)] == [2, 5]


@pytest.mark.parametrize(
    ("lost", "faces", "max_hp", "maxima"),
    [
        (1, {"d6": [2, 5]}, 5, {}),
        (2, {"d6": 1}, 2, {}),
        (6, {"d6": [3, 6, 6, 4]}, 6, {"dex": 16}),
        (8, {"d20": 10, "d4": 3}, 8, {"ctrl": 13}),
        (8, {"d20": 11}, 8, {}),
        (9, {"d6": [4, 4, 4]}, 9, {"ctrl": 12}),
        (10, {"d20": 2, "d6": 5}, 10, {"ctrl": 15}),
    ],
)
def test_exactly_0_hp_is_a_scar_with_its_gain(gm, hero, lost, faces, max_hp, maxima):
    hob = hero(hp=lost)
    gm.do("harm", target=hob, amount=lost, **faces)
    sheet = gm.sees(hob)
    assert (len(sheet.scars), sheet.max_hp) == (1, max_hp)
    assert sheet.max_abilities == {"str": 10, "dex": 10, "ctrl": 10} | maxima


@pytest.mark.parametrize(
    ("lost", "at_once", "later", "max_hp"),
    [(3, {}, {"d6": 4}, 7), (4, {"d6": 5}, {"d6": [3, 3]}, 6), (5, {}, {"d6": [1, 2]}, 5)],
)
def test_a_gain_that_waits_is_taken_once(gm, ann, hero, lost, at_once, later, max_hp):
    hob = hero(hp=lost)
    gm.do("harm", target=hob, amount=lost, **at_once)
    assert (gm.sees(hob).max_hp, gm.sees(hob).deprived) == (lost, lost == 3)
    scar = gm.sees(hob).scars[0].id
    gm.do("scar.recover", character=hob, scar=scar, **later)
    assert (gm.sees(hob).max_hp, gm.sees(hob).deprived) == (max_hp, False)
    assert "no such scar" in gm.refused("scar.recover", character=hob, scar=scar)


def test_a_tap_on_a_scar_that_was_undone_does_not_mend_the_next(gm, hero):
    hob = hero(hp=5)
    blow = gm.do("harm", target=hob, amount=5)
    undone = gm.sees(hob).scars[0].id
    gm.do("undo", entry=blow.id)
    gm.do("harm", target=hob, amount=5)
    assert "no such scar" in gm.refused("scar.recover", character=hob, scar=undone)


def test_at_deaths_door_max_hp_is_rolled_anew_after_treatment(gm, hero):
    hob, friend = hero(hp=11), hero("Wenna")
    gm.do("harm", target=hob, amount=11)
    scar = gm.sees(hob).scars[0].id
    assert "treated first" in gm.refused("scar.recover", character=hob, scar=scar)
    gm.do("treat", character=friend, target=hob)
    gm.do("scar.recover", character=hob, scar=scar, d6=[2, 2])
    assert gm.sees(hob).max_hp == 4


@pytest.mark.parametrize(
    ("faces", "after"), [({"d20": 1, "d6": [6, 6, 6]}, ("ok", 18)), ({"d20": 20}, ("retired", 12))]
)
def test_the_last_scar_stakes_everything_on_the_next_critical_save(gm, hero, faces, after):
    hob = hero(hp=12)
    gm.do("harm", target=hob, amount=12)
    gm.do("harm", target=hob, amount=1)
    gm.answer("critical_damage", **faces)
    assert (gm.sees(hob).status, gm.sees(hob).max_hp) == after


def test_more_or_less_than_exactly_0_leaves_no_scar(gm, hero):
    for amount in (3, 5):
        hob = hero()
        gm.do("harm", target=hob, amount=amount)
        assert gm.sees(hob).scars == ()


def test_only_str_at_0_kills(gm, hero):
    slowed, slain = hero(), hero("Dov")
    gm.do("harm", target=slowed, amount=10, ability="dex")
    gm.do("harm", target=slain, amount=10, ability="str")
    assert (gm.sees(slowed).status, gm.sees(slain).status) == ("ok", "retired")
    assert "can do nothing" in gm.refused("attack", attacks=[{"by": slowed}], targets=[gm.foe()])


def test_abilities_need_a_week_and_the_deprived_get_nothing(gm, hero):
    fed, starved = hero(), hero("Dov", deprived=True)
    for each in (fed, starved):
        gm.do("harm", target=each, amount=3, ability="dex")
    gm.do("sleep.party")
    assert (gm.prompts, gm.sees(fed).abilities["dex"]) == ([], 7)
    gm.do("rest.week")
    assert [gm.sees(each).abilities["dex"] for each in (fed, starved)] == [10, 7]


def test_a_spellbook_costs_fatigue_and_a_scroll_is_used_up(gm, ann):
    wenna = ann.do("character.ready", name="Wenna").created[0]
    slots = ann.sees(wenna).slots_used
    ann.do("use", character=wenna, thing="Spellbook: Nettle Sleep", targets=[gm.foe()])
    ann.do("use", character=wenna, thing="Scroll: Owl’s Eyes")
    names = [item.name for item in ann.sees(wenna).items]
    assert (ann.sees(wenna).slots_used, names[-1], "Scroll: Owl’s Eyes" in names) == (slots + 1, "Fatigue", False)


def test_a_hundred_coins_take_a_slot(gm, hero):
    hob, used = hero(items=[]), []
    for by in (99, 1, -1):
        gm.do("money.adjust", holder=hob, by=by)
        used.append(gm.sees(hob).slots_used)
    assert used == [0, 1, 0]


def test_morale_is_asked_at_the_first_loss_and_at_half(gm, hero):
    wolves = [gm.foe(f"Wolf {number}", hp=1) for number in range(6)]
    gm.do("fight.start", combatants=[hero(), *wolves])
    asked = []
    for wolf in wolves[:4]:
        gm.do("harm", target=wolf, amount=30)
        morale = [prompt for prompt in gm.view.prompts if "Morale" in prompt.question]
        asked.append(bool(morale))
        for prompt in morale:
            gm.do("prompt.dismiss", prompt=prompt.id)
    assert asked == [True, False, True, False]


def test_morale_is_not_asked_of_those_whose_text_exempts_them(gm, hero):
    dead = [gm.foe(f"Skeleton {n}", hp=1, special="Undead: Not subject to Morale or Reaction rolls.") for n in range(5)]
    gm.do("fight.start", combatants=[hero(), *dead, gm.foe("Priest")])
    gm.do("harm", target=dead[0], amount=30)
    (morale,) = (prompt for prompt in gm.view.prompts if "Morale" in prompt.question)
    saves = gm.do("prompt.answer", prompt=morale.id).text
    assert "Morale: Priest" in saves
    assert "Skeleton" not in saves


def test_morale_is_not_asked_of_those_who_flee_or_sleep(gm, hero):
    first, runner, sleeper = (gm.foe(f"Orc {number}", hp=1) for number in range(3))
    gm.do("fight.start", combatants=[hero(), first, runner, sleeper])
    for orc, name in ((runner, "Fleeing"), (sleeper, "Asleep")):
        gm.do("condition.add", targets=[orc], name=name)
    assert "Morale" not in gm.do("harm", target=first, amount=30).text


def test_a_detachment_hits_hard_and_is_hard_to_hit(gm, hero, attack):
    mob = gm.foe("Mob", hp=20, detachment=True, attacks=[{"name": "Forks", "dice": "d6"}])
    items = [{"name": "Axe", "dice": "d8"}, {"name": "Bomb", "dice": "d8", "blast": True}]
    hob, dov = hero(hp=20, items=items), hero("Dov", hp=20)
    assert attack(gm, hob, "Axe", mob, d4=2).result["damage"] == 2
    assert attack(gm, hob, "Bomb", mob, d8=7).result["damage"] == 7
    attack(gm, mob, "Forks", hob, dov, d12=[9, 3])
    assert [gm.sees(each).hp for each in (hob, dov)] == [11, 17]


def test_one_rule_can_be_had_without_the_rest(new_party):
    gm = new_party(scars=True).gm
    marit = gm.character(hp=2)
    assert "Badly shaken" in gm.do("harm", target=marit, amount=2).text
    assert "stress" in gm.do("harm", target=marit, amount=1, kind="stress").text


def test_a_death_is_a_moment_of_the_recap(gm, hero, campaigns):
    entry = gm.do("harm", target=hero(), amount=10, ability="str")
    assert [event.moment for event in campaigns.stored(gm.seat, entry.id).events if event.moment] == ["Death"]


def test_all_attack_leaves_out_a_foe_who_sleeps(gm, hero):
    awake, asleep = gm.foe("Wolf 1"), gm.foe("Wolf 2")
    gm.do("condition.add", targets=[asleep], name="Asleep")
    gm.do("fight.start", combatants=[hero(), awake, asleep], d20=20)
    assert (gm.view.fight.together, gm.view.repeats) == ((awake,), (asleep,))


def test_loot_that_is_called_petty_takes_no_slot(gm, hero):
    hob = hero(items=[])
    gm.do("stash.take", character=hob, item=gm.do("stash.add", name="Brooch (500gp, petty)").created[0])
    assert [item.slots for item in gm.sees(hob).items] == [0]


@pytest.mark.parametrize(
    ("roll", "score", "maximum"), [([1, 2, 2], 6, 14), ([3, 3, 3], 9, 14), ([6, 5, 5], 16, 16)], ids=str
)
def test_a_head_wound_tries_against_the_present_score(gm, hero, roll, score, maximum):
    hob = hero(hp=6, abilities={"dex": 6}, max_abilities={"dex": 14})
    gm.do("harm", target=hob, amount=6, d6=[3, *roll])
    assert (gm.sees(hob).abilities["dex"], gm.sees(hob).max_abilities["dex"]) == (score, maximum)


def test_a_trap_comes_off_str_outside_a_fight_and_off_hp_in_one(gm, hero):
    hob = hero(hp=6, armor=1)
    spikes = {"steps": [{"do": "harm", "amount": 3}], "targets": [hob]}
    gm.do("steps.run", **spikes)
    assert (gm.sees(hob).hp, gm.sees(hob).abilities["str"], gm.prompts) == (6, 8, [])
    gm.do("fight.start", combatants=[hob, gm.foe()])
    gm.do("steps.run", **spikes)
    assert (gm.sees(hob).hp, gm.sees(hob).abilities["str"]) == (4, 8)


def test_without_the_house_rule_a_trap_comes_off_hp(new_party):
    gm = new_party().gm
    marit = gm.character(hp=6)
    gm.do("steps.run", steps=[{"do": "harm", "amount": 3}], targets=[marit])
    assert gm.sees(marit).hp == 3


def test_bandages_stop_someone_dying_and_restore_no_str(gm, hero):
    medic = hero(gear=["Bandages"])
    hob = hero("Hob", abilities={"str": 4}, max_abilities={"str": 12}, status="critical")
    gm.do("use", character=medic, thing="Bandages", targets=[hob])
    assert (gm.sees(hob).status, gm.sees(hob).abilities["str"]) == ("ok", 4)
    assert "is not dying" in gm.refused("use", character=medic, thing="Bandages", targets=[hob])
    assert gm.sees(medic).items[0].uses == 2


def test_the_die_of_fate_favours_the_party_from_4_up(gm):
    (fate,) = (table.id for table in gm.view.prep.tables if table.name == "Die of Fate")
    assert ["favours" in gm.do("table.roll", table=fate, d6=face).text for face in (3, 4)] == [False, True]


def test_what_follows_a_failed_save_is_told_after_its_die(gm):
    steps = [{"do": "save", "ability": "ctrl"}, {"do": "condition", "name": "Asleep", "if_failed": True}]
    told = gm.do("steps.run", steps=steps, targets=[gm.foe("Orc")], d20=20).text
    assert told.index("fails a WIL save") < told.index("[20") < told.index("Orc: Asleep") < told.index("Cannot act")


def test_those_who_flee_do_not_attack_as_last_round_and_get_away_when_the_fight_ends(gm, ann, hero, attack):
    bite = [{"name": "Bite", "dice": "d4"}]
    runner, sleeper, stayer = (gm.foe(f"Dog {number}", attacks=bite) for number in (1, 2, 3))
    hob = hero(hp=20)
    gm.do("fight.start", combatants=[hob, runner, sleeper, stayer], d20=20)
    for dog in (runner, stayer):
        attack(gm, dog, "Bite", hob)
    gm.do("side.resolve", d4=[1, 1])
    gm.do("condition.add", targets=[runner, sleeper], name="Fleeing")
    gm.do("side.resolve")
    assert (set(gm.view.fight.again), gm.view.fight.is_decided) == ({stayer}, False)
    gm.do("attack.again")
    assert set(gm.view.fight.declared) == {stayer}

    gm.do("condition.add", targets=[sleeper], name="Asleep")
    end = gm.do("fight.end")
    assert ann.entry(end.id).text == "The fight is over\nDog 1 gets away"
    assert ([gm.sees(dog).out_of_play for dog in (runner, sleeper, stayer)], gm.prompts) == ([True, False, False], [])
    assert ann.sees(runner).conditions == ("Got away",)
    gm.do("undo", entry=end.id)
    gm.do("condition.add", targets=[stayer], name="Fleeing")
    assert (gm.sees(runner).out_of_play, gm.view.fight.is_decided) == (False, True)


def test_a_foe_who_got_away_and_is_brought_back_can_still_fall(gm, hero):
    gm.do("fight.start", combatants=[hero(), dog := gm.foe("Dog")])
    gm.do("condition.add", targets=[dog], name="Fleeing")
    gm.do("fight.end")
    gm.do("foe.edit", foe=dog, sheet={"defeated": False})
    gm.do("harm", target=dog, amount=4, d20=20)
    assert gm.sees(dog).conditions == ("Out of the fight",)


def test_whoever_gets_away_does_so_by_a_conditions_effect_and_not_by_its_name(gm, hero):
    gm.do("condition.define", fields={"name": "Routed", "effects": {"traits": ["flees"]}})
    gm.do("condition.define", fields={"name": "Fleeing", "effects": {"modifier": -2}})
    dogs = {name: gm.foe(f"{name} dog") for name in ("Routed", "Fleeing")}
    gm.do("fight.start", combatants=[hero(), *dogs.values()])
    for name, dog in dogs.items():
        gm.do("condition.add", targets=[dog], name=name)
    assert gm.do("fight.end").text == "The fight is over\nRouted dog gets away"


def test_a_fight_is_decided_when_the_last_character_has_left_it(gm, hero):
    gm.do("fight.start", combatants=[hob := hero(), gm.foe()])
    gm.do("fight.remove", combatant=hob)
    assert gm.view.fight.is_decided


@pytest.mark.parametrize("rest", ["sleep", "sleep.party", "rest.week"])
def test_sleep_is_the_rest_that_the_winded_wait_for(gm, hero, rest):
    hob = hero(hp=3)
    gm.do("harm", target=hob, amount=3)
    gm.do("rest.party")
    assert gm.sees(hob).deprived
    assert "too long" not in gm.do(rest, **({"character": hob} if rest == "sleep" else {}), d6=4).text
    assert (gm.sees(hob).hp, gm.sees(hob).max_hp, gm.sees(hob).deprived) == (7, 7, False)


@pytest.mark.parametrize(("food", "after"), [([{"name": "Bread", "supply": "food"}], (7, False)), ([], (0, True))])
def test_a_camp_mends_the_winded_but_not_their_hunger(gm, hero, food, after):
    hob = hero(hp=3, items=food)
    gm.do("harm", target=hob, amount=3)
    gm.do("procedure.run", procedure="Make camp", d6=[4, 2])
    assert (gm.sees(hob).max_hp, (gm.sees(hob).hp, gm.sees(hob).deprived)) == (7, after)


def test_the_weapon_of_a_foe_under_an_alias_is_unknown_and_not_unseen(gm, ann, hero, attack):
    knight = gm.foe("Death Knight", attacks=[{"name": "Grave blade", "dice": "d8"}])
    gm.do("foe.alias", foe=knight, alias="Stranger")
    blow = attack(gm, knight, "Grave blade", hero(), d8=1)
    assert "unknown weapon = 1 damage" in ann.entry(blow.id).text
