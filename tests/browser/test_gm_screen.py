from playwright.sync_api import expect

from tests.browser.test_effort import takes


def test_six_characters_and_twenty_foes_are_run_from_one_page_by_keys_and_dragging(browsers, server):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    ann.tap("Big Tom", exact=False)
    do = gm.do
    for _ in range(5):
        do("character.random")
    do("foe.create", sheet={"name": "Cultist", "hp": 6, "morale": 7, "attacks": [{"name": "Knife"}]}, count=19)
    do("foe.create", sheet={"name": "Drowned Priest", "hp": 20, "initiative": 1}, hidden=True)
    gm.sees("#fight", "Drowned Priest")
    rows, press = gm.page.locator("ol.tracker .combatant"), gm.page.keyboard.press

    press("f")
    gm.page.get_by_label("Players roll their own initiative").check()
    server.load(d20=[2, 3, 4, 5, 6] * 2)
    gm.tap("Begin")
    server.load(d20=[20])
    ann.tap("Roll initiative")
    ann.sees("#status", "your turn")
    expect(rows).to_have_count(26)

    press("n")
    gm.sees(".combatant[aria-current]", "Cultist 1")
    press("p")
    ann.sees("#status", "your turn")
    rows.nth(3).drag_to(rows.nth(1), source_position={"x": 10, "y": 10}, target_position={"x": 10, "y": 2})
    expect(rows.nth(1)).to_contain_text("Cultist 3")

    press("d")
    for name in ("Cultist 1", "Cultist 2"):
        gm.menu.get_by_label(name, exact=True).check()
    gm.look("gm-several")
    gm.fill("Condition", "Burning")
    gm.fill("Rounds", "2")
    gm.tap("Mark")
    press("d")
    gm.fill("Amount", "4")
    for name in ("Cultist 1", "Cultist 2"):
        gm.menu.get_by_label(name, exact=True).check()
    gm.tap("Deal damage")
    expect(rows.filter(has_text="2/6 HP").filter(has_text="Burning · 2 rounds")).to_have_count(2)

    gm.tap("More for Cultist 4")
    gm.fill("HP", "1")
    gm.look("gm-more")
    gm.tap("Save")
    expect(rows.nth(4)).to_contain_text("1/6 HP")
    press("u")
    expect(rows.nth(4)).to_contain_text("6/6 HP")

    gm.tap("Ask for a Freeze test")
    gm.tap("PRE + NERVE")
    server.load(d20=[15])
    ann.tap("PRE + NERVE", exact=False)
    gm.sees("#answers", "Big Tom Adeyemi Success")
    gm.look("gm-answers")
    for _ in range(5):
        gm.tap("Dismiss", gm.page.locator(".prompt").first)

    # The commands and the acting row stay in sight all the way down the order.
    for _ in range(22):
        turn = gm.page.locator(".combatant[aria-current]").get_attribute("id")
        gm.tap("Next turn")
        expect(gm.page.locator(f"#{turn}")).not_to_have_attribute("aria-current", "true")
    expect(gm.page.locator(".combatant[aria-current]")).to_be_in_viewport()
    expect(gm.page.get_by_role("button", name="Next turn")).to_be_in_viewport()
    gm.look("gm-big-fight")
    ann.does_not_see("body", "Priest")
    gm.tap("Reveal")
    ann.sees("#fight", "Drowned Priest")
    press("?")
    gm.sees("#keys", "Previous turn")
    gm.page.get_by_label("Use single-key shortcuts").uncheck()
    gm.page.reload()
    gm.is_live()
    press("?")
    expect(gm.page.locator("#keys")).to_be_hidden()


def test_seats_the_display_and_the_pause(browsers):
    gm = browsers.gm()
    ann, bob = browsers.player("Ann"), browsers.player("Bob")
    ann.tap("Big Tom", exact=False)
    do = gm.do
    (fallen,) = do("character.create", sheet={"name": "Old Hob", "status": "dead"})["created"]
    do("fight.start", combatants=do("foe.create", sheet={"name": "Cultist"}, count=3)["created"])
    gm.sees(f"#remembered-{fallen}", "Old Hob")

    gm.go("Seats")
    tv = browsers.open(gm.field("Display link").input_value())
    tv.is_live()
    ann.tap("Test Strength", exact=False)
    tv.sees("#entries", "Big Tom Adeyemi tests STR")
    tv.look("display")
    bob.tap("Pause the game", exact=False)
    for person in (tv, ann):
        person.sees("#paused", "Someone has asked")
    ann.look("phone-paused")
    do("resume")

    gm.page.get_by_label("Who plays Big Tom").select_option(label="Bob")
    bob.sees("#status", "Big Tom")
    gm.fill("Name of Bob", "Robert")
    gm.field("Name of Bob").press("Enter")
    gm.look("gm-seats")
    gm.tap("Manage Robert")
    gm.tap("Give them a fresh link")
    link = gm.field("Their new link").input_value()
    gm.look("gm-fresh-link")
    bob.sees("body", "You have no seat")
    bob.page.goto(link)
    bob.page.get_by_role("button", name="Use it on this device").click()
    bob.sees("#status", "Big Tom")
    gm.tap("Make them a co-GM")
    bob.sees(".tabs", "Party")
    bob.look("phone-gm")

    gm.tap("Manage Ann")
    gm.tap("Remove from the table")
    ann.sees("body", "You have no seat")
    gm.tap("Delete it…")
    gm.fill("Type “The Drowned Bell” to confirm", "the drowned bell")
    gm.page.get_by_role("button", name="Delete for good").click()
    gm.sees("body", "Start a campaign")
    tv.sees("body", "not for any table’s display")


def test_real_dice_and_secret_rolls_work_from_any_control(browsers):
    gm = browsers.gm()
    ann, bob = browsers.player("Ann"), browsers.player("Bob")
    ann.tap("Marguerite Voss", exact=False)
    do = gm.do
    do("foe.create", sheet={"name": "Cultist", "hp": 20})
    do("house_rules.set", hand_dice=True)

    ann.tap("Menu")
    ann.menu.get_by_label("I roll real dice").check()
    ann.tap("Close")
    ann.tap("Attack with Revolver")
    ann.tap("Cultist", exact=False)
    ann.sees("#refusal", "Roll a d20")
    ann.look("phone-real-dice")
    ann.tap("17", "#refusal")
    ann.sees("#refusal", "Roll a d6")
    ann.tap("4", "#refusal")
    gm.sees("#fight", "16/20 HP")
    gm.sees("#entries", "by hand")
    expect(ann.page.locator("#menu[open], #refusal:visible")).to_have_count(0)
    ann.tap("Test Strength", exact=False)
    ann.tap("Roll the rest for me", "#refusal")
    gm.sees("#entries", "tests STR")

    ann.tap("Dice")
    ann.page.locator(".dice-box").get_by_label("GM only").check()
    ann.tap("Sheet")
    ann.sees("#roll-mode", "blind rolls and talk, real dice")
    ann.tap("Test Agility", exact=False)
    ann.sees("#latest", "You roll blind")
    ann.look("phone-blind")
    bob.does_not_see("#entries", "AGI Success")
    gm.tap("Reveal", gm.entry("tests AGI"))
    bob.sees("#entries", "tests AGI")


def test_the_gm_asks_for_saves_and_stresses_several_in_stress_and_fallout(browsers, server):
    gm = browsers.gm("Stress & Fallout")
    ann, bob = browsers.player("Ann"), browsers.player("Bob")
    ann.tap("Marit Osei", exact=False)
    bob.tap("Dov Halloran", exact=False)
    gm.sees("#party", "Dov Halloran")
    takes(2, gm, "Ask for a save", "DEX")
    server.load(d20=[20])
    ann.tap("Save · DEX", "#prompts", exact=False)
    gm.sees("#answers", "Marit Osei Failure")
    gm.sees("#answers", "Dov Halloran waiting")

    gm.tap("Harm or heal…")
    gm.fill("Amount", "2")
    for label in ("To the mind", "Marit Osei", "Dov Halloran"):
        gm.page.locator("#several").get_by_label(label, exact=True).check()
    gm.tap("Deal damage")
    ann.sees("#status", "3/4 HP")  # her stability stops one
    bob.sees("#status", "3/5 HP")
