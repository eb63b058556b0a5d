from contextlib import closing

from playwright.sync_api import expect

from app.play.campaigns import Campaigns
from app.store.database import Database
from app.testing.people import LoadedDice, Person
from tests.browser.people import PHONE
from tests.evenings import picture
from tests.exchange.moving import exported
from tests.originals import add_book, keep


def choose(person, label, name, data):
    person.page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": data})


def shows_a_portrait(person, within):
    expect(person.page.locator(f"{within} .likeness")).to_have_js_property("naturalWidth", 384)


def test_a_campaign_with_a_portrait_moves_by_file_and_its_player_gets_their_seat_back(browsers, server):
    gm, ann = browsers.gm("Stress & Fallout"), browsers.player("Ann")
    ann.tap("Surprise me")
    ann.tap("Change the face of", exact=False)
    choose(ann, "Use a picture", "me.png", picture())
    shows_a_portrait(gm, "#party")
    gm.go("Import and export")
    gm.look("export")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download the campaign").click()
    file = download.value.path().read_bytes()

    host = browsers.open(server.url, PHONE)
    host.page.get_by_role("link", name="Import it").click()
    choose(host, "Campaign file", "half.json", file[:9000])
    host.tap("Preview")
    host.sees("#fault", "ends before it is complete")
    host.look("import-refused")
    choose(host, "Campaign file", "whole.json", file)
    host.tap("Preview")
    host.sees("#preview", "The GM and Ann")
    with host.page.expect_response("**/import/discard"):
        host.tap("Cancel")
    host.tap("Preview")
    host.sees("#preview:visible", "2 entries")
    host.look("import-preview")
    host.tap("Import")
    hers = host.page.get_by_label("Link for Ann").input_value()
    host.look("import-links")
    host.page.get_by_role("link", name="Go to the table").click()
    host.is_live()
    host.page.go_back()
    assert host.page.get_by_label("Link for Ann").input_value() == hers
    host.page.go_forward()
    host.is_live()

    ann.page.goto(hers)
    ann.tap("Use it on this device")
    shows_a_portrait(ann, "#identity")
    ann.tap("Change the face of", exact=False)
    ann.tap("Remove the picture")
    host.sees("#entries", "portrait is taken down")
    gm.page.goto(gm.page.url.removesuffix("import"))
    shows_a_portrait(gm, "#party")


def test_a_campaign_with_pdfs_moves_as_a_zip_and_a_removed_books_pdf_is_deleted(browsers, server):
    gm = browsers.gm()
    (token,) = (cookie["value"] for cookie in gm.page.context.cookies() if cookie["name"].startswith("seat-"))
    with closing(Database(server.environment["TABLESIDE_DATABASE_URL"])) as database:
        behind_the_page = Person(Campaigns(database), LoadedDice(), token)
        add_book(behind_the_page, "The Salt Stair", b"%PDF-1.7 the salt stair")
        keep(behind_the_page, b"%PDF-1.7 of a book that was removed")
        plain = exported(behind_the_page)
    gm.go("Import and export")
    gm.page.get_by_text("Delete 1 unused PDF…").click()
    gm.look("unused-pdf")
    gm.page.get_by_role("button", name="Delete for good").click()
    gm.does_not_see("main", "unused PDF")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download the campaign").click()
    name, file = download.value.suggested_filename, download.value.path().read_bytes()
    assert name.endswith(".tableside.zip")
    choose(gm, "Choose a file", name, file)
    gm.sees("#import-report", "That is a whole campaign")

    host = browsers.open(f"{server.url}/import", PHONE)
    choose(host, "Campaign file", "campaign.tableside.json", plain)
    host.tap("Preview")
    host.sees("#preview", "lacks the PDF of The Salt Stair")
    host.look("import-without-pdfs")
    host.tap("Cancel")
    choose(host, "Campaign file", name, file)
    host.tap("Preview")
    host.sees("#preview:visible", "PDFs")
    host.look("import-with-pdfs")
    host.tap("Import")
    host.sees("#preview", "Go to the table")
