"""One intent is one action, and no tap lands on a button that has just appeared."""

import pytest
from playwright.sync_api import expect


def count(person, text):
    person.do("say", text="That is all")
    person.sees("#entries", "That is all")
    return person.page.locator("#entries .entry", has_text=text).count()


def test_luck_is_spent_once_and_the_broken_roll_waits(browsers, server):
    gm = browsers.gm()
    ann = browsers.player("Ann", hasty=True)
    (lark,) = ann.do("character.ready", name="Lark Delacroix")["created"]
    server.load(d20=[2, 9])
    ann.tap("Test Strength", exact=False)
    ann.tap_twice("Reroll d20: 2", "#latest")
    ann.tap_twice("Lower the DR by 4", "#latest")
    expect(ann.field("Luck")).to_have_value("2")

    ann.tap_twice("Rest", exact=False)
    assert count(ann, "a night’s") == 1

    ann.do("character.edit", character=lark, sheet={"hp": 1})
    gm.do("foe.create", sheet={"name": "Ogre", "attacks": [{"name": "Club", "dice": "d6"}]})
    gm.tap("Attack with Ogre")
    gm.tap("Lark", exact=False)
    server.load(d20=[2], d6=[6])
    ann.tap_twice("Defend", exact=False)
    ann.sees("#prompts", "Broken")


def test_a_challenge_is_conceded_a_scene_ended_and_an_attribute_bought_once(browsers):
    gm = browsers.gm("Commit & Burn", hasty=True)
    ann = browsers.player("Ann", hasty=True)
    (isa,) = ann.do("character.create", sheet={"name": "Isa", "base": {"might": 1}})["created"]
    for attribute in ("might", "wits"):
        gm.do("challenge.set", characters=[isa], attribute=attribute, target=4)
    expect(ann.page.locator(".prompt")).to_have_count(2)
    ann.tap_twice("Concede", ann.page.locator(".prompt").first)
    expect(ann.page.locator(".prompt")).to_have_count(1)
    ann.tap("Concede")
    gm.tap_twice("End scene 1")
    gm.sees("#party", "End scene 2")
    ann.tap_twice("Might", ".prices", exact=False)
    assert count(ann, "Might: 1 → 2") == 1
    ann.does_not_see("#entries", "2 → 3")


def test_a_slow_second_tap_asks_before_another_night_passes_unless_the_first_was_undone(browsers):
    gm = browsers.gm()
    gm.do("character.random")
    gm.page.clock.set_fixed_time("2030-01-01T20:00")  # so that a slow machine cannot stretch the gap
    gm.tap("Party rests")
    gm.press("Party rests")
    gm.sees("#refusal", "You have just done that")
    gm.press("Cancel")
    gm.sees("#status", "Day 2")
    gm.tap("Undo", gm.entry("The party gets"))
    gm.sees("#status", "Day 1")
    gm.press("Party rests")
    gm.sees("#status", "Day 2")
    gm.pause()
    gm.tap("Party rests")
    gm.sees("#status", "Day 3")
    gm.page.clock.set_fixed_time("2030-01-01T20:01")
    gm.press("Party rests")
    gm.sees("#status", "Day 4")


def test_resolving_the_adversaries_does_not_skip_the_players(browsers):
    gm = browsers.demo("Stress & Fallout", hasty=True)
    gm.do("fight.next")
    sent = []
    gm.page.on("request", lambda request: "/do/" in request.url and sent.append(request.url))
    gm.tap_twice("Resolve", exact=False)
    assert len(sent) == 1


def test_a_lobby_form_sent_twice_makes_one_campaign_and_one_seat(browsers, server):
    def send_twice(person, form):
        fields = person.page.locator(form).evaluate("form => Object.fromEntries(new FormData(form))")
        replies = [person.page.request.post(person.page.url, form=fields, headers={"Origin": server.url}) for _ in "12"]
        assert replies[0].url == replies[1].url
        person.page.goto(replies[0].url)

    gm = browsers.open(server.url)
    gm.fill("Campaign name", "The Drowned Bell")
    send_twice(gm, "#start")
    ann = browsers.open(gm.field("Invite link").input_value())
    ann.fill("Your name", "Ann")
    send_twice(ann, "main form")
    gm.go("Seats")
    expect(gm.page.locator("#people > li")).to_have_count(2)


def test_a_button_that_someone_else_brings_under_the_finger_waits_a_moment(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann", hasty=True)
    (tom,) = ann.do("character.ready", name="Big Tom Adeyemi")["created"]
    ann.sees("#status", "9/9")
    ann.pause()
    ann.page.evaluate("""new MutationObserver(() => {
        const box = document.querySelector(".prompt .primary")?.getBoundingClientRect();
        if (box && document.elementFromPoint(box.x + 9, box.y + 9).matches(".shield")) document.title = "shielded";
    }).observe(document.getElementById("messages"), { childList: true })""")
    gm.do("test.ask", characters=[tom], ability="str")
    expect(ann.page).to_have_title("shielded")
    ann.tap("Roll", ".prompt", exact=False)
    gm.sees("#entries", "tests STR")


def test_five_real_taps_on_a_stepper_are_five_points(browsers):
    browsers.gm()
    ann = browsers.player("Ann", hasty=True)
    ann.tap("Big Tom", exact=False)
    ann.tap("Lose 1 HP")
    ann.sees("#status", "8/9 HP")
    ann.pause()
    box = ann.page.get_by_role("button", name="Lose 1 HP").bounding_box()
    for _ in range(5):
        ann.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        ann.page.wait_for_timeout(120)
    ann.sees("#status", "3/9 HP")


def test_the_newest_entry_does_not_grow_over_a_stepper_that_is_being_tapped(browsers):
    gm = browsers.gm("Cairn")
    ann = browsers.player("Ann", hasty=True, viewport={"width": 390, "height": 600})
    (hob,) = ann.do("character.random")["created"][:1]
    ann.do("character.edit", character=hob, sheet={"max_hp": 9, "hp": 1})
    gm.do("say", text="Hi")
    ann.sees("#latest", "Hi")
    plus = ann.page.get_by_role("button", name="Gain 1 HP")
    plus.evaluate("button => button.scrollIntoView({ block: 'end' })")
    ann.pause()
    box = plus.bounding_box()
    for hp in ("2", "3", "4"):
        ann.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 8)
        expect(ann.field("HP")).to_have_value(hp)
        ann.sees("#latest", "gains 1 HP")
        ann.pause()


def test_a_signed_number_typed_over_hp_changes_it_once(browsers):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    (lark,) = ann.do("character.ready", name="Lark Delacroix")["created"]
    gm.do("character.edit", character=lark, sheet={"max_hp": 20, "hp": 9})
    for typed, hp in (("+2", "11"), ("+2", "13"), ("− 3", "10"), ("4", "4")):
        ann.fill("HP", typed)
        ann.field("HP").press("Enter")
        ann.sees("#status", f"{hp}/20")
        expect(ann.field("HP")).to_have_value(hp)
    ann.field("HP").blur()
    assert count(ann, "gains 2 HP") == 2


@pytest.mark.parametrize("leave", ["Enter", "Tab"])
def test_hp_that_changes_while_it_is_typed_over_is_replaced_only_after_asking(browsers, leave):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    (lark,) = ann.do("character.ready", name="Lark Delacroix")["created"]
    gm.do("character.edit", character=lark, sheet={"max_hp": 20, "hp": 9})
    ann.sees("#status", "9/20")
    for meanwhile, answer, hp in ((6, "Cancel", 6), (3, "Go ahead", 12)):
        ann.fill("HP", "12")
        gm.do("character.adjust", character=lark, field="hp", by=-3)
        ann.sees("#status", f"{meanwhile}/20")
        ann.field("HP").press(leave)
        ann.sees("#messages", f"This became “{meanwhile}” while you were typing. Save “12”?")
        ann.tap(answer)
        ann.sees("#status", f"{hp}/20")
        expect(ann.field("HP")).to_have_value(str(hp))
    ann.fill("HP", "13")
    ann.field("HP").press(leave)
    ann.sees("#status", "13/20")


def test_saves_in_quick_succession_ask_nothing_and_do_not_hide_a_change_that_follows(browsers):
    gm = browsers.gm("Cairn")
    ann = browsers.player("Ann")
    (hob,) = ann.do("character.random")["created"][:1]
    gm.do("character.edit", character=hob, sheet={"max_hp": 20, "hp": 9})
    ann.sees("#status", "9/20")
    for hp in ("15", "16", "17", "18"):
        ann.fill("HP", hp)
        ann.field("HP").press("Enter")
    ann.sees("#status", "18/20")
    ann.fill("HP", "2")
    gm.do("character.adjust", character=hob, field="hp", by=-3)
    ann.sees("#status", "15/20")
    ann.field("HP").press("Enter")
    ann.sees("#refusal", "This became “15” while you were typing. Save “2”?")
