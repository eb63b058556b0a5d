import pytest


@pytest.fixture
def vera(ann):
    return ann.character(gear=["Torch", "Torch"])


def test_a_player_edits_their_own_sheet_freely_and_it_is_logged(gm, ann, bob, vera):
    ann.do("character.edit", character=vera, sheet={"abilities": {"str": "−1"}, "max_hp": 8, "hp": 7})
    assert gm.log()[-1].text.splitlines()[1:] == ["STR: 0 → −1", "Max HP: 5 → 8", "Vera: 5 → 7 HP"]
    assert "not yours" in bob.refused("character.edit", character=vera, sheet={"hp": 1})


def test_hp_above_the_maximum_is_refused_with_the_reason(ann, vera):
    assert "HP cannot be 40 when the maximum is 5" in ann.refused("character.edit", character=vera, sheet={"hp": 40})


def test_lowering_the_maximum_brings_hp_down_with_it(ann, vera):
    ann.do("character.edit", character=vera, sheet={"max_hp": 3})
    assert ann.sees(vera).hp == 3


def test_editing_hp_to_0_breaks_and_only_the_gm_can_raise_it_before_the_roll(gm, ann, vera):
    ann.do("character.edit", character=vera, sheet={"hp": 0})
    assert (ann.sees(vera).status, ann.prompts) == ("broken", ["broken"])
    assert "Broken roll first" in ann.refused("character.adjust", character=vera, field="hp", by=1)
    assert "Broken roll first" in ann.refused("character.edit", character=vera, sheet={"hp": 2})
    assert "Broken roll first" in ann.refused("character.status", character=vera, status="ok")
    gm.do("character.adjust", character=vera, field="hp", by=1)
    assert (ann.sees(vera).status, ann.prompts) == ("ok", [])


def test_of_two_torches_the_renamed_one_is_left_when_the_other_is_deleted(ann, vera):
    first, second = ann.sees(vera).gear
    ann.do("gear.save", character=vera, item=second.id, name="Blue torch")
    ann.do("gear.remove", character=vera, item=first.id)
    assert [item.name for item in ann.sees(vera).gear] == ["Blue torch"]


def test_weapons_can_be_added_rewritten_and_removed(ann, vera):
    ann.do("weapon.save", character=vera, name="Pipe", dice="1D4")
    (pipe,) = ann.sees(vera).weapons
    assert "not dice notation" in ann.refused("weapon.save", character=vera, name="Pipe", dice="lots")
    changed = ann.do("weapon.save", character=vera, weapon=pipe.id, name="Pipe", dice="d6+1")
    assert "Pipe (d4, melee) → Pipe (d6+1, melee)" in changed.text
    ann.do("weapon.remove", character=vera, weapon=pipe.id)
    assert ann.sees(vera).weapons == ()


def test_the_dead_stay_dead_unless_the_sheet_says_otherwise(ann, vera):
    ann.do("character.status", character=vera, status="dead")
    assert "dead" in ann.refused("heal", target=vera, amount=3)
    ann.do("character.status", character=vera, status="ok")
    assert (ann.sees(vera).status, ann.sees(vera).hp) == ("ok", 1)


def test_new_armor_is_undamaged_and_goes_by_its_name(gm, ann, vera):
    ann.do("character.edit", character=vera, sheet={"max_armor": 2})
    assert ann.sees(vera).armor == 2
    assert "needs a step" in gm.refused("equipment.save", fields={"name": "Plate", "category": "armor"})
    gm.do("equipment.save", fields={"name": "Plate", "category": "armor", "step": 3})
    ann.do("equip", character=vera, equipment="Plate")
    assert (ann.sees(vera).armor, ann.sees(vera).armor_name) == (3, "Plate")


def test_a_step_is_logged_as_far_as_it_went_and_refused_at_the_end(ann, vera):
    assert ann.do("character.adjust", character=vera, field="luck", by=9).text.startswith("Vera gains 4 Luck")
    assert "between 0 and 6" in ann.refused("character.adjust", character=vera, field="luck", by=1)


def test_of_two_weapons_with_one_name_the_one_that_was_tapped_is_used(gm, ann, vera):
    for dice in ("d4", "d8"):
        ann.do("weapon.save", character=vera, name="Pipe", dice=dice)
    heavy = ann.sees(vera).weapons[1].id
    assert ann.do("attack", character=vera, target=gm.foe(hp=20), weapon=heavy, d20=15, d8=7).result["damage"] == 7


def test_the_sheet_shows_what_follows_from_its_values(gm):
    vera = gm.character(abilities={"str": 6, "agi": 1}, skills={"move": 2}, hp=1, max_hp=5, max_luck=6)
    sheet = gm.sees(vera)
    assert (sheet.skill_totals["move"], sheet.conditions, sheet.break_taken) == (3, (), False)
    assert (sheet.level_choices.abilities, sheet.level_choices.luck) == (("agi", "pre", "tgh"), False)
    gm.do("break", character=vera)
    assert gm.sees(vera).break_taken
