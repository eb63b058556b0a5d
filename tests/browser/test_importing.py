"""The Import and export page."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "exchange" / "characters"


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
