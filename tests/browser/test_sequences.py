"""The controls for what is owed, and real dice when a side resolves."""

from playwright.sync_api import expect


def test_a_player_throws_real_dice_as_the_side_resolves_and_the_gm_settles_a_night(browsers, server):
    gm = browsers.gm("Stress & Fallout")
    ann = browsers.player("Ann")
    (marit,) = ann.do("character.ready", name="Marit Osei")["created"]
    (hound,) = gm.do("foe.create", sheet={"name": "Hound", "hp": 9})["created"]
    gm.do("house_rules.set", hand_dice=True)
    gm.do("fight.start", combatants=[marit, hound])
    ann.tap("Menu")
    ann.menu.get_by_label("I roll real dice").check()
    ann.tap("Close")
    gm.sees("#status", "Waiting for Marit Osei to roll")
    gm.look("stress-gm-opening-saves")
    ann.look("stress-opening-save")
    ann.tap("Save · DEX", "#prompts", exact=False)
    ann.tap("1", "#refusal")
    ann.tap("Attack with Unarmed")
    ann.tap("Hound", exact=False)
    gm.tap("Resolve characters")
    gm.sees("#refusal", "Waiting for Marit Osei’s dice")
    gm.look("stress-gm-waiting-for-dice")
    ann.tap("Dice")
    ann.page.locator(".dice-box").get_by_label("GM and me").check()
    ann.press("Roll your dice")
    ann.sees("#refusal", "everyone sees these dice")
    ann.look("stress-dice-are-seen")
    ann.press("Roll in the open")
    ann.sees("#refusal", "Marit Osei attacks Hound. Roll a d4")
    ann.look("stress-real-dice")
    ann.tap("3", "#refusal")
    gm.sees("#fight", "6/9 HP")
    expect(gm.page.locator("#refusal")).to_be_hidden()

    gm.tap("End fight")
    (dov,) = gm.do("character.ready", name="Dov Halloran")["created"]
    for character in (marit, dov):
        gm.do("character.adjust", character=character, field="str", by=-1)
    gm.tap("Party sleeps")
    gm.sees("#status", "Day 2, 08:00")
    gm.press("Party sleeps")
    gm.sees("#refusal", "will be settled first")
    gm.look("stress-owed")
    gm.tap("Cancel")
    gm.tap("Settle them")
    expect(ann.page.locator(".prompt")).to_have_count(0)


def test_a_dismissed_broken_roll_is_made_from_the_sheet(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    (tom,) = ann.do("character.ready", name="Big Tom Adeyemi")["created"]
    gm.do("harm", target=tom, amount=30)
    gm.tap("Dismiss")
    ann.sees("#status", "the roll is still owed")
    ann.tap("Make the Broken roll")
    ann.sees(".prompt", "is Broken")
