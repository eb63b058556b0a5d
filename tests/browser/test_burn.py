import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


@pytest.fixture
def gm(browsers):
    return browsers.gm("Commit & Burn")


def take_seat(browsers, server, name, character, **options):
    """Sit down with the starter deck's first five: Red Mist, Headlong, Leverage, Hammer Blow and Hold the Line."""
    player = browsers.player(name, **options)
    server.load(d30=[1], d29=[1], d28=[1], d27=[1], d26=[1])
    player.tap(character, exact=False)
    player.sees("#hand", "Hammer Blow")
    return player


def mode(player, card, name):
    return player.page.get_by_role("radiogroup", name=card).get_by_label(name)


def set_challenge(gm, attribute, *ticks, without=None):
    gm.tap("Set a Challenge")
    menu = gm.page.locator("#set-challenge")
    for tick in ticks:
        menu.get_by_label(tick).check()
    if without:
        menu.get_by_label(without).uncheck()
    gm.look("burn-gm-challenge")
    gm.tap(attribute)


def test_a_gm_and_two_players_play_two_scenes(browsers, server, gm):
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull")
    expect(ann.page.locator(".outlook")).to_be_hidden()  # until a card is marked
    ann.look("burn-phone-sheet")

    bob = browsers.player("Bob", **SMALL_PHONE)
    bob.look("burn-phone-welcome")
    bob.page.get_by_role("link", name="Build your own").click()
    bob.fill("Name", "Isa")
    bob.page.get_by_role("group", name="Agility").get_by_label("5 15 XP").check()
    bob.page.get_by_role("group", name="Might").get_by_label("1 1 XP").check()
    bob.sees("#budget", "That costs 16 XP")
    bob.page.get_by_role("group", name="Agility").get_by_label("4 10 XP").check()
    bob.sees("#budget", "4 XP left")
    bob.look("burn-phone-wizard")
    server.load(d30=[7], d29=[7], d28=[7], d27=[7], d26=[7])
    bob.tap("Create")
    bob.sees("#hand", "No Looking Down")

    # Scene 1. Both face a Hard Might Challenge: Ann takes the cheapest way, and Bob has none.
    set_challenge(gm, "Might", "6 Hard")
    ann.sees(".ways", "Burn Leverage")
    expect(ann.page.locator(".held .tested")).to_have_text(["MIG+3", "MIG+2", "MIG+2", "MIG+2", "MIG+1"])
    bob.sees(".ways", "No Burns in this hand reach 6")
    ann.look("burn-phone-ways")
    gm.look("burn-gm-waiting")
    ann.tap("Burn Leverage", exact=False)
    gm.sees("#entries", "Brannoch Tull meets a Might Challenge Success")
    ann.sees("#hand", "Might 6+ unlocked")
    bob.tap("Concede")
    gm.sees("#entries", "Isa concedes")

    # Ann's Burn has unlocked a clause, and her Skill needs no test.
    gm.tap("Add to the scene")
    gm.tap("A new foe…")
    for label, text in {
        "Name": "Ogre",
        "Health": "9",
        "Another counter": "Rage",
        "Notes, for your eyes only": "Fears geese",
    }.items():
        gm.fill(label, text)
    gm.tap("Add")
    gm.tap("Start a fight")
    gm.tap("Begin")
    mode(ann, "Hammer Blow", "Play").check()
    ann.sees(".outlook", "Deal 7")
    ann.look("burn-phone-skill")
    ann.tap("Commit")
    bob.sees("#latest", "Deal 7 (Might + 1) harm")
    gm.tap("Raise Ogre’s Rage")
    gm.tap("Harm, counters and notes for Ogre")
    gm.look("burn-gm-foe")
    gm.tap("1 harm")
    gm.sees("#fight", "1/9 Health")
    ann.sees("#fight", "badly hurt")
    gm.look("burn-gm-fight")

    # Bob takes up a Challenge that was called aloud. It costs a card, though his Agility is enough.
    bob.tap("Agility 4: start a Challenge")
    bob.look("burn-phone-start")
    bob.tap("Start")
    bob.sees(".ways", "You reach 4 already")
    bob.tap("Commit")
    bob.sees("#refusal", "Commit at least one card")
    mode(bob, "Showing Off", "Discard").check()
    bob.sees(".outlook", "Succeeds")
    bob.tap("Commit")
    ann.sees("#entries", "Discards Showing Off")

    # Scene 2. Burns are gone and hands are full. This time the target is hidden.
    gm.tap("End fight")
    gm.tap("End scene 1")
    expect(ann.page.locator(".ledger")).to_have_count(0)
    expect(ann.page.locator(".held")).to_have_count(5)
    set_challenge(gm, "Agility", "6 Hard", "+1 harder", "Hide the target", without="Brannoch Tull")
    bob.sees("#prompts", "Hidden target")
    mode(bob, "No Looking Down", "Burn").check()
    bob.sees(".outlook", "4→7")
    bob.does_not_see(".outlook", "Succeeds")
    bob.look("burn-phone-hidden")
    bob.tap("Commit")
    gm.sees("#entries", "7 (Hard +1): exactly enough")
    bob.sees("#latest", "Isa meets an Agility Challenge")
    bob.does_not_see("#entries", "Hard +1")

    gm.tap("Grant a Level card")
    gm.page.locator("#grant-level").get_by_label("Isa").check()
    gm.tap("Outrider", exact=False)
    bob.sees("#growth", "9 XP")
    bob.sees("#attributes", "You have 9 XP to spend")
    bob.tap("Agility 4 → 5 5 XP")
    bob.sees("#ledger-sum", "9")
    bob.look("burn-phone-growth")
    bob.page.locator("#identity").scroll_into_view_if_needed()
    bob.look("burn-phone-ledger")
    gm.tap("End scene 2")
    for secret in ("Fears geese", "Rage"):
        ann.does_not_see("body", secret)
    ann.page.locator("#party a", has_text="Isa").dispatch_event("click")
    ann.sees("#hand", "5 cards in hand")
    ann.does_not_see("#sheet", "Quick Study")
    ann.look("burn-phone-other")


def test_marks_survive_what_others_do_and_can_be_made_by_keyboard(browsers, server, gm):
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull", device={"viewport": {"width": 1366, "height": 768}})
    set_challenge(gm, "Might", "8 Very Hard")
    ann.sees(".outlook", "Commit at least one card")
    mode(ann, "Red Mist", "Keep").focus()
    ann.page.keyboard.press("ArrowRight")
    ann.page.keyboard.press("ArrowRight")
    ann.sees(".outlook", "4→7")
    ann.sees(".outlook", "1 short")
    gm.tap("Grant a Level card")
    gm.tap("Bulwark", exact=False)
    ann.sees(".outlook", "5→8")
    ann.look("burn-desktop-player")

    # A second tap on the same spot puts a card back.
    burn = mode(ann, "Headlong", "Burn")
    burn.check()
    ann.sees(".outlook", "5→10")
    burn.click(force=True)
    ann.sees(".outlook", "5→8")
    ann.page.keyboard.press("Enter")
    gm.sees("#entries", "4 Base + 1 Bulwark + 3 Red Mist = 8 Might")


def test_the_gm_writes_a_card_and_a_player_tends_her_deck(browsers, server, gm):
    ann = take_seat(browsers, server, "Ann", "Wren Ashby")
    gm.go("Cards")
    gm.look("burn-prep")
    gm.tap("Write a card")
    gm.fill("Name", "Ember")
    gm.fill("Essence", "2")
    gm.fill("When Played", "Light {essence + 1} lamps.\nEssence 4+: they never go out.")
    gm.sees("#new-card .card-proof", "Only a Skill")
    gm.page.locator("#new-card").get_by_label("Skill").check()
    gm.sees("#new-card .card-proof", "Light Essence + 1 lamps")
    gm.look("burn-editor")
    gm.tap("Save")

    ann.tap("Build deck")
    ann.page.get_by_label("Copies of Ember").select_option("2")
    ann.look("burn-phone-deck")
    ann.tap("Save deck")
    ann.sees("#deck-button", "27")
    server.load(d27=[27])
    ann.tap("Draw a card")
    ann.sees("#hand", "Light 5 (Essence + 1) lamps")
    gm.tap("Edit Ember")
    gm.fill("Name", "Cinder")
    gm.tap("Save")
    ann.sees("#hand", "Cinder")
    mode(ann, "Cinder", "Burn").check()
    ann.tap("Commit")
    ann.tap("1 Discards")
    ann.tap("Shuffle them into the deck")
    ann.sees("#deck-button", "27")
    ann.look("burn-phone-piles")
    ann.tap("End Cinder")
    ann.tap("Add modifier")
    ann.fill("Name", "Chill")
    ann.fill("Might", "-1")
    ann.tap("Add")
    ann.sees("#ledger-sum", "0(−1)")

    gm.go("The table")
    gm.tap("Deal to Wren Ashby")
    gm.page.get_by_role("combobox", name="Card").select_option(label="Rally")
    gm.tap("Deal face down")
    ann.sees("#hand", "Rally")
    set_challenge(gm, "Essence")
    gm.tap("’s Challenge", exact=False)
    gm.tap("Raise the target")
    gm.tap("Raise the target")
    ann.sees("#prompts", "Target 6")
    gm.look("burn-gm-rules-on-a-challenge")
    gm.tap("Lower the target")
    gm.tap("Lower the target")
    gm.tap("Waive the card")
    ann.sees(".outlook", "Succeeds")
    gm.page.get_by_role("link", name="Choose cards").click()
    gm.sees("#hand", "Rally")
    gm.look("burn-gm-sheet")
    gm.tap("27 Deck")
    gm.tap("Take Rally away", "#in-hand")
    ann.does_not_see("#hand", "Rally")
    gm.tap("Close")

    # A second Challenge waits its turn.
    gm.page.get_by_role("link", name="← The party").click()
    set_challenge(gm, "Wits", "10 Legendary")
    ann.sees("#prompts", "after the one above")
    ann.look("burn-phone-queue")
    ann.tap("Commit")
    ann.sees(".ways", "reach 10")

    ann.go("Rules of Commit & Burn")
    ann.sees("#committing", "provisional")
    ann.look("burn-phone-rules")


def test_the_gm_can_correct_sheets_foes_and_level_cards(browsers, server, gm):
    ann = take_seat(browsers, server, "Ann", "Odile Marsh", **SMALL_PHONE)
    ann.tap("Change name, Base and XP")
    ann.fill("Base Wits", "4")
    ann.page.keyboard.press("Enter")
    gm.sees("#entries", "Wits: 3 → 4")
    ann.look("burn-phone-change")
    ann.tap("Close")

    gm.go("Cards")
    gm.tap("Write a Level card")
    gm.fill("Name", "Veteran")
    gm.fill("XP", "7")
    gm.tap("Save")
    gm.tap("Edit Red Mist")
    gm.tap("Delete", exact=False)
    gm.does_not_see("#cards", "Red Mist")
    gm.go("The table")
    gm.tap("Grant a Level card")
    gm.tap("Veteran", exact=False)
    ann.sees("#growth", "7 XP to spend")

    gm.tap("Add to the scene")
    gm.tap("A new foe…")
    gm.fill("Name", "The flood")
    gm.tap("Add")
    gm.tap("More for The flood")
    gm.fill("Full Health", "6")
    gm.tap("Save")
    gm.sees("#fight", "6/6 Health")
    gm.tap("Harm, counters and notes for The flood")
    gm.tap("Add a counter…")
    gm.fill("Name", "Depth")
    gm.look("burn-gm-new-counter")
    gm.menu.get_by_label("Secret").uncheck()
    gm.tap("Make the counter")
    ann.sees("#fight", "Depth")

    gm.tap("Set a Challenge")
    gm.fill("Other target", "3")
    gm.tap("Might")
    ann.sees("#prompts", "Target 3")
    mode(ann, "Leverage", "Burn").check()
    mode(ann, "Hammer Blow", "Play").check()
    gm.page.get_by_role("link", name="Odile Marsh").click()
    gm.tap("Take back Veteran")
    gm.tap("25 Deck")
    gm.tap("Take Red Mist away")
    ann.does_not_see("#hand", "Red Mist")
    ann.tap("Commit")
    gm.sees("#entries", "1 Base + 2 Leverage = 3 Might")
    gm.sees("#entries", "Deal 4 (Might + 1) harm")


def test_a_short_phone_is_led_to_its_targets_its_challenge_and_its_health(browsers, server, gm):
    ann = take_seat(
        browsers, server, "Ann", "Brannoch Tull", device=PHONE | {"viewport": {"width": 360, "height": 640}}
    )
    gm.do("foe.create", sheet={"name": "Wolf", "hp": 9}, count=2)
    mode(ann, "Hammer Blow", "Play").check()
    ann.sees(".outlook", "Nobody is ticked for Hammer Blow")
    ann.look("burn-targets")
    wolf = ann.page.get_by_role("checkbox", name="Wolf 2")
    assert wolf.bounding_box()["y"] < ann.page.locator(".outlook").bounding_box()["y"]
    ann.press("Commit")
    ann.sees("#refusal", "it will change no one")
    ann.press("Cancel")
    wolf.check()
    ann.does_not_see(".outlook", "Nobody is ticked")
    ann.tap("Commit")
    gm.sees("#fight", "4/9")

    ann.page.get_by_role("link", name="Print this sheet").scroll_into_view_if_needed()
    gm.do("page.add", title="Lamp", text="Lighting it is Essence 6 or 6 harm.")
    gm.tap("Essence 6")
    gm.fill("Target", "4")
    gm.look("burn-aim")
    gm.tap("Brannoch Tull")
    ann.sees(".prompt", "Target 4")
    expect(ann.page.locator("#hand .held").first).to_be_in_viewport()
    ann.look("burn-fanned")
    ann.tap("Concede")
    ann.sees("#status", "Down")
    ann.look("burn-health")
    ann.tap("Take a wound…")
    ann.tap("−1 Might")
    ann.sees("#status", "Health 3")


def test_a_challenge_meets_a_clean_hand_and_a_card_keeps_to_its_targets(browsers, server, gm):
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull")
    for name in ("Ogre", "Imp"):
        gm.do("foe.create", sheet={"name": name, "hp": 9})
    mode(ann, "Headlong", "Burn").check()
    set_challenge(gm, "Might")
    expect(ann.page.get_by_role("button", name="Build deck")).to_be_disabled()
    expect(ann.page.locator(".held :checked:not([value=keep])")).to_have_count(0)
    mode(ann, "Hammer Blow", "Play").check()
    for name in ("Ogre", "Imp"):
        ann.page.locator(".held", has_text="Hammer Blow").get_by_label(name).check()
    ann.sees(".outlook", "Hammer Blow can have at most 1 target, not 2")
    ann.look("burn-phone-too-many-targets")
