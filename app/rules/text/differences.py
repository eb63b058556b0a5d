"""How two versions of a text differ, in a few words."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Literal

from app.rules.core.values import Value
from app.rules.core.words import excerpt

AROUND = 5  # words on each side of a change
MOST_WORDS = 3_000  # that are compared, from the first that differs
MOST_PARTS = 24


class Difference(Value):
    only_in: Literal["mine", "theirs"] | None
    words: str


def differences(mine: str, theirs: str) -> tuple[Difference, ...]:
    ours, others = mine.split(), theirs.split()
    alike = sum(takewhile(bool, map(eq, ours, others)))  # words, before the first that differs
    start = max(alike - 3 * AROUND, 0)
    return tuple(_parts(ours[start : start + MOST_WORDS], others[start : start + MOST_WORDS]))[:MOST_PARTS]


def _parts(ours: list[str], others: list[str]) -> Iterator[Difference]:
    for tag, our_start, our_end, their_start, their_end in SequenceMatcher(None, ours, others).get_opcodes():
        words = ours[our_start:our_end]
        if tag == "equal":
            head = words[:AROUND] if our_start else []
            tail = words[-AROUND:] if our_end < len(ours) or their_end < len(others) else []
            yield Difference(only_in=None, words=" ".join([*head, "…", *tail] if len(words) > 2 * AROUND else words))
            continue
        if words:
            yield Difference(only_in="mine", words=excerpt(" ".join(words), 300))
        if their_end > their_start:
            yield Difference(only_in="theirs", words=excerpt(" ".join(others[their_start:their_end]), 300))
