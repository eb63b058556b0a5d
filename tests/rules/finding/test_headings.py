"""Text that was pasted from a PDF, and marks no headings."""

import re

import pytest

from app.rules.text.chapters import headed
from app.rules.text.finding.headings import with_headings
from app.rules.text.finding.tables import tables_in
from app.rules.text.sections import cut_up

ROOMS = """The Farm
1 A muddy yard. Geese patrol it from
dawn until dusk.
2 The barn has lost most of its roof and all of
its doors. Hay rots in heaps.
d4 Barn Finds
1 A fork
2 A nest
3 A boot
4 A sleeper
3 Cider House
The press is still wet.
4 HP, 9 STR, paddle (d6)
"""


def titles(text):
    marked = with_headings(text)
    assert re.findall(r"\w+", marked) == re.findall(r"\w+", text)
    return [cut.title for cut in cut_up(marked)]


def test_numbered_rooms_become_sections_but_a_tables_rows_do_not():
    assert titles(ROOMS) == ["The Farm", "1. A muddy yard", "2", "3. Cider House"]
    assert [table.name for table in tables_in(cut_up(with_headings(ROOMS))[2].text, ["2"])] == ["Barn Finds"]


@pytest.mark.parametrize(
    "paragraph",
    [
        "Three crooked trees lean\nover the wall. Rooks nest there.",
        "The wall was built by\nFarmer Hale.",
        "It is dark. Nobody comes\nHere after dusk.",
        "1. Shut the gate\n2. Feed the geese\n3. Go home",
        "```\n\nNo Entry\n\n```",
        "%%\n\nThe Truth\n\n%%",
    ],
)
def test_a_wrapped_line_a_list_or_a_comment_is_no_heading(paragraph):
    assert titles(f"Orchard\n\n{paragraph}\n\nBee Garden\n\nIt hums.") == ["Orchard", "Bee Garden"]


def test_a_title_is_found_even_where_the_blank_lines_were_lost():
    assert titles("Orchard\nRooks nest here.\nThe Bee Garden\nIt hums all day.") == ["Orchard", "The Bee Garden"]


@pytest.mark.parametrize(
    "keys", [("A1", "A2", "B1", "B2"), ("1", "2", "4", "5"), ("12", "13", "14"), ("ROOM 1", "ROOM 2")], ids=" ".join
)
def test_rooms_may_have_letters_skip_a_number_or_begin_late(keys):
    text = "\n".join(f"{key}.\tLoft. Owls roost here. They bite." for key in keys)
    assert titles(text) == [f"{key}. Loft" for key in keys]


def test_a_list_inside_a_room_does_not_end_the_rooms():
    rooms = [f"{number}. Loft. Owls roost here. They bite." for number in range(1, 6)]
    text = "\n".join([*rooms[:3], "1. Shut the gate", "2. Feed the geese", *rooms[3:]])
    assert titles(text) == [f"{number}. Loft" for number in range(1, 6)]


def test_rooms_are_kept_though_the_last_line_looks_like_a_heading():
    assert "## 3. Cider House" in headed(f"{ROOMS}\nThe End")


def test_spells_in_alphabetical_order_are_no_rooms():
    spells = (
        f"{number}. {letter}ane: It lasts a turn. Save to resist." for number, letter in enumerate("BCDFJLMPS", 1)
    )
    assert titles("\n".join(spells)) == [""]
