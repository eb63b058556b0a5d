from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules import dice
from app.rules.core.errors import Refusal
from app.rules.core.tape import Tape
from app.rules.dice.bounds import bounds
from app.rules.dice.budget import Budget
from app.rules.dice.distribution import distribution
from tests.support import LoadedDice

SHEET = {"str": 2, "agi": -1}
MODIFIERS = ["!", "!!", "!>4", "!1", "x", "kh2", "kl", "dl", "dh", "ro<3", "rr1", "min2", "max4", " adv", ">=3", "=2"]
SCRAPS = [*"dwfx6 20+-*/(){},k%lh!<>=@#[]r\0٣²İ\ud800", "2d6", "d20", "@str", "/r", " to ", *MODIFIERS]

plain_dice = st.sampled_from(["d6", "3d4", "2d6", "2dF", "d66", "d1"])
atoms = st.sampled_from(["0", "3", "@str", "@agi"]) | st.builds(
    lambda base, modifiers: base + "".join(modifiers), plain_dice, st.lists(st.sampled_from(MODIFIERS), max_size=3)
)
SHAPES = ["{}+{}", "{}-{}", "{}*{}", "{}/{}", "{}x{}", "-({})+{}", "({})>={}", "({})=({})", "{{{},{}}}kh1"]
likely_text = st.recursive(atoms, lambda part: st.builds(str.format, st.sampled_from(SHAPES), part, part), max_leaves=4)
noise = st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join) | st.text(max_size=20)


@settings(max_examples=600)
@given(likely_text | noise)
def test_any_text_is_either_refused_or_reads_back_the_same_and_rolls_within_its_bounds(text):
    try:
        expression = dice.read(text, SHEET).expression
        total = dice.roll(Tape(LoadedDice()), "roll", expression).total
    except Refusal:
        return
    assert dice.read(str(expression), SHEET).expression == expression
    low, high = bounds(expression)
    assert low is None or low <= total
    assert high is None or total <= high


@settings(max_examples=200)
@given(likely_text)
def test_any_distribution_adds_up_to_one_and_lies_within_its_range(text):
    try:
        found = distribution(dice.read(text, SHEET).expression, LoadedDice(), Budget(20_000))
    except Refusal:
        return
    assert abs(sum(found.chances.values()) - 1) < 1e-9
    assert found.low is None or found.low <= min(found.chances)
    assert found.high is None or max(found.chances) <= found.high
    assert sum(bar.chance for bar in found.histogram(30)) > 0.99
