"""A campaign that version 2 stored, from its database and from its file, in which a page was one string."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.play.campaigns.seating import renew_link
from app.store.database import Database
from tests.books.reading import all_known_to, ask, bring, buttons_of, edit, preview, room, whole_text
from tests.exchange.moving import assert_comes_back, imported
from tests.support import Person

SAVED = Path(__file__).parents[1] / "fixtures" / "version_2_books"
EXPORT = (SAVED / "campaigns" / "stress.json").read_bytes()


@pytest.fixture
def database(tmp_path):
    with closing(Database(f"sqlite:///{shutil.copy(SAVED / 'tableside.db', tmp_path)}")) as database:
        database.migrate()
        yield database


@pytest.fixture
def from_the_database(campaigns, dice):
    (campaign,) = campaigns.names()
    seats = (Person(campaigns, dice, renew_link(campaigns, campaign, it["id"])) for it in json.loads(EXPORT)["seats"])
    return SimpleNamespace(**dict(zip(("gm", "ann", "bob"), seats, strict=True)))


@pytest.fixture(params=["database", "file"])
def party(request, from_the_database):
    return from_the_database if request.param == "database" else imported(from_the_database, EXPORT)


def test_its_books_notes_and_what_each_player_holds_come_over(gm, ann, bob):
    assert [book.title for book in gm.view.prep.books] == ["The Wreck", "The Abbey"]
    assert all(words in whole_text(gm) for words in ("Scrolls about", "One bites", "He is dead", "The cook?"))
    shared = [("Debts", "Odo owes 5 gp."), ("Clues", "A ticket. A key.")]
    assert [(each.title, each.text) for each in bob.view.prep.pages] == [("A tale", "A tale."), *shared]
    (upstairs,) = ann.view.prep.handouts
    assert "Scrolls about crows.\n" in upstairs.text
    assert not any(secret in all_known_to(ann) for secret in ("One bites", "He is dead", "The cook?"))
    edit(gm, room(gm, "2. Study"), "Scrolls", "Maps")
    assert ann.view.prep.handouts == (upstairs,)


def test_what_was_taken_stays_taken(gm):
    edit(gm, room(gm, "1. Hall"), "1. Hall", "1. Great Hall")
    rooms = (buttons_of(room(gm, title)) for title in ("1. Great Hall", "2. Study"))
    taken = [[each.is_taken for each in buttons if each.treasure] for buttons in rooms]
    assert taken == [[False, True, True, True], [True]]


def test_the_gms_place_comes_over(from_the_database):
    assert ask(from_the_database.gm, "section").section.title == "2. Study"


def test_its_foes_and_tables_still_have_their_buttons(gm):
    assert ask(gm, "entrance", foe=buttons_of(room(gm, "1. Hall"))[0].foe.foe).sheet.armor == 2
    assert [each.name for each in room(gm, "Omens").blocks[1].tables] == ["Omens"]


def test_its_text_counts_as_edited_when_a_new_version_comes(party, gm):
    abbey = gm.view.prep.books[1].id
    second = whole_text(gm, abbey).replace("Scrolls", "Books").replace("3 HP", "4 HP") + "\n\n### Well\n\nDeep."
    assert {each.name for each in preview(gm, second, book=abbey).content if each.clash} == {"2. Study", "Cultist"}
    bring(gm, second, book=abbey)
    assert all(words in whole_text(gm) for words in ("Scrolls", "3 HP", "Deep."))
    assert [(each.book, each.sheet.armor) for each in gm.view.prep.bestiary if each.name == "Cultist"] == [(abbey, 2)]
    assert_comes_back(party)


def test_all_of_its_log_can_be_undone(gm, ann):
    seen = set()
    for entry in reversed(gm.log()):
        gm.do("undo", entry=entry.id)
        seen |= {book.title for book in gm.view.prep.books}
    assert (seen, gm.view.prep.pages, ann.view.prep.pages) == ({"Gone", "The Abbey", "The Wreck"}, (), ())
