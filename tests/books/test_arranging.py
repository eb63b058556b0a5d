"""Splitting, joining, renaming and leaving out, in a book that is at the table and in one that is being imported."""

import random
import re
from dataclasses import replace

import pytest

from app.exchange.book_preview import book_preview
from app.exchange.imports import import_reading, read_upload, rehearse
from app.rules.core.errors import Refusal
from app.rules.table.books.documents import Section
from app.rules.table.books.library import library_of
from app.rules.table.files.fixes import Fix
from app.rules.text.recutting import cut_in_two, parts_of
from app.rules.text.secrets import for_players
from app.rules.text.sections import cut_up
from tests.books.reading import ask, bring, buttons_of, room, whole_text
from tests.exchange.uploading import upload

MILL = """# Mill

## Upstairs

### 1. Loft %% dry rot %%

Sacks, and a way down to [[Sluice]].

**2. Hoist.** A rope hangs here.

**Sack Mite** 2 HP, nip (d4)

### Eel

4 HP, bite (d6)

## Sluice

It roars. A Sack Mite drinks here.

### 3. Race

1. Wheel: it turns.
2. Weir: it foams.

%% A body.

Under the weir. %%

## Adverts

Buy the sequel.

### Ogre

9 HP, club (d10)
"""


def named(gm, title):
    return next(each.id for each in gm.seat.campaign.table.all(Section) if each.title == title)


def outline(gm):
    library = library_of(gm.seat.campaign.table)
    return [[each.title for each in library.sections_of(page)] for page in library.pages]


def foes(gm):
    """Each with the title of the section that it is printed in."""
    table = gm.seat.campaign.table
    return {each.name: table.find(Section, each.sections[0]).title for each in gm.view.prep.bestiary if each.book}


def foe(gm, name):
    return next(each.id for each in gm.view.prep.bestiary if each.name == name)


@pytest.mark.parametrize(
    ("part", "split_off"),
    [
        ("**2. Hoist.** A rope.", "## 2. Hoist\n\nA rope."),
        ("2\\. **Hoist**: A rope.", "## 2. Hoist\n\nA rope."),
        ("2. Hoist. A rope\n   hangs.", "## 2. Hoist\n\nA rope\nhangs."),
        ("**Pull it**, and it falls.", "## Pull it\n\n**Pull it**, and it falls."),
        ("The Hoist", "## The Hoist"),
        ("> A rope hangs here, wet and frayed.", "## A rope hangs here, wet\n\n> A rope hangs here, wet and frayed."),
        ("%% Trap %% Rope", "## Rope\n\n%% Trap %% Rope"),
    ],
)
def test_a_split_makes_a_heading_of_the_opening_words(part, split_off):
    (section,) = cut_up(f"## Loft\n\nDust.\n\n{part}")
    assert cut_in_two(section, 1, level=2) == f"## Loft\n\nDust.\n\n{split_off}"


def test_a_section_can_be_split_at_a_list_item_or_a_numbered_line_and_never_in_a_comment():
    (section,) = cut_up("## Loft\n\nDust.\n7. Attic\nCold.\n\n- Rope\n- Hook\n\n%% One.\n\nTwo. %%")
    assert [part.strip() for part in parts_of(section)] == [
        *("Dust.", "7. Attic\nCold.", "- Rope", "- Hook", "%% One.\n\nTwo. %%")
    ]


def test_foes_notes_and_links_go_with_their_words(gm):
    bring(gm, MILL)
    loft = named(gm, "1. Loft")
    hoist = gm.do("section.split", section=loft, part=1).result["section"]
    assert foes(gm) == {"Sack Mite": "2. Hoist", "Eel": "Eel", "Ogre": "Ogre"}
    assert "has changed" in gm.refused("section.split", section=loft, part=0, revision=1)

    gm.do("section.rename", section=named(gm, "Eel"), title="Mill *Eel*")
    gm.do("content.rename", content=foe(gm, "Sack Mite"), name="Flour Mite")
    assert "already" in gm.refused("content.rename", content=foe(gm, "Ogre"), name="flour mite")
    gm.do("section.note", section=hoist, text="Cut.")
    gm.do("section.join", section=hoist)
    gm.do("section.join", section=named(gm, "Sluice"))
    gm.do("section.remove", section=named(gm, "Adverts"), with_subsections=True)

    assert outline(gm) == [["Mill", "Upstairs", "1. Loft", "Mill *Eel*", "3. Race"]]
    assert foes(gm) == {"Flour Mite": "1. Loft", "Mill *Eel*": "Mill *Eel*"}
    assert room(gm, "1. Loft").notes[0].text == "Cut."
    assert [each.leads_to.title for each in buttons_of(room(gm, "1. Loft")) if each.leads_to] == ["Mill *Eel*"]
    assert "Nothing comes before" in gm.refused("section.join", section=named(gm, "Mill"))


def test_a_new_version_respects_what_was_put_right_in_the_preview(gm):
    fixes = (
        Fix(action="section.split", params={"section": "section-3", "part": 1}),
        Fix(action="section.join", params={"section": "section-5"}),
        Fix(action="section.remove", params={"section": "section-7", "with_subsections": True}),
        Fix(action="content.rename", params={"content": "creature-1", "name": "Flour Mite"}),
        Fix(action="content.remove", params={"content": "creature-2"}),
        Fix(action="book.rename", params={"book": "book", "title": "The Mill"}),
    )
    reading = replace(read_upload(gm.seat, upload(MILL.encode())), fixes=fixes)
    book = import_reading(gm.campaigns, gm.seat, reading, None).book
    as_fixed = [["Mill", "Upstairs", "1. Loft", "2. Hoist", "Eel", "3. Race"]], {"Flour Mite": "2. Hoist"}
    assert (outline(gm), foes(gm)) == as_fixed

    for word in ("creaks", "spins"):
        bring(gm, MILL.replace("it turns", f"it {word}"), book=book)
        assert (outline(gm), foes(gm)) == as_fixed
        assert f"it {word}" in whole_text(gm)
    assert gm.view.prep.books[0].title == "The Mill"


def test_a_doubt_stays_with_its_own_foe_or_section(gm):
    text = "# Docks\n\n## Pier\n\n**Rat** 2 HP, bite (d4)\n\n**Rat** 5 HP, bite (d8)\n\n**Rat (2): Elder** 7 HP"
    text += "\n\n## Shed\n\n| 2d6 | Finds |\n|-|-|\n| 1,1 | Tar |\n| 1,2 | Net |\n| 1,3 | Oar |"
    rehearsal = rehearse(gm.seat, read_upload(gm.seat, upload(text.encode())))
    assert [piece.name for piece in rehearsal.report.content if piece.doubts] == ["Rat (2)"]
    (places,) = book_preview(rehearsal, rehearsal.fixed, gm.seat.viewer).warnings.values()
    assert [place.title for place in places] == ["Shed"]


def words(text):
    return set(re.findall(r"[a-z]+", text.lower()))


@pytest.mark.parametrize("seed", range(3))
def test_arranging_loses_no_word_tells_no_secret_adds_no_foe_and_is_undone(gm, seed):
    chance = random.Random(seed)
    bring(gm, MILL)
    gm.do("content.remove", content=foe(gm, "Eel"))
    start = outline(gm), whole_text(gm), foes(gm)
    entries = []
    for _ in range(15):
        section = chance.choice(gm.seat.campaign.table.all(Section))
        parts = len(ask(gm, "arrange", section=section.id).parts)
        action, params = chance.choice(
            [
                ("section.split", {"part": chance.randrange(parts or 1)}),
                ("section.join", {}),
                ("section.rename", {"title": f"{section.title[:60]} %%<b> #"}),
            ]
        )
        try:
            entries.append(gm.do(action, section=section.id, **params))
        except Refusal:
            continue
        text = whole_text(gm)
        assert words(text) >= words(MILL)
        assert not words(for_players(text)) & {"rot", "body"}
        assert "sequel" in for_players(text)
        assert [cut.title for cut in cut_up(text)] == [title for page in outline(gm) for title in page]
        assert len(foes(gm)) == 2
    assert len(entries) > 8
    for entry in reversed(entries):
        gm.do("undo", entry=entry.id)
    assert (outline(gm), whole_text(gm), foes(gm)) == start


def test_a_preview_of_a_book_without_rooms_opens_on_its_first_words_and_not_its_front_matter(gm):
    text = "---\nlayout: default\n---\n\n# Mill\n\n## Loft\n\nSacks.\n\n## Sluice\n\nIt roars."
    rehearsal = rehearse(gm.seat, read_upload(gm.seat, upload(text.encode())))
    assert book_preview(rehearsal, rehearsal.fixed, gm.seat.viewer).open.title == "Loft"


def test_a_new_heading_may_put_a_secret_between_others(gm):
    bring(gm, "# Mill\n\n## Loft\n\nSacks %%rot%% %%mice%%\n\nA rope %%frayed%%")
    gm.do("section.split", section=named(gm, "Loft"), part=1, title="Hoist %%rot%%")
    assert re.findall(r"%%(\w+)%%", whole_text(gm)) == ["rot", "mice", "rot", "frayed"]
    assert "rot" not in for_players(whole_text(gm))
