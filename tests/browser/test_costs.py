"""A costly tap says what it costs, and asks first where an undo would not mend it."""

from playwright.sync_api import expect


def test_a_question_can_be_cancelled_and_asked_again(browsers):
    tom = browsers.demo("Luck & Nerve", seat="Priya")
    expect(tom.page.get_by_role("button", name="Take a Break")).to_contain_text("Wasted at full HP")
    for answer in ("Cancel", "Go ahead"):
        tom.does_not_see("#entries", "a night’s")
        tom.press("Rest A whole night")
        tom.sees("#refusal", "a fight is under way")
        tom.tap(answer)
    tom.sees("#entries", "Big Tom Adeyemi gets a night’s")


def test_treatment_and_the_clock_say_who_would_die(browsers, server):
    gm = browsers.gm()
    ann = browsers.player("Ann")
    ann.tap("Marguerite Voss", exact=False)
    (vera,) = gm.do("character.create", sheet={"name": "Vera", "hp": 2, "abilities": {"tgh": -3}})["created"]
    gm.do("harm", target=vera, amount=2)
    server.load(d20=[3], d4=[4])
    gm.tap("Roll", ".prompt", exact=False)
    expect(ann.page.get_by_role("button", name="Treat Vera")).to_contain_text("DR 18. Failure kills")
    expect(ann.page.locator(f"#patient-{vera}").get_by_label("In my lane")).to_be_visible()
    ann.page.locator(f"#patient-{vera}").scroll_into_view_if_needed()
    ann.look("phone-treat-cost")
    gm.tap("Clock", exact=False)
    gm.press("+ 1 hour Vera dies")
    gm.sees("#refusal", "Nobody has treated Vera")
    gm.look("gm-clock-cost")
    gm.page.keyboard.press("Escape")
    expect(gm.menu).to_be_visible()
    gm.sees("#status", "08:00")


def test_a_gm_who_rolls_in_secret_is_offered_to_resolve_in_the_open(browsers):
    gm = browsers.demo("Stress & Fallout")
    gm.do("fight.next")
    gm.page.locator("#dice").get_by_label("GM and me").check()
    gm.press("Resolve", exact=False)
    gm.sees("#refusal", "You are rolling in secret")
    with gm.page.expect_request("**/do/side.resolve") as sent:
        gm.tap("Roll in the open")
    assert "visibility" not in sent.value.post_data


def test_the_wizard_asks_about_unspent_ranks(browsers):
    browsers.gm()
    ann = browsers.player("Ann")
    ann.page.get_by_role("link", name="Build your own").click()
    ann.fill("Name", "Isa")
    ann.page.get_by_role("group", name="Strength").get_by_label("+2").check()
    expect(ann.page.locator("#budget [data-question]")).to_be_attached()
    ann.press("Create")
    ann.sees("#refusal", "unspent ranks are lost")
