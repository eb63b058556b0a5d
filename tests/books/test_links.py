"""A link leads to the place that was meant, and goes on leading there."""

import pytest

from tests.books.reading import ask, bring, buttons, buttons_of, edit, room, sections, write, zipped

pytestmark = pytest.mark.parametrize("rules", ["stress"])

VAULT = {
    "Keep/Level 1/Entrance.md": "A gate.",
    "Keep/Level 2/Entrance.md": "A stair.",
    "Keep/Room 1-2.md": "Twin cells.",
    "Keep/Room 12.md": "A well.",
    "Keep/Odo.md": "---\naliases: [The Miller, Old Odo]\n---\nHe lies.",
    "Keep/Cellars.md": "# East\n\nDry.\n\n## 1. Stairs\n\nUp.\n\n# West\n\nWet. ^damp\n\n## 1. Stairs\n\nDown.",
}


def text_at(gm, place):
    return "".join(block.passage.text for block in ask(gm, "section", section=place.section).section.blocks)


@pytest.mark.parametrize(
    ("link", "words_there"),
    [
        ("[[Level 2/Entrance]]", "A stair"),
        ("[in](../Level%201/Entrance.md)", "A gate"),
        ("[[Room 12]]", "A well"),
        ("[[Room 1-2]]", "Twin cells"),
        ("[[Old Odo]]", "He lies"),
        ("[[Cellars#^damp]]", "Wet."),
        ("![[Cellars#West]]", "Wet."),
        ("[[Cellars#West#Stairs]]", "Down."),
    ],
)
def test_a_link_in_a_vault_opens_what_obsidian_would(gm, link, words_there):
    bring(gm, zipped(VAULT | {"Keep/Index.md": link}), "keep.zip")
    (button,) = buttons_of(room(gm, "Index"))
    assert words_there in text_at(gm, button.leads_to)


@pytest.mark.parametrize("link", ["[[Kitchen]]", "[[Mill#2. Kitchen|next door]]", "[next door](mill.md#kitchen)"])
def test_a_link_outlasts_new_titles_for_its_heading_and_its_page(gm, link):
    mill, barn = write(gm, "# 1. Hall\n\nCold.\n\n# 2. Kitchen\n\nHot."), write(gm, link, "Barn")
    kitchen = room(gm, "2. Kitchen")
    edit(gm, kitchen, "2. Kitchen", "2. Scullery")
    gm.do("page.save", page=mill, title="Windmill", text="# 3. Wash house\n\nHot.\n\n# 1. Hall\n\nCold.")
    (button,) = buttons_of(ask(gm, "section", page=barn).section)
    assert (button.leads_to.section, button.leads_to.title) == (kitchen.section, "3. Wash house")
    assert ask(gm, "page", page=barn).text == link


def test_a_link_that_leads_nowhere_is_only_words(gm):
    assert buttons(gm, "See [[Nowhere]] and [this](gone.md).") == []


ROOMS = "\n\n# 4. Sail Loft\n\nCanvas.\n\n# 7. Boiler Room\n\nSteam.\n\n# 7 Stokers\n\nThey sweat."


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("A rope hangs from Room 4.", ["4. Sail Loft"]),
        ("It is heard in areas 4 and 7.", ["4. Sail Loft", "7. Boiler Room"]),
        ("It rings in #7, and in the box (#4). Room #4 is dry.", ["7. Boiler Room", "4. Sail Loft", "4. Sail Loft"]),
        ("See rumour #4, issue #7 and #9.", []),
        ("A chute drops to (**7**).", ["7. Boiler Room"]),
        ("The Boiler Room (7) is warm.", ["7. Boiler Room"]),
        ("Steam drifts from the Boiler Room (7.) at dawn.", ["7. Boiler Room"]),
        ("Candles (4) burn in a room 7 paces wide. Room 9 is gone. Room 4 of the upper level is not.", []),
    ],
)
def test_a_room_is_linked_by_its_number(gm, text, linked):
    assert [each.leads_to.title for each in buttons(gm, f"# Porch\n\n{text}{ROOMS}") if each.leads_to] == linked


def test_a_key_with_a_letter_is_a_link_by_itself_unless_it_could_be_a_die(gm):
    rooms = "".join(f"\n\n## {title}\n\nBare." for title in ("B2. Vault", "D6. Pit"))
    found = buttons(gm, f"# Porch\n\nThe lever opens B2 and B9, for D6 rounds. A B2-class seal.{rooms}")
    assert [each.leads_to.title for each in found if each.leads_to] == ["B2. Vault"]


def test_a_room_number_means_the_room_of_this_level_and_never_of_another_book(gm):
    level = "## Level {0}\n\n### 1. Stair {0}\n\nOn to Room 2 or Room 4.\n\n### 2. Hall {0}\n\nBare.\n\n"
    write(gm, level.format("A") + level.format("B"))
    bring(gm, f"# Ship\n\nAt sea.{ROOMS}")
    for each in "AB":
        assert [it.leads_to.title for it in buttons_of(room(gm, f"1. Stair {each}"))] == [f"2. Hall {each}"]


def test_a_link_by_the_books_title_finds_a_heading_in_any_chapter(gm):
    bring(gm, "# Mill\n\nStart at [[Mill#Cellar]].\n\n## Up\n\nDry.\n\n## Down\n\nWet.\n\n### 2. Cellar\n\nDark.")
    assert [each.leads_to.title for each in buttons_of(next(sections(gm)))] == ["2. Cellar"]
