"""The random tables that are found in one section of an adventure."""

import pytest

from app.rules.table.files.lone_tables import tables_alone
from app.rules.text.finding.tables import tables_in
from app.rules.text.tables.reading import read_table

FOUR = "1. Wasps\n2. Windfalls\n3. A ladder\n4. Fog"
FOUR_ROWS = "d4: 1 Wasps / 2 Windfalls / 3 A ladder / 4 Fog"


def tables(text, title="Orchard"):
    return tables_in(f"## {title}\n\n{text}", [title, "The Farm"])


def rows(text, notation=None):
    read = read_table(text, notation)
    return f"{read.dice}: " + " / ".join(f"{row.numbers} {row.text}" for row in read.rows)


def found(*section):
    return {table.name: rows(table.text, table.dice) for table in tables(*section)}


@pytest.mark.parametrize("title", ["Accidents at Harvest", "Rumors", "What Happens at Dusk", "Orchard Encounters"])
def test_a_list_as_long_as_a_die_under_a_title_of_chance_is_a_table_with_a_doubt(title):
    assert found(FOUR, title) == found(f"It is quiet.\n\n**{title}**\n\n{FOUR}") == {title: FOUR_ROWS}
    assert "names no dice" in tables(FOUR, title)[0].doubt


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (FOUR, "Orchard"),
        (FOUR, "Sequence of Events"),
        (FOUR, "Table of Contents"),
        (f"{FOUR}\n5. Rain", "Rumours"),
        (f"3 HP, 9 STR, sting (d4)\n\n{FOUR}", "Queen"),
        ("There are d4 baskets, 1 ladder and 2 rakes, 3 of them broken.", "Shed"),
        ("| Tree | Height |\n|-|-|\n| 1 | Low |\n| 2 | High |", "Orchard"),
        ("*Cart Distance*\n\n| | | |\n|-|-|-|\n| 1 | Free | Lane |\n| 2 | A meal | Town |", "Orchard"),
    ],
)
def test_most_lists_and_lookups_are_no_table(text, title):
    assert tables(text, title) == []


def test_rows_that_are_only_numbered_are_taken_with_a_doubt():
    (table,) = tables("*Cider*\n\n| | |\n|-|-|\n| 1 | Dry |\n| 2 | Sweet |")
    assert (table.name, table.doubt) == ("Cider", "it names no dice, and was taken for a d2 table.")


@pytest.mark.parametrize(
    "text",
    [
        f"Roll d4:\n\n{FOUR}",
        f"Each hour, roll a d4 on the list below:\n{FOUR}",
        f"A d4 decides. Nobody is hurt.\n\n{FOUR}",
        "Roll d4:\n1. Wasps\n1. Windfalls\n1. A ladder\n1. Fog",
        "Roll d4:\n- Wasps\n- Windfalls\n- A\n  - ladder\n- Fog",
        "Roll d4:\n\n**1** Wasps\n\n**2** Windfalls\n\n**3** A ladder\n\n**4** Fog\n\nThen it rains.",
        "- Roll d4:\n  1. Wasps\n  2. Windfalls\n  3. A ladder\n  4. Fog\n- Then it rains.",
        "1. Look about.\n2. Roll d4:\n   1. Wasps\n   2. Windfalls\n   3. A ladder\n   4. Fog\n3. Go on.",
        "> [!gm] Roll d4\n> 1. Wasps\n> 2. Windfalls\n> 3. A ladder\n> 4. Fog",
        f"%%\nRoll d4:\n{FOUR}\n%%",
        f"It is quiet. %% Roll d4:\n{FOUR} %%",
        "Few come here. It is cold.\n1d4\n1 Wasps\n2 Windfalls\n3 A\nladder\n4 Fog\nThe gate shuts at six.",
        "Something is in the grass. 1d4: **1.** Wasps, **2.** Windfalls, **3.** A ladder, **4.** Fog",
        "Roll d4 (1 = Wasps; 2 = Windfalls; 3 = A ladder; 4 = Fog) and go on.",
        "Roll a d4. On a 1, Wasps. On a 2, Windfalls. On a 3, A ladder. On a 4, Fog. Then it rains.",
        "> | d4 | Result |\n> |-|-|\n> | 1 | Wasps |\n> | 2 | Windfalls |\n> | 3 | A ladder |\n> | 4 | Fog |",
    ],
)
def test_rows_under_their_dice_are_a_table_however_they_are_written(text):
    assert found(text) == {"Orchard": FOUR_ROWS}
    assert not tables(text)[0].doubt


def test_a_table_knows_its_block_and_takes_its_name_from_its_caption():
    wrapped = "Few come here.\n1d4 Lane Meeting\n1-3 a pedlar with\n30 spoons\n4 a goat"
    first, second = tables(f"{wrapped}\n\n- Tasting: roll d4: 1-3 sour; 4 sweet.")
    assert [(each.name, each.block) for each in (first, second)] == [("Lane Meeting", 1), ("Orchard: Tasting", 2)]
    assert rows(first.text) == "d4: 1–3 a pedlar with 30 spoons / 4 a goat"


def test_rows_that_do_not_fit_their_dice_say_why():
    (table,) = tables(f"d6 Finds\n\n{FOUR}")
    assert (table.text, "rows end at 4" in table.doubt) == ("", True)


@pytest.mark.parametrize("row", ["An old and *very* long tale. " * 7, "**a** *b* `c` [d4] [[e]] " * 30])
def test_a_long_d100_table_is_whole(gm, row):
    text = "| d100 | Tale |\n|-|-|\n" + "\n".join(f"| {number} | {row} |" for number in range(1, 101)).replace(
        "[d4]", ""
    )
    (table,) = tables(text)
    gm.do("table.save", fields={"name": table.name, "text": table.text})
    assert len(text) > 20_000
    assert [(saved.dice, len(saved.rows)) for saved in gm.view.prep.tables if saved.name == "Orchard"] == [
        ("d100", 100)
    ]


def test_a_table_that_is_too_long_says_so():
    (table,) = tables("| d2 | Tale |\n|-|-|\n" + f"| 1 | {'x' * 60_000} |\n| 2 | {'y' * 60_000} |")
    assert (table.text, "100,000 characters" in table.doubt) == ("", True)


BY_HOUR = "| Day d6 | Night d6 | Result |\n|-|-|-|\n| 1-4 | 1 | Pickers |\n| 5-6 | — | Bees |\n| | 2-6 | Owls |"


def test_each_column_of_dice_is_a_table_of_the_same_results():
    assert found(BY_HOUR) == {
        "Orchard: Day": "d6: 1–4 Pickers / 5–6 Bees",
        "Orchard: Night": "d6: 1 Pickers / 2–6 Owls",
    }
    assert [piece.fields["name"] for piece in tables_alone(BY_HOUR, "Lane")] == ["Lane: Day", "Lane: Night"]


@pytest.mark.parametrize(
    "text",
    [
        "| d4 | Summer | Winter |\n|-|-|-|\n| 1-3 | Sun | Snow |\n| 4 | Snow | Sun |",
        "| Sky | Summer | Winter |\n|-|-|-|\n| Sun | 1-3 | 1 |\n| Snow | 4 | 2-4 |",
    ],
)
def test_each_season_is_a_table_on_the_same_block(text):
    assert [(table.name, table.block) for table in tables(text, "Weather")] == [
        ("Weather: Summer", 1),
        ("Weather: Winter", 1),
    ]
    assert found(text, "Weather")["Weather: Summer"] == "d4: 1–3 Sun / 4 Snow"


def test_columns_that_describe_one_result_stay_together():
    text = "| d2 | Who | Count |\n|-|-|-|\n| 1 | Rooks | 1 |\n| 2 | Hares | 2 |"
    assert found(text) == {"Orchard": "d2: 1 Rooks · Count: 1 / 2 Hares · Count: 2"}


@pytest.mark.parametrize(
    ("text", "notation", "read"),
    [
        (
            "-4 Rotten\n-3 Sour\n-2 Hard\n-1 Dull\n0 Fair\n1-4 Ripe",
            None,
            "4dF: −4 Rotten / −3 Sour / −2 Hard / −1 Dull / 0 Fair / 1–4 Ripe",
        ),
        ("−4 to −1 Sour\n0 Fair\n+1 to +4 Ripe", None, "4dF: −4 to −1 Sour / 0 Fair / 1–4 Ripe"),
        ("| Roll | Taste |\n|-|-|\n| -2--1 | Sour |\n| 0-3 | Ripe |", "d6-3", "d6-3: −2 to −1 Sour / 0–3 Ripe"),
        ("+1 rake\n+2 hoe", None, "d2: 1 +1 rake / 2 +2 hoe"),
        ("-1 STR\n-2 DEX", None, "d2: 1 -1 STR / 2 -2 DEX"),
    ],
)
def test_rows_may_be_numbered_below_zero(text, notation, read):
    assert rows(text, notation) == read


def test_a_comment_stays_whole_in_its_row():
    assert rows("%% redo these %%\nPear %% a\nworm %%\nPlum") == "d2: 1 Pear %% a worm %% / 2 Plum"
    assert rows("| d2 | Fruit |\n|-|-|\n| 1 | Pear %% a | b %% |\n| 2 | Plum |") == "d2: 1 Pear %% a | b %% / 2 Plum"


def test_two_dice_that_are_read_apart_are_rolled_as_one():
    text = (
        "| d2,d2 | Find | d2,d2 | Find |\n|-|-|-|-|\n| 1,1 | Wasps | 2,1 | A ladder |\n| 1,2 | Windfalls | 2,2 | Fog |"
    )
    [table] = tables(text)
    assert rows(table.text, table.dice) == FOUR_ROWS


def test_a_row_shows_no_escapes_and_gains_no_secret():
    assert rows("| d2 | Find |\n|-|-|\n| 1 | 5%\\% |\n| 2 | &lt;!-- a |") == "d2: 1 5% % / 2 < !-- a"
