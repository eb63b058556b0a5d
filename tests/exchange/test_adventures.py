import json
import re
from io import BytesIO

import pytest
from PIL import Image

from app.exchange import portraits
from app.exchange.files import Upload
from app.exchange.imports import perform_import
from app.exchange.packs import export_pack
from app.exchange.pictures import Picture
from app.play.campaigns.adventure import open_adventure, shipped_with
from app.rules.core.errors import Malformed
from app.rules.registry import GAMES
from tests.books.reading import bring, buttons_of, png, room, whole_text, zipped
from tests.exchange.moving import imported as moved
from tests.exchange.uploading import imported, refused

pytestmark = pytest.mark.parametrize("rules", ["stress"])

MILL = """---
title: Not this
layout: page
---

# The Tide Mill

By the estuary.

## People

### Miller Gant

#### If Fighting
6 HP, 1 Armor, 14 STR, 9 WIL, flail (2×d6, keep highest)
- **Flour cloud**: DEX save or be blinded.
- **Critical damage**: dragged into the wheel.
- Hates rats.

### Bystanders

1. 2d6 **Sack Mites** - 1 HP, 4 STR, nip (d4)
2. d4 **Eel Wives** - 4 HP, 12 DEX, gaff (d6)

Two Herons (3 HP, 14 DEX, beak (d6)) watch the race. The salve restores 2 HP.

## Rooms

### 1. Loft

| | |
|---|---|
| **Roll** | **Find** |
| **1** | Chaff |
| **2** | 30gp |

| Room | Height |
|---|---|
| 1 | Low |
| 2 | High |

### Rumours (d3)

1. He is dead.
2. He is twins.
3. He is fine.

### Weather

| d6 | Sky |
|---|---|
| 1 | Grey |
| 3 | Red |
"""


def words(text):
    return sorted(re.findall(r"\w+", text))


def test_an_adventure_becomes_pages_foes_and_tables_in_one_entry(party, gm, ann):
    before = party.state()
    report = bring(gm, MILL)
    assert [(piece.kind, piece.name) for piece in report.content] == [
        *(("page", title) for title in ("The Tide Mill", "People", "Rooms")),
        *(("creature", name) for name in ("Miller Gant", "Sack Mites", "Eel Wives", "Herons")),
        *(("random_table", name) for name in ("Loft", "Rumours")),
    ]
    gant = report.content[3].sheet
    assert (gant.hp, gant.armor, gant.attacks[0].dice) == (6, 1, "d6+d6")
    assert (gant.attacks[0].on_critical, [power.name for power in gant.powers]) == (
        "dragged into the wheel.",
        ["Flour cloud"],
    )
    assert "Hates rats." in gant.special
    assert any("Weather" in warning and "out of step" in warning for warning in report.warnings)
    assert words(whole_text(gm)) == words(MILL)
    assert (ann.log(), ann.view.prep.pages) == ([], ())
    gm.do("undo", entry=report.entry)
    assert party.state() == before


@pytest.mark.parametrize(
    "filler",
    ["A long **room**. " * 4_000, "x" * 50_000, "- item\n" * 9_000, "## H\ntext\n" * 1_000],
    ids=["paragraph", "word", "list", "headings"],
)
def test_a_very_long_chapter_loses_nothing(gm, filler):
    text = f"# Deep\n\nDown.\n\n{filler}"
    bring(gm, text)
    assert whole_text(gm).split() == text.split()


def test_text_from_a_pdf_gets_headings(gm):
    report = bring(
        gm, "THE WELL\n\nIt is dry. It was not.\n\n1. Rim\nMoss grows here.\n\nToad\n2 HP, 8 STR, tongue (d4)\n", ""
    )
    assert [piece.name for piece in report.content] == ["THE WELL", "1. Rim", "Toad", "Toad"]


def test_two_foes_of_one_name_are_told_apart_and_the_doubt_is_marked(gm):
    small, big = "1 HP, 4 STR, bite (d4)", "5 HP, 9 STR, bite (d6)"
    report = bring(gm, f"# A\n\n## Rat\n{small}\n\n## Den\n### Rat\n{small}\n\n## Pit\n### Rat\n{big}")
    foes = [(piece.name, bool(piece.doubts)) for piece in report.content if piece.sheet]
    assert foes == [("Rat", False), ("Rat (2)", True)]


def test_an_obsidian_folder_brings_its_pictures_and_fetches_nothing(campaigns, party, gm, new_party):
    files = {
        "Mill/10 Roof.md": "![far](http://127.0.0.1:9/x.png) Slates.",
        "Mill/2 Loft.md": "![[plan.png|300]]\n\nSee [[10 Roof]].",
        "Mill/Foes/Toad.md": "![](../art/big%20toad.png)\n\n2 HP, 8 STR, tongue (d4)",
        "Mill/art/plan.png": png((3_000, 1_000)),
        "Mill/art/big toad.png": png((50, 80), "olive"),
        "Mill/art/spare.png": png((10, 10), "red"),
        "Mill/.obsidian/app.md": "settings",
        "Mill/rules.pdf": "%PDF",
    }
    report = bring(gm, zipped(files), "vault.zip")
    pages = gm.view.prep.pages
    assert [(page.adventure, page.title) for page in pages] == [
        ("Mill", title) for title in ("2 Loft", "10 Roof", "Toad", "Pictures")
    ]
    assert Image.open(BytesIO(portraits.shown(campaigns, gm.seat, pages[0].pictures[0]).data)).size == (3_000, 1_000)
    assert next(foe for foe in gm.view.prep.bestiary if foe.name == "Toad").picture == pages[2].pictures[0]
    assert all(words in " ".join(report.warnings) for words in ("none is fetched", "rules.pdf"))

    toad = next(foe.id for foe in gm.view.prep.bestiary if foe.name == "Toad")
    gm.do("encounter.save", fields={"name": "Pond", "groups": [{"creature": toad, "count": 2}]})
    pack = export_pack(campaigns, gm.seat, with_starter=False).data
    friend = new_party().gm
    imported(friend, pack)
    assert json.loads(export_pack(campaigns, friend.seat, with_starter=False).data) == json.loads(pack)
    assert friend.view.prep.encounters[0].cast == ("Toad ×2",)
    assert not imported(friend, pack).changes_anything
    assert portraits.shown(campaigns, friend.seat, pages[0].pictures[0]).id == pages[0].pictures[0]


def test_pictures_and_showings_travel_with_the_campaign(campaigns, party, gm, visit):
    bring(gm, zipped({"a.md": "![[a.png]]\n\nWords.", "a.png": png((900, 300))}), "a.zip")
    (page,) = gm.view.prep.pages
    gm.do("page.show", page=page.id, to=[party.ann.seat.viewer.seat, "display"])
    twin = moved(party, visit(gm, "export").content)
    assert twin.ann.view.prep == party.ann.view.prep
    assert portraits.shown(campaigns, twin.ann.seat, page.pictures[0]).id == page.pictures[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"# Big\n\nwords\n" + b"word " * 450_000, "at most 2,000,000 characters"),
        (b"# Big\n\nwords\n" + b"word " * 45_000, "more than 200,000 characters under “Big”"),
        (zipped({"a.md": "x" * 9_000_000}), "more than 8 MB of text"),
        (zipped({f"{n}.md": "x" for n in range(3_001)}), "more than 3,000 files"),
        (zipped({"a.md": "Some words."}).replace(b"Some", b"Same"), "damaged"),
    ],
    ids=["long", "unbroken", "heavy", "many", "damaged"],
)
def test_what_cannot_be_imported_says_why(party, gm, data, cause):
    before = party.state()
    assert cause in refused(gm, data)
    assert party.state() == before


@pytest.mark.parametrize("lines", [1, 5_000])
def test_a_control_character_in_markdown_is_refused_with_its_line(gm, lines):
    upload = Upload(b"# Mill\n" + b"Damp.\n" * lines + b"Wet\0.\n", "mill.md")
    with pytest.raises(Malformed, match=f"Line {lines + 2:,} holds a control character"):
        perform_import(gm.campaigns, gm.seat, upload)


def test_a_player_imports_no_adventure(ann):
    assert "only the GM" in refused(ann, MILL.encode())


def test_each_games_own_adventure_is_read_without_a_doubt(rules, gm):
    for game in GAMES.values():
        adventure, pictures, maps = shipped_with(game)
        assert adventure.warnings == []
        assert [piece.kind for piece in adventure.content] == ["creature"] * 3 + ["random_table"] * 2
        assert (len(pictures), len(maps)) == (1, 1)
    open_adventure(gm.campaigns, gm.seat)
    assert open_adventure(gm.campaigns, gm.seat).text == "The GM imports nothing new"


def test_an_adventure_brings_its_currency_and_its_foes_can_use_their_abilities(gm):
    text = """# Fen\n\nThere are 30 gp here.\n\n## Hag\n\n4 HP, 9 STR, claws (d6)\n
- **Stare:** DEX save or take d4 damage.\n- **Old:** she has seen d6 kings."""
    imported(gm, text.encode())
    hag = next(each for each in gm.view.prep.bestiary if each.name == "Hag")
    assert [[step.do for step in power.use.steps] if power.use else None for power in hag.sheet.powers] == [
        ["save", "harm"],
        None,
    ]
    assert gm.view.labels.money == "gp"
    imported(gm, text.replace("30 gp", "$30").encode())
    assert gm.view.labels.money == "gp"


def test_a_name_keeps_the_joiners_of_its_emoji(gm):
    name = "Omens \U0001f9d9\u200d\u2640\ufe0f"
    report = bring(gm, f"# A\n\nIt is dark.\n\n## {name}\n\n| d2 | Omen |\n|---|---|\n| 1 | Crow |\n| 2 | Owl |\n")
    assert [piece.name for piece in report.content if piece.kind == "random_table"] == [name]


def test_a_picture_is_found_however_its_name_is_written_and_the_nearer_of_two_is_meant(gm):
    files = {
        "Keep/Upper/Hall.md": "![[map.png#outline]]\n\n![](Map%20(1).png)\n\n![x](<../Lower/map.png>)",
        "Keep/Lower/map.png": png((9, 9), "red"),
        "Keep/Upper/map.png": png((9, 9), "blue"),
        "Keep/Map (1).png": png((9, 9), "green"),
        "Keep/spare.png": png((9, 9), "black"),
    }
    report = bring(gm, zipped(files), "keep.zip")
    blue, green, red, black = (
        Picture.from_file(png((9, 9), colour), keeps_shape=True).id for colour in ("blue", "green", "red", "black")
    )
    assert [each for page in gm.view.prep.pages for each in page.pictures] == [blue, green, red, black]
    assert report.warnings == ()


def test_a_zip_that_does_not_say_that_its_names_are_utf_8_keeps_them(gm):
    files = zipped({"Haus/Flur.md": "Zur [[Küche]].", "Haus/K??che.md": "Warm."})
    bring(gm, files.replace(b"K??che", "Küche".encode()), "haus.zip")
    assert buttons_of(room(gm, "Flur"))[0].leads_to.title == "Küche"


def test_a_real_vault_is_taken_with_its_pictures_and_without_its_history(gm):
    notes = {f"Vault/{n}.md": f"![[{n}.png]]" for n in range(64)}
    pictures = {f"Vault/{n}.png": png((8, 8 + n)) for n in range(65)}
    history = {f"Vault/.git/objects/{n}": "" for n in range(3_500)}
    bring(gm, zipped(notes | pictures | history), "vault.zip")
    assert sum(len(page.pictures) for page in gm.view.prep.pages) == 65


def test_a_letter_gets_no_headings(gm):
    letter = "Dear Anna\n\nCome at once. I am afraid.\n\nYours ever\n\nOdo"
    for data, name in ((letter, "letter.md"), (zipped({"a.md": f"{letter}\n\nBurn this.", "b.md": "Ash."}), "a.zip")):
        assert whole_text(gm, bring(gm, data, name).book).startswith(letter)
