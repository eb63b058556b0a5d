"""An evening is starred, edited and read back, and a player looks something up."""

from playwright.sync_api import expect

from tests.browser.test_display import FAULTS

TV = {"viewport": {"width": 1280, "height": 800}}


def test_the_next_session_opens_on_what_was_starred_and_written(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    vera = ann.do("character.create", sheet={"name": "Vera"})["created"][0]
    page = gm.do("page.add", title="The tide map", text="Low water is at **dusk**.")["created"][0]
    gm.do("page.show", page=page)
    ann.tap("Put away")
    for name in ("Black pearl", "Spoon"):
        gm.do("stash.add", name=name)
    ann.do("say", text="I will ring the bell myself.", character=vera)
    ann.tap("Log")
    for is_starred in ("true", "false", "true"):
        ann.tap("Star for the recap", within=ann.entry("ring the bell"))
        for person in (ann, gm):
            expect(person.entry("ring the bell").locator(".star")).to_have_attribute("aria-pressed", is_starred)
    gm.does_not_see("#entries", "stars a line")
    ann.look("phone-star")
    gm.look("gm-star")

    table = gm.page.url
    gm.page.goto(f"{table}seats")
    display = browsers.open(gm.page.locator("#display-link").input_value(), TV)
    gm.page.goto(f"{table}recap")
    gm.tap("Edit the recap")
    gm.fill("Title", "Low water")
    gm.fill("In your own words, read before the story", "It has rained for nine days. %%Jory lied.%%")
    gm.menu.get_by_label("The party finds a Spoon.").uncheck()
    gm.look("gm-recap-editor")
    gm.press("Save")  # which loads the page again
    gm.sees("h1", "Low water")
    gm.look("gm-recap")
    gm.do("session.start")
    for person, name in ((ann, "phone"), (display, "display")):
        person.sees("#previously", "finds a Black pearl. Vera says, “I will ring the bell myself.”")
        person.does_not_see("#previously", "Jory")
        expect(person.page.locator("#previously .story > p").last).to_be_in_viewport(ratio=1)
        person.look(f"{name}-previously")
    gm.do("recap.edit", session=1, text="It has rained for nine days. " * 60)
    gm.do("say", text="Ready?")
    display.sees("#previously", "nine days. It has")
    assert display.page.evaluate(FAULTS) == []
    expect(display.page.locator("#previously [data-leaf]")).to_have_count(0)  # it is all on one page
    ann.page.reload()
    ann.tap("Put away", within="#previously")
    ann.do("roll", expression="d6")
    expect(display.page.locator("#previously")).to_be_empty()
    expect(ann.page.locator("#previously")).to_be_empty()

    ann.tap("Search")
    ann.page.keyboard.type("dusk")
    ann.sees("#results", "Low water is at dusk.")
    ann.look("phone-search")
    ann.page.keyboard.press("Enter")
    ann.sees("#menu-title", "The tide map")
