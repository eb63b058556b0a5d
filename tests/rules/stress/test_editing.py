def test_an_edit_is_logged_with_before_and_after(ann, hero):
    marit = hero(player=ann)
    entry = ann.do("character.edit", character=marit, sheet={"hp": 2, "abilities": {"ctrl": 7}, "armor": 1})
    assert entry.text.splitlines()[1:] == ["CTRL: 10 → 7", "HP: 4 → 2", "Armor: 0 → 1"]


def test_a_value_above_its_maximum_is_refused_with_the_reason(gm, hero):
    marit = hero(hp=6)
    assert gm.refused("character.edit", character=marit, sheet={"hp": 40}) == "HP cannot be 40 when the maximum is 6."
    assert "maximum is 10" in gm.refused("character.edit", character=marit, sheet={"abilities": {"str": 11}})


def test_lowering_a_maximum_brings_the_current_value_down(gm, hero):
    marit = hero()
    gm.do("character.edit", character=marit, sheet={"max_hp": 2, "max_abilities": {"dex": 8}})
    assert (gm.sees(marit).hp, gm.sees(marit).abilities["dex"]) == (2, 8)


def test_quick_taps_add_up_and_stop_at_the_ends(gm, hero):
    marit = hero(hp=5)
    for _ in range(5):
        gm.do("character.adjust", character=marit, field="hp", by=-1)
    assert "between 0 and 5" in gm.refused("character.adjust", character=marit, field="hp", by=-1)
    assert (gm.sees(marit).hp, gm.sees(marit).abilities["str"], gm.prompts) == (0, 10, [])


def test_an_ability_edited_to_0_retires_and_must_be_raised_before_a_return(gm, hero):
    marit = hero()
    gm.do("character.adjust", character=marit, field="dex", by=-10)
    assert gm.sees(marit).status == "retired"
    assert "Raise it first" in gm.refused("character.status", character=marit, status="ok")
    gm.do("character.edit", character=marit, sheet={"abilities": {"dex": 1}})
    gm.do("character.status", character=marit, status="ok")
    assert gm.sees(marit).status == "ok"


def test_nobody_edits_another_players_sheet(ann, bob, hero):
    assert "not yours" in bob.refused("character.edit", character=hero(player=ann), sheet={"hp": 1})


def test_the_gm_can_put_a_defeated_foe_back_in_secret(gm, ann):
    ghoul = gm.foe(hp=0)
    gm.do("harm", target=ghoul, amount=1, d20=20)
    entry = gm.do("foe.edit", foe=ghoul, sheet={"defeated": False, "abilities": {"str": 14}})
    assert (gm.sees(ghoul).standing, gm.sees(ghoul).abilities["str"], ann.entry(entry.id)) == (True, 14, None)


def test_a_score_rises_only_as_far_as_its_maximum(gm, hero):
    marit = hero()
    assert "maximum is 10" in gm.refused("character.edit", character=marit, sheet={"abilities": {"str": 11}})
    gm.do("character.edit", character=marit, sheet={"max_abilities": {"str": 12}})
    gm.do("character.edit", character=marit, sheet={"abilities": {"str": 11}})
    assert (gm.sees(marit).abilities["str"], gm.sees(marit).max_abilities["str"]) == (11, 12)
