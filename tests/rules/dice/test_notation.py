import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules import dice
from app.rules.core.errors import Refusal
from app.rules.core.tape import Tape


@pytest.mark.parametrize(
    ("typed", "faces", "read_as", "total"),
    [
        ("2d6+1", {"d6": [3, 4]}, "2d6+1", 8),
        ("2D6", {"d6": [3, 4]}, "2d6", 7),
        ("1d20−1", {"d20": 10}, "d20−1", 9),
        ("2W6\xa0– 2", {"d6": [3, 4]}, "2d6−2", 5),
        ("d%", {"d100": 42}, "d100", 42),
        ("1 + d4 * 2", {"d4": 3}, "1+d4×2", 7),
        ("(1 + d4) × 2", {"d4": 3}, "(1+d4)×2", 8),
        ("10 - d4 - 2", {"d4": 3}, "10−d4−2", 5),
        ("d6/2", {"d6": 3}, "d6/2", 1),
        ("4d6k3", {"d6": [1, 6, 2, 2]}, "4d6kh3", 10),
        ("2d20kl", {"d20": [15, 4]}, "2d20kl1", 4),
    ],
)
def test_dice_are_rolled_as_meant_and_the_log_shows_how_they_were_read(ann, typed, faces, read_as, total):
    entry = ann.do("roll", expression=typed, **faces)
    assert entry.result == {"total": total}
    assert f"\n{read_as}:" in entry.text


def test_text_after_a_hash_is_a_label(ann):
    assert ann.do("roll", expression="d20+5 # to climb", d20=2).text.startswith("Ann rolls 7 (to climb)")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "nothing to roll"),
        ("2d6+", "ends too soon"),
        ("4d6cs>4", "“cs>4” is not dice notation"),
        ("0d6", "rolls no dice"),
        ("d0", "sides"),
        ("d10001", "10,000 sides"),
        ("600d6+401d6", "1,000 dice"),
        ("2d6k3", "cannot keep 3 of 2"),
        ("d6/0", "divides by zero"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 250 + "1", "500 characters"),
        ("*".join(["1000000"] * 9), "more than anyone can count"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_the_reason_and_not_logged(ann, typed, reason):
    assert reason in ann.refused("roll", expression=typed)
    assert ann.log() == []


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"d6 20+-*/()k%lh!x\0٣", "2d6", "d20"]), max_size=12).map("".join))
def test_any_text_is_either_refused_or_rolls_within_its_bounds_and_reads_back_the_same(text):
    try:
        rolled, most = dice.roll(Tape(lambda sides: (sides + 1) // 2), "roll", text), dice.highest(text)
    except Refusal:
        return
    assert rolled.total <= most or "/" in text
    assert dice.parse(str(dice.parse(text))) == dice.parse(text)
