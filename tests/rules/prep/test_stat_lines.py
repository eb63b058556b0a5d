import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.rules.registry import GAMES
from app.rules.table.prep.pasting import Paste, read


def foes(game, text):
    return read(GAMES[game].dialect, Paste(text=text)).foes


def attacks(foe):
    return [str(attack) for attack in foe.sheet.attacks]


@pytest.mark.parametrize(
    "text",
    [
        "Ferryman\n6 HP, 1 Armor, 12 STR, 9 DEX, 14 CTRL, boathook (d8)",
        "Ferryman: STR: 12 DEX: 9 WIL: 14 HP: 6 Armour: 1 boathook (D8)",
        "Ferryman 6hp armor 1 12STR, 9, DEX, WILL 14, 1d8 boathook",
        "### Ferryman\r\n\r\n- **6 HP**, 1 Arm, 12 STR , 9 DEX, 14 _WIL_\r\n\r\nboathook (d8),",
        "<h3>Ferryman</h3> <br>6&nbsp;HP, 1 Armor, 12 STR, 9 DEX, 14 CTRL\n <br>boathook (d8)",
        "Ferryman (6 HP, 1 Armor, 12 STR, 9 DEX, 14 CTRL, boathook (d8))",
        "Ferryman\n6 H.P., Arm. 1, Str. 12, Dex. 9, Wil. 14, boathook d8",
        "Ferryman\n6 HP, 1 Armor, 12 STR, 9 DEX, 14\nWIL, boathook (\nd8)",
        "Ferryman\nHit Protection 6\nArmor 1\nSTR 12\nDEX 9\nCTRL 14\nAttacks: boathook d8",
        "Ferryman\nHP Armor STR DEX WIL\n6 1 12 9 14\nboathook (d8)",
        "|Name|HP|Armor|STR|DEX|WIL|Attack|\n|-|-|-|-|-|-|-|\n| Ferryman | 6 | 1 | 12 | 9 | 14 | boathook d8 |",
        'name,hp,armor,str,dex,wil,attack\nFerryman,6,1,12,9,14,"boathook (d8)"',
        "\ufeffFerryman\n\uff16\u00a0HP, 1 Armor, 12 STR, 9 DEX, 14 CTRL, boathook (d8)",
    ],
)
def test_a_stat_line_reads_the_same_however_it_is_laid_out(text):
    (foe,) = foes("stress", text)
    assert (foe.name, foe.sheet.hp, foe.sheet.armor, foe.sheet.special, foe.warnings) == ("Ferryman", 6, 1, "", ())
    assert (foe.sheet.abilities, attacks(foe)) == ({"str": 12, "dex": 9, "ctrl": 14}, ["boathook d8"])


@pytest.mark.parametrize(
    ("written", "read_as", "notes"),
    [
        ("hook (d6) or net (d4) oar (d8)", ["hook d6", "net d4", "oar d8"], ""),
        ("hook or crook (d6), tooth and nail (d4+d4)", ["hook or crook d6", "tooth and nail d4+d4"], ""),
        (
            "wave (d8, _blast_), song (d4 Stress), stare (d6 CTRL)",
            ["wave d8 blast", "song d4 stress", "stare d6 stress"],
            "",
        ),
        ("oars (d8×2 keep highest)", ["oars d8+d8"], ""),
        ("awl (d8, ignores 1 Armor)", ["awl d8"], "awl: ignores 1 Armor"),
        ("net (DEX save or held for d6 rounds)", [], "net (DEX save or held for d6 rounds)"),
        ("hook (d6)\nNumber appearing: 2d6", ["hook d6"], "Number appearing: 2d6"),
        ("hook (d6)\nRegains 2 HP a round.", ["hook d6"], "Regains 2 HP a round."),
    ],
)
def test_what_is_not_an_attack_is_kept_as_a_note(written, read_as, notes):
    (foe,) = foes("stress", f"Ferryman\n6 HP, 12 STR, {written}")
    assert (attacks(foe), foe.sheet.special, foe.sheet.armor, foe.warnings) == (read_as, notes, 0, ())


@pytest.mark.parametrize(
    ("line", "morale", "armor", "read_as"),
    [
        ("HP 9 Morale 7 Bristles -d2 Gore d6", 7, 1, ["Gore d6"]),
        ("HP: 9, Morale: 7, Armor: Bristles –d4, Attack: Gore d6+1", 7, 2, ["Gore d6+1"]),
        ("hp 9 morale - no armor Gore/Trample D8.", None, 0, ["Gore/Trample d8"]),
        ("HP 9 Morale – Mud (dried) −d6 Gore (two tusks) d4", None, 3, ["Gore (two tusks) d4"]),
        ("HP9Morale7 Gore d6", 7, 0, ["Gore d6"]),
    ],
)
def test_a_die_with_a_minus_is_armor_and_a_dash_is_no_morale(line, morale, armor, read_as):
    (foe,) = foes("luck", f"Boar\n{line}")
    assert (foe.sheet.hp, foe.sheet.morale, foe.sheet.armor, attacks(foe)) == (9, morale, armor, read_as)
    assert foe.warnings == ()


@pytest.mark.parametrize(
    ("game", "line", "warning", "kept"),
    [
        ("stress", "4-8 HP, 12 STR", "is a range", "4-8 HP"),
        ("stress", "4 HP, 6/14 STR", "has two values", "6/14 STR"),
        ("stress", "4 HP, 12 CHA", "not a score in this game", "12 CHA"),
        ("stress", "4 HP, fists (d8 - d10)", "more than one way", "fists (d8 - d10)"),
        ("stress", "4 HP, fists (2d8)", "taken as a sum", "fists (2d8)"),
        ("stress", "4 HP, 900 STR", "outside 0 to 99", "900 STR"),
        ("stress", "4 HP, 9 STR\nRat 1 HP", "If it is another foe", "Rat 1 HP"),
        ("stress", "4 HP, 9 STR\nIn the dark it has 12 HP, 18 STR", "If it is another foe", "12 HP, 18 STR"),
        ("luck", "d4+1 HP, Bite d4", "is a roll", "d4+1 HP"),
        ("luck", "HP 4 Morale 7 Leather d2 Sword d6", "taken as armor", "Leather d2"),
        ("luck", "HP 4 Morale 7 Shell -d8", "is not −d2, −d4 or −d6", "Shell -d8"),
        ("burn", "Health 4, 12 STR", "not a score in this game", "12 STR"),
    ],
)
def test_whatever_is_in_doubt_is_warned_of_and_kept_in_the_notes(game, line, warning, kept):
    (foe,) = foes(game, f"Thing\n{line}")
    assert warning in " ".join(foe.warnings)
    assert kept in foe.sheet.model_dump_json()


def test_a_page_is_cut_into_foes_that_keep_their_own_descriptions():
    page = "# Eel\nLong.\n\n2 HP, 4 STR\n- Slippery.\n\nHeron\n3 HP, 6 STR\nPike: 5 HP, jaws (d6)\nOtter 4 HP bite d4"
    assert [(foe.name, foe.sheet.hp, foe.sheet.special) for foe in foes("stress", page)] == [
        ("Eel", 2, "Long.\nSlippery."),
        ("Heron", 3, ""),
        ("Pike", 5, ""),
        ("Otter", 4, ""),
    ]


def test_a_paste_past_the_limit_says_where_to_go_on():
    reading = read(GAMES["luck"].dialect, Paste(text="Eel\nHP 1\nPike\nHP 2\nOtter\nHP 3", limit=2))
    assert reading.warnings == ("Reading stopped after 2 foes. Paste the rest, from Otter, next.",)


def test_a_character_that_normalises_to_a_whole_phrase_does_not_swell_the_paste():
    (foe,) = foes("stress", "\ufdfa\n4 HP, 9 STR")
    assert foe.name == "\ufdfa"


PIECES = [
    *'()[],:;-/|\t\n #*"\x00',
    "HP",
    "Armor",
    "Morale",
    "WIL",
    "Name",
    "d6",
    "-d2",
    "d0",
    "999d9999",
    "7",
    "9" * 30,
]
PIECES += ["<br>", "&#0;", "&#xD800;", "bite", "or", "x2", "a" * 90, "no", "special"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map(" ".join))
@example("Name,HP\n" + "a" * 29_000 + ",1")
def test_any_text_gives_sheets_that_the_game_accepts(text):
    for game in GAMES.values():
        for foe in foes(game.key, text):
            assert game.action("foe.create").params(sheet=foe.sheet.model_dump()).sheet == foe.sheet


def test_the_api_reads_stat_lines_for_the_gm_alone_and_saves_nothing(client, party, gm, ann):
    url, before = f"/api/v1/campaigns/{gm.seat.campaign.id}/statblocks", party.state()

    def ask(who, text):
        return client.post(url, json={"text": text}, headers={"Authorization": f"Bearer {who.token}"})

    reply = ask(gm, "Boar\nHP 2-9 Morale 7 Gore d6").json()
    assert reply["warnings"] == ["Boar: “HP 2-9” is a range, so it was left blank. Choose a number."]
    assert "No stats were found" in ask(gm, "Once upon a time").json()["warnings"][0]
    assert (ask(ann, "HP 1").status_code, ask(gm, "x" * 30_001).status_code, party.state()) == (403, 422, before)
    assert gm.sees(gm.do("foe.create", sheet=reply["foes"][0]).created[0]).morale == 7


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("### Flats\n1. 2d6 **Imps** - 3 HP, 7 STR\n2. d4 **Gull Men** - 5 HP, 11 STR", ["Imps", "Gull Men"]),
        ("Strangler\n\nUNDEAD\nHP 11, STR 9", ["Strangler"]),
        ("GIANT\nHP 11, STR 9", ["GIANT"]),
    ],
)
def test_a_foe_is_not_named_after_its_heading_number_or_kind(text, names):
    assert [foe.name for foe in foes("stress", text)] == names


@pytest.mark.parametrize(
    "written", ["2×d6 keep highest", "2 x d6, keep highest", "2d6, take the best", "d6×2 keep highest"]
)
def test_the_highest_of_two_dice_is_read_however_it_is_written(written):
    (foe,) = foes("stress", f"Stalker\n5 HP, 13 DEX, sickles ({written})")
    assert (foe.sheet.attacks[0].dice, foe.warnings) == ("d6+d6", ())


def test_a_stat_in_brackets_counts_unless_it_describes_a_thing_and_harm_to_wil_is_stress():
    clerk, knight = foes(
        "stress", "Clerk\n3 HP, (1 Armor), 9 STR, stare (d6 to WIL)\n\nKnight\n3 HP, 9 STR, helm (1 Armor)"
    )
    assert (clerk.sheet.armor, clerk.sheet.attacks[0].stress, knight.sheet.armor) == (1, True, 0)


@pytest.mark.parametrize(
    "attack", ["bite", "attacks as a spear", "horn (1-6)", "horn (6 damage)", "horn (dB)", "\nSpecial: bites for d6"]
)
def test_a_foe_whose_only_attack_cannot_be_read_gets_a_warning(attack):
    (rat,) = foes("stress", f"Rat\n3 HP, 8 STR, {attack}")
    assert rat.warnings == (f"“{attack.strip()}” could not be read as an attack, so this foe has none.",)


@pytest.mark.parametrize("rest", ["", ", never attacks", "\nCritical damage: it eats you", ", horn (d6), bites"])
def test_a_foe_that_is_harmless_or_armed_gets_none(rest):
    (rat,) = foes("stress", f"Rat\n3 HP, 8 STR{rest}")
    assert rat.warnings == ()
