"""A dungeon is pinned, and explored from a laptop, two phones and the display."""

import re

from playwright.sync_api import expect

from tests.browser.dungeon import KEY, ROOMS, SHOWS_FLOOR, WHERE, corners, floor, middle, picture
from tests.browser.people import PHONE
from tests.maps.mapping import box

TV = {"viewport": {"width": 1280, "height": 800}}
NOTE_ANY_BLANK = """() => {
  const frame = document.getElementById("map-frame");
  const check = () => (window.wasBlank ||= !frame.querySelector(".map-picture")?.complete);
  new MutationObserver(check).observe(frame, { subtree: true, childList: true, attributeFilter: ["src"] });
}"""


def where(person, spot):
    return person.page.evaluate(WHERE, spot)


def tap(person, spot):
    page = person.page
    (page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click)(*where(person, spot))


def drag(person, start, end, meanwhile=lambda: None):
    mouse = person.page.mouse
    mouse.move(*where(person, start))
    mouse.down()
    mouse.move(*where(person, end), steps=2)
    meanwhile()
    mouse.up()


def pinch(person, spot):
    x, y = where(person, spot)
    screen = person.page.context.new_cdp_session(person.page)
    for kind, reach in (("touchStart", 15), ("touchMove", 40), ("touchEnd", 0)):
        fingers = [{"id": 0, "x": x - reach, "y": y}, {"id": 1, "x": x + reach, "y": y}] if reach else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        person.page.evaluate("new Promise(requestAnimationFrame)")


def sees_into(person, room, revealed=True):
    person.page.wait_for_function(f"spot => ({SHOWS_FLOOR})(spot) === {str(revealed).lower()}", arg=floor(room))


def pin_every_room(gm):
    """No reply comes until the last tap. One tap goes astray, and is undone."""
    held = []
    gm.page.route("**/do/map.pin", lambda route: held.append(route), times=1)
    tap(gm, floor(9))
    gm.tap("Undo", "#map-tools")
    gm.tap("Skip")
    gm.sees(".naming", "2. Lair")
    gm.tap("Undo", "#map-tools")
    tap(gm, middle(1))  # and again below, which counts once
    for room in ROOMS:
        tap(gm, middle(room))
    gm.sees("#map-tools [role=status]:visible", "That was the last room")
    held[0].continue_()
    gm.sees("#entries", "pins 20. Lair")
    pins = gm.page.evaluate("JSON.parse(document.querySelector('[data-map]').dataset.map).pins")
    assert [int(pin["number"]) for pin in pins] == list(ROOMS)
    for room, pin in zip(ROOMS, pins, strict=True):
        assert max(abs(pin["x"] - middle(room)[0]), abs(pin["y"] - middle(room)[1])) < 0.01


def test_twenty_rooms_take_twenty_taps_and_are_explored_on_every_screen(browsers):
    gm = browsers.gm()
    ann, ben = browsers.player("Ann"), browsers.player("Ben")
    gm.do("page.save", title="The Undercroft", text=KEY, shared=False)
    tv = browsers.open(re.search(r'http[^"]*/display/[^"]*', gm.page.request.get(f"{gm.page.url}seats").text())[0], TV)
    gm.tap("Outline", exact=False)
    gm.menu.get_by_text("Add a map").click()
    gm.menu.get_by_label("A picture").set_input_files(
        {"name": "Crypt.png", "mimeType": "image/png", "buffer": picture()}
    )
    gm.sees(".naming", "1. Lair")
    sees_into(gm, 1)
    pin_every_room(gm)

    gm.tap("Done", "#map-tools")
    gm.tap("Draw their shapes")
    for room in (1, 2):
        drag(gm, *corners(room))
    gm.tap("Read")
    gm.tap("Larger view")
    tap(gm, middle(3))
    gm.sees("#reader", "number 3")
    gm.sees("#reader", "The party is not here")

    gm.tap("Show the map")
    gm.tap("Enter")
    tap(gm, middle(1))
    gm.sees("#reader", "number 1")
    expect(ann.page.locator("[data-new-map]")).to_be_visible()
    assert not ann.page.evaluate("'L' in window"), "the library waits for the Scene tab"
    for phone in (ann, ben):
        phone.tap("Scene", exact=False)
    for screen in (ann, ben, tv):
        sees_into(screen, 1)
        sees_into(screen, 2, revealed=False)
        assert "beast" not in screen.page.content()

    # Fog lifts, and comes back with one undo. Ann keeps her view, and the display widens its own.
    at_first, on_the_tv = where(ann, floor(1)), where(tv, floor(1))
    pinch(ann, middle(1))
    closer = where(ann, floor(1))
    assert closer != at_first
    ann.page.evaluate(NOTE_ANY_BLANK)
    tap(gm, middle(2))
    for screen in (ann, tv):
        sees_into(screen, 2)
    assert where(ann, floor(1)) == closer
    assert not ann.page.evaluate("wasBlank")
    assert where(tv, floor(1)) != on_the_tv
    gm.tap("Undo", "#map-tools")
    sees_into(ben, 2, revealed=False)
    expect(ben.page.locator(".pin")).to_have_text(["1"])

    # A room with no shape takes the one that is drawn. The stroke outlasts a pointer and a lost reply, and counts once.
    tap(gm, middle(7))
    gm.tap("Draw it")
    gm.lose_next_reply()
    drag(gm, *corners(7), meanwhile=lambda: (tap(ben, floor(1)), gm.sees(".pointer", "Ben")))
    gm.sees("#map-tools .notice:visible", "1 change not sent")
    gm.page.reload()
    expect(gm.page.locator("#map-tools .notice")).to_be_hidden()
    sees_into(tv, 7)
    expect(gm.page.locator("#entries .entry", has_text="reveals part")).to_have_count(1)

    # The shape is that room's though it holds another pin, and leaves no sketch. An undo turns the page back too.
    sees_into(gm, 13)
    tap(gm, middle(13))
    gm.tap("Draw it")
    gm.tap("Outline", "#map-tools")
    for corner in (*box(*corners(13)[0], *corners(14)[1]), corners(13)[0]):
        tap(gm, corner)
    expect(gm.page.locator("[data-when=no-shape]:visible, .sketch")).to_have_count(0)
    sees_into(ben, 13)
    expect(ben.page.get_by_role("button", name="Find the party")).to_be_hidden()  # he has never moved his view
    tap(gm, middle(1))
    gm.sees("#reader", "1. Lair of beast 1")
    gm.tap("Undo", "#map-tools")
    gm.sees("#reader", "number 13")

    gm.tap("More about this map")
    gm.tap("List of places")
    gm.menu.get_by_role("button", name="Enter 2. Lair of beast 2").press("Enter")
    tv.sees("#newest", "enters area 2")
    expect(gm.entry("enters 2. Lair")).to_be_in_viewport()  # the reload left the log at its end
    for name, screen in (("gm", gm), ("phone", ann), ("display", tv)):
        screen.look(f"map-{name}")

    tap(gm, middle(18))
    gm.tap("Use circles")
    expect(gm.entry("The GM circles")).to_be_visible()
    expect(gm.page.locator("[data-when=no-shape]:visible")).to_have_count(0)
