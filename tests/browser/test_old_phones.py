"""Chromium, with what an older iPhone lacks taken away."""

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.browser.people import PHONE

AS_IOS_16 = """
delete Element.prototype.checkVisibility;
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
delete HTMLButtonElement.prototype.popoverTargetElement;
delete Element.prototype.moveBefore;
delete Document.parseHTMLUnsafe;
addEventListener("scrollend", (event) => event.stopImmediatePropagation(), true);
"""
SMALL_FIELDS = """[...document.querySelectorAll("select, textarea, input")]
    .filter(({ type }) => !["hidden", "radio", "checkbox"].includes(type))
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => field.outerHTML)"""


def test_a_phone_with_ios_16_has_menus_odds_and_a_log_that_it_can_catch_up_with(browsers):
    ann = browsers.demo("Luck & Nerve", PHONE, seat="Priya")
    ann.page.add_init_script(AS_IOS_16)
    ann.page.reload()
    expect(ann.page.locator("#too-old")).to_be_hidden()
    ann.sees(".prompt .odds", "%")
    ann.tap("Attack with Unarmed")
    ann.page.touchscreen.tap(20, 20)
    expect(ann.menu).to_have_count(0)

    ann.tap("Log")
    ann.page.evaluate("document.getElementById('log').scrollTop = 50")
    ann.do("say", text="Wait")
    expect(ann.page.locator("#to-newest")).to_be_visible()
    ann.page.evaluate("document.getElementById('log').scrollTop = 99999")
    expect(ann.page.locator("#to-newest")).to_be_hidden()


def test_an_older_browser_is_told_so(browsers, server):
    visitor = browsers.new(PHONE)
    visitor.page.add_init_script("CSS.supports = () => false")
    visitor.page.goto(server.url)
    expect(visitor.page.get_by_text("This browser is too old")).to_be_visible()


@pytest.mark.parametrize("game", [game.name for game in GAMES.values() if game.demo])
def test_no_field_is_so_small_that_an_iphone_would_zoom(browsers, game):
    gm = browsers.demo(game, PHONE)
    table = gm.page.url
    sheet = gm.page.locator("[data-sheet]").first.get_attribute("href")
    for address in ("bestiary", "new", "log", "import", "settings", "seats", sheet):
        gm.page.goto(table + address)
        assert gm.page.evaluate(SMALL_FIELDS) == [], address
    for opener in gm.page.locator("#sheet [data-menu]").all():
        opener.dispatch_event("click")
        expect(gm.page.locator("#menu-body > *").first).to_be_attached()
        assert gm.page.evaluate(SMALL_FIELDS) == []
        gm.page.keyboard.press("Escape")
