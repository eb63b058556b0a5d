"""Typing is neither lost nor doubled, whatever becomes of a request."""

import re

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
    ann.is_live()
    return ann


def marks(person):
    return person.page.locator(".unsaved > span:visible")


def test_notes_typed_offline_say_so_and_are_sent_when_the_connection_returns(gm, ann):
    ann.page.context.set_offline(True)
    ann.fill("Notes", "The bell rings at midnight")
    expect(marks(ann)).to_have_text("Unsaved")
    ann.tap("Scene")
    ann.sees("#refusal", "will be sent when the connection returns")
    ann.tap("Sheet")
    expect(marks(ann)).to_have_text("Waiting to send")
    ann.look("phone-notes-offline")
    ann.page.context.set_offline(False)
    gm.sees("#entries", "Ann writes in")
    expect(marks(ann)).to_have_count(0)
    ann.page.evaluate("localStorage.clear()")
    ann.page.reload()
    expect(ann.field("Notes")).to_have_value("The bell rings at midnight")


def test_notes_outlast_a_reload_in_the_middle_of_a_word(gm, ann):
    ann.field("Notes").press_sequentially("The bell ri")
    ann.page.reload()
    expect(ann.field("Notes")).to_have_value("The bell ri")
    gm.sees("#entries", "Ann writes in")


@pytest.mark.parametrize("reply", ["slow", "lost"])
def test_typing_on_through_a_save_is_no_conflict_with_oneself(gm, ann, reply):
    held = []
    ann.page.route("**/do/notes.save", lambda route: held.append((route, route.fetch())), times=1)
    ann.fill("Notes", "The bell")
    ann.field("Notes").blur()
    gm.sees("#entries", "Ann writes in")
    ann.fill("Notes", "The bell rings")
    ((route, response),) = held
    route.fulfill(response=response) if reply == "slow" else route.abort()
    ann.pause()
    ann.press("Save notes")
    expect(marks(ann)).to_have_count(0)
    expect(ann.page.locator("#refusal")).to_be_hidden()
    ann.page.reload()
    expect(ann.field("Notes")).to_have_value("The bell rings")


def test_someone_elses_writing_is_still_not_lost_unseen(gm, ann):
    ann.field("Notes").press_sequentially("Mine")
    tom = ann.page.locator(".sheet").get_attribute("id").removeprefix("sheet-")
    gm.do("notes.save", character=tom, text="The GM’s", revision=0)
    ann.sees("#entries", "The GM writes in")
    ann.field("Notes").blur()
    ann.sees("#refusal", "Your text lacks: “The GM’s”")
    ann.look("notes-conflict")
    expect(ann.field("Notes")).to_have_value("Mine")
    ann.page.locator("#refusal button").click()
    expect(marks(ann)).to_have_count(0)
    expect(ann.field("Notes")).to_have_value("The GM’s\nMine")
    ann.look("notes-kept-both")
    ann.field("Notes").press_sequentially("!")
    ann.field("Notes").blur()
    expect(marks(ann)).to_have_count(0)
    ann.page.reload()
    expect(ann.field("Notes")).to_have_value(re.compile(r"^!?The GM’s\nMine!?$"))


def test_a_new_page_whose_reply_is_lost_is_one_page(gm):
    gm.go("Library")
    gm.tap("New page")
    gm.fill("Title", "Plans")
    gm.fill("Text", "The bell")
    gm.lose_next_reply()
    gm.press("Save")
    gm.sees("#refusal", "did not answer")
    gm.fill("Text", "The bell rings")
    gm.press("Save")
    expect(gm.menu).to_have_count(0)
    gm.tap("Edit Plans")
    expect(gm.field("Text")).to_have_value("The bell rings")


def test_a_page_left_unsaved_is_marked_and_still_there_after_a_reload(gm):
    gm.go("Library")
    gm.tap("New page")
    gm.fill("Title", "Plans")
    gm.tap("Close")
    gm.page.reload()
    expect(gm.page.locator("[data-unsaved]")).to_have_text(["New page"])
    gm.look("notes-unsaved")
    gm.tap("New page", exact=False)
    expect(gm.field("Title")).to_have_value("Plans")

    gm.page.context.set_offline(True)
    gm.press("Save")
    expect(marks(gm)).to_have_text("Waiting to send")
    gm.tap("Close")
    gm.page.context.set_offline(False)
    gm.sees("#gm-notes #found", "Plans")
    expect(gm.page.locator("[data-unsaved]")).to_have_count(0)


def test_a_roll_is_never_queued_and_its_note_says_so_when_the_connection_returns(gm, ann):
    ann.page.context.set_offline(True)
    ann.press("Test Strength", exact=False)
    ann.sees("#refusal", "The table did not answer")
    ann.page.context.set_offline(False)
    ann.sees("#refusal", "The connection is back. If that tap is not in the log, tap again")
    ann.tap("Lose 1 HP")
    expect(ann.page.locator("#refusal")).to_be_hidden()
    gm.sees("#party", "8/9 HP")
    gm.does_not_see("#entries", "tests STR")


def test_what_a_turn_needs_opens_offline_and_another_menu_says_why_not(ann):
    ann.page.context.set_offline(True)
    ann.tap("Attack with Unarmed")
    ann.tap("Close")
    ann.press("Add a weapon")
    ann.sees("#menu-trouble", "The table did not answer")
    ann.look("phone-menu-offline")
    ann.page.context.set_offline(False)
    expect(ann.field("Name")).to_be_visible()
    expect(ann.page.locator("#menu-trouble")).to_be_hidden()
