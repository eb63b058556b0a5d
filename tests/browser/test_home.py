import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE

PDF = Path(__file__).parents[1] / "exchange/pdf/books/chromium-headings.pdf"


def test_a_pdf_chosen_on_the_home_page_outlasts_a_refusal_and_opens_at_its_first_room(browsers, server):
    gm = browsers.open(server.url)
    picker = gm.page.get_by_label("Your adventure’s PDF")
    picker.set_input_files({"name": "bell.tableside.zip", "mimeType": "application/zip", "buffer": b"PK"})
    expect(gm.page.get_by_text("That file is a whole campaign")).to_be_visible()
    picker.set_input_files(PDF)
    expect(gm.page.get_by_text("That file is a whole campaign")).to_be_hidden()
    expect(gm.field("Campaign name")).to_have_value("Chromium Headings")
    gm.fill("Campaign name", " ")
    gm.tap("Start as the GM")
    expect(gm.page.locator("#start .refusal")).to_be_visible()
    expect(gm.page.locator("#brought")).to_have_value(re.compile(r"chromium-headings\.pdf"))
    gm.fill("Campaign name", "The Drowned Bell")
    gm.tap("Start as the GM")
    gm.page.wait_for_url("**/import?file=*")
    gm.tap("Import and play")
    gm.sees("#reader", "1. ")


def test_a_roll_on_the_demos_phone_lands_on_its_display(browsers):
    gm = browsers.demo("Cairn")
    gm.press("A phone and the display")
    phone, display = (gm.page.frame_locator(f".demo-{name} iframe") for name in ("phone", "display"))
    phone.locator(".prompt").get_by_role("button", name="Save").click()
    expect(display.get_by_label("What has just happened")).to_contain_text("against DEX 9")
    expect(phone.locator(".demo-bar")).to_have_count(0)


@pytest.mark.parametrize(("size", "device"), [("phone", PHONE), ("desktop", DESKTOP)])
def test_a_refusal_on_the_home_page_is_in_sight(browsers, server, size, device):
    gm = browsers.open(server.url, device)
    gm.page.get_by_role("link", name="Start a campaign").click()
    for _ in range(2):
        gm.fill("Campaign name", " ")
        with gm.page.expect_navigation():
            gm.tap("Start as the GM")
        expect(gm.page.locator("#start .refusal")).to_be_in_viewport(ratio=1)
        expect(gm.field("Campaign name")).to_be_in_viewport(ratio=1)
    gm.look(f"home-blank-name-{size}")

    gm.page.get_by_text("Start from a preset file").click()
    gm.page.get_by_label("Preset file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    gm.fill("What to call the campaign", "Bell")
    gm.tap("Start with this preset")
    expect(gm.page.locator("#preset .refusal")).to_be_in_viewport(ratio=1)
    gm.look(f"home-wrong-preset-{size}")
