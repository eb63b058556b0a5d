import pytest


@pytest.fixture
def armed(hero):
    return lambda dice, name="Marit", **weapon: hero(name, items=[{"name": "Weapon", "dice": dice, **weapon}])


@pytest.fixture
def ghoul(gm):
    return gm.foe("Ghoul", hp=30)


def test_outside_a_fight_an_attack_always_hits_at_once(gm, armed, attack):
    ghoul = gm.foe("Ghoul", hp=6, armor=1)
    entry = attack(gm, armed("d8"), "weapon", ghoul, d8=5)
    assert entry.text.splitlines() == [
        "Marit hits Ghoul for 4 damage",
        "[5] Weapon − 1 armor = 4 damage",
        "6 − 4 = 2 HP",
    ]
    assert entry.result == {"damage": 4}


def test_several_attackers_keep_the_highest_die_and_armor_counts_once(gm, armed):
    ghoul = gm.foe(hp=6, armor=1)
    attacks = [{"by": armed("d6"), "weapon": "Weapon"}, {"by": armed("d8", "Dov"), "weapon": "Weapon"}]
    entry = gm.do("attack", attacks=attacks, targets=[ghoul], d6=5, d8=3)
    assert (gm.sees(ghoul).hp, [die.dropped for die in entry.dice]) == (2, [False, True])


def test_two_weapons_keep_the_highest_die_but_one_knife_is_not_two(gm, hero, ghoul):
    two, one = hero(gear=["Kitchen knife"] * 2), hero(gear=["Kitchen knife"])
    both_hands = [{"by": two, "weapon": "Kitchen knife"}] * 2
    assert gm.do("attack", attacks=both_hands, targets=[ghoul], d6=[2, 5]).result == {"damage": 5}
    assert "does not have" in gm.refused(
        "attack", attacks=[{"by": one, "weapon": "Kitchen knife"}] * 2, targets=[ghoul]
    )


@pytest.mark.parametrize(
    ("notation", "faces", "damage"),
    [
        ("d8+d8", {"d8": [3, 6]}, 6),
        ("2d8", {"d8": [3, 6]}, 9),
        ("d6+1", {"d6": 4}, 5),
        ("2d4+d6", {"d4": [3, 3], "d6": 5}, 6),
        ("d4-3", {"d4": 1}, 0),
    ],
)
def test_dice_joined_by_a_plus_enter_the_pool_apart_and_sums_as_one(gm, armed, attack, ghoul, notation, faces, damage):
    assert attack(gm, armed(notation), "Weapon", ghoul, **faces).result == {"damage": damage}


@pytest.mark.parametrize(
    ("impaired", "enhanced", "rolled"), [(True, False, [4]), (False, True, [12]), (True, True, [8, 8])]
)
def test_impaired_is_one_d4_enhanced_one_d12_and_together_they_cancel(
    gm, armed, attack, ghoul, impaired, enhanced, rolled
):
    entry = attack(gm, armed("d8+d8"), "Weapon", ghoul, impaired=impaired, enhanced=enhanced)
    assert [die.sides for die in entry.dice] == rolled


def test_one_impaired_attacker_does_not_hinder_another(gm, armed, ghoul):
    attacks = [{"by": armed("d8"), "weapon": "Weapon", "impaired": True}, {"by": armed("d6"), "weapon": "Weapon"}]
    assert gm.do("attack", attacks=attacks, targets=[ghoul], d4=1, d6=6).result == {"damage": 6}


def test_unarmed_is_a_d4_and_a_foe_uses_its_first_attack_unless_told(gm, hero, attack):
    marit, ghoul = hero(), gm.foe(hp=9, attacks=[{"name": "Claws", "dice": "d10"}])
    assert attack(gm, marit, None, ghoul, d4=3).result == {"damage": 3}
    assert attack(gm, ghoul, None, marit, d10=2).result == {"damage": 2}


def test_a_blast_rolls_separately_for_each_target_friend_or_foe(gm, hero, armed, attack, ghoul):
    dov = hero("Dov", armor=1)
    attack(gm, armed("d8", blast=True), "Weapon", ghoul, dov, d8=[7, 2])
    assert (gm.sees(ghoul).hp, gm.sees(dov).hp) == (23, 3)


def test_only_a_blast_has_several_targets(gm, armed, ghoul):
    refusal = gm.refused("attack", attacks=[{"by": armed("d6"), "weapon": "Weapon"}], targets=[ghoul, gm.foe()])
    assert refusal == "Weapon is not a blast, so it has one target."


def test_damage_and_stress_pool_separately_and_damage_lands_first(gm, hero):
    marit = hero(hp=4)
    horror = gm.foe(attacks=[{"name": "Wail", "dice": "d6", "stress": True}, {"name": "Claws", "dice": "d8"}])
    attacks = [{"by": horror, "weapon": "Wail"}, {"by": horror, "weapon": "Claws"}]
    gm.do("attack", attacks=attacks, targets=[marit], d6=3, d8=4)
    assert (gm.sees(marit).abilities, gm.prompts) == ({"str": 10, "dex": 10, "ctrl": 7}, ["fallout"])


def test_an_attack_spends_one_use_however_many_it_hits(gm, armed, attack, ghoul):
    marit = armed("d4", blast=True, uses=1)
    attack(gm, marit, "Weapon", ghoul, gm.foe(hp=9))
    assert gm.sees(marit).items[0].uses == 0
    assert "ready" in gm.refused("attack", attacks=[{"by": marit, "weapon": "Weapon"}], targets=[ghoul])


def test_players_attack_only_with_their_own_characters_and_only_what_they_can_see(gm, ann, hero, ghoul):
    marit = hero(player=ann)
    assert "not yours" in ann.refused("attack", attacks=[{"by": ghoul}], targets=[marit])
    unseen = ann.refused("attack", attacks=[{"by": marit}], targets=[gm.foe(hidden=True)])
    assert unseen == ann.refused("attack", attacks=[{"by": marit}], targets=["nothing"])
