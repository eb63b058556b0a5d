"""The Import and export page."""

import json
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.evenings import picture

SAMPLES = Path(__file__).parents[1] / "exchange" / "characters"


def paste(person, html):
    """As a browser copies a page: the selection goes through the real clipboard."""
    source = person.page.context.new_page()
    source.set_content(html)
    source.keyboard.press("ControlOrMeta+a")
    source.keyboard.press("ControlOrMeta+c")
    source.close()
    person.fill("Or paste its text", "")
    person.field("Or paste its text").press("ControlOrMeta+v")


def test_a_paste_from_a_web_page_keeps_its_headings_and_cells_are_still_a_spreadsheet(browsers):
    gm = browsers.gm("Stress & Fallout")
    gm.go("Import and export")
    paste(gm, "<table><tr><td>Name<td>HP<tr><td>Barn Owl<td>2</table>")
    gm.tap("Preview")
    gm.sees("#import-report", "read as a spreadsheet")
    paste(
        gm,
        "<h1>The Tide Mill</h1><p>It turns.</p><h2>1. Loft</h2><p><b>Sack Mite</b><br>2 HP, 4 STR, nip (d4)</p>"
        "<h2>2. Race</h2><table><tr><th>d4<th>Flotsam<tr><td>1-2<td>A fork<tr><td>3-4<td>A nest</table>",
    )
    gm.tap("Preview")
    gm.sees("#import-report", "an adventure called “The Tide Mill”")
    gm.sees("#import-report", "d4, 2 rows")
    gm.look("import-pasted-page")
    expect(gm.page.locator("#import-edited")).to_be_hidden()
    gm.field("Or paste its text").press("x")
    expect(gm.page.locator("#import-edited")).to_be_visible()


def test_a_character_is_previewed_imported_downloaded_and_pasted_back(browsers):
    gm = browsers.gm("Stress & Fallout")
    ann = browsers.player("Ann")
    ann.go("Import and export")
    ann.look("import-phone")
    ann.page.get_by_label("Choose a file").set_input_files(SAMPLES / "kettlewright.json")
    ann.sees("#import-report", "read as a Kettlewright character. Nothing is saved yet.")
    ann.sees("#import-report", "Eel spear")
    ann.look("import-phone-preview")
    gm.does_not_see("#party", "Zoë Marl")
    ann.tap("Import")
    gm.sees("#entries", "Ann imports Zoë Marl from a file")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download Zoë Marl").click()
    ann.look("import-phone-done")
    text = Path(download.value.path()).read_text(encoding="utf-8")
    assert json.loads(text)["sheet"]["deprived"]
    ann.page.get_by_role("link", name="Open the sheet").click()
    ann.sees("#sheet", "Eel spear")

    gm.go("Import and export")
    gm.fill("Or paste its text", text[:300])
    gm.tap("Preview")
    gm.sees("#import-report", "ends before it is complete")
    expect(gm.field("Or paste its text")).to_have_value(text[:300])
    gm.look("import-desktop-refused")
    gm.fill("Or paste its text", text)
    gm.tap("Preview")
    gm.sees("#import-report", "Zoë Marl is in the party already")
    gm.tap("Cancel")
    gm.page.get_by_label("Choose a file").set_input_files(SAMPLES / "cairn-npc-old.json")
    gm.sees("#import-report", "Nails")
    gm.fill("Or paste its text", "")
    gm.tap("Preview")
    expect(gm.page.locator("[data-import]")).to_be_focused()
    gm.look("import-desktop-preview")


def test_the_gm_chooses_which_of_their_edits_a_file_replaces(browsers):
    gm = browsers.gm("Cairn")
    for name in ("Hag", "Imp"):
        gm.do("bestiary.save", sheet={"name": name, "hp": 7})
    gm.go("Import and export")

    def preview():
        gm.fill("Or paste its text", "Name,HP\nHag,2\nImp,2\nToad,2")
        gm.tap("Preview")

    preview()
    gm.sees("#import-report", "You have your own version of 2 things")
    gm.page.get_by_label("Replace mine: Imp").check()
    gm.look("import-kept-desktop")
    gm.page.set_viewport_size(PHONE["viewport"])
    gm.look("import-kept-phone")
    gm.tap("Import")
    expect(gm.page.locator("#import-report .chip")).to_have_text(["kept", "updated", "new"])
    preview()
    gm.sees("#import-report", "You have your own version of 1 thing")
    expect(gm.page.locator("#import-report :checked")).to_have_count(0)


def test_the_gm_deletes_unused_pictures(browsers):
    gm = browsers.gm(device=PHONE)
    foe = gm.do("foe.create", sheet={"name": "Hag"})["created"][0]
    file = {"name": "hag.png", "mimeType": "image/png", "buffer": picture()}
    address, origin = urljoin(gm.page.url, f"do/picture/{foe}"), {"Origin": browsers.server.url}
    assert gm.page.request.post(address, multipart={"picture": file}, headers=origin).ok
    gm.do("picture.remove", on=foe)
    gm.go("Import and export")
    gm.page.get_by_text("Delete 1 unused picture…").click()
    gm.page.get_by_role("button", name="Delete for good").scroll_into_view_if_needed()
    gm.look("unused-pictures")
    gm.press("Delete for good")
    gm.does_not_see("main", "Room for pictures")


def test_a_pdf_is_put_right_in_its_preview_and_again_in_the_reader(browsers):
    gm = browsers.gm("Stress & Fallout")
    gm.go("Import and export")
    gm.page.get_by_label("Choose a file").set_input_files(SAMPLES.parent / "pdf" / "books" / "chromium-headings.pdf")
    gm.sees("#import-report", "read as an adventure called “The Saltworks”, with 12 numbered sections")
    gm.page.get_by_text("Foes · 3").click()
    gm.tap("Brine Hound")
    gm.fill("Foe", "Salt Dog")
    gm.tap("Rename Brine Hound")
    gm.sees("#proof-creature", "Salt Dog")
    expect(gm.page.get_by_alt_text("as printed")).not_to_have_js_property("naturalWidth", 0)
    gm.look("import-pdf-preview")
    gm.tap("Leave out this section")
    gm.does_not_see("#import-report", "12 numbered sections")

    gm.page.set_viewport_size(PHONE["viewport"])
    gm.page.reload()
    gm.tap("Take back")
    gm.sees("#proof-creature", "Salt Dog")
    gm.tap("Before Play")
    gm.look("import-pdf-preview-phone")
    gm.press("Import and play")
    gm.sees("#reader article", "41 tarnished")

    gm.tap("Edit this section")
    gm.tap("Split, join or rename…")
    gm.fill("Heading", "1. Front Door")
    gm.tap("Rename 1.", exact=False)
    gm.look("arranging-phone")
    gm.tap("Close")
    gm.sees("#reader article", "1. Front Door")
    gm.tap("2. ", "#reader nav", exact=False)
    gm.sees("#reader article", "42 tarnished")
    gm.tap("3. ", "#reader nav", exact=False)
    gm.sees("#reader article", "43 tarnished")
    gm.tap("Edit this section")
    gm.tap("Split, join or rename…")
    gm.tap("Join to 2.", exact=False)
    gm.sees("#reader article", "42 tarnished")
