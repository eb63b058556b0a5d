import pytest

from app.play.request import Request
from app.rules.core.errors import Refusal


def send(person, action, params, **envelope):
    return person.campaigns.act(person.seat, Request(action=action, params=params, **envelope))


def test_real_dice_are_asked_for_one_by_one_and_only_those_that_the_rules_need(gm):
    attack = {
        "character": gm.character(weapons=[{"name": "Bat", "dice": "d8"}]),
        "weapon": "Bat",
        "target": gm.foe(armor=1),
    }
    for faces, needed in (
        ({}, r"d20 \(test"),
        ({"d20": [15]}, r"d8 \(damage"),
        ({"d20": [15], "d8": [3]}, r"d2 \(armor"),
    ):
        with pytest.raises(Refusal, match=needed):
            send(gm, "attack", attack, faces=faces, ask_for_faces=True)
    assert len(gm.log()) == 2
    assert not send(gm, "attack", attack, faces={"d20": [4]}, ask_for_faces=True).result["success"]


def test_a_roll_mode_hides_rolls_and_nothing_else(ann, bob):
    vera = ann.character()
    send(ann, "test", {"character": vera, "ability": "str"}, roll_visibility="blind")
    send(ann, "character.adjust", {"character": vera, "field": "hp", "by": -1}, roll_visibility="blind")
    send(ann, "rest", {"character": vera}, roll_visibility="private")
    assert [entry.action for entry in bob.log()] == ["character.create", "character.adjust"]
    with pytest.raises(Refusal, match="cannot be done blind"):
        send(ann, "freeze", {"character": vera}, roll_visibility="blind")
