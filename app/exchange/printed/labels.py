"""Which of the words on a page may be the keys of a map's rooms. A false one is worse than one that is missed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.exchange.pdf.layout import Box, turned
from app.rules.table.maps.printed_keys import PrintedKey

_KEY = re.compile(r"(?i:room |area )?[(#]?(?P<key>[A-Z]?\d{1,3}[A-Za-z]?)[.):]?(?P<name>(?: [^\W\d]\S*){0,3})")
_MARGIN = 0.14  # of the page's height
_LEAST_IN_A_COLUMN = 3


class Phrase(NamedTuple):
    text: str
    box: Box
    size: float


class Sheet(NamedTuple):
    """A page the way up that it is read. Lengths are in points, from its top left."""

    width: float
    height: float
    phrases: list[Phrase]
    turns_to_show: int = 0


def labels_in(area: Box, sheet: Sheet, beside: Sequence[Sheet]) -> list[PrintedKey]:
    """`area` is in shares of the page as it is shown. `beside` are the pages before and after it."""
    area = turned(area, -sheet.turns_to_show)
    cut = Box(area.left * sheet.width, area.top * sheet.height, area.right * sheet.width, area.bottom * sheet.height)
    keyed = {phrase: found for phrase in sheet.phrases if (found := _KEY.fullmatch(phrase.text))}
    words = [it for it in sheet.phrases if len(it.text) > 3 and (it not in keyed or keyed[it]["name"])]
    alone = [it for it in keyed if cut.holds(it.box) and not any(_is_set_with(it, other) for other in words)]
    others = {*_scale_bars(list(keyed)), *_table_columns(list(keyed), words), *_page_numbers(alone, sheet, beside)}
    labels = [it for it in alone if it not in others]
    return [_label(it, keyed[it], cut, sheet.turns_to_show) for it in _told_from_their_twins(labels, keyed)]


def gap_between(one: Box, other: Box) -> float:
    """Less than 0 if they overlap."""
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)


def _is_level(one: Phrase, other: Phrase) -> bool:
    return abs(one.box.bottom - other.box.bottom) < one.size / 4


def _is_set_with(phrase: Phrase, words: Phrase) -> bool:
    """It opens those words, or heads them, or ends them. A room's short name may stand under its lone number."""
    if words is phrase:
        return False
    gap = gap_between(phrase.box, words.box) / max(phrase.size, words.size)
    is_prose = len(words.text.split()) > 3
    if " " in phrase.text:  # a heading, or a line of a list
        return gap < (3 if is_prose else 1)
    opens_them = _is_level(phrase, words) and phrase.box.left < words.box.left
    return is_prose and gap < (2 if opens_them else 1)


def _scale_bars(keyed: list[Phrase]) -> Iterator[Phrase]:
    """A row that counts up from nothing, as in 0 10 20."""
    for zero in (it for it in keyed if it.text == "0"):
        row = [it for it in keyed if _is_level(zero, it) and it.box.left >= zero.box.left]
        row.sort(key=lambda it: it.box.left)
        for last, following in pairwise(row):
            if following.box.left - last.box.left > 4 * (row[1].box.left - zero.box.left):
                break
            yield from (last, following)


def _table_columns(keyed: list[Phrase], words: list[Phrase]) -> Iterator[Phrase]:
    """Numbers under one another, which are set as closely as lines or have a column of words beside them."""
    for number in keyed:
        column = [it for it in keyed if _is_in_a_column(number, it)]
        if len(column) < _LEAST_IN_A_COLUMN:
            continue
        is_close = any(0 < below.box.top - above.box.top < 2 * above.size for above in column for below in column)
        edges = Counter(filter(None, (_edge_of_words_beside(it, words) for it in column)))
        if is_close or max(edges.values(), default=0) >= _LEAST_IN_A_COLUMN:
            yield number


def _is_in_a_column(one: Phrase, other: Phrase) -> bool:
    left, right = one.box.left - other.box.left, one.box.right - other.box.right
    return abs(one.size - other.size) < 0.5 and min(abs(left), abs(right), abs(left + right)) < 1


def _edge_of_words_beside(number: Phrase, words: list[Phrase]) -> int | None:
    """Only those in its own size, since a map may stand beside a column of text."""
    level = (it for it in words if _is_level(number, it) and abs(it.size - number.size) < 0.5)
    return min((round(it.box.left) for it in level if 0 < it.box.left - number.box.right < 8 * it.size), default=None)


def _page_numbers(alone: list[Phrase], sheet: Sheet, beside: Sequence[Sheet]) -> Iterator[Phrase]:
    """In the margin, where a page beside it has the number before or after."""
    neighbours = [it for other in beside for it in other.phrases]
    for number in alone:
        if number.text.isdecimal() and not _MARGIN < number.box.top / sheet.height < 1 - _MARGIN:
            counted = {str(int(number.text) + step) for step in (-1, 1)}
            if any(it.text in counted and _is_level(number, it) for it in neighbours):
                yield number


def _told_from_their_twins(found: list[Phrase], keyed: dict[Phrase, re.Match[str]]) -> Iterator[Phrase]:
    """Of a key that is printed twice, the one that looks like most keys. If both do, the GM has to say."""

    def look_of(phrase: Phrase) -> tuple[int, bool]:
        return round(phrase.size), bool(keyed[phrase]["name"])

    looks = Counter(map(look_of, found))
    by_key: dict[str, list[Phrase]] = {}
    for phrase in sorted(found, key=lambda it: -looks[look_of(it)]):
        by_key.setdefault(keyed[phrase]["key"].lower(), []).append(phrase)
    for best, *twins in by_key.values():
        # An outlined number is drawn twice in one place.
        if not any(look_of(it) == look_of(best) and gap_between(it.box, best.box) > 0 for it in twins):
            yield best


def _label(phrase: Phrase, found: re.Match[str], cut: Box, turns: int) -> PrintedKey:
    x = ((phrase.box.left + phrase.box.right) / 2 - cut.left) / cut.width
    y = ((phrase.box.top + phrase.box.bottom) / 2 - cut.top) / cut.height
    x, y, *_ = turned(Box(x, y, x, y), turns)
    return PrintedKey(found["key"], found["name"].strip(), min(max(x, 0), 1), min(max(y, 0), 1))
