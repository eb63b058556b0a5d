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


def test_editing_hp_to_0_breaks_and_raising_it_wakes(ann, vera):
    ann.do("character.edit", character=vera, sheet={"hp": 0})
    assert (ann.sees(vera).status, ann.prompts) == ("broken", ["broken"])
    ann.do("character.adjust", character=vera, field="hp", by=1)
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
