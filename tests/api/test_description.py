"""The names that programs are written against, and the descriptions of them that the server gives."""

import re
from io import BytesIO

import pytest
from jsonschema import Draft202012Validator
from PIL import Image

from tests.api.described import Campaign, Described
from tests.exchange.printed.books import scan

GAMES = ("luck", "stress", "burn")
ROLL = {"action": "roll", "params": {"expression": "2d6"}}


@pytest.fixture
def api(client):
    return Described(client)


def operations(api):
    return [(method, path, op) for path, by_method in api.api["paths"].items() for method, op in by_method.items()]


def holds(view, sheet):
    """Whether a view gives back every field of a sheet, under the same name."""
    if isinstance(sheet, dict):
        return all(holds(view[name], value) for name, value in sheet.items())
    return len(view) == len(sheet) and all(map(holds, view, sheet)) if isinstance(sheet, list) else view == sheet


def test_every_route_replies_as_it_is_described(api):
    table, picture = Campaign(api, "luck"), BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    vera, foe = table.make("character", name="Vera"), table.make("foe", name="Cultist")
    table.send("put", f"/characters/{vera}/portrait", content=picture.getvalue())
    table.send("get", f"/pictures/{table.view['characters'][0]['portrait']}")
    table.send("post", f"/pictures?on={foe}", content=picture.getvalue())
    cave = table.send("post", "/maps?name=Cave", content=picture.getvalue()).json()["id"]
    for address in ("picture", "picture?as=players", "fog"):
        table.send("get", f"/maps/{cave}/{address}")
    table.send("post", f"/maps/{cave}/point", json={"x": 0.5, "y": 0.5})
    table.send("post", "/imports?filename=scan.pdf", content=scan("red"))
    printed = table.send("post", "/previews/section", json={}).json()["section"]["printed"]
    for address in ("", "/pages/1"):
        table.send("get", f"/originals/{printed['original']}{address}")
    table.send("post", "/cuts", json={"section": printed["section"], "area": {"page": 1}})
    table.send("post", f"/pictures/{table.view['characters'][0]['portrait']}/map")
    table.send("delete", "/unused-pictures")
    table.send("post", "/adventure")
    table.send("post", "/odds", json=ROLL)
    table.send("post", "/odds", json={"action": "attack", "params": {"character": vera, "target": foe}})
    table.send("post", "/forecast", json={"characters": [vera], "foes": [foe], "trials": 2})
    for file in ("/pack", "/templates/foes.csv", "/templates/tables.xlsx"):
        table.send("post", "/imports", content=table.send("get", file).content)
    table.send("post", "/statblocks", json={"text": "Ghoul HP 6 Morale 7 Claws d6"})
    table.send("post", "/previews/saved_rolls", json={"character": vera})
    table.do("journal.add", kind="person", name="Odo")
    table.send("get", f"/journal/{table.view['journal'][0]['id']}")
    table.do("fight.start", combatants=[vera, foe])
    for address in ("/log", "/log.md", "/log.csv", "/recap", "/journal.zip", "/search?q=vera", "/statistics"):
        table.send("get", address)
    table.send("post", "/imports?filename=vera.json", content=table.send("get", f"/characters/{vera}/export").content)
    api.send("post", "/imports", content=table.send("get", "/export").content)
    seat = next(f"/seats/{seat['seat']}" for seat in table.view["seats"] if not seat["is_gm"])
    table.send("patch", seat, json={"name": "Anna"})
    table.send("post", f"{seat}/token")
    table.send("delete", seat)
    table.send("patch", json={"name": "Knell"})
    table.send("delete", "?name=Knell")
    # The stream never ends, so the manual's examples try it, on a real server.
    assert {op["operationId"] for _, _, op in operations(api)} - api.met == {"health", "stream_entries"}


def test_every_route_that_asks_for_a_token_refuses_a_caller_without_one(api):
    for method, path, operation in operations(api):
        if "{campaign_id}" in path:
            assert operation["security"] == [{"seat": []}]
            reply = api.send(method, re.sub(r"{\w+}", "md", path.removeprefix("/api/v1")))
            assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer"), path


def test_each_kind_of_error_is_as_described(api):
    table = Campaign(api, "luck")
    requests = {
        403: {"token": table.ann, "json": {"action": "fight.end"}},
        404: {"json": {"action": "undo", "params": {"entry": "none"}}},
        409: {"json": {"action": "fight.end"}},
        413: {"json": {"action": "x" * 300_000}},
        422: {"json": {"params": []}},
    }
    assert [table.send("post", "/actions", **request).status_code for request in requests.values()] == list(requests)
    assert table.send("get", "/log?limit=501").status_code == 422


def test_the_schemas_state_their_bounds_in_words_that_a_validator_knows(api):
    test = Draft202012Validator(api.rules["luck"]["actions"]["test"]["params"])
    assert [test.is_valid({"character": "a", "dr": dr}) for dr in (0, 1, 40, 41)] == [False, True, True, False]
    assert api.api["components"]["schemas"]["ForecastRequest"]["properties"]["trials"]["maximum"] == 20_000


@pytest.mark.parametrize("page", ["", *(f"/{game}" for game in GAMES)])
def test_the_reference_pages_need_no_other_host_and_all_their_links_lead_somewhere(client, page):
    html = client.get(f"/api/v1/docs{page}").raise_for_status().text
    targets = set(re.findall(r'(?:href|src)="(.*?)"', html))
    assert {target[0] for target in targets if not target.startswith("data:")} == {"/", "#"}
    assert {target[1:] for target in targets if target[0] == "#"} <= set(re.findall(r'id="(.*?)"', html))


def test_luck_and_nerve_by_its_published_names(api):
    table = Campaign(api, "luck")
    sheet = {
        "name": "Vera",
        "abilities": {"str": 1, "agi": 0, "pre": 2, "tgh": 0},
        "skills": {"fight": 1},
        "hp": 5,
        "max_hp": 6,
        "luck": 2,
        "max_luck": 2,
        "armor": 0,
        "status": "ok",
        "profession": {"name": "Medic", "lane": "narrow"},
        "weapons": [{"name": "Axe", "dice": "d8", "ranged": False}],
    }
    ghoul = {
        "name": "Ghoul",
        "hp": 20,
        "armor": 0,
        "morale": 7,
        "initiative": 9,
        "attacks": [{"name": "Claw", "dice": "d4"}],
    }
    vera, foe = table.make("character", **sheet), table.make("foe", **ghoul)
    assert holds(table.view, {"characters": [sheet], "foes": [ghoul], "prompts": [], "fight": None})

    test = table.do("test", {"d20": [9]}, character=vera, ability="str", skill="fight", dr=12, profession=False)
    assert holds(test["result"], {"total": 11, "success": False, "critical": False, "fumble": False})
    key = test["dice"][0]["key"]
    spent = table.do("luck.spend", {"d20": [15]}, character=vera, entry=test["id"], spend="reroll", die=key)
    assert spent["result"]["success"]

    table.do("fight.start", combatants=[vera, foe], initiative={vera: 15})
    assert holds(table.view["fight"], {"round": 1, "current": vera, "order": [vera, foe]})
    attack = table.do("attack", {"d20": [15], "d8": [3]}, character=vera, weapon="Axe", target=foe, dr=10)
    defence = table.do("defend", {"d20": [2], "d4": [1]}, character=vera, attacker=foe, attack="Claw", dr=12)
    harm = table.do("harm", target=vera, amount=2, pierce=True)
    assert [entry["result"]["damage"] for entry in (attack, defence, harm)] == [3, 1, 2]
    table.do("undo", entry=harm["id"])
    table.do("fight.next")
    table.do("fight.remove", combatant=foe)
    table.do("fight.add", combatant=foe)
    table.do("fight.end")
    table.do("clock.advance", minutes=10)
    assert holds(table.view, {"characters": [{"hp": 4, "luck": 1}], "foes": [{"hp": 17}], "fight": None})


def test_stress_and_fallout_by_its_published_names(api):
    table, scores = Campaign(api, "stress"), {"str": 10, "dex": 11, "ctrl": 12}
    item = {"name": "Flare", "slots": 2, "dice": "d8", "stress": False, "blast": True}
    sheet = {"name": "Marit", "abilities": scores, "max_abilities": scores, "hp": 3, "max_hp": 4, "armor": 1}
    sheet |= {"stability": 1, "deprived": True, "items": [item], "status": "ok"}
    wail = {"name": "Wail", "dice": "d6", "stress": True, "blast": False}
    ghost = {"name": "Ghost", "abilities": scores, "hp": 9, "armor": 1, "stability": 2, "attacks": [wail]}
    marit, foe = table.make("character", **sheet), table.make("foe", **ghost)
    assert holds(table.view, {"characters": [{**sheet, "slots_used": 2}], "foes": [ghost]})

    assert table.do("save", {"d20": [11]}, character=marit, ability="dex")["result"] == {"success": True}
    assert table.do("harm", target=marit, amount=5, kind="stress")["result"]["damage"] == 4
    (prompt,) = table.view["prompts"]
    assert prompt["character"] == marit
    assert table.do("prompt.answer", {"d20": [1]}, prompt=prompt["id"])["result"]["success"]

    table.do("fight.start", {"d20": [1]}, combatants=[marit, foe])
    blow = {"by": marit, "weapon": "Flare", "impaired": False, "enhanced": False}
    table.do("attack", {"d8": [5]}, attacks=[blow], targets=[foe])
    assert table.view["fight"]["side"] == "characters"  # the last declaration has resolved the opening turn
    table.do("side.resolve")
    assert table.view["fight"]["side"] == "foes"
    assert holds(table.view, {"foes": [{"hp": 5}], "fight": {"round": 1, "current": None, "order": [marit, foe]}})


def test_commit_and_burn_by_its_published_names(api):
    table, base = Campaign(api, "burn"), {"might": 2, "agility": 1, "wits": 1, "presence": 0, "essence": 0}
    tull = table.make("character", name="Tull", base=base, xp=3)
    assert holds(table.view["characters"], [{"base": base, "current": base, "xp": 3}])

    (card,) = table.do("card.deal", character=tull, card={"name": "Rage", "burn": {"might": 3}})["created"]
    assert {"id": card, "name": "Rage"} in [
        {"id": c["id"], "name": c["name"]} for c in table.view["characters"][0]["hand"]
    ]
    table.do("challenge.set", character=tull, attribute="might", target=4, adjust=1)
    answer = table.do("prompt.answer", prompt=table.view["prompts"][0]["id"], commit=[{"card": card, "mode": "burn"}])
    assert holds(answer["result"], {"success": True, "value": 5})
    table.do("scene.end")
    assert table.view["characters"][0]["current"] == base
