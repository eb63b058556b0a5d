"""A book's PDF: opening a section's page, turning and zooming, and cutting a picture and a map out of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import Audit
from tests.browser.people import PHONE
from tests.browser.test_adventure import go_to
from tests.exchange.printed.books import GULL_POINT


def shows_page(gm, number):
    picture = gm.menu.get_by_role("img", name=f"Page {number}, as printed")
    expect(picture).to_have_js_property("complete", True)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    return picture.bounding_box()


def marked(gm):
    sides = ("left", "top", "right", "bottom")
    return pytest.approx([float(gm.menu.locator(f"[name='area.{side}']").input_value()) for side in sides], abs=0.01)


def test_the_gm_opens_a_printed_page_and_cuts_a_picture_and_a_map_from_it(browsers):
    gm = browsers.gm("Stress & Fallout", has_touch=True)
    gm.go("Import and export")
    gm.page.locator("input[type=file]").first.set_input_files(GULL_POINT)
    gm.sees("#import-report", "Nothing is saved yet")
    gm.tap("Import")
    gm.page.get_by_role("link", name="Open the book").click()
    gm.is_live()
    go_to(gm, "porch")
    gm.sees("#reader", "Does this book have a map?")
    gm.look("first-room-of-a-pdf")
    go_to(gm, "landing")
    gm.look("room-of-a-pdf")
    gm.tap("Printed page 3")
    shows_page(gm, 3)
    gm.tap("Previous page")
    gm.do("say", text="Are we there yet?")
    gm.sees("#entries", "Are we there yet?")
    width = shows_page(gm, 2)["width"]
    gm.look("printed-page")
    gm.tap("Zoom in")
    assert shows_page(gm, 2)["width"] > 1.4 * width
    gm.tap("Back to 1. Landing")

    gm.tap("Printed page 3")
    shows_page(gm, 3)
    gm.tap("Cut out…")
    page = shows_page(gm, 3)
    for x, y, press in ((0.5, 0.7, gm.page.mouse.down), (0.05, 0.1, gm.page.mouse.up)):
        gm.page.mouse.move(page["x"] + x * page["width"], page["y"] + y * page["height"])
        press()
    gm.menu.get_by_role("button", name="Top left corner").press("Shift+ArrowUp")
    assert marked(gm) == [0.05, 0, 0.5, 0.7]
    gm.look("cutting")
    audit = Audit([])
    audit.check(gm, "#menu")
    assert audit.faults == []
    gm.tap("Add the picture")
    expect(gm.page.locator("#reader article img")).to_be_visible()
    gm.look("cut-in-its-room")

    gm.page.set_viewport_size(PHONE["viewport"])
    gm.tap("Scene")
    gm.look("room-of-a-pdf-phone")
    gm.tap("Printed page 3")
    shows_page(gm, 3)
    gm.menu.get_by_role("spinbutton").fill("2")
    gm.menu.get_by_role("spinbutton").press("Enter")
    shows_page(gm, 2)
    gm.look("printed-page-phone")
    gm.tap("Cut out…")
    page = shows_page(gm, 2)
    finger = gm.page.context.new_cdp_session(gm.page)
    for kind, x, y in (("touchStart", 0.97, 0.97), ("touchMove", 0.7, 0.9), ("touchMove", 0.5, 0.9)):
        point = {"x": page["x"] + x * page["width"], "y": page["y"] + y * page["height"]}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert marked(gm) == [0, 0, 0.5, 0.9]
    gm.look("cutting-phone")
    gm.press("Use as a map")
    expect(gm.page.locator(".leaflet-marker-icon")).to_have_count(5)
    gm.look("cut-as-a-map")

    gm.go("Library")
    gm.tap("Add a map")
    gm.tap("Cut it from the PDF", exact=False)
    shows_page(gm, 1)
    gm.look("finding-the-map-phone")
    expect(gm.menu.get_by_role("button", name="Use as a map")).to_be_visible()
