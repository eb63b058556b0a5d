import re

import pytest
from typer.testing import CliRunner

from app.cli import cli


def run(*words):
    return CliRunner().invoke(cli, words)


def test_roll_prints_how_it_read_the_dice_and_every_face():
    shown = re.fullmatch(r"d20−1 \(to climb\): \[(\d+)\] − 1 = (\d+)\n", run("roll", "D20", "-1", "to", "climb").stdout)
    assert int(shown[1]) - 1 == int(shown[2])


def test_odds_prints_the_range_the_mean_and_a_histogram():
    assert run("odds", "2d2").stdout.splitlines() == [
        "2d2: 2 to 4, mean 3",
        "2     25% " + "#" * 20,
        "3     50% " + "#" * 40,
        "4     25% " + "#" * 20,
    ]


def test_odds_says_when_it_has_sampled():
    assert "sampled from" in run("odds", "1000d10000").stdout


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_bad_dice_get_a_sentence_and_a_failing_exit_code(command):
    result = run(command, "2d6r1")
    assert (result.exit_code, "ro1 for once" in result.stderr) == (1, True)
