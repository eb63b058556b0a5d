import re

import pytest
from fastapi.testclient import TestClient

from app.play.campaigns import Campaigns, demos
from app.play.campaigns.demos import open_demo
from app.play.rates import NEW_CAMPAIGNS, TooFast
from app.rules.registry import GAMES
from app.rules.table.books.documents import Section
from app.rules.table.books.treasure import Taken
from app.rules.table.chat.recaps import edits_of
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.time.clock import Clock
from app.server import create_app
from app.settings import Settings
from tests.support import LoadedDice

WITH_DEMOS = [key for key, game in GAMES.items() if game.demo]
DICE = {"lowest": lambda sides: 1, "highest": lambda sides: sides, "mixed": LoadedDice(1), "others": LoadedDice(2)}


def seats_on(page):
    return {name: seat for seat, name in re.findall(r'name="seat" value="(\w+)" aria-pressed[^>]*>([^<]+)<', page.text)}


@pytest.mark.parametrize("faces", DICE)
@pytest.mark.parametrize("rules", WITH_DEMOS)
def test_however_the_dice_fall_a_demo_stops_in_a_fight_with_a_prompt_and_a_secret(database, rules, faces):
    campaigns = Campaigns(database, DICE[faces])
    gm, first, *_ = (campaigns.seat(token).view() for token in open_demo(campaigns, rules).tokens)
    assert gm.fight
    assert [character.out_of_play for character in gm.characters] == [False] * 3
    assert len(first.prompts) == 1
    assert len(gm.foes) == len(first.foes) + 1 > 1


@pytest.mark.parametrize("rules", demos.demos())
def test_a_demo_has_a_map_and_a_past(campaigns, rules):
    gm = campaigns.seat(open_demo(campaigns, rules).tokens[0])
    table = gm.campaign.table
    assert [each.shown for each in table.all(Map)] == [1]
    assert {pin.visited for pin in table.all(Pin)} == {True, False}
    assert all(section.note for section in table.all(Section) if section.visited)
    assert table.all(Taken)
    assert table.one(Clock).session == 2
    assert edits_of(table, 1).text
    assert len(gm.view().prompts) == 1


def test_the_phone_beside_the_display_is_only_for_whoever_opened_the_demo(app, client):
    as_gm = client.post("/demo", data={"rules": "stress/cairn"})
    invite = re.search(r"/join/\w+", client.get(f"{as_gm.url.path}menus/invite").text)[0]
    screens = client.post(f"{as_gm.url.path}demo-seat?screens=true", data={"seat": seats_on(as_gm)["Jo"]})
    phone, display = re.findall(r'<iframe src="([^"]+)"', screens.text)
    assert "Wenna" in client.get(screens.url.join(phone)).text
    assert 'data-screen="display"' in client.get(display).text
    assert "frame-ancestors 'self'" in screens.headers["content-security-policy"]

    guest = TestClient(app, headers=client.headers)
    guest.post(invite, data={"name": "Ann"})
    assert guest.get(screens.url.path).status_code == 404


def test_whoever_opens_a_demo_can_take_each_seat_and_a_guest_cannot(app, client):
    as_gm = client.post("/demo", data={"rules": "luck"})
    seats, change = seats_on(as_gm), f"{as_gm.url.path}demo-seat"
    assert list(seats) == ["The GM", "Priya", "Jo", "Sam"]
    as_priya = client.post(change, data={"seat": seats["Priya"]})
    assert "Thing in the underpass" not in as_priya.text
    assert "Thing in the underpass" in client.post(change, data={"seat": seats["The GM"]}).text

    guest = TestClient(app, headers=client.headers)
    invite = re.search(r"/join/\w+", client.get(f"{as_gm.url.path}seats").text)[0]
    assert seats_on(guest.post(invite, data={"name": "Ann"})) == {}
    assert guest.post(change, data={"seat": seats["The GM"]}).status_code == 404


def test_a_demos_link_does_not_work_for_a_real_campaign(client, ann):
    reply = client.get(f"/demo/{ann.token}")
    assert (reply.status_code, dict(client.cookies)) == (404, {})


def test_a_demo_needs_the_servers_password(database):
    client = TestClient(create_app(Settings(create_password="sesame"), database))
    refused = client.post("/demo", data={"rules": "burn", "password": "barley"})
    assert refused.status_code == 403
    assert "needs its password" in re.search(r'<form id="demo".*?</form>', refused.text, re.DOTALL)[0]
    assert Campaigns(database).names() == {}
    assert "Demo: The Lamp at Harrow Pass" in client.post("/demo", data={"rules": "burn", "password": "sesame"}).text


def test_a_demo_counts_as_a_new_campaign(database):
    campaigns = Campaigns(database, rate_limits=True)
    for _ in range(NEW_CAMPAIGNS.at_once):
        campaigns.limiter.spend(NEW_CAMPAIGNS, "192.0.2.1")
    with pytest.raises(TooFast):
        open_demo(campaigns, "luck", address="192.0.2.1")


def test_a_game_need_not_have_a_demo(client, monkeypatch):
    monkeypatch.setattr(GAMES["burn"], "demo", None)
    assert "A demo of Commit" not in client.get("/").text
    assert {client.post("/demo", data={"rules": rules}).status_code for rules in ("burn", "chess")} == {404}


def test_a_new_demo_clears_those_over_a_day_old_and_nothing_else(campaigns, party, monkeypatch):
    for hour, rules in ((0, "luck"), (2, "stress"), (25, "burn")):
        monkeypatch.setattr(demos, "time", lambda hour=hour: hour * 3600)
        open_demo(campaigns, rules)
    assert list(campaigns.names().values()) == [
        "Demo: The Lamp at Harrow Pass",
        "Demo: The Salt House",
        "The Drowned Bell",
    ]
