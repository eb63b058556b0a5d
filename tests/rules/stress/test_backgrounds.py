"""Backgrounds: rolled, chosen, written by the GM, and pasted in."""

import json

import pytest

from app.play.campaigns.shipped_content import add_own_backgrounds
from app.rules.core.errors import Refusal
from tests.books.reading import bring, zipped

FERRYMAN = """---
title: Ferryman
---

# Ferryman

> You took people across, and mostly brought them back.

## Names

Osier, Wade, Brack

## Starting Gear

- 2d6 Gold Pieces
- Rations (3 uses)
- Torch (3 uses)
- Boat Hooks (d6+d6, _bulky_)
- Spellbook (Slack Water: A river stands still
for a minute. _Always damp._)
- Tarred Hat (+1 Armor, _petty_)

## Who never paid? Roll 1d6:

|       |   |
| ----- | - |
| **1** | A bishop. His purse fell in the boat (+15gp). Take a **Crozier** (d8) and **Incense** (2 uses). |
| **2** | A hag from the **Deeps**. Take a **Scroll** of _Ebb_. Reading it backwards adds a **Fatigue**. |
| **3** | A wrestler, who taught you a little. Start with +d4 HP. Roll again on the **Bonds** table. |
| **4** | An **Otter** [3 HP, 4 STR, 15 DEX, bite (d4)], who still follows you. |
| **5-6** | **Nobody at all**: you saw to that. Take an extra **30gp**. |

## What did the river give you? Roll 1d2:

|       |   |   |
| ----- | - | - |
| **1** | **Drowned Bell** | 2 charges. It calls fog. **Recharge**: Sink it for a night. _Petty_ |
| **2** | **Pike Jaw** | d8 damage. On **Critical Damage**, it holds on. |
"""


@pytest.fixture
def party(new_party):
    return new_party(preset="cairn")


def called(gm, name):
    return next(each for each in gm.view.library.backgrounds if each.name == name)


def rolled(person, **params):
    return person.sees(person.do("character.random", **params).created[0])


def test_every_random_character_has_money_food_light_a_weapon_and_a_free_slot(gm, ann):
    bring(gm, FERRYMAN)
    met = set()
    for _ in range(40):
        entry = ann.do("character.random")
        sheet = ann.sees(entry.created[0])
        supplies = {item.supply for item in sheet.items}
        assert sheet.money >= 2
        assert sheet.slots_free
        assert sheet.hp == sheet.max_hp > 0
        assert "food" in supplies
        assert "light" in supplies or {"lamp", "fuel"} <= supplies
        assert len(sheet.weapons) > 1
        assert all(table.question in sheet.notes.text for table in called(gm, sheet.background).tables)
        met.add(sheet.background)
        gm.do("undo", entry=entry.id)
    assert met == {each.name for each in gm.view.library.backgrounds}


def test_a_player_chooses_one_and_sees_none_of_its_tables_beforehand(gm, ann):
    assert "hives" not in called(ann, "Drover").model_dump_json()
    assert "herd" not in ann.view.model_dump_json()
    sheet = rolled(ann, background="drover")
    assert sheet.background == "Drover"
    assert sheet.name in called(gm, "Drover").names
    assert rolled(ann, background=called(ann, "Drover").id, name="Kit").name == "Kit"
    assert "no background called" in ann.refused("character.random", background="Astronaut")


def test_a_character_whose_dice_were_rolled_by_hand_can_have_one(ann):
    sheet = {"name": "Kit", "abilities": {"str": 9, "dex": 9, "ctrl": 9}, "hp": 6}
    kit = ann.sees(ann.do("character.create", sheet=sheet, background="Drover").created[0])
    assert (kit.background, kit.abilities["str"], kit.items[0].name) == ("Drover", 9, "Rations")


def test_a_campaign_that_began_without_them_can_add_the_games_own(new_party):
    gm = new_party(preset="cairn", starter=False).gm
    assert rolled(gm).money == 0
    add_own_backgrounds(gm.campaigns, gm.seat)
    assert len(gm.view.library.backgrounds) == 6
    sheet = rolled(gm, background="Drover")
    assert [(item.supply, item.uses) for item in sheet.items[:2]] == [("food", 3), ("light", 3)]


def test_a_pasted_background_is_read_as_it_is_published(gm):
    report = bring(gm, FERRYMAN, "")
    assert [(piece.kind, piece.name) for piece in report.content] == [("background", "Ferryman")]
    assert report.book is None
    assert "creature" in report.warnings[0]
    ferryman = called(gm, "Ferryman")
    assert (ferryman.names, ferryman.money) == (("Osier", "Wade", "Brack"), "2d6")
    assert [[(row.gear, row.money, row.hp) for row in table.results] for table in ferryman.tables] == [
        [
            (("Crozier (d8)", "Incense (2 uses)"), "15", None),
            (("Scroll: Ebb",), None, None),
            ((), None, "d4"),
            ((), None, None),
            ((), "30", None),
            ((), "30", None),
        ],
        [(("Drowned Bell (2 charges, petty)",), None, None), (("Pike Jaw (d8 damage)",), None, None)],
    ]
    assert [piece.change for piece in bring(gm, FERRYMAN.replace("\n", "\r\n")).content] == ["unchanged"]


def test_its_gear_works_and_its_spellbook_costs_fatigue(gm, ann):
    bring(gm, FERRYMAN)
    sheet = rolled(ann, background="Ferryman", d6=[3] * 9 + [4] + [5, 6] + [2], d2=1)
    items = {item.name: item for item in sheet.items}
    assert (sheet.money, sheet.armor, items["Boat Hooks"].dice, items["Boat Hooks"].slots) == (11, 1, "d6+d6", 2)
    assert (items["Drowned Bell"].slots, items["Drowned Bell"].max_uses) == (0, 2)
    assert items["Spellbook: Slack Water"].text == "A river stands still for a minute. Always damp."
    for thing in ("Spellbook: Slack Water", "Scroll: Ebb"):
        ann.do("use", character=sheet.id, thing=thing)
    after = [item.name for item in ann.sees(sheet.id).items]
    assert after.count("Fatigue") == 1
    assert "Scroll: Ebb" not in after


def test_one_that_is_copied_from_a_web_page_has_no_marks(gm):
    text = "Tinker\nYou mend.\nNames\nPot, Pan\nStarting Gear\n3d6 Gold Pieces\nMallet (d6)\n"
    bring(gm, text + "What is in the pack? Roll 1d2:\n1\tSolder\tIt joins. 3 uses.\n2\tTin Ear\tPetty.", "")
    tinker = called(gm, "Tinker")
    assert (tinker.text, tinker.money, tinker.gear) == ("You mend.", "3d6", ("Mallet (d6)",))
    assert [row.gear for row in tinker.tables[0].results] == [("Solder (3 uses)",), ("Tin Ear (petty)",)]


def test_several_come_at_once_and_a_book_that_holds_one_is_a_book_too(gm):
    bargee = FERRYMAN.replace("Ferryman", "Bargee")
    for data in (FERRYMAN + bargee, zipped({"a.md": FERRYMAN, "b.md": bargee})):
        assert [piece.name for piece in bring(gm, data, "").content] == ["Ferryman", "Bargee"]
    report = bring(gm, f"# The river\n\nIt is wide.\n\n{bargee.replace('Bargee', 'Pilot')}")
    assert report.book
    assert called(gm, "Pilot")


def test_a_table_with_a_row_missing_is_refused_by_name(gm):
    with pytest.raises(Refusal, match=r"Ferryman.*“4” is out of step"):
        bring(gm, "\n".join(line for line in FERRYMAN.split("\n") if "wrestler" not in line))


def test_what_would_fill_the_last_slot_waits_in_the_stash(gm, ann):
    gm.do(
        "background.save", fields={"name": "Hoarder", "money": 100, "gear": "Anvil (bulky)\n" * 4 + "Cup\nPin (petty)"}
    )
    sheet = rolled(ann, background="Hoarder")
    assert (sheet.slots_free, sheet.hp) == (1, sheet.max_hp)
    assert [thing.name for thing in ann.view.stash.items] == ["Cup"]


def test_the_gms_secrets_in_one_reach_no_player(gm, ann):
    table = {
        "question": "Why? %% SECRET %%",
        "results": [{"text": "Debt. %% SECRET %%", "gear": ["Ring %% SECRET %%"]}],
    }
    gm.do("background.save", fields={"name": "Heir", "text": "Rich. %% SECRET %%", "tables": [table]})
    assert [item.name for item in rolled(ann, background="Heir").items] == ["Ring"]
    assert "SECRET" not in ann.view.model_dump_json() + ann.log()[-1].text


@pytest.mark.parametrize(
    "file",
    [
        {"name": "Wen", "willpower": 9, "strength": 9, "dexterity": 9, "hp": 3, "items": [{"name": "Spellbook (Fog)"}]},
        {
            "name": "Wen",
            "type": "character",
            "system": {"hp": {"value": 3}, "abilities": {each: {"value": 9} for each in ("STR", "DEX", "WIL")}},
            "items": [{"name": "Fog", "type": "spellbook", "system": {}}],
        },
    ],
    ids=["Kettlewright", "Foundry"],
)
def test_a_spellbook_from_another_tool_costs_fatigue(ann, file):
    wen = bring(ann, json.dumps(file), "wen.json").character
    ann.do("use", character=wen.id, thing=wen.items[0].name)
    assert [item.kind for item in ann.sees(wen.id).items] == ["gear", "fatigue"]


def test_so_does_one_from_a_spreadsheet_or_a_hoard(gm, hero):
    bring(gm, "Name,Slots\nSpellbook: Fog,1\nScroll case,1", "gear.csv")
    wen = hero(gear=["Spellbook: Fog", "Scroll case"])
    gm.do("stash.take", character=wen, item=gm.do("stash.add", name="Mouldy spellbook").created[0])
    assert [item.use and item.use.cost for item in gm.sees(wen).items] == ["Fatigue", None, "Fatigue"]
