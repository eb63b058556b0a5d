"""Someone is introduced and spoken as, and a player who was away finds out what they missed."""

from playwright.sync_api import expect

from tests.browser.test_books import SELECT

INN = """# Marta Vane (secretly a spy)

> A broad woman with salt in her hair wipes a mug. She keeps the Drowned Bell. %% The mug is poisoned. %%

She reports to the Duke.
"""


def test_a_card_is_given_in_two_taps_and_gathers_its_story(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    ann.do("character.random")
    gm.do("journal.add", kind="place", name="The Drowned Bell", text="An inn on the sea wall.", here=True)
    gm.do("page.add", title="Saltmarsh", text=INN)

    gm.sees("#reader", "the Duke")
    gm.page.evaluate(SELECT, "the Duke")
    gm.look("gm-selected")
    gm.tap("Introduce…", within="#for-words")
    expect(gm.field("Name, as the players know it")).to_have_value("the Duke")
    gm.page.keyboard.press("Escape")
    gm.tap("Introduce…", within="#reader")
    gm.look("gm-introduce")
    gm.tap("Everyone")
    ann.sees("#shown", "A broad woman")
    ann.look("phone-introduced")
    ann.tap("Put away")

    speaker = gm.page.get_by_label("Speak as", exact=True)
    expect(speaker.locator("option:checked")).to_have_text("Marta Vane")
    speaker.select_option("")
    gm.entry("introduces").get_by_role("link", name="Marta Vane").click()
    gm.menu.get_by_role("link", name="Speak as them").click()
    gm.fill("Say something", "Bring my bell back before the spring tide.")
    gm.tap("Say")
    ann.sees("#entries", "Marta Vane: “Bring my bell")

    gm.tap("Add to the scene")
    gm.tap("Introduce someone…")
    gm.fill("Name, as the players know it", "Bring back the bell")
    gm.menu.get_by_label("Lead", exact=True).check()
    gm.fill("What they are told", "200 gold and a room for the winter.")
    gm.menu.get_by_label("From").select_option(label="Marta Vane")
    gm.tap("Everyone")
    expect(gm.field("Say something")).to_have_attribute("placeholder", "Speak as Marta Vane")
    gm.tap("Visited")
    expect(speaker).to_have_value("")
    gm.look("gm-table")

    ann.page.get_by_role("link", name="Journal").click()
    ann.is_live()
    ann.sees("#here", "The Drowned Bell")
    for answer in ("Bring back the bell", "From Marta Vane", "200 gold"):
        ann.sees("#latest-lead", answer)
    ann.look("phone-journal")
    ann.tap("Marta Vane", within="#latest-person", exact=False)
    ann.sees("#menu", "before the spring tide")
    for words, button in (("She is hiding something.", "Keep to myself"), ("Ask Marta for more.", "Share the note")):
        ann.fill("Your note", words)
        ann.tap(button)
        ann.sees("#card-notes .row:has(.speech) >> nth=-1", words)
    ann.look("phone-card")
    ann.tap("Edit this note", within="#card-notes .row:has-text('Ask Marta')")
    ann.fill("Your note", "Ask Marta for more. Much more.")
    ann.tap("Save")
    ann.tap("Done: Bring back the bell", within="#latest-lead")
    ann.sees("#latest-lead", "Every lead has been ticked")

    gm.entry("introduces").get_by_role("link", name="Marta Vane").click()
    gm.sees("#card-notes", "Much more.")
    gm.does_not_see("#menu", "hiding")
    gm.look("gm-card")
    ann.page.goto(ann.page.url.removesuffix("journal"))
    ann.is_live()
    gm.tap("Edit Marta Vane")
    gm.look("gm-card-editor")
    gm.tap("Withdraw the card")
    expect(ann.entry("introduces")).to_contain_text("introduces someone")
    expect(ann.page.locator("#entries").get_by_role("link", name="Marta Vane", include_hidden=True)).to_have_count(0)
