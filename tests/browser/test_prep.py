import json

from playwright.sync_api import expect

from tests.browser.test_effort import takes


def test_an_evening_is_prepared_from_a_paste_and_its_encounter_starts_in_one_tap(browsers, server):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    ann.tap("Marguerite Voss", exact=False)

    gm.go("Bestiary")
    gm.is_live()
    gm.tap("Paste stat lines")
    gm.fill("Stat lines", "Boar\nHP 6-9 Morale 7 Gore d6\n\nEel\nHP 2 Morale - Bite d4")
    gm.sees("#pasted", "“HP 6-9” is a range")
    gm.fill("HP", "8")
    gm.look("prep-paste")
    gm.tap("Save to the bestiary")
    gm.page.get_by_label("Search the bestiary").fill("gore")
    expect(gm.page.locator("#found .stat-blocks > li")).to_have_count(1)
    gm.tap("Edit Boar", "#found")
    gm.fill("Special, for your eyes only", "Charges at anything red, and at the memory of it, for as long as it can.")
    gm.menu.get_by_label("Shield", exact=True).check()
    gm.tap("Save")
    gm.sees("#found", "anything red")
    gm.sees("#found", "shield")
    gm.tap("Edit Boar", "#found")
    gm.menu.get_by_label("Shield", exact=True).uncheck()
    gm.tap("Save")
    gm.does_not_see("#found", "shield")
    gm.page.get_by_label("Search the bestiary").fill("")

    gm.tap("New encounter")
    gm.fill("Name", "The sty")
    gm.page.get_by_label("Foe 1").select_option("Boar")
    gm.fill("How many", "3")
    gm.tap("Save")
    gm.sees("#encounters", "Boar ×3")

    gm.page.get_by_role("link", name="Tables", exact=True).click()
    gm.tap("New table")
    gm.fill("Name", "Omens")
    gm.fill("Rows, one to a line", "1-3 Rain\n4 [d6] crows")
    gm.tap("Save")
    gm.page.get_by_role("link", name="Books", exact=True).click()
    gm.tap("New page")
    gm.fill("Title", "The plot")
    gm.fill("Text", "The **farmer** did it.")
    gm.tap("Save")
    gm.sees("#gm-notes", "The plot")

    gm.go("The table")
    gm.is_live()
    takes(1, gm, "Start The sty")
    gm.sees("#fight", "8/8 HP")
    ann.sees("#fight", "Boar 3")
    gm.look("prep-fight")

    server.load(d20=[15, 15], d6=[3])
    takes(2, ann, "Attack with Revolver", "Boar 2")
    gm.sees("#fight", "5/8 HP")
    takes(2, gm, "Attack with Boar 1", "Marguerite Voss")
    takes(1, ann, "Defend")

    server.load(d4=[4], d6=[5])
    gm.page.keyboard.press("a")
    gm.tap("Omens", exact=False)
    gm.sees("#entries", "Omens: 5 crows")
    assert not any(secret in ann.page.content() for secret in ("The sty", "crows", "farmer", "anything red"))


def test_a_template_and_pasted_cells_are_imported_and_leave_as_a_pack(browsers):
    gm = browsers.gm("Commit & Burn")
    gm.go("Import and export")
    with gm.page.expect_download() as template:
        gm.page.get_by_role("link", name="Excel template for cards").click()
    gm.page.get_by_label("Choose a file").set_input_files(template.value.path())
    gm.sees("#import-report", "a spreadsheet of cards")
    gm.tap("Import")
    gm.sees("#import-report", "Imported")

    gm.fill("Or paste its text", "d6\tSky\n3-Jan\tRain\n4-6\tFog")
    gm.tap("Preview")
    gm.sees("#import-report", "Row 2, column A (d6): “3-Jan” is a date")
    gm.fill("Or paste its text", "d6\tSky\n1-3\tRain\n4-6\tFog")
    gm.tap("Preview")
    gm.tap("Import")
    gm.sees("#import-report", "Imported")

    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download your own content").click()
    pack = json.loads(download.value.path().read_bytes())
    assert ([card["name"] for card in pack["cards"]], pack["tables"][0]["name"]) == (
        ["Last Reserves", "Sandstorm"],
        "Sky",
    )
