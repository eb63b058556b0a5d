import pytest

from app.rules.burn.terms import ATTRIBUTES
from tests.rules.burn.cardplay import preview


def base(*levels):
    return dict(zip(ATTRIBUTES, levels, strict=True))


def level_card(gm, name):
    return next(card.id for card in gm.view.library.levels if card.name == name)


def test_3_3_2_costs_exactly_15_xp(ann):
    sheet = ann.sees(ann.character(base=base(3, 3, 2, 0, 0)))
    assert (sheet.base, sheet.current, sheet.xp) == (base(3, 3, 2, 0, 0), base(3, 3, 2, 0, 0), 0)


def test_5_and_1_costs_16_xp_and_is_refused(ann):
    assert "16 XP" in ann.refused("character.create", sheet={"name": "Isa", "base": base(5, 1, 0, 0, 0)})


def test_attributes_begin_at_0_and_unspent_xp_is_kept(ann):
    sheet = ann.sees(ann.character())
    assert (sheet.base, sheet.xp) == (base(0, 0, 0, 0, 0), 15)


@pytest.mark.parametrize(
    ("level", "total", "next_level"),
    [(0, 0, 1), (1, 1, 2), (2, 3, 3), (3, 6, 4), (4, 10, 5), (5, 15, 6), (6, 21, None)],
)
def test_each_level_costs_its_own_number(ann, level, total, next_level):
    bill = preview(ann, "build", sheet={"name": "", "base": {"wits": level}})
    assert (bill.invested["wits"], bill.next_level["wits"], bill.left) == (total, next_level, max(15 - total, 0))
    assert bool(bill.fault) is (total > 15)


@pytest.mark.parametrize("extra", [{"xp": 40}, {"hand": [{"name": "Ace"}]}])
def test_only_the_gm_can_start_a_character_with_chosen_xp_or_cards(gm, ann, extra):
    assert "new character" in ann.refused("character.create", sheet={"name": "Isa", **extra})
    sheet = gm.sees(gm.character(base=base(6, 6, 0, 0, 0), **extra))
    assert (sheet.xp, sheet.hand_size) == ((40, 5) if "xp" in extra else (0, 1))


@pytest.mark.parametrize("bad", [{"might": 7}, {"might": -1}, {"luck": 1}, {"might": "lots"}])
def test_nobody_can_enter_a_base_outside_0_to_6(gm, bad):
    assert gm.refused("character.create", sheet={"name": "Isa", "base": bad}).endswith(".")


def test_a_new_character_has_the_starter_deck_and_a_hand(ann, isa):
    sheet = ann.sees(isa)
    assert (sheet.hand_size, sheet.deck_size, sheet.discards_size) == (5, 25, 0)
    assert {card.name for card in sheet.hand + sheet.deck} == {card.name for card in ann.view.library.cards}


def test_random_and_ready_made_characters_spend_exactly_15_xp(ann):
    entries = [ann.do("character.random") for _ in range(8)]
    entries += [ann.do("character.ready", name=ready.name) for ready in ann.view.library.reference.ready_made]
    for entry in entries:
        sheet = ann.sees(entry.created[0])
        assert (preview(ann, "build", sheet={"base": sheet.base}).spent, sheet.xp, sheet.hand_size) == (15, 0, 5)
    assert "Isa Quill" in ann.refused("character.ready", name="Nobody")


def test_kept_xp_buys_levels_later_at_the_same_prices(ann):
    isa = ann.character(base={"might": 4})
    ann.do("attribute.raise", character=isa, attribute="might")
    assert (ann.sees(isa).base["might"], ann.sees(isa).xp, ann.sees(isa).affordable) == (5, 0, ())
    assert "costs 6 XP" in ann.refused("attribute.raise", character=isa, attribute="might")


def test_base_stops_at_6_but_current_does_not(gm):
    giant = gm.character(base={"might": 6}, xp=50)
    assert "highest" in gm.refused("attribute.raise", character=giant, attribute="might")
    gm.do("modifier.add", character=giant, name="Belt", source="the barrow", modifiers={"might": 3})
    assert gm.sees(giant).current["might"] == 9


def test_a_level_card_grants_xp_a_persistent_modifier_and_class_text(gm, ann, isa):
    gm.do("level.grant", characters=[isa], content=level_card(gm, "Outrider"))
    gm.do("scene.end")
    sheet = ann.sees(isa)
    assert (sheet.xp, sheet.base["agility"], sheet.current["agility"]) == (1 + 5, 4, 5)
    assert (sheet.modifiers[0].source, sheet.levels[0].name) == ("Level card", "Outrider")
    assert "your own place in the order" in sheet.levels[0].text


def test_only_the_gm_grants_a_level_card_or_takes_it_back(gm, ann, isa):
    grant = {"characters": [isa], "content": level_card(gm, "Outrider")}
    assert ann.refused("level.grant", **grant) == "Only the GM can do that."
    gm.do("level.grant", **grant)
    gm.do("level.remove", character=isa, level=gm.sees(isa).levels[0].id)
    assert (gm.sees(isa).levels, gm.sees(isa).modifiers, gm.sees(isa).xp) == ((), (), 6)


def test_a_persistent_modifier_stays_until_it_is_removed(gm, ann, isa):
    limp = ann.do("modifier.add", character=isa, name="Limp", modifiers={"agility": -1}).created[0]
    gm.do("scene.end")
    assert ann.sees(isa).current["agility"] == 3
    ann.do("modifier.remove", character=isa, modifier=limp)
    assert ann.sees(isa).current["agility"] == 4
    assert "at least one" in ann.refused("modifier.add", character=isa, name="Nothing", modifiers={})


def test_an_edit_is_logged_with_before_and_after(ann, bob, isa):
    entry = ann.do("character.edit", character=isa, sheet={"base": {"wits": 2}, "xp": 4})
    assert entry.text.splitlines()[1:] == ["Wits: 1 → 2", "XP: 1 → 4"]
    assert "already" in ann.refused("character.edit", character=isa, sheet={"xp": 4})
    assert "not yours" in bob.refused("character.edit", character=isa, sheet={"xp": 0})
