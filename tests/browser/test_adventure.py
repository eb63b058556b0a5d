"""An evening from one window, within its count of taps."""

from playwright.sync_api import expect

from app.settings import RESOURCES
from tests.browser.test_things import party

FULL_HD = {"viewport": {"width": 1920, "height": 1080}}


def display_of(browsers, gm):
    gm.go("Settings")
    display = browsers.open(gm.page.get_by_label("Display link").input_value(), FULL_HD)
    gm.page.go_back()
    gm.is_live()
    display.is_live()
    return display


def go_to(gm, words):
    gm.tap("Search")
    gm.menu.get_by_role("searchbox").fill(words)
    gm.page.keyboard.press("Enter")
    expect(gm.menu).to_have_count(0)


def taps(person, *names):
    person.taps = 0
    for name in names:
        person.tap(name)
    return person.taps


def test_the_gm_runs_a_room_and_keeps_the_place_through_a_fight_and_a_reload(browsers):
    gm, ann = party(browsers, "Stress & Fallout", "Marit Osei")
    gm.look("tonight")
    gm.tap("Open The Salt House")
    gm.sees("#reader", "One evening")
    gm.tap("Outline", exact=False)
    gm.look("outline")
    gm.tap("Close")
    go_to(gm, "boiling")
    gm.sees("#reader", "4. Kitchen")
    gm.does_not_see("#reader", "black water")
    gm.look("reader")

    assert taps(gm, "DEX save", "Marit Osei 4/4 HP") == 2
    browsers.server.load(d20=[20], d4=[2])
    ann.tap("Save", ".prompt", exact=False)
    ann.sees("#status", "2/4 HP")
    gm.tap("Edit this section")
    gm.field("Text").fill(gm.field("Text").input_value() + "\n\nIn the crock: $36.")
    gm.tap("Save")
    assert taps(gm, "$36") == 1
    gm.sees("#stash", "$36")

    go_to(gm, "House at Night")
    browsers.server.load(d6=[4], d4=[3])
    assert taps(gm, "Roll d6") == 1
    gm.tap("d4 Brine Imps", "#rolled")
    gm.sees("#fight", "Brine Imp 3")
    gm.look("rolled")
    gm.tap("Start the fight")
    assert gm.taps == 3
    expect(gm.page.locator("#reader")).to_be_hidden()
    gm.tap("The book")
    gm.sees("#reader", "The dinner gong")
    gm.look("page-in-a-fight")
    gm.page.reload()
    gm.tap("End fight")
    expect(gm.page.locator("#reader")).to_be_visible()
    gm.sees("#reader", "The dinner gong")


def test_a_room_is_looted_once_its_foe_lies_in_wait_and_the_loot_is_sold(browsers):
    gm, ann = party(browsers, "Stress & Fallout", "Marit Osei")
    gm.do("bestiary.save", sheet={"name": "Ghoul", "hp": 5, "special": "Smells of lilies."})
    gm.do("page.add", title="Crypt", text="Two ghouls crouch over $12 and a jade comb ($40).")
    gm.tap("Two ghouls")
    gm.sees("#menu", "Smells of lilies.")
    gm.fill("The players know it as", "Mourner")
    gm.look("entrance")
    gm.tap("Bring it on hidden")
    gm.sees("#fight", "known as Mourner 2")

    gm.tap("$12")
    gm.tap("a jade comb ($40)")
    gm.page.reload()
    expect(gm.page.locator("#reader .taken")).to_have_count(2)
    gm.tap("$12", "#reader", exact=False)
    gm.sees("#refusal", "taken already")
    gm.look("taken")
    gm.tap("Take it again")
    gm.sees("#stash", "24 coins")
    for total in (24, 12):
        gm.tap("Undo", gm.entry(f"Now the stash has {total} coins"))
    expect(gm.page.locator("#reader .taken")).to_have_count(1)
    assert not any(secret in ann.page.content() for secret in ("Ghoul", "Mourner"))

    ann.tap("Scene")
    ann.tap("More for Jade comb ($40)")
    ann.look("sell")
    ann.lose_next_reply()
    ann.press("Sell")
    gm.sees("#stash", "40 coins")
    ann.sees("#stash", "40 coins")
    expect(ann.page.get_by_role("button", name="Sell")).to_have_count(0)


def test_what_is_shown_and_whispered_appears_with_no_tap_and_only_where_it_should(browsers):
    gm, ann, bob = party(browsers, "Luck & Nerve", "Inés Calloway", "Big Tom Adeyemi")
    display = display_of(browsers, gm)
    display.look("display-idle")
    gm.tap("Open Lot Forty-One")
    go_to(gm, "saleroom")
    gm.tap("Show the picture")
    gm.look("show")
    gm.tap("Everyone")
    for screen in (ann, display):
        screen.page.wait_for_function("() => document.querySelector('.picture img')?.naturalWidth === 1800")
    ann.look("shown-picture")
    display.look("display-picture")
    ann.tap("Look closely", exact=False)
    ann.look("close-up")
    ann.tap("Close")
    ann.tap("Put away")
    ann.page.reload()
    ann.is_live()
    expect(ann.page.locator("#shown")).to_be_hidden()

    go_to(gm, "kennel")
    assert taps(gm, "Show the passage", "Ann") == 2
    expect(ann.page.locator("#shown")).to_be_visible()
    ann.sees("#shown", "Wet cobbles")
    ann.tap("Scene")
    ann.look("scene-tab")
    gm.tap("Whisper to Bob")
    gm.fill("Your words", "The dog knows *you*.\nRun.")
    gm.tap("Whisper")
    bob.sees("#latest .speech em", "you")
    bob.tap("Dice")
    bob.page.get_by_role("radio", name="GM and me").check()
    bob.tap("Log", ".tabs", exact=False)
    bob.fill("Say something", "I slip away")
    bob.tap("Say")
    gm.sees("#entries", "Bob whispers to the GM: I slip away")
    bob.look("whispers")

    gm.tap("Handouts · 2")
    gm.tap("Withdraw Wet cobbles", exact=False)
    ann.does_not_see("#handouts", "Wet cobbles")
    assert taps(gm, "Show the passage", "The display") == 2
    display.sees("#stage", "Wet cobbles")
    display.look("display-passage")
    assert "cobbles" not in bob.page.content()
    assert not any(secret in each.page.content() for each in (ann, display) for secret in ("knows", "slip away"))


def test_a_pasted_adventure_is_previewed_and_the_display_holds_a_large_fight(browsers):
    gm = browsers.gm("Luck & Nerve")
    display = display_of(browsers, gm)
    gm.page.get_by_role("link", name="Bring a PDF or other adventure").click()
    gm.fill("Or paste its text", (RESOURCES / "packs/luck-adventure.md").read_text().replace("HP 5,", "HP 4-6,"))
    gm.tap("Preview")
    gm.sees(".to-check", "is a range")
    gm.look("adventure-preview")
    gm.tap("Import")
    gm.page.get_by_role("link", name="Open the book").click()
    gm.sees("#reader", "Lot Forty-One")

    heroes = [gm.do("character.random")["created"][0] for _ in range(6)]
    foes = gm.do("foe.create", sheet={"name": "Thing in the underpass"}, count=20)["created"]
    gm.do("fight.start", combatants=heroes + foes)
    gm.do("attack", character=heroes[0], weapon="Unarmed", target=foes[0])
    expect(display.page.locator(".entry:visible")).to_have_count(1)
    display.sees("#entries", "Thing in the underpass 1")
    display.look("display-fight")
    expect(display.page.locator(".tile").nth(25)).to_be_in_viewport(ratio=1)


def test_someone_who_returns_is_shown_where_they_left_off(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    gm.do("say", text="Before")
    ann.sees("#entries", "Before")
    table = ann.page.url
    ann.page.goto(browsers.server.url)
    ann.page.clock.set_fixed_time(ann.page.evaluate("Date.now()") / 1000 + 3_600)
    for number in range(3):
        gm.do("say", text=f"Meanwhile {number}")
    ann.page.goto(table)
    ann.page.get_by_role("link", name="3 new since you left").click()
    expect(ann.page.locator(".left-off")).to_be_visible()
    ann.sees(".left-off", "Before")
    ann.look("left-off")


def test_the_gms_place_is_kept_for_another_device_and_a_whisper_leaves_a_mark(browsers):
    gm, ann = party(browsers, "Commit & Burn", "Wren Ashby")
    gm.tap("Open The Lamp at Harrow Pass")
    with gm.page.expect_response("**/bookmark"):
        go_to(gm, "gorge")
    next_week = browsers.open(gm.page.url, cookies=gm.cookies)
    next_week.sees("#reader", "1. Toll bridge")

    gm.tap("Bridge Ogre", "#reader")
    gm.tap("Bring it on")  # a lone foe is ticked as each card's target, which commits no card
    gm.do("say", text="/w Ann He is afraid.")
    expect(ann.page.locator("#latest")).to_be_visible()
    gm.do("say", text="Snow falls.")
    ann.sees("#latest", "Snow falls.")
    ann.look("whisper-mark")
    ann.page.locator("[data-whisper]").click()
    expect(ann.page.locator("[data-whisper]")).to_have_count(0)


def test_a_rolled_result_is_put_away_and_a_power_reaches_the_whole_party(browsers):
    gm, _ann, _bob = party(browsers, "Commit & Burn", "Brannoch Tull", "Isa Quill")
    gm.tap("Open The Lamp at Harrow Pass")
    go_to(gm, "errand")
    for _ in range(2):
        gm.tap("The Way Up")
        gm.tap("Put away", "#rolled")
        expect(gm.page.locator("#rolled")).to_have_count(0)

    gm.do("steps.run", steps=[{"do": "foe", "name": "Bridge Ogre"}])
    gm.tap("Use Sweep")
    gm.lose_next_reply()
    gm.press("The whole party")
    gm.sees("#refusal", "did not answer")
    gm.tap("The whole party")
    gm.sees("#receipt", "already gone through")
    expect(gm.page.locator(".prompt")).to_have_count(2)


def test_only_the_section_that_has_a_draft_says_so(browsers):
    gm = browsers.gm()
    gm.do("page.add", title="Mill", text="# Hall\n\nDry.\n\n# Loft\n\nHay.")
    unsaved = gm.page.locator("#reader [data-unsaved]")
    gm.tap("Edit this section")
    gm.menu.get_by_role("textbox").fill("# Hall\n\nDamp.")
    gm.tap("Close")
    expect(unsaved).to_have_count(1)
    gm.tap("Loft →")
    gm.sees("#reader", "Hay.")
    expect(unsaved).to_have_count(0)
    gm.tap("← Hall")
    expect(unsaved).to_have_count(1)


def test_one_item_of_a_list_is_shown(browsers):
    gm, ann = party(browsers, "Luck & Nerve", "Big Tom Adeyemi")
    gm.do("page.add", title="Wood", text="# Wood\n\n- Socks hang from a branch\n- The apples kill\n- Moss")
    for words in ("Socks hang from a branch", "Moss"):
        gm.page.locator("#reader .of-bullet_list").hover()
        gm.tap("Show this part")
        gm.menu.get_by_text("Only one item").click()
        gm.look("show-one-item")
        gm.tap(words)
        gm.does_not_see("#menu", "apples")
        gm.tap("Everyone")
        ann.sees("#shown", words)
    assert "apples" not in ann.page.content()


def test_the_bar_that_starts_a_fight_stays_in_reach_under_a_long_room(browsers):
    gm, _ = party(browsers, "Stress & Fallout", "Marit Osei")
    gm.tap("Open The Salt House")
    go_to(gm, "boiling")
    gm.tap("Edit this section")
    gm.field("Text").fill("Salt drips from the beams.\n\n" * 60)
    gm.tap("Save")
    gm.sees("#reader", "Salt drips")
    gm.do("foe.create", sheet={"name": "Brine imp"})  # with nobody to fight, the room keeps the space
    gm.sees("#fight", "Brine imp")

    gm.page.locator("#reader article p").first.scroll_into_view_if_needed()

    expect(gm.page.locator("#fight > .commands-bar")).to_be_in_viewport(ratio=1)

    gm.page.locator("#reader article p", has_text="Salt drips").last.scroll_into_view_if_needed()
    gm.do("foe.create", sheet={"name": "Eel"}, count=15)
    gm.tap("Start a fight")
    gm.tap("Begin")
    expect(gm.page.locator("#fight .combatant", has_text="Marit Osei")).to_be_in_viewport()
    expect(gm.page.locator(".column:has(#fight)")).to_have_js_property("scrollTop", 0)
