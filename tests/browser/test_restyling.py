"""One careless selector, such as `* + *`, makes a browser work out the whole page's style again at every change."""

import json

from tests.browser.people import DESKTOP


def most_restyled_at_once(chromium, person, change):
    chromium.start_tracing(page=person.page, categories=["devtools.timeline"])
    change()
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    return max(event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree")


def test_a_roll_restyles_only_a_small_part_of_a_page(browsers, chromium):
    gm = browsers.demo("Luck & Nerve", DESKTOP)
    gm.page.evaluate("document.fonts.ready")

    def roll():
        entry = gm.do("roll", expression="d6")
        gm.page.locator(f"#entry-{entry['id']}").wait_for()

    assert 0 < most_restyled_at_once(chromium, gm, roll) < gm.page.locator("*").count() / 4
