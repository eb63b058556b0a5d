"""The most taps that each common task may take. On a tablet, a finger does all of it."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import dungeon
from tests.browser.people import DESKTOP, PHONE, TABLET, WIDE_TABLET
from tests.browser.test_books import SELECT
from tests.browser.test_things import sheet_id
from tests.exchange.printed.books import GULL_POINT

# Kept in the tab's storage, so that a task may go from page to page.
COUNT_INPUT = """window.counting ??= ["pointerdown", "keydown"].map((type) => addEventListener(type, (event) => {
  sessionStorage.input = `${sessionStorage.input ?? ""} ${event.pointerType ?? "key"}`;
}, true))"""


@contextmanager
def at_most(most, person):
    """Taps are counted in the page itself."""
    person.page.evaluate(COUNT_INPUT + "; sessionStorage.input = ''")
    yield
    made = person.page.evaluate("sessionStorage.input").split()
    assert 0 < len(made) <= most, made
    assert not person.by_touch or set(made) == {"touch"}


def takes(most, person, *names, within=None):
    with at_most(most, person):
        for name in names:
            person.tap(name, within, exact=False)


def turn_to(person, tab):
    """A narrow screen shows one column at a time. That tap is not counted."""
    button = person.page.locator(".tabs").get_by_role("button", name=tab)
    if button.is_visible():
        person.touch(button)


def follow(person, link):
    person.touch(person.page.get_by_role("link", name=link).locator("visible=true").first)


def find(person, words, result):
    person.menu.get_by_role("searchbox").fill(words)
    person.touch(person.menu.locator(".result", has_text=result).first)


def go_to(gm, words, section):
    gm.tap("Search")
    find(gm, words, section)
    gm.sees("#reader article", section)


def test_getting_in_and_fighting(browsers, server):
    gm = browsers.from_the_home_page()
    expect(gm.page.get_by_alt_text("QR code of the invite link")).to_be_visible()
    assert gm.taps + 1 <= 2  # and one to pick the game

    ann = browsers.from_the_invite("Ann")
    takes(3 - ann.taps, ann, "Marguerite Voss", "Test Presence")
    gm.sees("#entries", "Marguerite Voss tests PRE")

    gm.do("foe.create", sheet={"name": "Cultist", "hp": 20})
    server.load(d20=[15, 2, 15], d6=[3], d2=[2, 1])
    takes(2, ann, "Attack with Revolver", "Cultist")
    gm.sees("#fight", "17/20 HP")

    takes(2, gm, "Attack with Cultist", "Marguerite Voss")
    takes(1, ann, "Defend")
    gm.sees("#party", "4/5 HP")

    takes(1, gm, "Undo", within=gm.entry("Cultist hits"))
    gm.sees("#party", "5/5 HP")
    gm.tap("Dismiss")

    takes(2, gm, "Ask for a Freeze test", "PRE + NERVE")
    ann.sees("#prompts", "Fear grips")

    gm.go("Edit the game")
    takes(1, gm, "Remove the starter content")
    gm.sees("#receipt", "removes the starter content")


@pytest.mark.parametrize("device", [DESKTOP, TABLET, PHONE], ids=["desktop", "tablet", "phone"])
def test_between_fights_whatever_the_gm_is_holding(browsers, server, device):
    gm = browsers.gm(device=device)
    ann = browsers.player("Ann")
    ann.tap("Inés Calloway", exact=False)
    ann.sees("#sheet", "Inés Calloway")
    takes(1, gm, "Whisper to Ann")
    gm.fill("Your words", "The dog knows you.")
    takes(1, gm, "Whisper")
    ann.sees("#latest", "The dog knows you.")

    turn_to(gm, "Scene")
    gm.tap("Open Lot Forty-One")
    gm.tap("Show the map")
    takes(1, gm, "1. Yard", within="#map-frame")
    gm.sees("#reader article", "The party is here")
    gm.page.wait_for_function("JSON.parse(document.querySelector('[data-map]').dataset.map).revealed")
    takes(2, gm, "DR 14 Strength", "Inés Calloway")
    ann.sees("#prompts", "DR 14")
    gm.tap("Dismiss")
    takes(2, gm, "Show the passage", "Everyone")
    ann.sees("#shown", "Wet cobbles")
    ann.tap("Put away")
    takes(1, gm, "crowbar")
    turn_to(ann, "Scene")
    takes(1, ann, "Take Crowbar")
    gm.sees("#entries", "takes Crowbar")

    gm.do("counter.create", name="Alarm", value=0, max=6)
    turn_to(gm, "Party")
    takes(1, gm, "Raise Alarm")
    ann.sees("#entries", "Alarm")
    turn_to(gm, "Scene")

    go_to(gm, "clock in the building", "Night in the Saleroom")
    server.load(d6=[5])
    with at_most(3, gm):
        gm.tap("Roll d6")
        gm.tap("2 Porters", "#rolled")
        gm.tap("Start the fight", "#rolled")
    ann.sees("#fight", "Porter 2")
    gm.look(f"gm-at-{device['viewport']['width']}")

    gm.tap("More for Porter 2")
    gm.touch(gm.menu.get_by_text("Damage each round, a modifier"))
    gm.fill("Damage each round", "1")
    gm.tap("Poisoned")
    for _ in range(6):  # two rounds of three
        gm.tap("Next turn")
    gm.sees(".combatant:has-text('Porter 2')", "3/5")

    gm.tap("More for Porter 1")
    gm.tap("Ally or alias…")
    gm.tap("Hand to Ann")
    takes(2, ann, "Attack with Porter 1", "Porter 2")
    expect(gm.entry("Porter 1")).to_contain_text("Porter 2")

    gm.do("power.save", character=sheet_id(ann), name="Stitch")
    gm.do("use.save", on=sheet_id(ann), thing="Stitch", use={"steps": [{"do": "condition", "name": "Stitched"}]})
    turn_to(ann, "Sheet")
    takes(2, ann, "Use Stitch", "Porter 1")
    gm.sees("#fight", "Stitched")


def test_a_gm_with_only_a_tablet_brings_a_pdf_and_plays_from_it(browsers):
    gm = browsers.gm("Cairn", device=WIDE_TABLET)
    gm.page.add_init_script(COUNT_INPUT)
    ann = browsers.player("Ann")
    ann.do("character.ready", name="Hob Tarn")
    ann.do("character.ready", name="Issy Crake")

    with at_most(3, gm):
        follow(gm, "Bring a PDF")
        with gm.page.expect_file_chooser() as chooser:
            gm.touch(gm.page.locator("input[type=file]").first)
        chooser.value.set_files(GULL_POINT)
        gm.touch(gm.page.get_by_role("button", name="Import and play"))
        gm.sees("#reader article", "1. Porch")
    gm.is_live()

    gm.tap("Search")
    with at_most(2, gm):
        find(gm, "grotto", "5. Grotto")
        gm.sees("#book-bar", "The Sea Caves")
        gm.tap("Back to where you were")
    gm.sees("#reader article", "1. Porch")

    gm.fill("Your note", "They broke the crock.")
    takes(1, gm, "Save note")
    gm.sees("#entries", "note")

    words = "shutters"
    gm.page.evaluate(SELECT, words)
    takes(2, gm, "Make a button or handout…", "DEX save")
    expect(gm.page.locator("#reader .phrase").first).to_have_text(words)
    gm.tap("Mend a button")  # a finger cannot select the words of a button
    with at_most(2, gm):
        gm.touch(gm.page.locator("#reader .phrase").first)
        gm.tap("No button")
    expect(gm.page.locator("#reader .phrase", has_text=words)).to_have_count(0)

    gm.page.evaluate(SELECT, "the wind")
    with at_most(2, gm):
        gm.tap("Introduce…", "#for-words")
        gm.fill("Name, as the players know it", "Marta Vane")
        gm.tap("Everyone")
    expect(gm.page.locator("#speakers option:checked")).to_have_text("Marta Vane")
    gm.fill("Say something", "Mind the step.")
    gm.tap("Say")
    ann.sees("#latest", "Marta Vane: “Mind the step.”")
    with at_most(1, ann):
        ann.tap("Search")
        ann.menu.get_by_role("searchbox").fill("marta")
    ann.sees("#results", "In the journal")

    with at_most(2, gm):
        follow(gm, "Issy Crake")
        gm.tap("Sit out")
    follow(gm, "← The party")
    gm.sees("#supplies", "Food 3 meals")
    browsers.server.load(d6=[3, 2])
    takes(1, gm, "Watch", within="#procedures")
    gm.sees("#rolled", "Sign")
    takes(1, gm, "Make camp", within="#procedures")
    gm.sees("#supplies", "Food 2 meals")

    gm.tap("Add to the scene")
    gm.tap("A map…")
    picture = {"name": "Point.png", "mimeType": "image/png", "buffer": dungeon.picture()}
    gm.menu.get_by_label("A picture").set_input_files(picture)
    gm.sees(".naming", "1. ")
    gm.page.wait_for_function("document.querySelector('.map-picture')?.complete")
    with at_most(3, gm):
        for nth in (1, 2, 3):
            gm.page.touchscreen.tap(*gm.page.evaluate(dungeon.WHERE, dungeon.middle(nth)))
    expect(gm.page.locator(".pin:not(.on-its-way)")).to_have_text(["1", "2", "3"])
    gm.look("tablet-pinning")
