"""The game of docs/adding-a-game.md, given the one thing that it lacks: its line in the registry."""

import re

import pytest

from app.rules.registry import GAMES
from app.rules.wick import LastWick
from app.settings import RESOURCES
from app.web import assets
from app.web.screen import PAGES
from app.web.templating.rendering import templates
from tests.exchange import moving
from tests.exchange.uploading import exported, imported, refused
from tests.forms import press
from tests.monkey import press_everything

MANUAL = (RESOURCES / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


@pytest.fixture
def rules(monkeypatch):
    monkeypatch.setitem(GAMES, "wick", LastWick())
    assets.files.cache_clear()
    yield "wick"
    assets.files.cache_clear()


@pytest.fixture
def pip(ann):
    return ann.character("Pip", knack=2)


@pytest.fixture
def moth(gm):
    return gm.foe("Moth", special="Fears smoke")


def test_it_is_not_offered_to_anyone(client):
    assert "Last Wick" not in client.get("/").text
    assert client.post("/api/v1/campaigns", json={"name": "Dusk", "rules": "wick"}).status_code == 422


def test_its_line_in_the_registry_offers_it(rules, client):
    assert "Last Wick" in client.get("/").text
    assert "dare" in client.get("/api/v1/rules").json()["wick"]["actions"]
    table = client.post("/", data={"name": "Dusk", "rules": "wick"}).text
    assert ".tracker" in client.get(re.search(r'href="(\S+/wick.css)"', table)[1]).text


def test_the_manual_quotes_the_code_as_it_is():
    excerpts = re.findall(r"\]\(\.\./([\w/.]+)\):\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL)
    assert len(excerpts) == MANUAL.count("```python") + MANUAL.count("```jinja") > 0
    for path, excerpt in excerpts:
        assert excerpt in (RESOURCES / path).read_text(encoding="utf-8"), path
    assert all((RESOURCES / "docs" / link).exists() for link in re.findall(r"\]\(([^)#]+)", MANUAL))


def test_every_part_that_a_shared_page_asks_for_has_a_default():
    shared = [name for name in templates.list_templates() if name.partition("/")[0] not in GAMES]
    sources = "".join(templates.loader.get_source(templates, name)[0] for name in shared)
    optional = re.findall(r"parts\.(\w+) is (?:not )?defined", sources)
    asked = set(re.findall(r"\bparts\.(?!html)(\w+)", sources)) - set(optional)
    assert "vitals" in asked
    assert asked <= set(vars(templates.get_template("defaults/parts.html").module))


@pytest.mark.parametrize(("face", "success", "hp"), [(2, False, (2, 2)), (3, True, (3, 1))])
def test_a_dare_costs_whoever_loses_it_1_hp(gm, ann, pip, moth, face, success, hp):
    assert ann.do("dare", character=pip, foe=moth, d6=face).result == {"success": success}
    assert (gm.sees(pip).hp, gm.sees(moth).hp) == hp


def test_a_fight_is_played_from_the_pages_and_undone_to_its_start(party, gm, ann, dice, visit):
    before = party.state()
    press(visit, ann, "Create", "new", **{"sheet.name:text": "Pip", "sheet.knack": "2"})
    press(visit, gm, "Add", **{"sheet.name:text": "Moth", "sheet.hp": "1", "sheet.special:text": "Fears smoke"})
    pip, moth = gm.view.characters[0].id, gm.view.foes[0].id
    press(visit, gm, "Begin", **{"combatants[]": [moth, pip]})
    assert gm.view.fight.order == (pip, moth)
    assert ["Fears smoke" in visit(person).text for person in (gm, ann)] == [True, False]

    dice.load({"d6": [1, 6, 3]})
    press(visit, ann, "Dare")
    press(visit, ann, "End turn")
    press(visit, gm, "Loom over Pip")
    assert "Moth looms over Pip" in visit(ann).text
    press(visit, ann, "Dare")  # the prompt's, which comes first on the page
    press(visit, gm, "Next turn")
    press(visit, ann, "Dare")
    assert (ann.prompts, ann.sees(pip).hp, ann.sees(moth).out_of_play, ann.view.fight.round) == ([], 2, True, 2)
    assert "Moth goes out" in visit(ann, "recap").text
    press(visit, gm, "End fight")

    for entry in reversed(gm.log()):
        gm.do("undo", entry=entry.id)
    assert party.state() == before


def test_every_page_opens(gm, ann, pip, moth, visit):
    pages = {*PAGES} - {"table", "display"} | {"import", "log", "statistics", "print?what=blank", f"foes/{moth}"}
    assert {page: visit(gm, page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert all(words in visit(ann, "print").text for words in ("<b>3</b>/3 HP", "Knack 2"))


def test_a_name_alone_makes_a_character(bob, visit):
    press(visit, bob, "Start", **{"sheet.name:text": "Tallow"})
    assert (bob.view.characters[0].name, bob.view.characters[0].hp) == ("Tallow", 4)


def test_a_pasted_foe_comes_to_the_table(gm, visit):
    text = "Draught\nHP 3. Comes under doors."
    assert "3&nbsp;HP" in visit(gm, "preview/statblocks", {"text": text}).text
    gm.do("bestiary.import", text=text)
    press(visit, gm, "Add to the table", "bestiary")
    assert [(foe.name, foe.hp, foe.special) for foe in gm.view.foes] == [("Draught", 3, "Comes under doors")]


def test_the_odds_come_from_the_action_itself(client, ann, pip):
    address, token = f"/api/v1/campaigns/{ann.seat.campaign.id}/odds", {"Authorization": f"Bearer {ann.token}"}
    reply = client.post(address, json={"action": "dare", "params": {"character": pip}}, headers=token)
    assert reply.json()["success"] == pytest.approx(4 / 6)


def test_a_character_travels_and_a_file_cannot_hide_it_or_break_its_rules(ann, pip, new_party):
    ann.do("dare", character=pip, d6=1)
    file, bob = exported(ann, pip), new_party().bob
    assert file["sheet"] == {"name": "Pip", "hp": 2, "max_hp": 3, "knack": 2}
    (twin,) = imported(bob, file | {"sheet": file["sheet"] | {"hidden": True, "owner": "ann", "id": pip}}).created
    assert (exported(bob, twin), bob.sees(twin).yours, twin == pip) == (file, True, False)
    assert "HP cannot be 40" in refused(bob, file | {"sheet": file["sheet"] | {"hp": 40}})


def test_a_campaign_travels_in_the_middle_of_a_fight(party, gm, pip, moth):
    gm.do("fight.start", combatants=[pip, moth])
    gm.do("foe.loom", foe=moth, target=pip)
    twin = moving.imported(party, moving.exported(gm))
    twin.ann.answer("dare", d6=1)
    assert (twin.ann.sees(pip).hp, twin.ann.view.fight.current, gm.sees(pip).hp) == (2, pip, 3)


def test_no_parameters_crash_an_action(party, gm, ann, visit):
    assert {"dare", "foe.create"} <= {name for name, refusal in press_everything(party, rounds=30) if not refusal}
    assert visit(gm).status_code == visit(ann).status_code == 200
