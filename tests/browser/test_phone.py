"""A phone that lies on the table while its owner talks."""

import json
from io import BytesIO
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.people import PHONE

LISTEN = """() => {
    window.heard = [];
    navigator.vibrate = () => heard.push("buzz");
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard.push("note"); start.call(this, at) };
}"""
PLAIN = "Demo: Lot Forty-One · Tableside"


def test_a_phone_says_when_the_table_is_waiting_for_it_and_can_go_on_the_home_screen(browsers):
    gm = browsers.demo("Luck & Nerve")
    priya = browsers.open(gm.page.url, PHONE, cookies=gm.cookies)
    priya.change_seat("Priya")
    page = priya.page
    expect(page).to_have_title(f"● The last passenger attacks Big Tom Adeyemi with Cold grip · {PLAIN}")
    expect(gm.page).to_have_title(PLAIN)
    page.evaluate(LISTEN)
    gm.tap("Dismiss")
    expect(page).to_have_title(PLAIN)
    gm.tap("Next turn")
    expect(page).to_have_title(f"● Your turn · {PLAIN}")
    priya.sees("#announcer", "Your turn")
    assert page.evaluate("heard") == []

    priya.tap("Menu")
    priya.menu.get_by_label("Play a sound").check()
    priya.menu.get_by_label("Buzz").check()
    priya.look("phone-menu-alerts")
    priya.tap("Close")
    priya.tap("End turn")
    expect(page).to_have_title(PLAIN)
    page.evaluate("heard.length = 0")
    gm.tap("Previous turn")
    expect(page).to_have_title(f"● Your turn · {PLAIN}")
    priya.tap("Lose 1 HP")
    priya.sees("#status", "8/9 HP")
    assert page.evaluate("heard") == ["buzz", "note", "note"]

    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert (urljoin(page.url, manifest["start_url"]), manifest["display"]) == (page.url, "standalone")
    for icon in manifest["icons"]:
        image = Image.open(BytesIO(page.request.get(urljoin(page.url, icon["src"])).body()))
        assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])


def test_a_gms_tools_take_one_row(browsers):
    gm = browsers.demo("Luck & Nerve", PHONE | {"viewport": {"width": 360, "height": 740}})
    gm.tap("Scene")
    assert gm.page.locator(".scene-tools").bounding_box()["height"] < 50
    gm.tap("Add to the scene")
    gm.tap("A counter or clock…")
    gm.sees("#menu-title", "A counter or clock")


def test_a_roll_can_be_put_away_until_the_next_entry(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    ann.tap("Big Tom", exact=False)
    for _ in range(2):
        ann.tap("Test Strength", exact=False)
        ann.sees("#latest", "STR")
        ann.look("phone-roll-to-put-away")
        ann.tap("Put this entry away")
        expect(ann.page.locator("#latest")).to_be_hidden()
    browsers.player("Bob")
    ann.sees("#party", "Bob")
    expect(ann.page.locator("#latest")).to_be_hidden()
    gm.do("say", text="Snow falls")
    ann.sees("#latest", "Snow falls")
