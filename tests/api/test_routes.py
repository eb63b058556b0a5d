import json
from itertools import islice

import httpx2
import pytest
from fastapi.testclient import TestClient

from app.server import create_app
from app.settings import Settings
from tests.forked import ForkedServer

ROLL = {"action": "roll", "params": {"expression": "2d6+1"}}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def table(client):
    created = client.post("/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).json()
    joined = client.post(f"/api/v1/invites/{created['invite']}", json={"name": "Ann"}).json()
    assert joined["campaign"] == created["id"]
    return f"/api/v1/campaigns/{created['id']}", bearer(created["token"]), bearer(joined["token"])


def test_a_program_can_play_an_attack(client):
    url, gm, ann = table(client)

    def do(seat, action, faces=None, **params):
        return client.post(
            f"{url}/actions", headers=seat, json={"action": action, "params": params, "faces": faces}
        ).json()

    (vera,) = do(ann, "character.create", sheet={"name": "Vera", "weapons": [{"name": "Bat", "dice": "d6"}]})["created"]
    (foe,) = do(gm, "foe.create", sheet={"name": "Cultist", "hp": 10, "armor": 2})["created"]
    do(gm, "fight.start", combatants=[vera, foe], initiative={vera: 15})
    entry = do(gm, "attack", {"d20": [20], "d6": [4], "d4": [3]}, character=vera, weapon="Bat", target=foe)

    assert [(die["key"], die["sides"], die["face"]) for die in entry["dice"]] == [
        ("test", 20, 20),
        ("damage", 6, 4),
        ("armor", 4, 3),
    ]
    seen_by_gm, seen_by_ann = (client.get(url, headers=seat).json() for seat in (gm, ann))
    assert (seen_by_gm["foes"][0]["hp"], seen_by_ann["foes"][0]["hp"]) == (5, None)
    assert (seen_by_ann["fight"]["current"], seen_by_ann["characters"][0]["max_hp"]) == (vera, 5)
    assert client.get(f"{url}/log?limit=1", headers=ann).json()["entries"][0]["result"]["damage"] == 5


def test_an_idempotency_key_returns_the_first_entry(client):
    url, gm, _ = table(client)
    first, second = (client.post(f"{url}/actions", headers=gm | {"Idempotency-Key": "k"}, json=ROLL) for _ in range(2))
    assert first.json() == second.json()
    assert len(client.get(f"{url}/log", headers=gm).json()["entries"]) == 1


@pytest.mark.parametrize("route", ["GET ", "GET /log", "GET /events", "POST /actions", "POST /previews/build"])
def test_every_campaign_route_checks_the_seat(client, route):
    (url, _, _), (_, other_gm, _) = table(client), table(client)
    method, path = route.split(" ")
    statuses = [
        client.request(method, url + path, headers=h, json=ROLL).status_code for h in ({}, bearer("x"), other_gm)
    ]
    assert statuses == [401, 401, 404]


def test_the_api_ignores_seat_cookies(client):
    campaign = client.post("/", data={"name": "Bell", "rules": "luck"}).url.path.split("/")[2]
    assert client.get(f"/api/v1/campaigns/{campaign}").status_code == 401


@pytest.mark.parametrize(
    ("body", "status", "sentence"),
    [
        ({"action": "fly"}, 422, "Luck & Nerve has no action called “fly”."),
        ({"action": "roll"}, 422, "Expression is needed."),
        ({"action": "roll", "params": []}, 422, "Params must be an object."),
        (ROLL | {"visibility": "loud"}, 422, "Visibility must be 'public', 'private' or 'blind'."),
        (ROLL | {"faces": {"d6": [7]}}, 422, "A d6 cannot show 7."),
        (ROLL | {"faces": {"d6": [6]}}, 403, "In this campaign only the GM can enter dice that were rolled by hand."),
        ({"action": "fight.end"}, 403, "Only the GM can do that."),
        ({"action": "fight.next"}, 409, "There is no fight under way."),
        ({"action": "undo", "params": {"entry": "nope"}}, 404, "That entry is not in the log."),
        ({"action": "roll", "params": {"expression": "x" * 300_000}}, 413, "That is too much to send at once"),
    ],
)
def test_each_kind_of_refusal_has_its_status_and_a_sentence(client, body, status, sentence):
    url, _, ann = table(client)
    reply = client.post(f"{url}/actions", headers=ann, json=body)
    assert (reply.status_code, reply.json()["detail"][: len(sentence)]) == (status, sentence)


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"\xff\xfe", b"[" * 100_000, b'{"name": "\\ud800", "rules": "luck"}', b'{"\\ud800": 1}', b""],
    ids=range(7),
)
def test_a_body_that_is_not_what_it_should_be_is_a_422(client, body):
    reply = client.post("/api/v1/campaigns", content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, reply.json()["detail"][-1]) == (422, ".")


def test_the_rules_route_describes_every_game(client):
    rules = client.get("/api/v1/rules").json()
    assert list(rules) == ["luck", "stress", "burn"]
    assert rules["luck"]["house_rules"]["properties"]["profession"]["enum"] == ["both", "lane", "advantage"]
    assert all(action["summary"] and action["params"] for game in rules.values() for action in game["actions"].values())
    assert rules["burn"]["previews"]["commit"]["summary"].startswith("All five attributes")
    assert "/api/v1/campaigns" in client.get("/api/v1/openapi.json").json()["paths"]
    assert client.get("/healthz").status_code == 200


def test_a_create_password_guards_new_campaigns(database):
    client = TestClient(create_app(Settings(create_password="open sesame"), database))
    new = {"name": "Bell", "rules": "luck"}
    assert client.post("/api/v1/campaigns", json=new).status_code == 403
    assert client.post("/api/v1/campaigns", json=new | {"password": "open sesame"}).status_code == 200


def test_the_stream_resumes_with_what_was_missed_once_and_in_order_then_goes_on_live(tmp_path):
    with ForkedServer(tmp_path) as server, httpx2.Client(base_url=server.url, timeout=30) as client:
        url, gm, ann = table(client)

        def roll(**envelope):
            return client.post(f"{url}/actions", headers=gm, json=ROLL | envelope).json()["id"]

        last_seen = roll()
        roll(visibility="private")
        missed = [roll() for _ in range(130)]
        with client.stream("GET", f"{url}/events", headers=ann | {"Last-Event-ID": last_seen}) as stream:
            live = roll()
            entries = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
            assert [entry["id"] for entry in islice(entries, 131)] == [*missed, live]
