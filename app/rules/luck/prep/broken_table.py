"""The Broken table as a GM writes it: each row has its totals and its outcome."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from app.rules.core.errors import Refusal
from app.rules.core.matching import folded
from app.rules.core.words import listed, plain
from app.rules.luck.sheet import FateRow
from app.rules.table.variant.rule_tables import RuleTable

Outcome = Literal["dead", FateRow, "back_up"]
Natural = Literal["fumble", "critical"]

# As they are written, from worst to best.
OUTCOMES: dict[str, Outcome] = {
    "dead": "dead",
    "dies in rounds": "dies_in_rounds",
    "dies in hours": "dies_in_hours",
    "injured": "maimed",
    "out for hours": "out_for_hours",
    "out for rounds": "out_for_rounds",
    "back up": "back_up",
}
_RANKS = {outcome: rank for rank, outcome in enumerate(OUTCOMES.values())}
FACES = {"fumble": 1, "critical": 20}

_TOTAL = r"[-−]?\d{1,3}"
_WHEN = rf"(?P<natural>fumble|critical)|(?P<low>{_TOTAL})(?: *(?:-|–|to) *(?P<high>{_TOTAL})| *\+)?"
_ROW = rf"(?:{_WHEN})[:.]? +(?P<outcome>{'|'.join(OUTCOMES)})\.?(?: *\((?P<note>.*)\))?"


class BrokenRow(NamedTuple):
    outcome: Outcome
    face: int | None = None  # of the d20, for the row of a Fumble or a Critical. It has no totals
    low: int = 0
    high: int = 0
    note: str = ""  # the GM's own, which the rules do not read


def _read(found: re.Match[str]) -> BrokenRow:
    outcome = OUTCOMES[folded(found["outcome"])]
    note = found["note"] or ""
    if found["natural"]:
        return BrokenRow(outcome, face=FACES[folded(found["natural"])], note=note)
    low = int(found["low"].replace("−", "-"))
    high = int(found["high"].replace("−", "-")) if found["high"] else low
    return BrokenRow(outcome, low=low, high=high, note=note)


def _check(rows: tuple[BrokenRow, ...]) -> None:
    faces = natural_faces(rows)
    if len(set(faces)) < len(faces):
        raise Refusal("it can have one row for a Fumble and one for a Critical.")
    numbered = _numbered(rows)
    if not numbered:
        raise Refusal("it needs at least one row with a total.")
    if any(row.high < row.low for row in numbered):
        raise Refusal("write the lower total of a row first.")
    for row, following in pairwise(numbered):
        if following.low != row.high + 1:
            raise Refusal(f"the row after {plain(row.high)} must start at {plain(row.high + 1)}.")


BROKEN_TABLE = RuleTable(
    "broken_roll",
    "The Broken table",
    f"Write the totals and one of these outcomes: {listed(OUTCOMES, 'or')}. A note of your own can follow in "
    "brackets, as in “2-6: out for hours (out cold)”. The first and last totals also cover all beyond them. "
    "Without a row for a Fumble or a Critical, its total counts.",
    (
        "Fumble: dead",
        "1: dies in rounds",
        "2-6: dies in hours",
        "7-9: injured",
        "10-13: out for hours",
        "14+: out for rounds",
        "Critical: back up",
    ),
    _ROW,
    _read,
    _check,
)


def natural_faces(rows: Sequence[BrokenRow]) -> list[int]:
    """The faces of the d20 that have a row of their own."""
    return [row.face for row in rows if row.face]


def outcome_of_face(rows: Sequence[BrokenRow], face: int) -> Outcome:
    return next(row.outcome for row in rows if row.face == face)


def outcome_of_total(rows: Sequence[BrokenRow], total: int) -> Outcome:
    numbered = _numbered(rows)
    return next((row for row in numbered if total <= row.high), numbered[-1]).outcome


def is_better(outcome: Outcome, than: Outcome) -> bool:
    return _RANKS[outcome] > _RANKS[than]


def results_in_words(rows: Sequence[BrokenRow]) -> list[tuple[str, Outcome]]:
    """Each row's totals, with its outcome."""
    numbered = _numbered(rows)
    return [(_totals_in_words(row, numbered), row.outcome) for row in rows]


def _totals_in_words(row: BrokenRow, numbered: list[BrokenRow]) -> str:
    if row.face:
        return f"Natural {row.face}"
    if len(numbered) == 1:
        return "Any total"
    if row == numbered[0]:
        return f"{plain(row.high)} or less"
    if row == numbered[-1]:
        return f"{plain(row.low)} or more"
    return plain(row.low) if row.low == row.high else f"{plain(row.low)}–{plain(row.high)}"


def _numbered(rows: Sequence[BrokenRow]) -> list[BrokenRow]:
    return [row for row in rows if row.face is None]
