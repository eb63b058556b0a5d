"""Presets, the editor of the game and the card designer's bench, from the home page on."""

from playwright.sync_api import expect

from tests.browser.test_adventure import go_to
from tests.browser.test_things import party, sheet_id


def test_a_gm_makes_a_pirate_game_and_hands_it_to_a_friend(browsers):
    gm, ann = party(browsers, "Luck & Nerve", "Inés Calloway")
    gm.go("Edit the game")
    gm.is_live()
    for label, name in {
        "The game’s name": "Salt & Shot",
        "Instead of Luck": "Fortune",
        "Instead of PRE": "AGI",
    }.items():
        gm.fill(label, name)
    gm.tap("Save the names")
    gm.sees("#refusal", "means something else")
    gm.fill("Instead of PRE", "Swagger")
    gm.fill("Instead of TALK", "Parley")
    gm.fill("More fields on every sheet, one to a line", "Ship")
    gm.page.get_by_label("Colour").select_option("Sea")
    gm.tap("Save the names")
    ann.sees("#sheet", "Swagger")
    ann.sees("#sheet", "Parley")
    gm.fill("Instead of TALK", "")
    gm.tap("Save the names")
    ann.sees("#sheet", "TALK")
    ann.sees("#sheet", "Fortune")

    gm.tap("Edit The DR ladder")
    gm.fill("Rows", "8: Calm\n12: Choppy\n18: Gale")
    gm.look("rule-table")
    gm.tap("Save")
    gm.tap("Offer a copy")
    gm.tap("Remove the starter content")
    gm.look("game-editor")
    ann.look("pirate-sheet")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download as a preset").click()
    gm.tap("Back to the book")
    ann.does_not_see("#sheet", "Swagger")

    friend = browsers.open(browsers.server.url)
    friend.look("home")
    friend.page.get_by_text("Start from a preset file").click()
    friend.page.get_by_label("Preset file").set_input_files(download.value.path())
    friend.fill("What to call the campaign", "The Gannet")
    friend.tap("Start with this preset")
    friend.is_live()
    friend.look("first-screen-preset")
    browsers.invite = friend.page.get_by_label("Invite link", exact=True).input_value()
    mary = browsers.player("Mary")
    mary.look("preset-characters")
    mary.tap("Inés Calloway", exact=False)
    mary.sees("#sheet", "Swagger")
    mary.go("Rules")
    mary.sees("main", "Gale")
    mary.does_not_see("main", "Luck")


def test_a_cairn_evening(browsers):
    gm = browsers.from_the_home_page("Cairn")
    ann = browsers.from_the_invite("Ann")
    ann.tap("Wenna", exact=False)
    ann.sees("#sheet .sheet h2", "Wenna")
    gm.look("cairn-first-screen")
    ann.look("cairn-sheet")
    gm.tap("Open The", exact=False)
    go_to(gm, "WIL save")
    gm.tap("WIL save")
    gm.tap("Wenna", exact=False)
    ann.sees(".prompt", "WIL")
    ann.tap("Save", ".prompt", exact=False)
    gm.look("cairn-reader")

    browsers.server.load(d6=[4])
    gm.do("harm", target=sheet_id(ann), amount=3)
    ann.sees("#sheet", "Winded")
    ann.page.get_by_text("Winded").first.scroll_into_view_if_needed()
    ann.look("cairn-scar")
    ann.tap("Recovered", "#sheet", exact=False)
    ann.sees("#status", "0/7 HP")

    # The last of three blows leaves a scar, and the phone's strip has room for only a few lines.
    victims = [gm.do("character.create", sheet={"name": name, "hp": 2})["created"][0] for name in ("Ada", "Bo", "Cy")]
    rat = {"name": "Rat", "attacks": [{"name": "Bite", "dice": "d4"}], "powers": [{"name": "Sly", "text": "Ah. " * 30}]}
    rats = gm.do("foe.create", sheet=rat, count=3)["created"]
    browsers.server.load(d20=[20, 20, 20], d4=[1, 1, 2], d6=[1])
    gm.do("fight.start", combatants=victims + rats)
    for biter, victim in zip(rats, victims, strict=True):
        gm.do("attack", attacks=[{"by": biter}], targets=[victim])
    expect(gm.page.locator("#fight .in-full").first).to_be_hidden()
    gm.page.locator("#fight summary", has_text="Sly").first.click()
    gm.do("side.resolve")
    expect(ann.page.locator("#latest .lines > p").first).to_contain_text("Cy gets a scar: Badly shaken")
    expect(ann.page.locator("#latest p", has_text="Rat 3 hits Cy")).to_be_in_viewport()
    expect(gm.page.locator("#fight .in-full").first).to_be_visible()
    assert not any("CTRL" in each.page.content() for each in (gm, ann))
    ann.go("Rules")
    ann.look("cairn-rules")


def test_the_designer_builds_a_deck_tries_it_and_counts_its_cards(browsers):
    gm, _ = party(browsers, "Commit & Burn", "Wren Ashby")
    gm.look("folded-dice")
    expect(gm.page.get_by_label("Dice to roll")).to_be_hidden()
    gm.go("Cards")
    gm.tap("Build a deck")
    gm.fill("Name", "Brawler")
    gm.fill("Copies of Heave", "6")
    gm.look("deck-editor")
    gm.tap("Save")
    gm.page.get_by_text("Try a deck and a build").click()
    gm.page.get_by_role("combobox", name="Deck").select_option("Brawler")
    gm.fill("Might", "3", "#trial")
    gm.sees("#trial", "from these 6 cards")
    gm.page.locator("#trial").scroll_into_view_if_needed()
    gm.look("bench")
    gm.page.goto(gm.page.url.replace("/prep", "/statistics"))
    gm.sees("main", "Drawn")
    gm.look("card-statistics")
