"""Tables as books print them. The Tables box and the Import page read them alike."""

import json

import pytest

from tests.exchange.uploading import imported, refused


def rows_of(table):
    return table.dice, " / ".join(f"{row.numbers} {row.text}" for row in table.rows)


def named(gm, name):
    return next(table for table in gm.view.prep.tables if table.name == name)


READ = [
    ("| d4 | Smell |\n|---|---|\n| 1 | Tar |\n| 2-4 | Wool |", "d4", "1 Tar / 2–4 Wool"),
    ("2d6 | Mood\n:-:|:--\n6- | Surly\n7-9 | Bored\n10+ | Kind", "2d6", "2–6 Surly / 7–9 Bored / 10–12 Kind"),
    ("| | |\n|-|-|\n| **Roll** | **Omen** |\n| **1** | Bell |\n| **2** | Milk |", "d2", "1 Bell / 2 Milk"),
    ("| | |\n|-|-|\n| 1 | Limp |\n| 2 | Cough |", "d2", "1 Limp / 2 Cough"),
    ("| 1 | Limp |\n|-|-|\n| 2 | Cough |\n| | at night |", "d2", "1 Limp / 2 Cough at night"),
    ("| d4 | Trade | d4 | Trade |\n|-|-|-|-|\n| 1 | A | 3 | C |\n| 2 | B | 4 | D |", "d4", "1 A / 2 B / 3 C / 4 D"),
    ("| | | | |\n|-|-|-|-|\n| 1 | A | 2 | B |\n| 3 | C | 4 | D |", "d4", "1 A / 2 B / 3 C / 4 D"),
    ("| d2 | 1 | 2-3 |\n|-|-|-|\n| 1 | A | B |\n| 2 | C | D |", "d6", "1 A / 2–3 B / 4 C / 5–6 D"),
    ("| d% | Sky |\n|-|-|\n| 01–60 | Grey |\n| 61–00 | Red<br>and low |", "d100", "1–60 Grey / 61–100 Red and low"),
    ("**1-4** Still\n**5** Drizzle\n**6.** Hail", "d6", "1–4 Still / 5 Drizzle / 6 Hail"),
    ("1,2 Pike\n3, 4 Eel\n5 or 6 Boot", "d6", "1–2 Pike / 3–4 Eel / 5–6 Boot"),
    ("1 to 5 Empty\n6 to 7 Coins\n8 Wasps", "d8", "1–5 Empty / 6–7 Coins / 8 Wasps"),
    ("1 Ash 4 Fir\n2 Elm 5 Yew\n3 Oak", "d5", "1 Ash / 2 Elm / 3 Oak / 4 Fir / 5 Yew"),
    ("1 A 3 C 5 E\n2 B 4 D 6 F", "d6", "1 A / 2 B / 3 C / 4 D / 5 E / 6 F"),
    ("1. Wiry\n2. Broad\n3.Stooped", "d3", "1 Wiry / 2 Broad / 3 Stooped"),
    ("1- Rain\n2- Fog", "d2", "1 Rain / 2 Fog"),
    ("1. 3 wolves\n2. 1,000 ants", "d2", "1 3 wolves / 2 1,000 ants"),
]


@pytest.mark.parametrize(("text", "notation", "rows"), READ)
def test_both_doors_read_a_table_alike(gm, text, notation, rows):
    gm.do("table.save", fields={"name": "Typed", "text": text})
    assert rows_of(named(gm, "Typed")) == (notation, rows)
    imported(gm, f"# Pasted\n{text}".encode())
    assert rows_of(named(gm, "Pasted")) == (notation, rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6- Turned away\n7-9 Kept waiting\n10+ Shown in", "has an open end, so say which dice"),
        ("1,3 Pike\n2,4 Eel", "do not follow one another"),
        ("| d6 | Smell |\n|-|-|\n| 1 | Tar |\n| 2 | Wool |", "d6 rolls up to 6, but the rows end at 2"),
        ("| d2 | Smell |\n|-|-|\n| 1 | Tar |\n| two | Wool |", "“two” in the first column"),
        ("| d2 | A | d2 | B |\n|-|-|-|-|\n| 1 | a | 1 | c |\n| 2 | b | 2 | d |", "2 tables side by side"),
    ],
)
def test_what_is_unclear_is_named_in_the_preview_and_refused(gm, text, cause):
    fields = {"name": "Typed", "text": text}
    campaign = gm.seat.campaign
    assert cause in campaign.game.preview("table")(campaign.table, gm.seat.viewer, {"fields": fields}).doubt
    assert cause in gm.refused("table.save", fields=fields)


def test_a_grid_is_imported_with_a_warning_and_titled_columns_as_separate_tables(gm):
    assert "grid" in imported(gm, b"| d2 | 1 | 2 |\n|-|-|-|\n| 1 | A | B |\n| 2 | C | D |").warnings[0]
    imported(gm, b"| d2 | Face | Voice |\n|-|-|-|\n| 1 | Long | Low |\n| 2 | Red | Thin |")
    assert rows_of(named(gm, "Voice")) == ("d2", "1 Low / 2 Thin")


FERRY = {
    "_id": "a",
    "name": "Ferry cargo",
    "formula": "1d4",
    "results": [
        {"type": 1, "collection": "RollTable", "text": "Reaction", "range": [4, 4]},
        {"type": 0, "text": "<p>[[/r 2d6]] <b>turnips</b></p>", "range": [1, 3]},
    ],
}


def test_a_foundry_roll_table_keeps_its_inline_rolls_and_links(gm):
    imported(gm, FERRY)
    assert rows_of(named(gm, "Ferry cargo")) == ("d4", "1–3 [2d6] turnips / 4 [[Reaction]]")
    assert "has no range" in refused(gm, FERRY | {"results": [{"range": [1]}]})


@pytest.mark.parametrize("rules", ["stress"])
@pytest.mark.parametrize("between", ["\n", "\r\n \r\n"])
def test_a_compendium_gives_its_creatures_and_tables_and_says_what_it_left(gm, between):
    def actor(key, name, hp):
        scores = {score: {"value": 12, "max": 12} for score in ("STR", "DEX", "CTRL")}
        return {"_id": key, "name": name, "type": "npc", "data": {"hp": {"value": hp, "max": hp}, "abilities": scores}}

    lines = [actor("h", "Heron", 3), actor("g", "Ghost", 7), FERRY, actor("h", "Heron", 4)]
    lines += [{"_id": "g", "$$deleted": True}, {"_id": "s", "name": "Sleep"}]
    report = imported(gm, between.join(map(json.dumps, lines)).encode())
    assert [piece.name for piece in report.content] == ["Heron", "Ferry cargo"]
    assert (report.content[0].sheet.hp, report.content[0].sheet.abilities["ctrl"]) == (4, 12)
    assert "Sleep was left out" in report.warnings[-1]


def test_a_row_rolls_the_table_that_it_links_to_and_a_circle_ends(gm):
    gm.do("table.save", fields={"name": "Mood", "text": "calm\nhungry"})
    road = gm.do("table.save", fields={"name": "Road", "text": "[d4] wolves, [[mood]]\n[[Road]]\nRain"}).created[0]
    assert gm.do("table.roll", table=road, d3=1, d4=3, d2=2).result["text"] == "3 wolves, hungry"
    assert gm.do("table.roll", table=road, d3=[2] * 10).result["text"] == "[[Road]]"


def test_a_row_is_shown_with_the_names_of_the_tables_that_it_links_to(gm):
    gm.do("table.save", fields={"name": "Road", "text": "Wolves, [[Mood|their mood]] at [d4]\nRain"})
    road = named(gm, "Road")
    assert road.split_at_links(road.rows[0]) == ["Wolves, ", "Mood", " at [d4]"]


def test_an_open_table_is_rolled_by_players_who_never_see_its_rows(gm, ann, bob):
    luck = gm.do("table.save", fields={"name": "Dip", "text": "A ring\nAn eel"}).created[0]
    assert ann.refused("table.roll", table=luck) == ann.refused("table.roll", table="none")
    gm.do("table.open", table=luck)
    gm.do("content.edit", content=luck, fields={"text": "A ring\nA pike"})
    ann.do("table.roll", table=luck, d2=1)
    assert bob.log()[-1].text.startswith("Dip: A ring")
    assert "pike" not in ann.view.model_dump_json()
    gm.do("table.open", table=luck, open=False)
    assert ann.view.prep.tables == ()
