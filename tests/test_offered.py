"""A program that was written against a release still finds every name, and can still make every call."""

from itertools import takewhile

import pytest

from tests.offered import ANY_KEYWORD, look_up
from tests.servers import ROOT


def by_position(parameters):
    return [each.rstrip("?") for each in takewhile("*".__ne__, parameters)]


def trouble_with(name, *before):
    try:
        now = look_up(name)
    except (ImportError, AttributeError, KeyError):
        return "is gone"
    if by_position(now)[: len(by_position(before))] != by_position(before):
        return f"takes {by_position(now)}, and not {by_position(before)}"
    lost = [each for each in before if each != "*" and each not in now and f"{each}?" not in now]
    if lost and ANY_KEYWORD not in now:
        return f"no longer takes {lost}"
    if needed := [each for each in now if each != "*" and not each.endswith("?") and each not in before]:
        return f"now needs {needed}"
    return None


@pytest.mark.parametrize("listing", sorted((ROOT / "tests" / "fixtures").glob("offered-*.txt")), ids=lambda p: p.stem)
def test_all_that_a_release_offered_is_still_offered(listing):
    lines = [line.split() for line in listing.read_text().splitlines()]
    assert len(lines) > 1_000
    assert {line[0]: trouble for line in lines if (trouble := trouble_with(*line))} == {}
