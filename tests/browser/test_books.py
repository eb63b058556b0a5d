"""Books at the table and in the Library: the GM's layer, the one search, and a new version."""

from playwright.sync_api import expect

from tests.books.test_versions import ABBEY, WRECK
from tests.browser.people import PHONE
from tests.browser.test_adventure import go_to, taps
from tests.browser.test_things import party

SELECT = """words => {
  const walker = document.createTreeWalker(document.querySelector("#reader article"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const start = walker.currentNode.data.indexOf(words);
  getSelection().setBaseAndExtent(walker.currentNode, start, walker.currentNode, start + words.length);
}"""


def paste(gm, text):
    gm.fill("Or paste its text", text)
    gm.tap("Preview")
    gm.sees("#import-report", "Nothing is saved yet")


def with_books(browsers, *texts):
    gm, ann = party(browsers, "Stress & Fallout", "Marit Osei")
    gm.go("Import and export")
    for text in texts:
        paste(gm, text)
        gm.tap("Import")
        gm.sees("#import-report", "Imported")
    gm.page.get_by_role("link", name="Open the book").click()
    gm.is_live()
    return gm, ann


def make_of(gm, words, choice):
    gm.page.evaluate(SELECT, words)
    return taps(gm, "Make a button or handout…", choice)


def test_the_gm_notes_ticks_looks_something_up_and_comes_back(browsers):
    gm, ann = with_books(browsers, WRECK, ABBEY)
    gm.do("counter.create", name="Tide", value=3, max=6)
    gm.do("save.ask", characters=[ann.page.locator(".sheet").get_attribute("id")[6:]], ability="dex")
    go_to(gm, "hall")
    gm.sees("#book-bar", "The Abbey ▸ Upstairs")
    for words in ("They broke the jar.", "They broke the jar. Twice."):
        gm.fill("Your note", words)
        gm.tap("Save note")
    gm.tap("Visited")
    expect(gm.page.get_by_role("button", name="Visited")).to_have_attribute("aria-pressed", "true")
    gm.tap("2 Cultists")
    gm.sees("#menu", "3 HP")
    gm.tap("Bring it on")
    gm.sees("#fight h2", "Here: Cultist ×2")
    gm.look("room")
    assert gm.page.locator("#reader article").bounding_box()["y"] < 120

    gm.page.keyboard.press("/")
    gm.menu.get_by_role("searchbox").fill("cultist")
    gm.sees("#results", "In the log")
    gm.look("search")
    gm.menu.get_by_role("searchbox").fill("bones")
    gm.sees("#results", "The Wreck ▸ Below: Bones")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    gm.sees("#book-bar", "The Wreck")
    gm.tap("Back to where you were")
    gm.sees("#reader", "1. Hall")
    gm.page.go_forward()
    gm.sees("#reader", "3. Crypt")
    gm.page.reload()
    gm.page.go_back()
    expect(gm.field("Your note")).to_have_value("They broke the jar. Twice.")
    gm.tap("Outline", exact=False)
    gm.sees(".outline [aria-current]", "✓")
    gm.look("outline-ticked")
    assert "jar" not in ann.page.content()

    phone = browsers.open(f"{gm.page.url.partition('#')[0]}#fight", PHONE, cookies=gm.cookies)
    phone.sees("#reader", "1. Hall")
    phone.look("room-phone")
    phone.tap("Add to the scene")
    phone.sees("#results .result >> nth=0", "The Abbey")
    phone.look("add-phone")


def test_words_are_made_a_button_or_a_handout_and_a_button_is_mended(browsers):
    gm, ann = with_books(browsers, ABBEY)
    go_to(gm, "crypt")
    gm.sees("#reader", "long walls")
    gm.page.evaluate(SELECT, "long walls")
    expect(gm.page.locator("#make-of-words")).to_be_visible()
    gm.look("selected")
    gm.tap("Make a button or handout…")
    gm.look("selection")
    gm.tap("DEX save")
    gm.sees("#reader .phrase", "long walls")
    assert make_of(gm, "Bones", "Bones to the stash") == 2
    expect(gm.page.locator("#reader .phrase")).to_have_text(["Bones", "long walls"])
    gm.tap("Undo", gm.entry("makes a button of “Bones”"))
    expect(gm.page.locator("#reader .phrase")).to_have_text(["long walls"])

    gm.page.locator("#reader .phrase").click(button="right")
    gm.menu.get_by_text("Harm, a foe, a table or a link").click()
    gm.fill("Or say what it does", "STR save or take d4 damage")
    gm.look("mend")
    gm.tap("Set what it does")
    expect(gm.page.locator("#reader .phrase")).to_have_attribute("title", "STR save; if they fail, deal d4 damage")
    for choice, summary in (("Deal damage", "Deal d6 damage"), ("Bring on", "Bring on d4 Cultist")):
        gm.page.locator("#reader .phrase").click(button="right")
        gm.menu.get_by_text("Harm, a foe, a table or a link").click()
        gm.fill("How many", "d4")
        gm.tap(f"Set: {choice}")
        expect(gm.page.locator("#reader .phrase")).to_have_attribute("title", summary)
    assert taps(gm, "Mend a button", "long walls", "No button") == 3
    expect(gm.page.locator("#reader .phrase")).to_have_count(0)

    make_of(gm, "Bones lie in rows", "A handout…")
    gm.tap("Everyone")
    ann.sees("#shown", "Bones lie in rows")
    ann.does_not_see("#shown", "walls")


def test_a_new_version_is_previewed_and_players_keep_their_copy_until_it_is_updated(browsers):
    gm, ann = with_books(browsers, ABBEY)
    go_to(gm, "study")
    gm.tap("Edit this section")
    gm.fill("Text", gm.field("Text").input_value().replace("Books", "Scrolls"))
    gm.tap("Save")
    go_to(gm, "crypt")
    assert taps(gm, "Show this section", "Everyone") == 2
    gm.tap("Edit this section")
    gm.sees("#menu", "Players hold a copy")
    gm.tap("Close")

    gm.go("Import and export")
    paste(gm, ABBEY.replace("Bones", "Skulls").replace("about crow", "about owls"))
    gm.sees("[aria-label='You both changed']", "2. Study")
    gm.page.get_by_label("This is").select_option("A new book")
    gm.sees("#import-report .notice", "You have “The Abbey” already")
    gm.page.get_by_label("This is").select_option("A new version of The Abbey")
    gm.sees("[aria-label='You both changed']", "2. Study")
    gm.sees("[aria-label='The publisher changed'] ins", "Skulls")
    gm.page.locator(".report").scroll_into_view_if_needed()
    gm.look("new-version")
    gm.tap("Import")
    gm.page.get_by_role("link", name="To the table").click()
    gm.sees("#reader", "Skulls")
    ann.sees("#shown", "Bones")
    gm.look("older-copy")
    assert taps(gm, "Update their copy…", "Update it") == 2
    ann.sees("#shown", "Skulls")


def test_the_library_lists_a_screenful_and_a_note_is_shared_as_a_copy(browsers):
    gm, ann = with_books(browsers, WRECK, ABBEY)
    gm.do("bestiary.import", sheets=[{"name": f"Rat {number}"} for number in range(20)])
    gm.do("page.add", title="Debts", text="Odo owes 5 gp. %% He is dead. %%")
    gm.go("Library")
    gm.is_live()
    gm.look("library")
    gm.tap("Share Debts")
    gm.does_not_see("#menu", "dead")
    gm.tap("Share it")
    ann.go("Journal")
    ann.page.get_by_role("navigation", name="The journal").get_by_role("link", name="Handouts").click()
    ann.is_live()
    for words in ("Odo paid.", "Odo paid twice."):
        ann.tap("Debts", within="#found", exact=False)
        ann.tap("Edit Debts")
        ann.fill("Text", words)
        ann.tap("Save")
        ann.sees("#found", words)
    ann.look("journal-phone")

    gm.tap("Manage The Wreck")
    gm.look("manage-book")
    gm.menu.get_by_role("link", name="1 foe").click()
    expect(gm.page.locator(".stat-blocks > li")).to_have_count(1)
    gm.page.get_by_label("From which book").select_option("Every book")
    gm.tap("Next")
    gm.sees(".pager", "13–24")
    gm.look("bestiary")
    gm.page.get_by_role("link", name="Tables", exact=True).click()
    gm.is_live()
    gm.page.get_by_label("From which book").select_option("The Abbey")
    expect(gm.page.locator("#found .leaf")).to_have_count(1)
    gm.tap("Edit Random Encounters")
    gm.menu.get_by_label("Each row comes up only once").check()
    gm.tap("Save")
    for left in ("Rows left: 1", "Every row has been drawn"):
        gm.tap("Roll on Random Encounters")
        gm.sees("#found", left)
    gm.look("tables")
    gm.page.get_by_role("link", name="The Abbey").click()
    gm.tap("All drawn: put them back")
    gm.sees("#reader", "Roll d2")
