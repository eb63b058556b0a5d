import re
from urllib.parse import urlencode

import pytest

from app.play.writing.request import Request
from app.rules.core.errors import Refusal

FORM = "application/x-www-form-urlencoded"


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


def test_a_player_is_not_asked_to_throw_a_die_that_is_to_be_kept_from_them(new_party):
    party, blind = new_party(hand_dice=True), {"roll_visibility": "blind", "ask_for_faces": True}
    assert send(party.ann, "roll", {"expression": "d6"}, **blind).dice == ()
    with pytest.raises(Refusal, match="Roll a d6"):
        send(party.gm, "roll", {"expression": "d6"}, **blind)


def test_a_roll_that_cannot_be_blind_is_offered_again_in_the_open(client, ann, bob):
    campaign = ann.seat.campaign.id
    form = [("character", ann.character()), ("roll_visibility", "blind")]

    def post(fields):
        headers = {"Cookie": f"seat-{campaign}={ann.token}", "HX-Request": "true", "Content-Type": FORM}
        return client.post(f"/c/{campaign}/do/freeze", content=urlencode(fields), headers=headers)

    note = post(form).text
    assert "Roll it in the open" in note
    assert post(re.findall(r'name="(.*?)" value="(.*?)"', note)).is_success
    assert bob.log()[-1].action == "freeze"


def test_a_page_asks_for_a_fate_die_as_one_and_again_for_a_mistyped_face(gm, client):
    def roll(expression, **faces):
        form = {
            "expression": expression,
            "ask_for_faces": "true",
            **{f"faces.{d}[]": each for d, each in faces.items()},
        }
        here = gm.seat.campaign.id
        headers = {"Cookie": f"seat-{here}={gm.token}", "HX-Request": "true"}
        return client.post(f"/c/{here}/do/roll", data=form, headers=headers).text

    assert "Roll a Fate die" in roll("4dF")
    assert re.findall(r'value="(\d)">([^<]+)</button>', roll("4dF")) == [("1", "−"), ("2", "Blank"), ("3", "+")]
    again = roll("2d100", d100=["41", "4l"])
    assert "cannot show “4l”. Roll a d100" in again
    assert re.findall(r'name="faces.d100\[\]" value="(\w+)"', again) == ["41"]


def test_fate_dice_show_their_marks(gm):
    entry = gm.do("roll", expression="3dF + d3", d3=[1, 2, 3, 3])
    assert "[−] [0] [+] + [3] = 3" in entry.text
