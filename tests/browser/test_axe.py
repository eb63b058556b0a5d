"""Every kind of page passes axe. What the games share is audited once, and each in the game that has most of it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import Audit
from tests.browser.people import DESKTOP, PHONE
from tests.browser.test_adventure import go_to

CHARACTER_FILE = Path(__file__).parents[1] / "exchange" / "characters" / "kettlewright.json"


@pytest.fixture(scope="module")
def menus_seen():
    return []


@pytest.fixture
def audit(menus_seen):
    return Audit(menus_seen)


@pytest.mark.parametrize(
    ("game", "asking", "printed"),
    [
        ("Luck & Nerve", ("Ask for a Freeze test", "PRE + NERVE"), ()),
        ("Stress & Fallout", ("Ask for a save", "CTRL"), ()),
        ("Commit & Burn", ("Set a Challenge", "Might"), ("print?what=starter",)),
    ],
    ids=["luck", "stress", "burn"],
)
def test_a_games_own_pages(browsers, audit, game, asking, printed):
    gm = browsers.demo(game, DESKTOP)
    for button in asking:
        gm.tap(button)
    audit.check(gm)

    player = browsers.open(gm.page.url, PHONE, cookies=gm.cookies)
    player.change_seat("Priya")
    player.tap("Sheet")
    expect(player.page.locator(".prompt").first).to_be_visible()
    audit.check(player)
    player.tap("Scene", exact=False)
    audit.check(player, "[data-panel=fight]")
    audit.visit(player, "new", "rules", "print", *printed)
    audit.visit(gm, "prep", "bestiary")
    assert audit.faults == []


def test_what_cairn_adds_to_its_game(browsers, audit):
    gm = browsers.demo("Cairn", DESKTOP)
    player = browsers.open(gm.page.url, PHONE, cookies=gm.cookies)
    player.change_seat("Priya")
    player.tap("Sheet")
    audit.check(player, "#sheet")
    audit.visit(player, "new", "demo-screens")
    assert audit.faults == []


def test_the_pages_that_all_games_share(browsers, audit):
    gm = browsers.demo("Luck & Nerve", DESKTOP)
    player = browsers.open(gm.page.url, PHONE, cookies=gm.cookies)
    player.change_seat("Priya")
    player.tap("Log")
    audit.check(player, "#log")
    player.tap("Dice")
    player.fill("Dice to roll", "4d6kh3")
    player.sees(".dice-box", "mean 12.24")
    audit.check(player, ".dice-box")
    player.tap("Pause the game", exact=False)
    player.sees("#status", "Paused")
    audit.check(player, "#paused")
    gm.tap("Play on")

    gm.tap("Forecast")
    gm.sees("#forecast .risks", "Big Tom")
    audit.check(gm, "#forecast")
    gm.tap("Close")
    gm.tap("End fight")
    go_to(gm, "kennel")
    gm.tap("Show the passage")
    gm.tap("Everyone")
    gm.page.locator(".pin").first.click()
    gm.tap("Larger view")
    gm.tap("Fog")
    audit.check(gm, ".scene")
    gm.page.keyboard.press("Escape")
    player.tap("Scene", exact=False)
    player.page.locator("#map-body").scroll_into_view_if_needed()
    expect(player.page.locator(".pin").first).to_be_attached()
    audit.check(player, ".with-prompts")
    for kind, name in {"place": "Kennels", "person": "Marta Vane", "lead": "Find the dog"}.items():
        gm.do("journal.add", kind=kind, name=name, text="Ask at the Kennels.", here=True)
    audit.visit(gm, "library", "tables", "procedures", "journal")
    gm.do("session.start")
    player.sees("#previously", "Marta Vane")
    player.tap("Search")
    player.page.keyboard.type("kennel")
    player.sees("#results", "Marta Vane")
    audit.check(player, "#menu")
    audit.visit(gm, "recap")
    gm.tap("Edit the recap")
    audit.check(gm, "#menu")
    audit.visit(gm, "game", "settings", "seat", "log", "statistics", "seats")
    audit.check(browsers.open(gm.page.get_by_label("Display link").input_value(), DESKTOP))
    assert audit.faults == []


def test_the_ways_in_and_out(browsers, server, audit):
    gm = browsers.gm("Stress & Fallout", device=DESKTOP)
    audit.check(gm, "[data-panel=sheet]")
    ann = browsers.open(browsers.invite, PHONE)
    audit.check(ann)
    ann.fill("Your name", "Ann")
    ann.tap("Take a seat")
    audit.check(ann)
    ann.tap("Dice")
    ann.fill("Dice to roll", "d")
    ann.tap("Roll")
    expect(ann.page.locator("#refusal")).to_be_visible()
    audit.check(ann, "#refusal")

    ann.go("Import and export")
    ann.page.get_by_label("Choose a file").set_input_files(CHARACTER_FILE)
    ann.sees("#import-report", "Eel spear")
    audit.check(ann)
    gm.go("Import and export")
    gm.fill("Or paste its text", "# Mill\n\n## 1. Loft\n\nDust.\n\n**Rat** 2 HP, bite (d4)\n\n**Rat** 5 HP, bite (d6)")
    gm.tap("Preview")
    gm.sees("#import-report", "To check")
    audit.check(gm, "#import-report")
    ann.go("Use another device")
    audit.visit(gm, ann.page.get_by_label("Your secret link").input_value())
    exported = gm.page.request.get(ann.page.url.replace("/seat", "/export")).body()

    audit.visit(gm, "/", "/nowhere", "/api/v1/docs", "/api/v1/docs/stress", "/import")
    gm.page.get_by_label("Campaign file").set_input_files({"name": "bell.json", "mimeType": "", "buffer": exported})
    gm.tap("Preview")
    gm.sees("#preview", "The GM and Ann")
    audit.check(gm, "#preview")
    gm.tap("Import")
    expect(gm.page.get_by_label("Link for Ann")).to_be_visible()
    audit.check(gm)
    assert audit.faults == []


def test_words_that_are_faint_in_one_theme_are_found_on_a_page_that_has_passed(browsers, server, audit):
    visitor = browsers.open(f"{server.url}/nowhere")
    audit.check(visitor)
    assert audit.faults == []
    visitor.page.locator("h1").evaluate("heading => heading.style.color = '#222'")
    audit.check(visitor)
    assert [fault.partition(": <")[0] for fault in audit.faults] == [f"{visitor.page.url}, dark, color-contrast"]
