"""The foes that are found in one section of an adventure."""

import pytest

from app.rules.burn.prep.bestiary import DIALECT as BURN
from app.rules.stress.prep.bestiary import DIALECT
from app.rules.text.finding.foes import foes_in

STATS = "5 HP, 11 STR, 9 DEX, 8 WIL"
ARMED = f"{STATS}, rake (d6)"


def foes(text, title="Orchard", *above, dialect=DIALECT):
    return foes_in(f"## {title}\n\n{text}", [title, *above, "The Farm"], dialect)


def names(*section):
    return [foe.sheet["name"] for foe in foes(*section)]


def attacks(foe):
    return [(attack["name"], attack.get("dice", "d6")) for attack in foe.sheet.get("attacks", ())]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        *((title, "Scarecrows") for title in ("6 Scarecrows", "2d4 Scarecrows", "Three Scarecrows", "Scarecrows x2")),
        *((title, "Picker") for title in ("Picker (5)", "Picker (d4)", "12. Picker", "B2: Picker", "Room 3 - Picker")),
        ("7. 2 Pickers", "Pickers"),
        ("Picker stats", "Picker"),
        *((title, title) for title in ("One Eye", "Two Face", "Picker (Drunk)", "Will")),
    ],
)
def test_a_heading_names_its_foe_without_a_count_or_a_room_number(title, name):
    assert names(ARMED, title) == [name]


def test_a_heading_that_names_nobody_leaves_it_to_the_one_above():
    assert names(ARMED, "When Cornered", "Beekeeper") == ["Beekeeper"]


@pytest.mark.parametrize(
    "aside",
    [
        "Usual stats:",
        "**Her statistics**",
        "Use these numbers:",
        "In her true shape:",
        "*Lean and sly*",
        "(see map)",
        "Large undead",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_aside_over_the_stats_is_no_name(aside, gap):
    assert names(f"{aside}{gap}{ARMED}", "Plum Witch") == ["Plum Witch"]


@pytest.mark.parametrize(
    "text",
    [
        f"**Barn Owl**\n{ARMED}",
        f"Barn Owl stats:\n\n{ARMED}",
        f"Barn Owl (2): {ARMED}",
        f"- d4 **Barn Owl** - {ARMED}",
        f"A Barn Owl ({ARMED}) sleeps here.",
        f"> [!gm] Barn Owl\n> {ARMED}",
        f"The loft is empty. %% Barn Owl: {ARMED} %%",
        f"%%\n### Barn Owl\n\n{ARMED}\n%%",
        f"| Where | Who |\n|-|-|\n| Loft | Barn Owl ({ARMED}) |",
        "| Name | HP | Attack |\n|-|-|-|\n| Barn Owl | 5 | rake (d6) |",
    ],
)
def test_a_foe_in_a_room_has_its_own_name_wherever_it_is_written(text):
    (foe,) = foes(text)
    assert (foe.sheet["name"], foe.sheet["hp"], attacks(foe)) == ("Barn Owl", 5, [("rake", "d6")])


@pytest.mark.parametrize("score", ["DEX", "**STR**", "Strength", "Armor"])
def test_a_score_is_never_a_name(score):
    (foe,) = foes(f"The carter is old but has great {score} (4 HP, 14/8/8).")
    assert foe.sheet["name"] == "Carter"
    assert any("its name was taken" in doubt for doubt in foe.doubts)


@pytest.mark.parametrize(
    "text",
    [
        "The gate is shut and its rusty\nbars stop most arrows. HP 10 Armor 2\nIt has no lock.",
        "The cart gives cover. HP 10 Armor 2",
        "The cider restores 2 HP.",
    ],
)
def test_a_piece_of_a_sentence_is_no_foe(text):
    assert foes(text) == []


def test_stats_after_a_description_belong_to_the_heading():
    (foe,) = foes(f"She never leaves the trees. {ARMED}", "Plum Witch")
    assert (foe.sheet["name"], len(foe.doubts)) == ("Plum Witch", 1)


@pytest.mark.parametrize(
    "text",
    [
        f"{STATS}\n\nRake (D6), Shriek (D4 Stress)",
        "5 HP\n\n11 STR, 9 DEX, 8 WIL\n\nRake (d6)\n\nShriek (d4 stress)",
        "STR 11, DEX 9, WIL 8\n\nHP 5\n\n- Rake (d6)\n- Shriek (d4 stress)",
        f"{STATS}\n\nIt smells of straw.\n\n**Attacks:** Rake (d6) or Shriek (d4 stress)",
        f"{STATS}\n\nRake (d6), Shriek (d4 stress)\n\n- Habit: counts the crows.",
    ],
)
@pytest.mark.parametrize(("title", "name_line"), [("Scarecrow", ""), ("Orchard", "**Scarecrow**\n\n")])
def test_a_stat_block_may_run_over_several_paragraphs(text, title, name_line):
    if name_line and "straw" in text:
        text = text.replace("\n\nIt smells of straw.\n\n", "\n\n")  # in a room, prose ends the block
    (foe,) = foes(name_line + text, title)
    assert (foe.sheet["name"], foe.sheet["hp"], foe.doubts) == ("Scarecrow", 5, [])
    assert foe.sheet["abilities"] == {"str": 11, "dex": 9, "ctrl": 8}
    assert attacks(foe) == [("Rake", "d6"), ("Shriek", "d4")]


def test_what_follows_a_foe_in_a_room_is_not_its_own():
    owl, fox = foes(f"**Owl**\n{ARMED}\n**Fox**\n2 HP, 6 STR, bite (d4)\n\nSilver sickle (d8)")
    assert (attacks(owl), attacks(fox)) == ([("rake", "d6")], [("bite", "d4")])
    assert "special" not in owl.sheet | fox.sheet


@pytest.mark.parametrize(
    "words", ["flocks of d8", "3d6s in stolen coins", "comes in packs of 2d4", "reforms in d4", "regenerates (d4)"]
)
def test_dice_that_count_something_are_no_attack(words):
    (foe,) = foes(f"{ARMED}, {words}")
    assert (attacks(foe), foe.sheet["special"]) == ([("rake", "d6")], words)


def test_a_count_does_not_hide_that_they_are_a_detachment():
    assert foes(f"{ARMED}, clouds of d10 (*detachment*)")[0].sheet["detachment"]


def test_abilities_notes_comments_and_a_picture_go_with_the_foe():
    picture = "a" * 32
    text = f"![](picture:{picture})\n\n{ARMED}\n- **Rustle**: all hear it. %% It is only mice. %%\n- Fears fire."
    (foe,) = foes(text, "Scarecrow")
    assert (foe.picture, foe.sheet["powers"]) == (picture, [{"name": "Rustle", "text": "All hear it."}])
    assert foe.sheet["special"] == "%% It is only mice. %%\nFears fire."


def test_a_table_of_scores_without_a_name_belongs_to_the_heading():
    assert names("| HP | STR | DEX |\n|-|-|-|\n| 5 | 11 | 9 |", "Scarecrow") == ["Scarecrow"]


FENCE = """```statblock
layout: Cairn
image: ![[mole.png]]
name: Giant Mole
hp: 7
armor: 1
stats: [14, 6, 9]
attacks:
  - name: Claws
    desc: d8, blast
  - name: Bite
    desc: "*Hit:* 4 (1d6 + 1) piercing damage."
traits:
  - name: Burrow
    desc: moves through soil.
speed: 20 ft.
```"""


def test_a_statblock_fence_is_read():
    (foe,) = foes(FENCE)
    assert (foe.sheet["name"], foe.sheet["hp"], foe.sheet["armor"], foe.doubts) == ("Giant Mole", 7, 1, [])
    assert (foe.sheet["abilities"], attacks(foe)) == (
        {"str": 14, "dex": 6, "ctrl": 9},
        [("Claws", "d8"), ("Bite", "d6+1")],
    )
    assert ([power["name"] for power in foe.sheet["powers"]], foe.sheet["special"]) == (
        ["Bite", "Burrow"],
        "Speed: 20 ft.",
    )
    assert foes(FENCE, dialect=BURN)[0].sheet["name"] == "Giant Mole"


@pytest.mark.parametrize(
    ("yaml", "name", "doubt"),
    [
        ("monster: Ankheg", "Ankheg", "the plugin’s own “Ankheg”"),
        ("name: Mole\nspeed: 5", "Mole", "gives no HP"),
        ("name: [Mole", "Orchard", "not valid YAML"),
        ("name: Mole\nhp: 9\nac: 14", "Mole", "“ac” is from another game"),
    ],
)
def test_a_statblock_fence_says_what_it_could_not_read(yaml, name, doubt):
    (foe,) = foes(f"```statblock\n{yaml}\n```")
    assert foe.sheet["name"] == name
    assert doubt in " ".join(foe.doubts)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Stone walls (8 HP, Armor 8), 4 towers.", "Forts"),
        (f"The moat holds pike ({ARMED}).", "Forts"),
        (f"**Altar:** under it sleeps a snake ({ARMED}).", "Chapel"),
        ("**Mage** 6HP AR0 Claws 1d6", "Chapel"),
        ("**Ogre**\n\nArmor Class 11\n\nHit Points 59, club (d8)", "Foes"),
        (f"Something stirs in the straw.\n\n{ARMED}", "4. Stable"),
        ("| Size | HP | Armor |\n|---|---|---|\n| small | 2 | 1 |\n| large | 8 | 3 |", "Objects"),
    ],
)
def test_a_thing_a_sentence_a_room_or_another_game_s_foe_is_only_a_guess(text, title):
    found = foes(text, title)
    assert found
    assert all(foe.is_a_guess for foe in found)


@pytest.mark.parametrize(
    "text",
    [
        f"**Odo**, a monk with a limp ({ARMED}).",
        f"**Odo:** old and lame. {ARMED}",
        f"**Odo**\n\n*Old, and lame.*\n\n{ARMED}",
        "**Odo**\n\n| HP | STR |\n|---|---|\n| 5 | 11 |\n\nrake (d6)",
    ],
)
def test_a_name_in_bold_is_no_guess(text):
    [foe] = foes(f"Straw covers the floor.\n\n{text}", "4. Stable")
    assert (foe.sheet["name"], attacks(foe), foe.is_a_guess) == ("Odo", [("rake", "d6")], False)


def test_where_foes_have_only_hp_a_name_must_stand_out():
    found = foes("Stone walls (8 HP) ring it.\n\n**Odo** (3 HP) has the key.", dialect=BURN)
    assert [foe.is_a_guess for foe in found] == [True, False]
