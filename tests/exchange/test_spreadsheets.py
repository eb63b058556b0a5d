import random
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from app.exchange.files import Upload
from app.exchange.readers import read
from app.exchange.spreadsheets.headers import layouts_of
from app.exchange.spreadsheets.templates import template
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed
from app.rules.registry import GAMES
from tests.exchange.uploading import imported

CARDS = 'Name,Skill,Might,Wits,Text\nCafé Noir,no,2,-1,"Bitter, and it’s hot."\nGale,yes,0,1,"Push {might}.\nDraw."\n'


def reading(file, game="burn", name=""):
    return read(Upload(file.encode() if isinstance(file, str) else file, name), GAMES[game], Table())


def fields(file, game="burn", name=""):
    return [piece.fields for piece in reading(file, game, name).content]


def refusal(file, game="burn", name=""):
    with pytest.raises(Malformed) as raised:
        reading(file, game, name)
    return str(raised.value)


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def with_part(name, xml):
    file = BytesIO(workbook(Cards=[["Name", "Might"], ["Gale", 1]]))
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr(name, xml)
    return file.getvalue()


def with_entity(name):
    file = BytesIO()
    with ZipFile(BytesIO(workbook(Cards=[["Name", "Might"], ["Gale", 1]]))) as plain, ZipFile(file, "w") as archive:
        for part in plain.namelist():
            declaration = b'<!DOCTYPE a [<!ENTITY b "c">]>' if part == name else b""
            archive.writestr(part, declaration + plain.read(part))
    return file.getvalue()


SAVED = {
    "clean": CARDS,
    "BOM": CARDS.encode("utf-8-sig"),
    "UTF-16": CARDS.encode("utf-16"),
    "UTF-16 without a BOM": CARDS.encode("utf-16-le"),
    "Windows-1252": CARDS.encode("cp1252"),
    "CRLF": CARDS.replace("\n", "\r\n"),
    "CR": CARDS.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CARDS.replace(",", ";").replace("Bitter;", "Bitter,"),
    "tabs": CARDS.replace(",", "\t").replace('"Bitter\t', "Bitter,").replace('hot."', "hot."),
    "a title and empty rows": "My cards, second draft,,,\n,,,,\n\n"
    + CARDS.replace("\nGale", "\n,,,,\n\nGale")
    + "\n\n",
    "a repeated header": CARDS.replace("\nGale", "\nname,skill,might,wits,text\nGale"),
    "other titles": 'WIT ,,text:,CARD NAME,MIG,skill?\n-1,,"Bitter, and it’s hot.", Café Noir ,2,FALSE\n'
    '1,,"Push {might}.\nDraw.",Gale,0,X',
    "signs": CARDS.replace(",2,-1", ",+2,−1"),
    "decimals": CARDS.replace(",2,-1", ',2.0,"–1,00"'),
    "a Mac's accents": CARDS.replace("é", "e\u0301"),
    "xlsx": workbook(
        Hidden=[["Name", "Might"], ["Draft", 9]],
        Empty=[],
        Cards=[
            ["My cards"],
            [],
            [None, "Name", "Skill", "Might", "Wits", "Text"],
            [None, "Café Noir", False, 2.0, -1, "Bitter, and it’s hot."],
            [None, "Gale", True, 0, "+1", "Push {might}.\nDraw."],
        ],
    ),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_gives_the_same_as_a_clean_one(saved):
    assert reading(SAVED[saved]).warnings == ()
    assert fields(SAVED[saved]) == [
        {"name": "Café Noir", "skill": False, "burn": {"might": 2, "wits": -1}, "text": "Bitter, and it’s hot."},
        {"name": "Gale", "skill": True, "burn": {"might": 0, "wits": 1}, "text": "Push {might}.\nDraw."},
    ]


@pytest.mark.parametrize("rules", GAMES)
def test_every_template_imports_as_it_is_and_twice_makes_no_duplicates(gm, rules):
    for layout in layouts_of(GAMES[rules]):
        first, second = (imported(gm, template(GAMES[rules], f"{layout.title}.{end}").data) for end in ("csv", "xlsx"))
        assert (first.format, first.warnings) == (f"a spreadsheet of {layout.title}", ())
        assert ({piece.change for piece in first.content}, second.changes_anything) == ({"new"}, False)


def test_attacks_may_share_a_column_or_be_spread_over_several():
    together = fields('Foe,Hit points,Armour,WIL,Attacks\nEel,2,-,9,"Bite (d4), Shock (d6 stress)"', "stress")
    spread = fields("Name,HP,CTRL,Attack 1,Damage 1,Attack 2,Damage 2\nEel,2,9,Bite,D4,Shock,1d6 stress", "stress")
    bite, shock = together[0]["sheet"]["attacks"]
    assert (together, bite["dice"], shock["stress"], spread[0]["sheet"]["abilities"]) == (
        spread,
        "d4",
        True,
        {"ctrl": 9},
    )


def test_armor_is_a_die_or_its_step():
    foes = fields("Name,Armor,Morale\nA,-d2,7\nB,−1d4,-\nC,3,\nD,none,7", "luck")
    assert [foe["sheet"].get("armor") for foe in foes] == [1, 2, 3, None]


@pytest.mark.parametrize(
    ("file", "name", "tables"),
    [
        ("Table,Roll,Result\nSky,4 to 6,Fog\n,1–3,Rain\nSea,,Calm\nSea,,2 waves", "", {"Sky": "d6", "Sea": "d2"}),
        ("Sky\n\nd6;Result\n'1-3;Rain\n4.0;Fog\n5 - 6;Sun", "x.csv", {"Sky": "d6"}),
        ("2d6,Result\n2-6,Rain\n7-12,Fog", "night_sky.csv", {"Night sky": "2d6"}),
        ("d%\tSky\tSea\n01-50\tRain\tCalm\n51-00\tFog\tWild", "", {"Sky": "d100", "Sea": "d100"}),
        ("| d4 | Sky |\n|---|:--|\n| 1-3 | Rain |\n| 4 | Fog |", "", {"Sky": "d4"}),
    ],
)
def test_random_tables_stand_one_under_another_or_side_by_side(file, name, tables):
    found = fields(file, name=name)
    assert ({table["name"]: table["dice"] for table in found}, found[0]["rows"][0]["text"]) == (tables, "Rain")


@pytest.mark.parametrize(
    ("game", "file", "message"),
    [
        ("luck", "Foes\n\nName,HP\nEel,4-8", "Row 4, column B (HP): “4-8” is a range"),
        ("luck", "Name,HP\nEel,2.5", "Row 2, column B (HP): “2.5” is not a whole number"),
        ("luck", "Name,Dice,Price\nOar,d4,$", "Row 2, column C (Price): “$” is not a whole number"),
        ("luck", "Name;HP\nEel;1.000", "Row 2, column B (HP): “1.000” could be a thousand times"),
        ("luck", "Name,HP,Morale\nEel,2,13", "Row 2, column C (Morale): Morale can be at most 12"),
        ("luck", "Name,HP,Armor\nEel,2,d8", "Row 2, column C (Armor): “d8” is not −d2"),
        ("luck", "HP,Name\n2,", "Row 2, column B (Name): Name cannot be empty"),
        ("luck", "Name,HP\nEel,#REF!", "Row 2, column B (HP): its formula gives no value"),
        ("luck", "Name,HP,Health\nEel,2,3", "Row 1, column C (Health): “HP” is the same column"),
        ("luck", "Name,HP\nEel,2\nEEL,3", "Row 3: “EEL” is in row 2 too"),
        ("luck", "Name,HP,Special\nEel,2,Long, wet", "Row 2, column D: “wet” is past the header’s last column"),
        ("luck", 'Name,HP,Special\nEel,2,"Long\nPike,3,', "Row 2: a cell opens with a quotation mark"),
        ("luck", "Item,Dice\nOar,d6", "Row 2: It has damage dice, so its Category must say"),
        ("luck", "Item,Type,Dice\nOar,melee,d", "Row 2, column C (Dice): "),
        ("luck", CARDS, "is for Commit & Burn, and this campaign plays another game"),
        ("luck", "Name,HP\n", "no rows under it"),
        ("luck", "Eel\t2\nPike\t3", "No header was found"),
        ("stress", "Name,Armor\nCrab,2", "Row 1: these columns could be foes or gear"),
        ("stress", "Name,HP,STR\nEel,2,-4", "Row 2, column C (STR): "),
        ("burn", "Name,Skill\nGale,maybe", "Row 2, column B (Skill): “maybe” is neither yes nor no"),
        ("burn", "Roll,Result\n3-Jan,Rain\n4,Fog", "Row 2, column A (Roll): “3-Jan” is a date"),
        ("burn", "Roll,Result\n1-3,Rain\n3-6,Fog", "Row 3, column A (Roll): “3–6” is out of step"),
        ("burn", "Roll,Result\n1-3,Rain\n,Fog", "Row 3, column A (Roll): It has no number"),
        ("burn", "d8,Result\n1-3,Rain\n4,Fog", "d8 rolls up to 8, but the rows end at 4"),
    ],
)
def test_what_is_ambiguous_is_refused_by_row_column_and_cause(game, file, message):
    assert message in refusal(file, game)


@pytest.mark.parametrize("price", ["1,200", "$1,200.00", "1 200 gp", "1’200"])
def test_a_price_may_be_written_in_thousands(price):
    assert fields(f'Item,Slots,Price\nWagon,2,"{price}"', "stress")[0]["price"] == 1200


@pytest.mark.parametrize("name", ["", "foes.txt"])
def test_bare_stat_lines_are_foes(name):
    lines = "Eel: 3 HP, 8 STR, 14 DEX, 6 CTRL, bite (d6)\n\nPike: 5 HP, 1 Armor, 12 STR, 9 DEX, 4 CTRL, jaws (d8)"
    assert [(foe["name"], foe["sheet"]["hp"]) for foe in fields(lines, "stress", name)] == [("Eel", 3), ("Pike", 5)]


def test_a_title_settles_whether_a_sheet_holds_foes_or_gear():
    assert reading("My gear\nName,Armor\nShell,2", "stress").format == "a spreadsheet of gear"


def test_nothing_is_left_out_or_taken_in_silently():
    file = "Name,HP,,Page,Attacks\nEel,2,x,14,Stares\nEel,2,x,14,Stares\nTotal,4\nChecked in May"
    warnings = "\n".join(reading(file, "luck").warnings)
    for expected in (
        "“Page”",
        "Column C has no title",
        "“Stares” has no dice",
        "repeats row 2",
        "a sum",
        "nothing but a name",
    ):
        assert expected in warnings


def test_a_workbook_is_read_sheet_by_sheet():
    sheets = {
        "Foes": [["Name", "HP"], ["Eel", 2]],
        "Read me": [["Hello"]],
        "Sky": [["d2", "Result"], [1, "a"], [2, "b"]],
    }
    found = reading(workbook(**sheets))
    assert ([piece.fields["name"] for piece in found.content], len(found.warnings)) == (["Eel", "Sky"], 1)
    sheets["Sky"][1][0] = datetime(2024, 1, 3)
    assert refusal(workbook(**sheets)).startswith("Sheet “Sky”, row 2, column A (d2): “2024-01-03” is a date")
    assert "column B (HP): its formula gives no value" in refusal(workbook(Foes=[["Name", "HP"], ["Eel", "=1+1"]]))


TOO_MUCH = {
    "more than 2,000 rows of cards": lambda: "Name,Might\n" + "".join(f"Card {n},1\n" for n in range(2_001)),
    "more than 10,000 rows": lambda: "Name,Might\n" + "a,1\n" * 10_000,
    "more than 100 columns": lambda: "Name,Might\n" + "a," * 101,
    "more than 1,000,000 cells": lambda: "Name,Might\n" + "," * 1_000_000,
    "over 20,000 characters": lambda: "Name,Might\n" + "a" * 20_001,
    "unpacks to more than 20 MB": lambda: with_part("xl/padding.xml", bytes(21 * 2**20)),
    "too large once unpacked": lambda: with_part("xl/worksheets/more.xml", b"<c/>" * 400_000),
    "not a whole Excel workbook": lambda: with_entity("xl/worksheets/sheet1.xml"),
    "not a whole Excel workbook. Save": lambda: with_entity("xl/workbook.xml"),
    "more than 50 sheets": lambda: workbook(**{f"Cards {n}": [] for n in range(51)}),
    "workbook is too large": lambda: with_part("xl/worksheets/more.xml", b"<sheet />" * 40 + b"<c/>" * 60_000),
    "old or locked Office file": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_a_file_past_a_limit_is_refused_with_that_limit(message):
    assert message in refusal(TOO_MUCH[message]())


def test_a_damaged_file_is_read_or_refused():
    rng, outcomes = random.Random(1), set()
    for game in GAMES.values():
        files = [template(game, f"{layout.title}.csv").data for layout in layouts_of(game)] * 10 + [SAVED["xlsx"]]
        for file in files * 2:
            at = rng.randrange(len(file))
            junk = rng.choice([b",", b'"', b"\n", b"\0", b"\xff", b"9" * 30, b"-", b"d0", b"(", b""])
            try:
                outcomes.add(bool(reading(file[:at] + junk + file[at + rng.choice([0, 1, 9_999]) :], game.key).content))
            except Malformed:
                outcomes.add("refused")
    assert outcomes == {True, "refused"}
