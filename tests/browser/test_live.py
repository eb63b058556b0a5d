"""What other people do, and what the network does, never costs you anything."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def gm(browsers):
    return browsers.gm()


@pytest.fixture
def ann(browsers, gm):
    ann = browsers.player("Ann")
    ann.tap("Big Tom", exact=False)
    ann.sees("#status", "9/9 HP")
    return ann


def hurt(gm, amount):
    gm.tap("Harm or heal Big Tom Adeyemi", "#party")
    gm.fill("Damage", str(amount))
    gm.menu.get_by_label("Ignores armor").check()
    gm.tap("Deal damage")


def roll(person, expression):
    person.fill("Dice to roll", expression)
    person.tap("Roll")


def test_a_phone_that_slept_through_twenty_rolls_gets_them_once_and_in_order(gm, ann):
    # What a sleeping phone does to its page: the stream is dropped, and resumed on waking.
    ann.page.evaluate("dispatchEvent(new Event('pagehide'))")
    for n in range(20):
        roll(gm, f"{n}")
    ann.does_not_see("#entries", "rolls")
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.page.locator("#entries .headline", has_text="rolls")).to_have_text(
        [f"The GM rolls {n}" for n in range(20)]
    )

    # Reading back is not disturbed by a new roll.
    ann.tap("Log")
    ann.page.evaluate("document.getElementById('log').scrollTop = 100")
    for n in range(20, 32):
        roll(gm, f"{n}")
    ann.sees("#entries", "rolls 31")
    assert ann.page.evaluate("document.getElementById('log').scrollTop") == 100

    gm.page.reload()
    gm.is_live()
    gm.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    gm.page.evaluate("document.getElementById('log').scrollTop = 0")
    expect(gm.page.locator("#entries .entry")).to_have_count(33)


def test_typing_focus_and_an_open_menu_survive_someone_elses_action(gm, ann):
    ann.field("Notes").press_sequentially("The bell rings at")
    hurt(gm, 2)
    ann.sees("#status", "7/9 HP")
    expect(ann.field("HP")).to_have_value("7")
    ann.page.keyboard.type(" midnight")
    expect(ann.field("Notes")).to_have_value("The bell rings at midnight")
    ann.field("Notes").blur()
    gm.sees("#entries", "Ann writes in")

    ann.tap("Add a weapon")
    ann.fill("Name", "Tyre iro")
    hurt(gm, 1)
    ann.sees("#status", "6/9 HP")
    expect(ann.field("Name")).to_have_value("Tyre iro")
    ann.page.reload()
    expect(ann.field("Notes")).to_have_value("The bell rings at midnight")


def test_five_quick_taps_are_five_points(ann):
    ann.page.get_by_role("button", name="Lose 1 HP").evaluate(
        "button => { for (let n = 0; n < 5; n++) button.click() }"
    )
    ann.sees("#status", "4/9 HP")


def test_a_request_whose_reply_was_lost_does_not_count_twice_when_sent_again(ann):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ann.page.route("**/do/**", lose_the_reply, times=1)
    ann.page.get_by_role("button", name="Lose 1 HP").click()
    ann.sees("#refusal", "did not answer")
    ann.tap("Lose 1 HP")
    ann.tap("Lose 1 Luck")
    ann.sees("#latest", "loses 1 Luck")
    ann.sees("#status", "8/9 HP")


def test_a_refusal_appears_beside_its_control_and_keeps_what_was_typed(gm, ann):
    hp = ann.field("HP")
    hp.fill("40")
    hp.press("Enter")
    ann.sees("#refusal", "HP cannot be 40 when the maximum is 9")
    expect(hp).to_have_value("40")
    assert abs(ann.page.locator("#refusal").bounding_box()["y"] - hp.bounding_box()["y"]) < 100
    ann.look("phone-refusal")

    roll(gm, "2d6+<b>")
    gm.sees("#refusal", "“<b>” is not dice notation")
    expect(gm.field("Dice to roll")).to_have_value("2d6+<b>")


def test_an_undo_that_others_build_on_offers_to_undo_them_too(gm, ann):
    hurt(gm, 1)
    hurt(gm, 2)
    gm.tap("Undo", gm.entry("takes 1 damage"))
    gm.sees("#refusal", "takes 2 damage")
    gm.look("gm-undo-blocked")
    gm.tap("Undo them too")
    ann.sees("#status", "9/9 HP")
    gm.tap("Redo")
    ann.sees("#status", "6/9 HP")
    gm.tap("Undo", gm.entry("Restored:"))
    ann.sees("#status", "9/9 HP")
    expect(gm.page.locator("#entries > .entry").last.get_by_role("button", name="Redo")).to_be_visible()


def test_the_theme_follows_the_device_until_it_is_switched(browsers):
    gm = browsers.gm(color_scheme="dark")
    expect(gm.page.locator("body")).to_have_css("background-color", "rgb(28, 21, 13)")
    gm.tap("Menu")
    gm.menu.get_by_label("Light").check()
    gm.page.reload()
    expect(gm.page.locator("body")).to_have_css("background-color", "rgb(236, 220, 182)")


def test_a_phone_in_a_busy_moment(browsers, server, gm, ann):
    bob = browsers.player("Bob")
    expect(gm.page.get_by_alt_text("QR code of the invite link")).to_be_visible()  # others may still be scanning it
    expect(bob.page.get_by_role("button", name="Big Tom")).to_contain_text("already in the party")
    bob.tap("Lark Delacroix", exact=False)

    # A tap on the shade closes the menu, and does not roll the score that lies under it.
    score = ann.page.locator(".score").first.bounding_box()
    ann.tap("Attack with Unarmed")
    ann.page.touchscreen.tap(score["x"] + 20, score["y"] + 20)
    expect(ann.page.locator("#menu[open], #refusal:visible")).to_have_count(0)

    # Her failure is followed at once by his roll, and her Luck is still two taps away.
    server.load(d20=[9, 15])
    ann.tap("Test TALK", exact=False)
    bob.tap("Test GRIT", exact=False)
    ann.sees("#latest", "tests GRIT")
    ann.tap("Change…", "#latest", exact=False)
    ann.tap("Lower the DR by 4")
    ann.sees("#latest", "tests TALK Success")
    ann.does_not_see("#entries", "tests STR")

    # His sheet does not inherit the odds that stood on hers.
    expect(ann.page.locator(".skill .odds").first).to_be_visible()
    ann.tap("Scene")
    ann.page.locator("#party").get_by_role("link", name="Lark Delacroix").click()
    ann.sees("#identity", "Lark Delacroix")
    expect(ann.page.locator("#tests .odds:visible")).to_have_count(0)

    # On a tablet turned sideways the log comes into sight at its end.
    ann.page.set_viewport_size({"width": 1024, "height": 500})
    expect(ann.entry("tests TALK")).to_be_in_viewport()

    # A menu closes even if the stream takes its form away before the reply comes.
    held = []
    gm.page.route("**/do/session.end", lambda route: held.append((route, route.fetch())))
    gm.tap("Clock", exact=False)
    gm.page.get_by_role("button", name="End the session").click()
    gm.sees("#between-sessions", "Session 1 has ended")
    ((route, reply),) = held
    route.fulfill(response=reply)
    expect(gm.page.locator("#menu[open], #refusal:visible")).to_have_count(0)
    gm.tap("Start session 2")
    bob.sees("#latest", "Session 2 begins")
