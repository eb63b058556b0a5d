import pytest

CLAWS = [{"name": "Claws", "dice": "d6"}]


@pytest.fixture
def marit(ann, hero):
    return hero("Marit", ann, gear=["Crowbar"])


@pytest.fixture
def dov(bob, hero):
    return hero("Dov", bob, gear=["Fire axe", "Petrol bomb"])


@pytest.fixture
def ghoul(gm):
    return gm.foe("Ghoul", hp=6, armor=1, attacks=CLAWS)


@pytest.fixture
def start(gm, marit, dov, ghoul):
    """Start the fight. Unless told otherwise both opening saves fail, so it is round 1."""
    return lambda *others, saves=(20, 20): gm.do("fight.start", combatants=[marit, dov, ghoul, *others], d20=saves)


def turn(person):
    return person.view.fight.round, person.view.fight.side


def test_those_who_make_the_dex_save_act_before_the_first_round(gm, bob, start, marit, dov, ghoul):
    start(saves=(10, 11))
    assert (gm.view.fight.title, gm.view.fight.waiting) == ("Opening turn", (marit,))
    assert "opening DEX save" in bob.refused("declare", character=dov, deed="wait")
    gm.do("side.resolve")
    assert (turn(gm), gm.view.fight.waiting) == ((1, "characters"), (marit, dov))


def test_each_round_is_all_characters_and_then_all_adversaries(gm, start):
    start()
    turns = [turn(gm)]
    for step in ("side.resolve", "fight.next", "side.resolve"):
        gm.do(step)
        turns.append(turn(gm))
    assert turns == [(1, "characters"), (1, "foes"), (2, "characters"), (2, "foes")]


@pytest.mark.parametrize(("saves", "first"), [((1, 20), (1, "characters")), ((20, 20), (1, "foes"))])
def test_by_house_rule_a_failed_save_loses_the_first_round(gm, start, dov, saves, first):
    gm.do("house_rules.set", opening="lose_first_round")
    start(saves=saves)
    assert turn(gm) == first
    while turn(gm)[0] == 1:
        assert dov not in gm.view.fight.acting
        gm.do("side.resolve")
    assert dov in gm.view.fight.acting


def test_attacks_wait_for_the_last_declaration_and_then_pool(gm, ann, bob, start, attack, marit, dov, ghoul):
    start()
    assert attack(ann, marit, "Crowbar", ghoul).dice == ()
    assert (gm.sees(ghoul).hp, gm.view.fight.waiting) == (6, (dov,))
    assert bob.view.fight.declared[marit].text == "attacks Ghoul with Crowbar"
    attack(bob, dov, "Fire axe", ghoul, d6=5, d8=3)
    entry = bob.log()[-1]
    assert (entry.action, entry.by) == ("side.resolve", "The GM")
    assert "Marit and Dov hit Ghoul for 4 damage" in entry.text
    assert (gm.sees(ghoul).hp, turn(gm), entry.can_undo) == (2, (1, "foes"), False)


def test_the_gm_can_resolve_without_waiting_and_a_player_cannot(gm, ann, start, attack, marit, ghoul):
    start()
    attack(ann, marit, "Crowbar", ghoul)
    assert "Only the GM" in ann.refused("side.resolve")
    gm.do("side.resolve", faces={"d6": [4]})
    assert gm.sees(ghoul).hp == 3


def test_a_new_declaration_replaces_the_old_one(gm, ann, start, attack, marit, ghoul):
    start()
    attack(ann, marit, "Crowbar", ghoul)
    attack(ann, marit, None, ghoul)
    assert [die.sides for die in gm.do("side.resolve").dice] == [4]


def test_a_declaration_can_be_undone_after_others_have_come_in(gm, ann, bob, hero, start, marit, dov):
    start(hero("Juniper"), saves=(20, 20, 20))
    entry = ann.do("declare", character=marit, deed="wait")
    bob.do("declare", character=dov, deed="wait")
    ann.do("undo", entry=entry.id)
    assert list(gm.view.fight.declared) == [dov]


def test_resolving_just_after_the_last_declaration_is_still_one_step(gm, start, marit, dov):
    start()
    for character in (marit, dov):
        gm.do("declare", character=character, deed="wait")
    assert "already ended" in gm.refused("side.resolve", round=1, side="characters")
    assert turn(gm) == (1, "foes")


def test_a_blast_adds_a_fresh_die_to_each_targets_pool(gm, ann, bob, start, attack, marit, dov, ghoul):
    rat = gm.foe("Rat", hp=9)
    start(rat)
    attack(ann, marit, "Crowbar", ghoul)
    attack(bob, dov, "Petrol bomb", ghoul, rat, d6=6, d10=[2, 8])
    assert (gm.sees(ghoul).hp, gm.sees(rat).hp) == (1, 1)


def test_a_side_acts_at_once_so_a_friends_blast_stops_nobody(gm, ann, bob, start, attack, marit, dov, ghoul):
    gm.do("character.edit", character=marit, sheet={"abilities": {"str": 1}})
    start()
    attack(ann, marit, "Crowbar", ghoul)
    attack(bob, dov, "Petrol bomb", marit, d6=4, d10=10)
    assert (gm.sees(marit).status, gm.sees(ghoul).hp) == ("retired", 3)


def test_a_foe_that_drops_does_not_strike_back(gm, ann, start, attack, marit, ghoul):
    start()
    attack(ann, marit, "Crowbar", ghoul, enhanced=True)
    gm.do("side.resolve", d12=12, d20=20)
    assert gm.view.fight.acting == ()
    assert "out of the fight" in gm.refused("attack", attacks=[{"by": ghoul}], targets=[marit])


def test_the_gm_points_several_foes_in_secret_and_resolves_them_together(gm, ann, start, attack, marit, ghoul):
    rat = gm.foe("Rat", attacks=CLAWS)
    start(rat)
    assert "characters’ turn" in gm.refused("attack", attacks=[{"by": ghoul}], targets=[marit])
    gm.do("side.resolve")
    seen = ann.view, ann.log()
    for foe in (ghoul, rat):
        attack(gm, foe, "Claws", marit)
    assert (ann.view, ann.log()) == seen
    gm.do("side.resolve", d6=[2, 3])
    assert (ann.sees(marit).hp, turn(ann)) == (1, (2, "characters"))


def test_the_str_save_comes_before_acting_and_the_fallen_are_not_waited_for(gm, ann, start, marit, dov):
    start()
    gm.do("harm", target=marit, amount=5)
    assert "must first make the STR save" in ann.refused("declare", character=marit, deed="wait")
    ann.answer("critical_damage", d20=20)
    assert gm.view.fight.waiting == (dov,)


def test_treatment_takes_the_action_and_the_patient_stays_out_of_the_fight(gm, bob, start, marit, dov):
    start()
    gm.do("character.status", character=marit, status="critical")
    bob.do("treat", character=dov, target=marit)
    assert (gm.sees(marit).status, marit in gm.view.fight.order, turn(gm)) == ("ok", False, (1, "foes"))


@pytest.mark.parametrize(("face", "stays"), [(10, False), (11, True)])
def test_retreat_takes_the_action_a_destination_and_a_dex_save(gm, ann, start, marit, face, stays):
    start()
    assert "Destination" in ann.refused("retreat", character=marit)
    ann.do("retreat", character=marit, destination="the van")
    assert "to the van" in gm.do("side.resolve", d20=face).text
    assert (marit in gm.view.fight.order) is stays


def test_someone_outside_the_fight_cannot_be_attacked_from_within_it(gm, start, marit, ghoul):
    start()
    gm.do("fight.remove", combatant=ghoul)
    assert "Ghoul is not in the fight" in gm.refused("attack", attacks=[{"by": marit}], targets=[ghoul])


def test_outside_a_fight_a_retreat_is_rolled_at_once(ann, marit):
    assert ann.do("retreat", character=marit, destination="the roof", d20=2).text.startswith(
        "Marit retreats to the roof"
    )


def test_moving_casting_and_anything_else_are_named_in_the_log(ann, bob, start, marit, dov):
    start()
    assert ann.refused("declare", character=marit, deed="cast") == "Name the spell."
    ann.do("declare", character=marit, deed="cast", text="a ward", move="to the stairs")
    bob.do("declare", character=dov, deed="move", text="across the yard", visibility="private")
    text = ann.log()[-1].text
    assert "Marit moves (to the stairs) and casts a ward" in text
    assert "Dov spends the action moving: across the yard" in text


@pytest.mark.parametrize("loss", ["weapon", "target"])
def test_an_attack_comes_to_nothing_if_its_weapon_or_target_has_gone(gm, ann, start, attack, marit, ghoul, loss):
    start()
    attack(ann, marit, "Crowbar", ghoul)
    if loss == "weapon":
        ann.do("item.drop", character=marit, item=ann.sees(marit).items[0].id)
    else:
        gm.do("foe.remove", foe=ghoul)
    assert "comes to nothing" in gm.do("side.resolve").text


def test_an_attack_does_not_follow_its_target_out_of_the_fight(gm, ann, start, attack, marit, ghoul):
    start()
    attack(ann, marit, "Crowbar", ghoul)
    gm.do("fight.remove", combatant=ghoul)
    assert gm.do("side.resolve").dice == ()


def test_a_latecomer_acts_with_their_side(gm, hero, start):
    start()
    juniper = hero("Juniper")
    gm.do("fight.add", combatant=juniper)
    assert juniper in gm.view.fight.waiting
    assert "already" in gm.refused("fight.add", combatant=juniper)


def test_a_fight_with_nobody_standing_says_so(gm, ghoul):
    assert "no fight" in gm.refused("side.resolve")
    gm.do("fight.start", combatants=[ghoul])
    gm.do("harm", target=ghoul, amount=99)
    assert "Nobody" in gm.refused("fight.next")


def test_declarations_do_not_outlive_their_fight(gm, ann, start, attack, marit, ghoul):
    start()
    attack(ann, marit, "Crowbar", ghoul)
    gm.do("fight.end")
    start()
    assert gm.view.fight.declared == {}


def test_adversaries_can_attack_as_last_round_unless_aimed_afresh(gm, ann, attack, start, marit, dov, ghoul):
    rat = gm.foe("Rat", attacks=[*CLAWS, {"name": "Teeth", "dice": "d4"}])
    start(rat)
    gm.do("side.resolve")
    assert "no adversary" in gm.refused("attack.again").lower()
    attack(gm, ghoul, "Claws", marit)
    attack(gm, rat, "Teeth", dov, enhanced=True)
    gm.do("side.resolve", d6=1, d12=1)
    gm.do("side.resolve")
    assert (set(gm.view.fight.again), ann.view.fight.again) == ({ghoul, rat}, {})

    attack(gm, ghoul, "Claws", dov)
    again = gm.do("attack.again")
    plans = {foe: plan.text for foe, plan in gm.view.fight.declared.items()}
    assert plans == {ghoul: "attacks Dov with Claws", rat: "attacks Dov with Teeth"}
    assert ann.entry(again.id) is None


def test_an_attack_is_not_repeated_on_someone_who_has_left_the_fight(gm, attack, start, marit, ghoul):
    start()
    gm.do("side.resolve")
    attack(gm, ghoul, "Claws", marit)
    gm.do("side.resolve", d6=1)
    gm.do("fight.remove", combatant=marit)
    gm.do("side.resolve")
    assert gm.view.fight.again == {}


def test_those_outside_the_fight_may_rest_and_their_attacks_resolve_at_once(gm, start, hero, attack):
    juniper, rat = hero("Juniper", hp=1, max_hp=4, gear=["Crowbar"]), gm.foe("Rat", hp=5)
    start()
    gm.do("rest", character=juniper, d6=2)
    attack(gm, juniper, "Crowbar", rat, d6=3)
    assert (gm.sees(juniper).hp, gm.sees(rat).hp) == (3, 2)


def test_whoever_is_taken_out_of_the_fight_comes_back_undeclared(gm, start, marit, dov):
    start()
    gm.do("declare", character=marit, deed="wait")
    gm.do("fight.remove", combatant=marit)
    gm.do("fight.add", combatant=marit)
    assert gm.view.fight.waiting == (dov, marit)


def test_a_condition_runs_out_with_the_rounds(gm, start, ghoul):
    start()
    gm.do("condition.add", targets=[ghoul], name="Dazed", rounds=1)
    for _ in range(4):
        gm.do("side.resolve")
    assert gm.sees(ghoul).marks == ()


def test_a_declaration_does_not_outlive_its_round(gm, start, marit, dov):
    start()
    gm.do("declare", character=marit, deed="wait")
    for _ in range(2):
        gm.do("side.resolve")
    assert gm.view.fight.waiting == (marit, dov)
    assert "already ended" in gm.refused("side.resolve", round=1, side="characters")


def test_stress_on_someone_whom_damage_has_just_felled_is_accounted_for(gm, ann, bob, hero, attack, ghoul):
    marit = hero("Marit", ann, items=[{"name": "Maul", "dice": "d6+30"}])
    dov = hero("Dov", bob, items=[{"name": "Bell", "dice": "d6", "stress": True}])
    gm.do("fight.start", combatants=[marit, dov, ghoul], d20=(20, 20))
    attack(ann, marit, "Maul", ghoul)
    attack(bob, dov, "Bell", ghoul)
    assert "Ghoul falls before the stress from Dov can land" in bob.log()[-1].text


def test_a_turn_spent_on_an_item_leaves_nothing_to_choose_and_a_foes_save_is_no_good_news(gm, ann, start, marit, ghoul):
    gm.do("power.save", character=marit, name="Hex")
    gm.do("use.save", on=marit, thing="Hex", use={"steps": [{"do": "save", "ability": "ctrl"}]})
    start()
    assert ann.view.fight.can_choose(marit)
    entry = ann.do("use", character=marit, thing="Hex", targets=[ghoul], d20=1)
    assert not ann.view.fight.can_choose(marit)
    assert '"word":"Success","tone":"plain"' in entry.model_dump_json()
