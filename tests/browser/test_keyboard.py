from playwright.sync_api import expect

from tests.browser.keyboard import Typist
from tests.browser.test_things import party


def test_a_fight_is_played_without_a_pointer_and_is_announced(browsers, server):
    gm = Typist(browsers.open(server.url))
    gm.reach("textbox", "Campaign name")
    gm.type("The Drowned Bell")
    gm.reach("radio", "Cairn")
    gm.press("ArrowDown")
    gm.use("Start as the GM")
    gm.is_live()

    # A narrow window, so that the skip links have tabs to turn.
    invite = gm.page.get_by_label("Invite link", exact=True).input_value()
    ann = Typist(browsers.open(invite, {"viewport": {"width": 600, "height": 800}}))
    ann.reach("textbox", "Your name")
    ann.type("Ann\n")
    ann.is_live()
    ann.skip_to("sheet")
    ann.use("Marguerite Voss")
    ann.sees("#status", "Marguerite Voss")
    ann.has_focus()

    gm.skip_to("scene")
    gm.use("Add to the scene")
    gm.use("A new foe…")
    gm.reach("textbox", "Name")
    gm.type("Cultist\n")
    gm.sees("#fight", "Cultist")
    expect(gm.page.get_by_role("button", name="Add to the scene")).to_be_focused()
    gm.use("Start a fight", key="Shift+Tab")
    server.load(d20=[17, 5])
    gm.use("Begin")
    gm.sees("#fight", "Round 1")
    gm.has_focus()  # though the menu and its button have both gone

    ann.sees("#announcer", "Your turn")
    ann.skip_to("scene")
    ann.use("Attack Cultist")
    ann.press("Escape")
    expect(ann.page.get_by_role("button", name="Attack Cultist")).to_be_focused()
    ann.press("Space")
    server.load(d20=[3])
    ann.use("Revolver")
    for person in (ann, gm):
        person.sees("#announcer", "Marguerite Voss misses Cultist")
        person.has_focus()

    ann.use("End turn", key="Shift+Tab")
    gm.sees(".combatant[aria-current]", "Cultist")
    for person in (ann, gm):
        person.has_focus()  # the GM's is still on what took it over, which has now been redrawn

    gm.use("Attack with Cultist")
    gm.reach("button", "Marguerite Voss")
    gm.press("Space")
    ann.sees("#announcer", "Cultist attacks Marguerite Voss")
    ann.has_focus()

    gm.skip_to("prompt")
    ann.skip_to("prompt")
    server.load(d20=[18])
    ann.use("Defend")
    expect(ann.page.locator(".prompt")).to_have_count(0)
    expect(gm.page.locator(".prompt")).to_have_count(0)
    ann.has_focus()
    gm.has_focus()

    gm.skip_to("log")
    gm.use("Undo")
    expect(gm.page.locator("#entries .undone")).to_have_count(1)
    expect(ann.page.locator(".prompt")).to_have_count(1)
    gm.has_focus()


def test_an_adventure_is_run_without_a_pointer(browsers):
    person, ann = party(browsers, "Luck & Nerve", "Inés Calloway")
    gm = Typist(person)
    gm.skip_to("scene")
    gm.use("Open Lot Forty-One")
    gm.sees("#reader", "Lot Forty-One")
    gm.has_focus()
    gm.press("/")
    gm.reach("searchbox", "")
    held = []
    gm.page.route("**/search?at_table=true", lambda route: held.append(route), times=1)
    with gm.page.expect_request("**/search?at_table=true"):
        gm.type("wet cobbles\n")  # all before the first letter's results have come
    while not held:
        gm.page.wait_for_timeout(10)
    held[0].continue_()
    gm.sees("#reader", "Wet cobbles")

    gm.use("Show the passage")
    gm.use("Everyone")
    ann.sees("#shown", "Wet cobbles")
    gm.has_focus()
    gm.use("DR 14 Strength")
    gm.use("Inés Calloway")
    ann.sees("#announcer", "must test STR")
    gm.has_focus()
    gm.use("crowbar")
    gm.sees("#reader .taken", "crowbar")
    gm.has_focus()

    ann = Typist(ann)
    ann.skip_to("scene")
    ann.use("Take Crowbar")
    gm.sees("#announcer", "takes Crowbar")
    ann.has_focus()
