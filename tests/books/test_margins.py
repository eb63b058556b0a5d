"""The GM's layer over the text: notes, ticks, and buttons of their own."""

import pytest

from app.play.campaigns.bookmarks import save_bookmark
from app.rules.table.books.playing import Bookmark
from tests.books.reading import all_known_to, ask, buttons_of, edit, room, sections, write

pytestmark = pytest.mark.parametrize("rules", ["stress"])

LOFT = "# Loft\n\nThe boards sag. A moth, a wren or an owl. In a tin: 5 gp. In a sock: 5 gp.\n\n# Cellar\n\nDamp."


@pytest.fixture
def loft(gm):
    write(gm, LOFT)
    return room(gm, "Loft").section


def made(gm):
    return [(each.label, each.summary or each.leads_to.title) for each in buttons_of(room(gm, "Loft"))]


def test_a_note_and_a_tick_are_the_gms_alone_and_are_undone_apart(gm, ann, loft):
    note = gm.do("section.note", section=loft, text="They broke the crock.")
    gm.do("section.visit", section=loft)
    gm.do("page.show", section=loft)
    assert "crock" not in all_known_to(ann)
    assert [(each.visited, each.has_note) for each in ask(gm, "outline").pages[0].entries] == [
        (True, True),
        (False, False),
    ]
    assert "ticked already" in gm.refused("section.visit", section=loft)
    gm.do("undo", entry=note.id)
    assert (room(gm, "Loft").visited, room(gm, "Loft").notes[0].text) == (True, "")


def test_a_note_is_never_written_over_unseen_or_lost_with_its_heading(gm, loft):
    (blank,) = room(gm, "Cellar").notes
    gm.do("section.note", section=blank.section, text="Flooded.", revision=blank.revision)
    assert "Flooded" in gm.refused("section.note", section=blank.section, text="Dry.", revision=blank.revision)
    gm.do("page.save", page=room(gm, "Loft").page, title="Mill", text=LOFT.replace("# Cellar", ""))
    assert room(gm, "Loft").notes[0].text == "Flooded."


def test_the_section_opens_at_the_gms_place(campaigns, gm, loft):
    assert ask(gm, "section").section.title == "Loft"
    save_bookmark(campaigns, gm.seat, Bookmark(section=room(gm, "Cellar").section))
    edit(gm, room(gm, "Cellar"), "Cellar", "Crypt")
    assert ask(gm, "section").section.title == "Crypt"


def test_any_words_become_any_button_and_stay_one_through_an_edit(gm, loft):
    moth = gm.do("bestiary.save", sheet={"name": "Giant Moth"}).created[0]
    offered = {each.label: each.params for each in ask(gm, "selection", section=loft, words="The boards sag").likely}
    gm.do("button.set", section=loft, words="The boards sag", **offered["DEX save"])
    (likeliest, *_) = ask(gm, "selection", section=loft, words="A moth").likely
    gm.do("button.set", section=loft, words="A moth", **likeliest.params)
    gm.do("button.set", section=loft, words="a wren", leads_to=room(gm, "Cellar").section)
    gm.do("button.set", section=loft, words="an owl", meaning="STR save or take d4 damage")
    edit(gm, room(gm, "Loft"), "The boards", "It is **dark**.\n\nThe boards")
    assert made(gm)[:4] == [
        ("The boards sag", "DEX save"),
        ("A moth", "Bring on Giant Moth"),
        ("a wren", "Cellar"),
        ("an owl", "STR save; if they fail, deal d4 damage"),
    ]
    assert buttons_of(room(gm, "Loft"))[1].foe.foe == moth


def test_one_of_two_like_buttons_is_changed_removed_and_put_back(gm, loft):
    coins = ("5 gp", "5 money to the stash")
    second = {"section": loft, "words": "5 gp", "before": "In a tin: 5 gp. In a sock: "}
    gm.do("button.set", **second, steps=[{"do": "loot", "name": "Sock"}])
    assert made(gm) == [coins, ("5 gp", "Sock to the stash")]
    gm.do("button.set", **second)
    assert made(gm) == [coins]
    gm.do("button.reset", **second)
    assert made(gm) == [coins, coins]


def test_selected_words_become_a_table(gm, loft):
    gm.do("button.table", section=loft, words="A moth, a wren or an owl", name="Wings")
    (table,) = (each for each in gm.view.prep.tables if each.name == "Wings")
    assert [row.text for row in table.rows] == ["A moth", "a wren", "an owl"]
    assert made(gm)[0] == ("A moth, a wren or an owl", "Roll on Wings")


def test_words_that_are_not_there_or_mean_nothing_are_refused(gm, loft):
    assert "not in this section" in gm.refused("button.set", section=loft, words="Damp")
    assert "Nothing to do" in gm.refused("button.set", section=loft, words="sag", meaning="be sad")
    assert "no foe called" in gm.refused("button.set", section=loft, words="sag", steps=[{"do": "foe", "name": "Yeti"}])


@pytest.mark.parametrize("is_pasted_elsewhere", [False, True])
def test_a_note_outlasts_its_section(gm, loft, is_pasted_elsewhere):
    cellar = room(gm, "Cellar").section
    gm.do("section.note", section=cellar, text="Flooded.")
    gm.do("section.visit", section=cellar)
    write(gm, "# Cellar\n\nDamp." if is_pasted_elsewhere else "Hay.", "Barn")
    gm.do("page.rewrite", section=cellar, text="")
    heir = room(gm, "Cellar" if is_pasted_elsewhere else "Loft")
    assert (heir.notes[0].text, heir.visited) == ("Flooded.", is_pasted_elsewhere)


def test_a_button_stays_on_its_words_when_their_like_is_written_before_them(gm, loft):
    gm.do("button.set", section=loft, words="wren", steps=[{"do": "loot", "name": "Egg"}])
    edit(gm, room(gm, "Loft"), "The boards", "No wren sings. The boards")
    assert buttons_of(room(gm, "Loft"))[0].start > len("No wren sings. The boards")


def test_a_room_is_known_by_its_own_heading_and_not_by_its_first_subheading(gm):
    write(gm, "# Caves\n\n## Grotto\n\n### The lever\n\nIt sticks.\n\n### The pool\n\nCold.\n\n## Well\n\nDry.")
    assert [each.title for each in sections(gm)] == ["Grotto", "Well"]


@pytest.mark.parametrize(
    ("words", "name", "hp"),
    [
        ("2d4 moths", "Moth", None),
        ("three wolves", "Wolves", None),
        ("OWL 6HP AR0 Beak 1d6", "OWL", 6),
        ("Owl 2HD AC7 1d4", "Owl", None),
        ("Owls: HD2", "Owls", None),
    ],
)
def test_selected_words_are_the_draft_of_a_foe(gm, words, name, hp):
    write(gm, f"# Loft\n\nHere are {words}.")
    sheet = ask(gm, "new_foe", section=room(gm, "Loft").section, words=words).sheet
    assert (sheet.name, sheet.hp) == (name, hp)


@pytest.mark.parametrize("words", ["3 moths", "moths"])
def test_a_foe_that_is_made_of_words_is_a_button_wherever_they_stand(gm, words):
    write(gm, "# Loft\n\nBeware of 3 moths.\n\n# Cellar\n\n2 moths sleep here.")
    foe = {"section": room(gm, "Loft").section, "words": words, "sheet": {"name": "Moth", "hp": 2}}
    gm.do("button.foe", **foe)
    steps = [step for title in ("Loft", "Cellar") for each in buttons_of(room(gm, title)) for step in each.steps]
    assert [(step.name, step.amount) for step in steps] == [("Moth", "3"), ("Moth", "2")]
    assert "already one" in gm.refused("button.foe", **foe)


def test_the_draft_of_a_foe_shows_the_stats_that_its_book_has_for_another_game(gm):
    write(
        gm, "# Loft\n\n3 moths, at the lamp.\n\n# Stats\n\n**Owl**: HD2 AC7. **Moths**: HD1 AC9 1d2. **Rat**: HD1 AC8."
    )
    assert ask(gm, "new_foe", section=room(gm, "Loft").section, words="3 moths").printed_stats == "HD1 AC9 1d2."
