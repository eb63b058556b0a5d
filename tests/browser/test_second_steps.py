"""A form forgets what it has sent, and keeps what it has not."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.test_burn import mode, set_challenge, take_seat

BURN = "Commit & Burn"


def tick(person, label):
    return person.menu.get_by_label(label, exact=True).first


def test_who_sees_my_rolls_holds_until_it_is_changed(browsers):
    gm = browsers.gm()
    ann, bob = browsers.player("Ann"), browsers.player("Bob")
    ann.tap("Dice")
    ann.page.locator("#dice").get_by_label("GM and me").check()
    ann.go("Rules of Luck & Nerve")
    ann.page.go_back()
    ann.page.reload()
    ann.sees("#roll-mode", "private rolls")
    ann.tap("Dice")
    ann.tap("Roll a d12")
    gm.sees("#entries", "Ann rolls")
    gm.do("say", text="And then")
    bob.sees("#entries", "And then")
    bob.does_not_see("#entries", "d12")


def test_a_second_edit_keeps_the_first(browsers):
    gm = browsers.gm()
    (ghoul,) = gm.do("bestiary.save", sheet={"name": "Ghoul", "hp": 6})["created"]
    gm.do("encounter.save", fields={"name": "Crypt", "groups": [{"creature": ghoul}]})
    gm.go("Bestiary")
    gm.tap("Edit Crypt")
    tick(gm, "Hidden").check()
    gm.tap("Save")
    gm.tap("Edit Crypt")
    gm.fill("How many", "3")
    gm.tap("Save")
    for label, text in (("HP", "9"), ("Morale", "7")):
        gm.tap("Edit Ghoul")
        gm.fill(label, text)
        gm.tap("Save")

    gm.tap("Edit Crypt")
    expect(tick(gm, "Hidden")).to_be_checked()
    expect(gm.field("How many")).to_have_value("3")
    gm.tap("Close")
    gm.tap("Edit Ghoul")
    assert [gm.field(label).input_value() for label in ("HP", "Morale")] == ["9", "7"]


def test_an_open_editor_follows_the_table_and_sends_only_what_was_touched(browsers):
    gm = browsers.gm()
    (ogre,) = gm.do("foe.create", sheet={"name": "Ogre", "hp": 12, "armor": 2, "morale": 9})["created"]
    gm.tap("More for Ogre")
    gm.fill("Morale", "4")
    gm.do("foe.edit", foe=ogre, sheet={"armor": 1})
    expect(gm.menu.get_by_label("Armor").first).to_have_value("1")
    expect(gm.field("Morale")).to_have_value("4")
    with gm.page.expect_request("**/do/foe.edit") as sent:
        gm.tap("Save")
    assert sent.value.post_data_json == {"foe": ogre, "sheet.morale:null": "4"}

    gm.tap("More for Ogre")
    gm.do("foe.remove", foe=ogre)
    gm.sees("#menu-trouble", "no longer on the table")


def test_a_menu_opens_fresh_whether_it_was_sent_or_abandoned(browsers):
    gm = browsers.gm()
    for name in "AB":
        gm.do("character.create", sheet={"name": name, "hp": 5})
    gm.tap("Ask for a test")
    tick(gm, "Impossible").check()
    gm.tap("STR")
    gm.sees("#entries", "It is impossible")
    gm.tap("Ask for a test")
    expect(tick(gm, "Impossible")).not_to_be_checked()
    tick(gm, "Impossible").check()
    gm.tap("Close")
    gm.tap("Ask for a test")
    expect(tick(gm, "Impossible")).not_to_be_checked()
    gm.tap("Close")

    gm.tap("Harm or heal…")
    tick(gm, "A").check()
    gm.fill("Condition", "Wet")
    gm.tap("Mark")
    gm.tap("Harm or heal…")
    tick(gm, "B").check()
    gm.fill("Amount", "2")
    gm.tap("Deal damage")
    expect(gm.page.locator("#party .hp")).to_have_text(["5/5 HP", "3/5 HP"])


def test_a_hand_is_clean_after_an_undo_a_concession_and_a_new_scene(browsers, server):
    gm = browsers.gm(BURN)
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull")
    marks = ann.page.locator(".held :checked:not([value=keep])")
    mode(ann, "Headlong", "Burn").check()
    ann.tap("Commit")
    gm.tap("Undo", gm.entry("Headlong"))
    ann.sees("#hand", "Headlong")
    expect(marks).to_have_count(0)
    mode(ann, "Leverage", "Burn").check()
    mode(ann, "Headlong", "Discard").check()
    ann.sees(".outlook", "Burns Leverage")
    ann.sees(".outlook", "Discards Headlong")
    ann.tap("Commit")
    ann.does_not_see("#hand", "Leverage")

    set_challenge(gm, "Might")
    mode(ann, "Hammer Blow", "Burn").check()
    ann.tap("Concede")
    expect(marks).to_have_count(0)
    mode(ann, "Hammer Blow", "Burn").check()
    gm.tap("End scene 1")
    expect(marks).to_have_count(0)


def test_the_bar_follows_a_card_that_the_gm_rewrites(browsers, server):
    gm = browsers.gm(BURN)
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull")
    mode(ann, "Hammer Blow", "Play").check()
    ann.sees(".outlook", "Plays Hammer Blow")
    gm.go("Cards")
    gm.tap("Edit Hammer Blow")
    gm.fill("When Played", "Ring the bell.")
    gm.look("burn-card-editor")
    gm.tap("Save")
    ann.sees(".outlook", "Ring the bell.")
    ann.sees("#entries", "The GM changes one of Brannoch Tull’s cards: Hammer Blow")


def test_the_last_choice_of_a_target_counts_and_a_challenge_leaves_the_hand_in_sight(browsers, server):
    gm = browsers.gm(BURN)
    ann = take_seat(browsers, server, "Ann", "Brannoch Tull")
    first_card = ann.page.locator(".held").first
    first_card.scroll_into_view_if_needed()
    gm.tap("Set a Challenge")
    gm.fill("Other target", "5")
    expect(gm.menu.locator("[name=target]:checked")).to_have_count(0)
    gm.menu.get_by_label("8 Very Hard").check()
    expect(gm.field("Other target")).to_have_value("")
    gm.tap("Might")
    ann.sees(".challenge", "8")
    expect(ann.page.locator(".ways > *").first).to_be_attached()
    expect(first_card).to_be_in_viewport(ratio=0.5)
    ann.look("burn-hand-in-sight")


def test_a_refused_value_gives_way_to_the_true_one(browsers):
    browsers.gm()
    ann = browsers.player("Ann")
    ann.tap("Big Tom", exact=False)
    ann.fill("HP", "25")
    ann.fill("Maximum HP", "0")
    ann.page.keyboard.press("Enter")
    ann.sees("#refusal", "at least 1")
    ann.field("Maximum HP").blur()
    expect(ann.field("HP")).to_have_value("9")
    expect(ann.field("Maximum HP")).to_have_value("9")


def test_armor_that_is_emptied_is_none(browsers):
    gm = browsers.gm("Stress & Fallout")
    gm.do("foe.create", sheet={"name": "Hound", "armor": 2})
    gm.tap("More for Hound")
    gm.fill("Armor", "")
    gm.tap("Save")
    gm.tap("More for Hound")
    assert gm.field("Armor").input_value() in ("", "0")


def test_the_invite_menu_shows_the_present_code(browsers):
    gm = browsers.demo("Cairn")
    gm.tap("Invite")
    old_link = gm.field("Invite link").input_value()
    old_code = gm.menu.get_by_alt_text("QR code").get_attribute("src")
    gm.tap("Close")
    other_tab = browsers.open(urljoin(gm.page.url, "seats"), cookies=gm.cookies)
    other_tab.press("Replace it with a new one")
    other_tab.sees("#refusal", "will stop working")
    other_tab.agree()
    expect(other_tab.field("Invite link")).not_to_have_value(old_link)
    gm.tap("Invite")
    expect(gm.field("Invite link")).to_have_value(other_tab.field("Invite link").input_value())
    assert gm.menu.get_by_alt_text("QR code").get_attribute("src") != old_code


@pytest.mark.parametrize("game", ["Luck & Nerve", "Stress & Fallout", BURN])
def test_a_wizard_keeps_its_draft_until_it_is_discarded(browsers, game):
    browsers.gm(game)
    ann = browsers.player("Ann")
    ann.page.get_by_role("link", name="Build your own").click()
    ann.fill("Name", "Isa")
    choice = ann.page.locator(".wizard :is([type=radio], [type=checkbox]):not(:checked)").first
    chosen = ann.page.locator("[name='{}'][value='{}']".format(*choice.evaluate("each => [each.name, each.value]")))
    choice.check()
    ann.page.reload()
    expect(ann.field("Name")).to_have_value("Isa")
    expect(chosen).to_be_checked()
    ann.look(f"wizard-draft-{game[:4]}")
    ann.tap("Discard")
    expect(ann.field("Name")).to_have_value("")
    expect(chosen).not_to_be_checked()


def test_the_dice_box_reads_00_as_100_and_keeps_a_label_last(browsers):
    gm = browsers.gm(device={"viewport": {"width": 390, "height": 844}})
    gm.tap("Menu")
    gm.menu.get_by_label("I roll real dice").check()
    gm.tap("Close")
    gm.tap("Dice")
    gm.fill("Dice to roll", "d100 for luck")
    gm.sees("#dice-reading i", "for luck")
    gm.tap("Add 1")
    expect(gm.field("Dice to roll")).to_have_value("d100+1 for luck")
    gm.tap("Roll")
    gm.fill("The face", "00")
    gm.tap("Enter")
    gm.sees("#latest", "101")
