"""Games that pip installs, played on a real server."""

import re
import subprocess
import sys

import httpx2
import pytest

from tests.servers import Server

PACKAGE = {
    "pyproject.toml": """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "harbour"
version = "1"

[project.entry-points."tableside.games"]
harbour = "harbour:Harbour"
lighthouse = "harbour:Lighthouse"
broken = "harbour:NoSuchGame"
""",
    "harbour/__init__.py": """
from app.rules.stress import StressAndFallout

class Harbour(StressAndFallout):
    key = "harbour"
    name = "Harbour Horror"

class Lighthouse(Harbour):
    key = "lighthouse"
    name = "The Light"
""",
    "harbour/templates/lighthouse/parts.html": "{% macro at_a_glance(character, table) %}Keeps the lamp{% endmacro %}",
    "harbour/templates/lighthouse/sheet/saves.html": "<p>No saves up here</p>",
    "harbour/static/games/lighthouse.css": ".lamp { color: gold; }",
    "harbour/packs/lighthouse.json": '{"gear": [{"name": "Lamp oil"}]}',
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for name, text in PACKAGE.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    options = ["-q", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    return target


@pytest.fixture
def server(tmp_path, installed):
    server = Server(tmp_path)
    server.environment["PYTHONPATH"] = str(installed)
    with server:
        yield server


@pytest.fixture
def browser(server):
    with httpx2.Client(base_url=server.url, follow_redirects=True, headers={"Origin": server.url}) as browser:
        yield browser


def start(browser, rules):
    """The address of a new table with one character, and the character's id."""
    table = browser.post("/", data={"name": "Low Tide", "rules": rules}).url.path
    browser.post(f"{table}do/character.random").raise_for_status()
    return table, re.search(r'id="member-(\w+)"', browser.get(table).text)[1]


def styles(browser, page):
    return browser.get(re.search(r'href="(\S+/games/\w+.css)"', page)[1]).text


def test_a_subclass_is_playable_and_overrides_only_what_its_package_holds(server, browser):
    assert "Harbour Horror" in browser.get("/").text
    assert "harbour:NoSuchGame was left out" in server.errors.read_text()

    table, hero = start(browser, "harbour")
    browser.post(f"{table}do/foe.create", data={"sheet.name": "Eel"}).raise_for_status()
    foe = re.search(r'id="combatant-(\w+)"', browser.get(table).text)[1]
    server.load(d20=[1])
    browser.post(f"{table}do/fight.start", data={"combatants[]": [hero, foe]}).raise_for_status()
    browser.post(f"{table}do/attack", data={"attacks.0.by": hero, "targets[]": foe}).raise_for_status()
    page = browser.get(f"{table}?sheet={hero}").text
    assert all(words in page for words in ('data-game="harbour stress"', "Adversaries", "attacks Eel", "STR save"))
    assert ".slots" in styles(browser, page)
    assert "starter" in browser.get(f"{table}prep").text
    others = ("rules", "new", "bestiary", "print", "settings", "import", "log")
    assert {browser.get(table + other).status_code for other in others} == {200}

    table, hero = start(browser, "lighthouse")
    page = browser.get(f"{table}?sheet={hero}").text
    assert all(words in page for words in ("Keeps the lamp", "No saves up here", "Ask for a save", "Inventory"))
    assert re.findall(r"\.slots \{|\.lamp", styles(browser, page))[-2:] == [".slots {", ".lamp"]
    assert "Lamp oil" in browser.get(f"{table}prep").text


def test_a_campaign_whose_game_is_missing_says_so_and_opens_again_when_it_is_back(server, browser, installed):
    (table, hero), (other, _) = start(browser, "harbour"), start(browser, "luck")
    server.stop()
    del server.environment["PYTHONPATH"]
    server.start()
    for reply in (browser.get(table), browser.post(f"{table}do/pause"), browser.get("/")):
        assert "“harbour”, which is not installed" in reply.text
    assert browser.post(f"{other}do/pause").status_code == 204

    server.stop()
    server.environment["PYTHONPATH"] = str(installed)
    server.start()
    assert hero in browser.get(table).text
