"""Nothing covers what a person needs to read, and nothing is done without a word."""

from playwright.sync_api import expect


def test_luck_buttons_lie_under_the_newest_entrys_lines_and_a_refusal_above_its_control(browsers, server):
    browsers.gm()
    ann = browsers.player("Ann", viewport={"width": 360, "height": 640})
    ann.tap("Lark Delacroix", exact=False)
    server.load(d20=[2])
    ann.tap("Test Strength", exact=False)
    lines, offers = (ann.page.locator(f"#latest {part}").first.bounding_box() for part in (".lines", ".offers"))
    assert lines["y"] + lines["height"] <= offers["y"]

    ann.page.locator("#tests .options > summary").click()
    specialized = ann.page.locator("#tests").get_by_label("Specialized")
    specialized.check()
    ann.tap("Test Strength", exact=False)
    ann.sees("#refusal", "Specialized work")
    ann.look("phone-specialized")
    ann.tap("Roll it at DR", exact=False)
    expect(ann.page.locator("#refusal")).to_be_hidden()


def test_saving_pasted_foes_is_confirmed(browsers):
    gm = browsers.gm()
    gm.go("Bestiary")
    gm.tap("Paste stat lines")
    gm.fill("Stat lines", "Marsh hag: HP 9, Morale 8, Claws d6")
    gm.tap("Save to the bestiary")
    gm.sees("#receipt", "bestiary")
    gm.look("pasted-receipt")
    gm.tap("Paste stat lines")
    expect(gm.field("Stat lines")).to_have_value("")


def test_a_level_card_keeps_its_lines_and_a_long_title_is_printed_whole(browsers):
    gm = browsers.gm("Commit & Burn")
    (isa,) = gm.do("character.create", sheet={"name": "Isa"})["created"]
    (level,) = gm.do("level.save", fields={"name": "Veteran", "text": "One\nTwo"})["created"]
    gm.do("level.grant", characters=[isa], content=level)
    gm.do("card.save", fields={"name": "Incomprehensibilities"})
    gm.page.locator("#party").get_by_role("link", name="Isa").click()
    assert gm.page.locator("#sheet .level-card .words").inner_text().replace("\n\n", "\n") == "One\nTwo"

    gm.page.goto(gm.page.url.partition("?")[0] + "print?what=cards")
    expect(gm.page.locator("[data-fitted]")).to_be_attached()
    title = gm.page.locator(".nine-up .title", has_text="Incomprehensibilities")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth && title.offsetHeight < 50")


def test_the_home_page_opens_a_demo(browsers):
    gm = browsers.open(browsers.server.url)
    gm.tap("A demo of Cairn", exact=False)
    gm.sees("#party", "WIL")
