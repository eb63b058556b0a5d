"""The samples here are our own inventions, in those tools' shapes."""

import random

import pytest

from app.rules.table.prep.bestiary import Creature
from app.rules.text.html import plain_text
from app.rules.text.statblocks.markup import plain_lines
from tests.exchange.uploading import exported, imported, places, previews_of_damaged, refused, sample

stress = pytest.mark.parametrize("rules", ["stress"])

SAMPLES = [
    *(("stress", name) for name in ("kettlewright", "cairn-character", "cairn-npc-old", "liminal-investigator")),
    *(("luck", name) for name in ("morkborg-character", "morkborg-character-old", "morkborg-creature")),
]


def sheet_of(person, file):
    """A character as its importer sees it, or a creature as the bestiary keeps it; and the warnings."""
    report = imported(person, file)
    (created,) = report.created
    sheet = person.sees(created) if report.character else person.seat.campaign.table.find(Creature, created).sheet
    return sheet, " ".join(report.warnings)


def notes_of(sheet):
    return sheet.special if hasattr(sheet, "special") else sheet.notes.text


def dice_of(attacks):
    return [(attack.name, attack.dice) for attack in attacks if attack.dice]


@stress
def test_a_kettlewright_character(ann):
    zoe, warnings = sheet_of(ann, sample("kettlewright"))
    assert (zoe.name, zoe.background, zoe.hp, zoe.max_hp) == ("Zoë Marl", "Eel-catcher", 3, 5)
    assert (zoe.abilities, zoe.max_abilities) == ({"str": 9, "dex": 12, "ctrl": 8}, {"str": 13, "dex": 12, "ctrl": 10})
    assert (zoe.armor, zoe.slots_used, zoe.deprived, zoe.marks[0].name) == (2, 8, True, "Panicked")
    assert dice_of(zoe.items) == [("Eel spear", "d8"), ("Paired hooks", "d6+d6")]
    assert [(item.uses, item.kind) for item in zoe.items[5:7]] == [(2, "gear"), (None, "fatigue")]
    assert zoe.money == 31
    assert "Two debts.\n\nOne is" in zoe.notes.text
    assert "Description, Notes, Omens and Punt" in warnings
    stash = ann.view.stash
    assert [(item.name, stash.containers[item.place]) for item in stash.items] == [("Salt", "Zoë Marl’s Punt")]


@stress
def test_what_overflows_the_inventory_goes_into_the_notes_and_fatigue_stays(ann):
    file = sample("kettlewright")
    file["items"][:0] = [{"name": f"Brick {n}", "tags": ["bulky"]} for n in range(5)]
    zoe, warnings = sheet_of(ann, file)
    assert (zoe.slots_used, zoe.hp, zoe.items[-1].name) == (10, 0, "Fatigue")
    assert "Eel spear (d8, 2 slots)" in zoe.notes.text
    assert "HP is 0" in warnings


@stress
def test_a_cairn_character(ann):
    odo, warnings = sheet_of(ann, sample("cairn-character"))
    assert (odo.abilities["str"], odo.max_abilities["str"], odo.hp, odo.capacity, odo.armor) == (11, 14, 2, 12, 1)
    assert [item.slots for item in odo.items] == [2, 1, 1, 2, 0]
    assert [item.uses for item in odo.items] == [None, None, None, 1, None]
    assert dice_of(odo.items) == [("Tongs", "d6+d6")]
    assert "Deaf in one ear & proud of it.\n1. Loud\n2. Kind\nSee Old Nan." in odo.notes.text
    assert all(words in warnings for words in ("Containers", "Perfect pitch"))
    assert [(item.name, item.armor) for item in odo.items if not item.is_worn] == [("Spare helm", 1)]


@stress
def test_an_old_cairn_npc_goes_into_the_bestiary_unhurt_and_only_once(gm, ann):
    hag, _ = sheet_of(gm, sample("cairn-npc-old"))
    assert (hag.hp, hag.armor, hag.abilities) == (7, 2, {"str": 13, "dex": 8, "ctrl": 15})
    assert list(map(str, hag.attacks)) == ["Nails d8+d8", "Flood d6 blast"]
    assert all(words in hag.special for words in ("Can’t cross salt.", "HP 5"))
    assert [piece.change for piece in imported(gm, sample("cairn-npc-old")).content] == ["unchanged"]
    assert "only the GM" in refused(ann, sample("cairn-npc-old"))


@stress
def test_a_liminal_horror_investigator_and_monster(gm):
    dana, _ = sheet_of(gm, sample("liminal-investigator"))
    assert (dana.abilities["ctrl"], dana.max_abilities["ctrl"], dana.hp, dana.max_hp) == (7, 15, 1, 3)
    assert (dana.armor, dana.stability, dana.slots_used, dana.deprived) == (1, 2, 3, True)
    assert [(item.uses, item.kind) for item in dana.items[2:]] == [(0, "gear"), (None, "fallout")]
    assert "Luck: 4 of 6" in dana.notes.text
    assert (dana.money, next(item.price for item in dana.items if item.name == "Flare gun")) == (140, 60)
    monster, _ = sheet_of(gm, sample("liminal-investigator") | {"type": "monster"})
    assert (monster.hp, monster.armor, monster.stability, dice_of(monster.attacks)) == (3, 1, 2, [("Flare gun", "d8")])


def test_a_mork_borg_character(ann):
    greta, warnings = sheet_of(ann, sample("morkborg-character"))
    assert (greta.class_name, greta.abilities) == ("Grave Tender", {"str": 2, "agi": -1, "pre": 0, "tgh": -3})
    assert (greta.hp, greta.max_hp, greta.luck, greta.max_luck) == (3, 6, 1, 2)
    assert (greta.armor, greta.max_armor, greta.shield, greta.weapons[0].ranged) == (1, 2, True, True)
    assert greta.powers[0].text == "Digs a grave in 1d4 minutes."
    assert [(item.name, item.quantity) for item in greta.gear] == [("Stones", 12), ("Worm Psalm", 1)]
    assert greta.money == 45
    assert "The worms answer" in greta.notes.text + greta.gear[1].text
    assert all(words in warnings for words in ("Toughness was −4", "no skills or Profession"))


@pytest.mark.parametrize("spelling", [float, str])
def test_numbers_mean_the_same_however_they_are_spelled(gm, spelling):
    file = sample("morkborg-character")
    for node, key in places(file):
        node[key] = spelling(node[key]) if type(node[key]) is int else node[key]
    first = imported(gm, file).created[0]
    respelled = exported(gm, first)
    gm.do("character.remove", character=first)  # or its twin would be given another emblem
    assert respelled == exported(gm, imported(gm, sample("morkborg-character")).created[0])


def test_an_old_mork_borg_character_at_0_hp_arrives_broken(ann):
    ulm, _ = sheet_of(ann, sample("morkborg-character-old"))
    assert (ulm.abilities, ulm.luck, ulm.armor) == ({"str": 1, "agi": 0, "pre": -2, "tgh": 3}, 2, 1)
    assert (ulm.hp, ulm.max_hp, ulm.status, ann.prompts) == (0, 8, "broken", ["broken"])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, (None, 2, [("Tusks", "d8"), ("Trample", "2d4")])),
        ({"morale": "7", "armor": "Leather d2", "attack": "Bite d4 + special"}, (7, 1, [("Bite", "d4")])),
        ({"morale": 0, "armor": {"name": "None"}, "attack": {"name": "Shell -d6 Nip d2"}}, (None, 3, [("Nip", "d2")])),
    ],
)
def test_a_mork_borg_creatures_free_text_becomes_armor_and_attacks(gm, changes, expected):
    file = sample("morkborg-creature")
    file["system"] |= changes
    sow, _ = sheet_of(gm, file)
    assert (sow.morale, sow.armor, dice_of(sow.attacks)) == expected


@pytest.mark.parametrize(("rules", "name"), SAMPLES)
def test_fields_that_we_have_never_heard_of_are_kept_in_the_notes(gm, name):
    file = sample(name)
    ignored = ("flags", "_stats", "token", "prototypeToken", "permission", "ownership")
    file = {key: value for key, value in file.items() if key not in ignored}
    objects = {id(node): node for node, _ in places(file) if isinstance(node, dict)}.values()
    for number, node in enumerate(objects):
        node["novelty"] = f"omen-{number}-"
    sheet, _ = sheet_of(gm, file)
    assert [number for number in range(len(objects)) if f"omen-{number}-" not in notes_of(sheet)] == []


@pytest.mark.parametrize(("rules", "name"), SAMPLES)
def test_junk_in_a_file_is_refused_or_harmless(gm, name):
    assert len(list(previews_of_damaged(gm, sample(name), random.Random(1), 60))) > 20


@stress
def test_a_value_that_cannot_be_read_is_named_and_never_made_up(ann):
    assert "no whole number for STR" in refused(ann, sample("kettlewright") | {"strength": None, "strength_max": "x"})
    zoe, warnings = sheet_of(ann, sample("kettlewright") | {"hp": "2 or 3", "omens": "Doom. " * 5_000})
    assert zoe.hp == 5
    assert "HP has only one whole number" in warnings
    assert "Hp: 2 or 3" in zoe.notes.text
    assert "Notes hold 20,000 characters" in warnings


def test_files_that_do_not_belong_here_get_a_sentence(gm):
    assert "is for Stress & Fallout, and this campaign plays another game" in refused(gm, sample("kettlewright"))
    assert "of the type “container”" in refused(gm, sample("morkborg-creature") | {"type": "container"})
    assert "too many" in refused(gm, sample("morkborg-creature") | {"padding": [1] * 20_000})
    assert "not an actor of a system" in refused(gm, sample("morkborg-character")["items"][0])


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>One</p>\n<p>&nbsp;</p><ul><li>a<br/>b</li></ul>", "One\n• a\nb"),
        ("if HP <3 or STR > 2, <she flees>", "if HP <3 or STR > 2, <she flees>"),
        ("<style>p > b { color: red }</style><p>One</p><SCRIPT>go()</SCRIPT>", "One"),
        ("&lt;b&gt; W&auml;st&#0;", "<b> Wäst\ufffd"),
        ('<a href="https://example.org/map">the map</a>', "(https://example.org/map) the map"),
    ],
)
def test_html_becomes_plain_text(source, text):
    assert plain_text(source) == text


def test_a_pasted_web_page_gives_none_of_its_styles():
    lines = plain_lines("<style>\nh3 { margin: 0 }\n</style><h3>Eel</h3><p>3 HP</p>", labels=())
    assert [line.text for line in lines if line.text] == ["Eel", "3 HP"]
