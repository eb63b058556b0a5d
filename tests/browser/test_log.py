"""Talking at the table, and reading back what happened."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

ZONE = "Asia/Kolkata"


def do(person, action, **form):
    """Post a form as the page would, for steps that only set the scene."""
    origin, _ = person.page.url.split("/c/")
    assert person.page.request.post(
        f"{person.page.url.split('?')[0]}do/{action}", form=form, headers={"Origin": origin}
    ).ok


def test_a_line_in_character_and_a_critical_can_be_found_again(browsers, server):
    gm = browsers.gm()
    ann = browsers.player("Ann", timezone_id=ZONE, locale="en-GB")
    ann.tap("Big Tom", exact=False)
    ann.sees("#status", "9/9 HP")
    do(gm, "session.start")
    do(gm, "foe.create", **{"sheet.name": "The Verger", "sheet.hp": "1"})

    # The foe arrived after the GM's page was drawn.
    gm.fill("Say something", "Who rang the bell?")
    gm.page.get_by_label("Speak as").select_option(label="The Verger")
    verger = gm.page.get_by_label("Speak as").input_value()
    gm.tap("Say")
    expect(gm.field("Say something")).to_have_value("")
    expect(gm.page.get_by_label("Speak as")).to_have_value(verger)
    ann.tap("Log")
    ann.sees("#entries", "The Verger: “Who rang the bell?”")
    ann.fill("Say something", "Back in a minute")
    ann.tap("Say")
    time = ann.entry("Ann says: Back in a minute").locator("time")
    expect(time).to_have_text(
        f"{datetime.fromisoformat(time.get_attribute('datetime')).astimezone(ZoneInfo(ZONE)):%H:%M}".removeprefix("0")
    )

    tom = ann.page.get_by_label("Speak as").select_option(label="Big Tom Adeyemi")[0]
    do(gm, "fight.start", **{"combatants.0": tom, "combatants.1": verger})
    server.load(d20=[20])
    do(ann, "attack", character=tom, target=verger)
    expect(ann.page.locator("#entries h2")).to_have_text(["Session 1", "Session 2", "Round 1"])
    ann.look("phone-log-column")
    gm.look("gm-log-column")

    for person, device in ((ann, "phone"), (gm, "gm")):
        person.go("Journal")
        person.page.get_by_role("link", name="Recaps").click()
        person.page.get_by_text("Turns of fortune").click()
        person.sees(".counts", "Critical")
        person.look(f"{device}-recap")
        person.page.locator(".highlights .entry", has_text="Critical").get_by_role(
            "link", name=re.compile(r"\d:\d")
        ).click()
        expect(person.page.locator(".linked")).to_be_in_viewport()
        person.sees(".linked", "hits The Verger")
        person.page.wait_for_load_state()  # a script makes the filters take effect
        person.look(f"{device}-log-page")
        person.page.get_by_label("Kind").select_option(label="Talk")
        expect(person.page.locator(".entry")).to_have_count(2)

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8").count("+05:30") == 2
    ann.go("Log")
    ann.page.get_by_label("Character").select_option(label="Big Tom Adeyemi")
    ann.sees("#entries", "joins the party")
    ann.does_not_see("#entries", "Back in a minute")


def test_older_entries_load_on_scrolling_up_and_the_readers_place_holds(browsers):
    gm = browsers.gm()
    for _ in range(70):
        do(gm, "roll", expression="2d20")
    gm.page.reload()
    entries = gm.page.locator("#entries .entry")
    expect(entries.last).to_be_in_viewport()
    for shown, then in ((10, 40), (40, 70)):
        expect(entries).to_have_count(shown)
        oldest = gm.page.locator(f"#{entries.first.get_attribute('id')}")
        top = oldest.evaluate("entry => (entry.closest('#log').scrollTop = 0, entry.getBoundingClientRect().top)")
        expect(entries).to_have_count(then)
        assert abs(oldest.bounding_box()["y"] - top) < 2
    expect(gm.page.locator("time:empty")).to_have_count(0)

    gm.go("Log")
    gm.page.get_by_role("link", name="Dice", exact=True).click()
    gm.sees(".fairness", "140 rolls")
    gm.look("gm-statistics")
    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.look("phone-statistics")


def test_whoever_acts_while_reading_back_is_taken_to_the_result(browsers):
    gm = browsers.gm()
    for _ in range(10):
        do(gm, "roll", expression="2d20")
    expect(gm.page.locator("#entries .entry")).to_have_count(10)
    gm.page.locator("#log").evaluate("log => log.scrollTop = 0")
    gm.fill("Dice to roll", "3d4")
    gm.tap("Roll")
    expect(gm.entry("3d4")).to_be_in_viewport()
