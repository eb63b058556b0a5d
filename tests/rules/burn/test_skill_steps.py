"""What the starter Skills do when they are Played, and on how many."""

import json

import pytest

from app.rules.burn.prep.catalogue import Design
from app.rules.burn.sheet import Character
from app.rules.core.upgrades import upgraded_json
from app.rules.registry import GAMES
from tests.rules.burn.cardplay import challenge, design, hand, preview


@pytest.fixture
def play(gm, ann, isa):
    """The parameters with which Isa plays a starter card that she has just been dealt."""

    def params(name, *targets, **base):
        if base:
            gm.do("character.edit", character=isa, sheet={"base": base})
        card = gm.do("card.deal", character=isa, content=design(gm, name)).created[0]
        return {"character": isa, "commit": [{"card": card, "mode": "play", "targets": targets}]}

    return params


@pytest.mark.parametrize(
    ("name", "base", "most"),
    [
        ("Stand Down", {"presence": 2}, 2),
        ("Hammer Blow", {}, 1),
        ("Witchfire", {"essence": 5}, 1),
        ("Witchfire", {"essence": 6}, 2),
        ("Ward", {"essence": 2}, 3),
    ],
)
def test_a_card_is_played_on_no_more_than_its_text_allows(gm, ann, play, name, base, most):
    foes = [gm.foe(f"Thug {number}", hp=20) for number in range(most + 1)]
    too_many = play(name, *foes, **base)
    refusal = ann.refused("card.commit", **too_many)
    assert refusal.startswith(f"{name} can have at most {most} target")
    assert preview(ann, "commit", **too_many).fault == refusal
    ann.do("card.commit", **play(name, *foes[:most]))
    assert [bool(gm.sees(foe).marks or gm.sees(foe).hp < 20) for foe in foes] == [True] * most + [False]


def test_the_gm_edits_the_limit_and_held_copies_follow(gm, ann, play):
    both = play("Hammer Blow", gm.foe("Thug", hp=9), gm.foe("Brute", hp=9))
    card = {"on": design(gm, "Hammer Blow"), "thing": "Hammer Blow"}
    steps = [{"do": "harm", "amount": 1}]
    assert "must be a number" in gm.refused(
        "use.save", **card, use={"steps": steps, "most_targets": "1; Might 6+: all"}
    )
    gm.do("use.save", **card, use={"steps": steps, "most_targets": "{might}"})
    ann.do("card.commit", **both)
    assert [foe.hp for foe in gm.view.foes] == [8, 8]


@pytest.mark.parametrize(
    ("wits", "mark", "left"), [(2, "Next harm +2", [26, 24, 22]), (6, "Next harm +6, then +6", [22, 14, 12])]
)
def test_weak_spot_adds_to_the_next_harm(gm, ann, play, wits, mark, left):
    ogre = gm.foe("Ogre", hp=30)
    ann.do("card.commit", **play("Weak Spot", ogre, wits=wits))
    assert [each.name for each in ann.sees(ogre).marks] == [mark]
    for hp in left:
        gm.do("harm", target=ogre, amount=2)
        assert gm.sees(ogre).hp == hp
    assert ann.sees(ogre).marks == ()


def test_two_weak_spots_add_to_one_card_and_an_undo_brings_them_back(gm, ann, play):
    ogre = gm.foe("Ogre", hp=30)
    for _ in range(2):
        ann.do("card.commit", **play("Weak Spot", ogre))
    blow = ann.do("card.commit", **play("Hammer Blow", ogre))
    assert "Ogre takes 5 harm" in blow.text
    gm.do("undo", entry=blow.id)
    assert (gm.sees(ogre).hp, ann.sees(ogre).marks[0].name) == (30, "Next harm +2")


def test_healing_tells_what_was_really_healed_but_not_what_a_foe_was_missing(gm, ann, isa):
    ogre = gm.foe("Ogre", hp=9)
    for patient in (isa, ogre):
        gm.do("harm", target=patient, amount=1)
    assert gm.do("heal", target=isa, amount=4).text.startswith("Isa recovers 1 Health")
    entry = gm.do("heal", target=ogre, amount=4)
    assert entry.text.startswith("Ogre recovers 1 Health")
    assert ann.entry(entry.id).text == "Ogre is healed"


def test_a_deck_is_not_rebuilt_during_a_challenge(gm, ann, isa):
    rally = design(gm, "Rally")
    deck = gm.do("deck.save", fields={"name": "Lean", "cards": [{"card": "Rally"}]}).created[0]
    challenge(gm, isa)
    assert "until the Challenge" in ann.refused("deck.choose", character=isa, copies={rally: 4})
    assert "until the Challenge" in ann.refused("card.take", character=isa, card=hand(ann, isa)[0])
    assert "until the Challenge" in gm.refused("deck.give", character=isa, content=deck)
    ann.answer("challenge", concede=True)
    ann.do("deck.choose", character=isa, copies={rally: 4})
    assert ann.sees(isa).copies[rally] == 4


def upgraded(fields):
    return upgraded_json(fields, GAMES["burn"].upgrades)


WRITTEN_SINCE = ("Mend",)  # an older campaign keeps its own, which reads differently and has no steps


def as_first_stored(card):
    """Without a limit, and with a Weak Spot that only marks its foe."""
    if card["use"] and card["name"] not in WRITTEN_SINCE:
        card["use"] = {"steps": card["use"]["steps"], "one_target": False}
    if card["name"] == "Weak Spot":
        card["use"]["steps"] = [{"do": "condition", "name": "Weak spot"}]
    return card


def test_stored_starter_cards_catch_up_unless_they_were_edited(gm, isa):
    table = gm.seat.campaign.table
    for card in (each for each in table.all(Design) if each.name not in WRITTEN_SINCE):
        stored = as_first_stored(json.loads(card.model_dump_json()))
        assert Design.model_validate(upgraded(stored)) == card
        edited = stored | {"text": "Something else."}
        assert (upgraded(edited)["use"] or {}).get("most_targets") is None
    sheet = json.loads(table.find(Character, isa).model_dump_json())
    sheet["cards"] = [as_first_stored(card) for card in sheet["cards"]]
    assert Character.model_validate(upgraded(sheet)) == table.find(Character, isa)
