import pytest

REVOLVER = {"name": "Revolver", "dice": "d6", "ranged": True}
CROWBAR = {"name": "Crowbar", "dice": "d6"}
KNIFE = {"name": "Knife", "dice": "d4"}


@pytest.fixture
def vera(gm):
    return gm.character(hp=7, armor=1, weapons=[REVOLVER, CROWBAR])


@pytest.fixture
def cultist(gm):
    return gm.foe(hp=10, armor=2, morale=7, attacks=[KNIFE])


def test_a_critical_attack_doubles_the_damage_then_costs_the_foe_an_armor_step(gm, vera, cultist):
    entry = gm.do("attack", character=vera, weapon="Revolver", target=cultist, d20=20, d6=4, d4=3)
    assert entry.result == {"total": 20, "success": True, "critical": True, "fumble": False, "damage": 5}
    assert (gm.sees(cultist).hp, gm.sees(cultist).armor, gm.sees(vera).luck) == (5, 1, 2)


def test_a_fumbled_defence_doubles_the_damage_then_costs_an_armor_step(gm, vera, cultist):
    entry = gm.do("defend", character=vera, attacker=cultist, d20=1, d4=3, d2=1)
    assert (entry.result["damage"], gm.sees(vera).hp, gm.sees(vera).armor) == (5, 2, 0)


def test_luck_turns_that_fumble_into_an_ordinary_hit(gm, vera, cultist):
    entry = gm.do("defend", character=vera, attacker=cultist, d20=1, d4=3, d2=1)
    amended = gm.do("luck.spend", character=vera, entry=entry.id, spend="neutralize")
    sheet = gm.sees(vera)
    assert (amended.result["damage"], sheet.hp, sheet.armor, sheet.luck) == (2, 5, 1, 1)


@pytest.mark.parametrize(("weapon", "total"), [("Crowbar", 10 + 2 + 1), ("Revolver", 10 - 1 + 2), ("unarmed", 13)])
def test_melee_is_str_and_fight_and_ranged_is_pre_and_shoot(gm, cultist, weapon, total):
    vera = gm.character(abilities={"str": 2, "pre": -1}, skills={"fight": 1, "shoot": 2}, weapons=[REVOLVER, CROWBAR])
    assert gm.do("attack", character=vera, weapon=weapon, target=cultist, d20=10).result["total"] == total


@pytest.mark.parametrize(("face", "hits"), [(11, False), (12, True)])
def test_violence_is_dr_12(gm, vera, cultist, face, hits):
    assert gm.do("attack", character=vera, target=cultist, d20=face).result["success"] is hits
    assert gm.do("defend", character=vera, attacker=cultist, d20=face).result["success"] is hits


def test_bare_hands_deal_d2_and_no_ability_is_added(gm):
    strong, rat = gm.character(abilities={"str": 3}), gm.foe(hp=9)
    assert gm.do("attack", character=strong, target=rat, d20=15, d2=2).result["damage"] == 2


@pytest.mark.parametrize(("house_rule", "total"), [("move", 13), ("none", 11)])
def test_defence_is_agi_and_by_house_rule_move(new_party, house_rule, total):
    gm = new_party(defence_skill=house_rule).gm
    vera = gm.character(abilities={"agi": 1}, skills={"move": 2})
    assert gm.do("defend", character=vera, attacker=gm.foe(), d20=10).result["total"] == total


@pytest.mark.parametrize(
    ("step", "faces", "damage"), [(0, {}, 9), (1, {"d2": 2}, 7), (2, {"d4": 4}, 5), (3, {"d6": 6}, 3)]
)
def test_each_armor_step_has_its_die(gm, step, faces, damage):
    assert gm.do("harm", target=gm.character(hp=20, armor=step), amount=9, **faces).result["damage"] == damage


def test_a_shield_stops_one_more_and_piercing_ignores_both(gm):
    vera = gm.character(hp=20, armor=1, shield=True)
    assert gm.do("harm", target=vera, amount=5, d2=2).result["damage"] == 2
    assert gm.do("harm", target=vera, amount=5, pierce=True).result["damage"] == 5


def test_armor_never_heals(gm, vera):
    assert gm.do("harm", target=vera, amount=1, d2=2).result["damage"] == 0
    assert gm.sees(vera).hp == 7


def test_lost_armor_steps_stay_lost_until_repaired(gm, vera, cultist):
    gm.do("defend", character=vera, attacker=cultist, d20=1, d4=1, d2=1)
    gm.do("rest", character=vera)
    assert gm.sees(vera).armor == 0
    gm.do("armor.repair", character=vera)
    assert gm.sees(vera).armor == 1
    assert "no damaged armor" in gm.refused("armor.repair", character=vera)


def test_a_fumbled_attack_drops_the_weapon_until_it_is_picked_up(gm, vera, cultist):
    gm.do("attack", character=vera, weapon="Revolver", target=cultist, d20=1)
    assert "dropped" in gm.refused("attack", character=vera, weapon="Revolver", target=cultist)
    gm.do("weapon.state", character=vera, weapon=gm.sees(vera).weapons[0].id, state="ready")
    assert gm.do("attack", character=vera, weapon="Revolver", target=cultist, d20=12).result["success"]


@pytest.mark.parametrize("state", ["broken", "thrown"])
def test_the_gm_can_make_a_dropped_weapon_broken_or_thrown(gm, ann, cultist, state):
    vera = ann.character(weapons=[REVOLVER])
    entry = ann.do("attack", character=vera, weapon="Revolver", target=cultist, d20=1)
    assert "Fumble" not in {button.group for button in entry.offers}
    button = next(button for button in gm.entry(entry.id).offers if state in button.label)
    gm.do(button.action, **button.params)
    assert state in ann.refused("attack", character=vera, weapon="Revolver", target=cultist)


def test_a_foes_attack_asks_the_player_to_defend_at_the_gms_dr(gm, ann, bob, cultist):
    vera = ann.character()
    gm.do("foe.attack", attacker=cultist, target=vera, dr=14)
    assert (ann.prompts, bob.prompts) == (["defend"], [])
    assert ann.answer("defend", dr=2, d20=13, d4=3).result["damage"] == 3
    assert (ann.sees(vera).hp, ann.prompts) == (2, [])


def test_defending_unasked_settles_the_waiting_prompt(gm, vera, cultist):
    gm.do("foe.attack", attacker=cultist, target=vera)
    gm.do("defend", character=vera, attacker=cultist, d20=15)
    assert gm.prompts == []


def test_a_critical_defence_gives_a_free_attack_on_that_foe(gm, vera, cultist):
    assert "gets a free attack" in gm.do("defend", character=vera, attacker=cultist, d20=20).text
    gm.answer("free_attack", weapon="Crowbar", d20=14, d6=6, d4=1)
    assert (gm.sees(cultist).hp, gm.sees(vera).luck) == (5, 2)


def test_a_foe_at_0_hp_is_defeated_and_damage_is_shown_as_dealt(gm, vera):
    rat = gm.foe("Rat", hp=1)
    assert gm.do("attack", character=vera, weapon="Crowbar", target=rat, d20=15, d6=6).result["damage"] == 6
    assert (gm.sees(rat).hp, gm.sees(rat).out_of_play) == (0, True)
    assert "already defeated" in gm.refused("attack", character=vera, target=rat)


@pytest.mark.parametrize(("faces", "breaks"), [([3, 4], False), ([4, 4], True)])
def test_a_foe_breaks_when_2d6_is_above_its_morale(gm, cultist, faces, breaks):
    gm.do("morale", foe=cultist, d6=faces)
    assert gm.sees(cultist).routed is breaks


def test_a_foe_without_morale_never_tests_it(gm):
    assert "no Morale" in gm.refused("morale", foe=gm.foe())


def test_initiative_is_agi_alone_and_players_win_ties_with_a_foes_fixed_12(gm, cultist):
    quick = gm.character("Quick", abilities={"agi": 2}, skills={"move": 2})
    slow = gm.character("Slow")
    gm.do("fight.start", combatants=[cultist, slow, quick], d20=[11, 10])
    assert gm.view.fight.order == (quick, cultist, slow)
    assert gm.view.fight.initiative == {quick: 12, cultist: 12, slow: 11}


@pytest.mark.parametrize("face", [1, 20])
def test_initiative_has_no_criticals_or_fumbles(gm, vera, face):
    entry = gm.do("fight.start", combatants=[vera], d20=face)
    assert {button.label for button in entry.offers} == {"Reroll"}
    assert gm.sees(vera).luck == 2


def test_editing_a_foes_initiative_moves_it_in_the_order(gm, vera, cultist):
    gm.do("fight.start", combatants=[vera, cultist], d20=15)
    gm.do("foe.edit", foe=cultist, sheet={"initiative": 18})
    assert (gm.view.fight.order, gm.view.fight.current) == ((cultist, vera), vera)


def test_an_unknown_weapon_is_refused_with_the_ones_at_hand(gm, vera, cultist):
    assert "Revolver, Crowbar and Unarmed" in gm.refused("attack", character=vera, weapon="Sword", target=cultist)


def test_defending_unasked_keeps_the_waiting_attacks_weapon_and_dr(gm, ann):
    vera, brute = ann.character(), gm.foe(attacks=[KNIFE, {"name": "Axe", "dice": "d12"}])
    gm.do("foe.attack", attacker=brute, target=vera, attack="Axe", dr=16)
    assert ann.do("defend", character=vera, attacker=brute, dr=2, d20=13, d12=4).result["damage"] == 4


def test_a_foe_has_only_its_own_attacks(gm):
    vera, cultist = gm.character(), gm.foe()
    assert "no attack called" in gm.refused("foe.attack", attacker=cultist, target=vera, attack="Laser")


def test_in_a_fight_only_the_gm_can_end_freeze_before_its_turn_is_lost(gm, ann):
    vera, cultist = ann.character(), gm.foe()
    assert "not Frozen" in ann.refused("freeze.end", character=vera)
    gm.do("fight.start", combatants=[vera, cultist], initiative={vera: 20})
    ann.do("freeze", character=vera, d20=2)
    assert (ann.sees(vera).can_give_up_action, gm.sees(vera).can_give_up_action) == (False, True)
    assert "this turn" in ann.refused("freeze.end", character=vera)
    assert "Frozen" in ann.refused("attack", character=vera, target=cultist)
    gm.do("fight.next")
    ann.do("freeze", character=vera, d20=2)
    assert "next turn" in ann.refused("freeze.end", character=vera)
    gm.do("freeze.end", character=vera)
    assert not ann.sees(vera).frozen


def test_a_plain_miss_drops_nothing_and_nor_does_a_fumbled_punch(gm, vera):
    foe = gm.foe()
    miss = gm.do("attack", character=vera, target=foe, weapon="Crowbar", d20=2)
    fumble = gm.do("attack", character=vera, target=foe, d20=1)
    assert miss.text.startswith("Vera misses Cultist with Crowbar (Miss)")
    assert fumble.text.startswith("Vera misses Cultist unarmed (Fumble)")
    assert [weapon.state for weapon in gm.sees(vera).weapons] == ["ready", "ready"]
    assert "(Critical)" in gm.do("attack", character=vera, target=foe, d20=20).text


def test_the_frozen_can_still_flee_endure_and_answer_the_gm(gm, vera):
    gm.do("freeze", character=vera, d20=2)
    gm.do("test.ask", characters=[vera], ability="str")
    tests = [{"skill": "move", "ability": "str"}, {"ability": "agi"}, {"ability": "tgh"}]
    entries = [gm.answer("test", d20=15), *(gm.do("test", character=vera, d20=15, **test) for test in tests)]
    assert [entry.result["success"] for entry in entries] == [True] * 4


def test_outside_a_fight_a_free_attack_lapses_when_time_passes(gm, vera, cultist):
    gm.do("defend", character=vera, attacker=cultist, d20=20)
    gm.do("roll", expression="d6")
    assert gm.prompts == ["free_attack"]
    later = gm.do("clock.advance", minutes=10)
    assert gm.prompts == []
    gm.do("undo", entry=later.id)
    assert gm.prompts == ["free_attack"]


def test_a_free_attack_lapses_when_its_owners_turn_ends(gm, vera, cultist):
    gm.do("fight.start", combatants=[cultist, vera], initiative={cultist: 9, vera: 1})
    gm.do("defend", character=vera, attacker=cultist, d20=20)
    gm.do("fight.next")
    assert gm.prompts == ["free_attack"]
    ended = gm.do("fight.next")
    assert gm.prompts == []
    gm.do("undo", entry=ended.id)
    assert gm.prompts == ["free_attack"]
