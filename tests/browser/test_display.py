"""The table display is read from across a room: all of it fits the screen, and none of it is small."""

import re
from types import SimpleNamespace
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.people import Person

SCREENS = ((1280, 800), (1920, 1080))
FOG = "Wet cobbles run down to the water, and somewhere under the fog a bell is ringing. "

# Words that are off the screen, smaller than a fiftieth of its height, or cut by a box with no ellipsis or next page.
FAULTS = """async () => {
  await document.fonts.ready;
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const least = Math.min(innerHeight / 50, innerWidth / 80);
  const holds = (outer, inner, slack) => inner.left > outer.left - 2 && inner.right < outer.right + 2
    && inner.top > outer.top - slack && inner.bottom < outer.bottom + slack;
  const saysItIsCut = (box) => getComputedStyle(box).textOverflow === "ellipsis"
    || getComputedStyle(box).webkitLineClamp !== "none" || box.parentElement.dataset.leaf;
  const faults = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [words, element] = [texts.currentNode.data.trim().slice(0, 40), texts.currentNode.parentElement];
    const range = new Range();
    range.selectNode(texts.currentNode);
    let place = range.getBoundingClientRect();
    const { fontSize, visibility } = getComputedStyle(element);
    if (!words || !place.width || visibility === "hidden") continue;
    if (element.closest(".visually-hidden, .pin")) continue;
    if (parseFloat(fontSize) < least) faults.push(`${fontSize}: ${words}`);
    for (let box = element; box !== document.documentElement; box = box.parentElement) {
      if (getComputedStyle(box).overflow === "visible" && !box.matches(".tile, .tiles")) continue;
      if (saysItIsCut(box)) place = box.getBoundingClientRect();
      else if (!holds(box.getBoundingClientRect(), place, parseFloat(fontSize) / 4)) faults.push(`cut: ${words}`);
    }
  }
  return faults;
}"""


def test_every_scene_fits_the_screen_in_large_type(browsers):
    def fits(scene):
        expect(tv.page.locator("main")).to_have_attribute("data-scene", scene)
        for width, height in SCREENS:
            tv.page.set_viewport_size({"width": width, "height": height})
            assert tv.page.evaluate(FAULTS) == [], (scene, width)
        tv.look(f"display-{scene}")

    def width_of_a_face():
        return tv.page.locator(".tile .medal").first.bounding_box()["width"]

    tv = browsers.gm()  # the GM's own laptop, plugged into the screen
    tv.page.goto(f"{tv.page.url}seats")
    gm = Person(SimpleNamespace(url=tv.page.url, context=tv.page.context))
    tv.page.goto(tv.page.locator("#display-link").input_value())
    expect(tv.page.locator("#invite .qr")).to_be_in_viewport(ratio=1)
    fits("empty")

    heroes = [gm.do("character.random")["created"][0] for _ in range(6)]
    foes = gm.do("foe.create", sheet={"name": "The thing in the underpass, with far too many teeth"}, count=20)
    foes = foes["created"]
    gm.do("counter.create", name="Tide", value=3, max=6)
    for name in ("Frightened of the bell", "Poisoned"):
        gm.do("condition.add", targets=heroes[:3] + foes[:3], name=name, rounds=30)
    gm.do("fight.start", combatants=heroes + foes)
    gm.do("attack", character=heroes[0], weapon="Unarmed", target=foes[11])
    gm.do("counter.create", name="Alarm", value=0, max=4)
    tv.sees("#lately", "Alarm")
    tv.sees("#newest", "too many teeth 12")
    expect(tv.page.locator(".tile")).to_have_count(26)
    expect(tv.page.locator("#invite")).to_be_empty()
    fits("fight")
    in_a_crowd = width_of_a_face()

    gm.do("fight.end")
    gm.do("fight.start", combatants=[*heroes[:2], foes[0]])
    expect(tv.page.locator(".tile")).to_have_count(3)
    fits("fight")
    assert width_of_a_face() > 2.5 * in_a_crowd

    gm.do("fight.end")
    gm.do("journal.add", kind="person", name="Mother Quill", text=FOG * 3)
    fits("introduced")
    (letter,) = gm.do("page.save", title="A letter", text=f"{FOG * 5}\n\n" * 20)["created"][:1]
    gm.do("page.show", page=letter)
    fits("shown")
    expect(tv.page.locator("#on-show")).to_have_attribute("data-leaf", re.compile(r"1 of \d"))


def test_a_small_fight_keeps_the_map_and_a_crowd_keeps_large_names(browsers):
    tv = browsers.demo("Commit & Burn")
    tv.page.goto(urljoin(tv.page.url, "seats"))
    gm = Person(SimpleNamespace(url=tv.page.url, context=tv.page.context))
    tv.page.set_viewport_size({"width": 1280, "height": 800})
    tv.page.goto(tv.page.locator("#display-link").input_value())
    expect(tv.page.locator("main")).to_have_attribute("data-scene", "fight")
    expect(tv.page.locator(".map-picture")).to_be_in_viewport()
    assert tv.page.evaluate(FAULTS) == []

    gm.do("foe.create", sheet={"name": "Rime Wolf", "hp": 3}, count=18, join_fight=True)
    expect(tv.page.locator(".map-picture")).to_be_hidden()
    assert tv.page.evaluate(FAULTS) == []
    name = tv.page.locator(".tile .name").last
    assert name.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 24
