import pytest

ROLLS = [1, 2, 3, 4, 4, 4, 6, 6, 5, 2]


def test_a_name_alone_rolls_3d6_for_each_ability_in_order_and_d6_hp(ann):
    entry = ann.do("character.create", sheet={"name": "Marit"}, d6=ROLLS)
    sheet = ann.sees(entry.created[0])
    assert sheet.abilities == sheet.max_abilities == {"str": 6, "dex": 12, "ctrl": 17}
    assert (sheet.hp, sheet.max_hp, sheet.armor, sheet.stability, sheet.slots_used) == (2, 2, 0, 0, 0)
    assert (sheet.status, sheet.deprived) == ("ok", False)
    assert [die.face for die in entry.dice] == ROLLS


def test_two_rolled_abilities_can_be_swapped_once(ann):
    marit = ann.do("character.create", sheet={"name": "M"}, d6=ROLLS).created[0]
    assert "two different" in ann.refused("character.swap", character=marit, abilities=["str", "str"])
    ann.do("character.swap", character=marit, abilities=["str", "ctrl"])
    assert ann.sees(marit).abilities == ann.sees(marit).max_abilities == {"str": 17, "dex": 12, "ctrl": 6}
    assert "once" in ann.refused("character.swap", character=marit, abilities=["str", "dex"])


def test_the_swap_can_be_declined_and_is_not_offered_for_typed_or_wounded_abilities(gm, hero):
    declined, wounded = gm.character(), gm.character()
    gm.do("character.swap", character=declined)
    gm.do("harm", target=wounded, amount=1, ability="dex")
    assert [gm.sees(character).may_swap for character in (declined, wounded, hero())] == [False] * 3


def test_typed_numbers_are_kept_and_only_the_rest_is_rolled(ann):
    entry = ann.do("character.create", sheet={"name": "M", "abilities": {"STR": 12, "dex": 9}, "hp": 3}, d6=[5, 5, 5])
    assert ann.sees(entry.created[0]).abilities == {"str": 12, "dex": 9, "ctrl": 15}
    assert len(entry.dice) == 3


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"abilities": {"str": 19}}, "3 to 18"),
        ({"abilities": {"dex": 2}}, "3 to 18"),
        ({"hp": 7}, "1 to 6"),
        ({"hp": 2, "max_hp": 5}, "unhurt"),
        ({"status": "critical"}, "unhurt"),
        ({"capacity": 12}, "10 slots"),
    ],
)
def test_a_player_follows_the_creation_rules_and_the_gm_need_not(gm, ann, sheet, reason):
    assert reason in ann.refused("character.create", sheet={"name": "M", **sheet})
    assert gm.character(**sheet)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"hp": 40, "max_hp": 6}, "HP cannot be 40 when the maximum is 6."),
        ({"abilities": {"str": 12}, "max_abilities": {"str": 9}}, "STR cannot be 12 when the maximum is 9."),
        ({"items": [{"name": "Anvil", "slots": 2}] * 6}, "takes 12 slots"),
        ({"items": [{"name": "Club", "dice": "big"}]}, "not dice notation"),
        ({"gear": ["Moon"]}, "no gear called"),
    ],
)
def test_an_impossible_sheet_is_refused_even_from_the_gm(gm, sheet, reason):
    assert reason in gm.refused("character.create", sheet={"name": "M", **sheet})


def test_a_sheet_can_arrive_hurt_deprived_or_retired(gm, hero):
    sheet = gm.sees(hero(hp=0, max_hp=5, max_abilities={"str": 14}, deprived=True, status="critical"))
    assert (sheet.ability_damage, sheet.deprived, sheet.dies_in) == ({"str": 4}, True, "1 hour")
    assert gm.sees(hero(abilities={"dex": 0})).status == "retired"


def test_a_random_character_is_armed_protected_and_has_room_to_spare(ann):
    for _ in range(10):
        sheet = ann.sees(ann.do("character.random").created[0])
        assert len(sheet.weapons) == 2
        assert sheet.armor + sheet.stability > 0
        assert 0 < sheet.hp <= 6


def test_there_are_four_ready_made_characters_and_twenty_fallouts(ann):
    library = ann.view.library
    assert (len(library.reference.ready_made), len(library.fallout)) == (4, 20)
    for ready in library.reference.ready_made:
        sheet = ann.sees(ann.do("character.ready", name=ready.name).created[0])
        assert (sheet.abilities, tuple(item.name for item in sheet.items)) == (ready.abilities, ready.gear)
    assert "Marit Osei" in ann.refused("character.ready", name="Nobody")


def test_characters_can_still_be_made_when_the_gm_has_emptied_the_gear_list(gm, ann):
    for gear in gm.view.library.gear:
        gm.do("content.remove", content=gear.id)
    ann.do("character.random")
    ann.do("character.ready", name="Marit Osei")
    assert [sheet.items for sheet in ann.view.characters] == [(), ()]


def test_editing_the_gear_list_leaves_carried_copies_alone(gm, ann, hero):
    marit = hero(gear=["Crowbar"])
    crowbar = next(gear for gear in gm.view.library.gear if gear.name == "Crowbar")
    gm.do("gear.save", content=crowbar.id, fields={"name": "Crowbar", "dice": "d10"})
    gm.do("item.take", character=marit, gear="crowbar")
    assert [item.dice for item in gm.sees(marit).items] == ["d6", "d10"]
    assert "Only the GM" in ann.refused("gear.save", fields={"name": "Tank"})


def test_a_foe_needs_only_a_name(gm):
    foe = gm.sees(gm.foe())
    assert (foe.abilities, foe.hp, foe.armor, foe.stability) == ({"str": 10, "dex": 10, "ctrl": 10}, 3, 0, 0)


def test_the_builder_counts_slots_and_warns_before_the_pack_is_full(ann):
    campaign, bulky = ann.seat.campaign, ["Fire axe", "Riot vest", "Shotgun", "Bolt cutters"]

    def load(*gear):
        seen = campaign.game.preview("kit")(campaign.table, ann.seat.viewer, {"sheet": {"name": "", "gear": gear}})
        return seen.slots, seen.warning

    assert load() == (0, None)
    assert load(*bulky, "Crowbar", "House keys") == (9, None)
    assert load(*bulky, "Pair of hatchets") == (10, "Full, so HP would be 0.")
    assert load(*bulky, "Pair of hatchets", "Crowbar") == (11, "That is more than fits.")


def test_the_swap_is_gone_after_a_first_fight(gm):
    marit = gm.character()
    gm.do("fight.start", combatants=[marit, gm.foe()])
    gm.do("fight.end")
    assert "once" in gm.refused("character.swap", character=marit, abilities=["str", "dex"])
