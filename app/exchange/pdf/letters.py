"""From letters to words and lines, with ligatures and small capitals spelled out."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from app.exchange.pdf.layout import Box, Line, Span, Style, is_all_bold

UNKNOWN = "\ufffd"

_TEX_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_SPECIAL = {
    **dict(enumerate(_TEX_LIGATURES, 0x1B)),  # in a font that does not say what its signs mean
    **dict.fromkeys((0xAD, 0x2010, 0x2011, 0xFFFE), "-"),
    **dict.fromkeys((0xF0B7, 0xF0A7, 0xF0D8, 0xF076), "•"),  # Word's, from its symbol fonts
    **dict.fromkeys((0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF), ""),
    **{0xF700 + code: chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B))},  # Adobe's small capitals
}
_SMALL_CAPITAL = re.compile(r"LATIN LETTER SMALL CAPITAL ([A-Z])")
_KERNED = re.compile(r"[a-z\d.,:;!?][A-Z]|A[a-z]")
_MARKER = re.compile(r"[^\w\s]|[A-Z]?\d{1,3}[.):]?|\d{1,3}[-–]\d{1,3}")


class Letter(NamedTuple):
    text: str
    style: Style
    left: float
    right: float
    baseline: float


@cache
def spelled(code: int) -> str:
    if code in _SPECIAL:
        return _SPECIAL[code]
    character = chr(code) if code <= 0x10FFFF else UNKNOWN
    if character.isspace():
        return " "
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    if small := _SMALL_CAPITAL.fullmatch(unicodedata.name(character, "")):
        return small[1].lower()
    return UNKNOWN if unicodedata.category(character) in ("Cc", "Co", "Cs") else character


def lines_of(letters: Iterable[Letter]) -> list[Line]:
    lines = [_line(run) for run in _runs(letters)]
    return _with_openings_joined(lines)


def labels_of(letters: Iterable[Letter]) -> list[str]:
    """Text at a slant, or on its side. A new label starts wherever it jumps."""
    labels: list[str] = []
    last: Letter | None = None
    for letter in letters:
        if letter.text != " ":
            if not last or math.dist((last.left, last.baseline), (letter.left, letter.baseline)) > 2 * last.style.size:
                labels.append("")
            last = letter
        if labels:
            labels[-1] += letter.text
    return [" ".join(label.split()) for label in labels]


def _runs(letters: Iterable[Letter]) -> Iterator[list[Letter]]:
    """Letters that follow each other along one baseline. Each has taken in the space after it."""
    run: list[Letter] = []
    for letter in letters:
        if letter.text == " ":
            if run and not run[-1].text.endswith(" "):
                run[-1] = run[-1]._replace(text=f"{run[-1].text} ")
            continue
        if run:
            last = run[-1]
            size = max(last.style.size, letter.style.size)
            jumps = abs(letter.baseline - last.baseline) > 0.5 * size or letter.left < last.left - size
            if jumps or _is_dropped(last, letter) or _is_dropped(letter, last):
                yield run
                run = []
            elif letter.left - last.right > 0.3 * size and not last.text.endswith(" "):
                run[-1] = last._replace(text=f"{last.text} ")
        run.append(letter)
    if run:
        yield run


def _is_dropped(capital: Letter, beside: Letter) -> bool:
    """It may be drawn before or after any line of its paragraph."""
    return capital.text.isupper() and capital.style.size > 2.5 * beside.style.size


def _line(run: list[Letter]) -> Line:
    spans: list[Span] = []
    for letter in _without_small_capitals(_respaced(run)):
        if spans and spans[-1].style == letter.style and not spans[-1].text.endswith(" "):
            spans[-1] = Span(spans[-1].text + letter.text, letter.style, spans[-1].left, letter.right)
        else:
            spans.append(Span(letter.text, letter.style, letter.left, letter.right))
    return Line(spans, sorted(letter.baseline for letter in run)[len(run) // 2])


def _respaced(run: list[Letter]) -> list[Letter]:
    """PDFium drops some spaces, and finds others between letters that are set wide. The gaps know better."""
    gaps = [(after.left - it.right) / min(it.style.size, after.style.size) for it, after in pairwise(run)]
    in_words = [gap for at, gap in enumerate(gaps) if run[at].text[0].isalpha() and run[at + 1].text[0].isalpha()]
    usual = max(median_low(in_words), 0) if len(in_words) > 2 else 0
    is_set_wide = 0.1 < usual < 0.6
    spaced = [*run]
    for at, gap in enumerate(gaps):
        letter, after = run[at : at + 2]
        if gap - usual > _least_space(letter.text + after.text):
            spaced[at] = letter._replace(text=f"{letter.text.rstrip()} ")
        elif is_set_wide and gap - usual < 0.08:
            spaced[at] = letter._replace(text=letter.text.rstrip())
    return spaced


def _least_space(pair: str) -> float:
    """As a share of the type's size. Kerning narrows the space beside a capital, and after an r or an f."""
    return 0.08 if _KERNED.fullmatch(pair) else 0.1 if pair.isalpha() and pair.islower() else 0.17


def _without_small_capitals(run: list[Letter]) -> list[Letter]:
    """Where a font has none, they are capitals of a smaller size, straight after one of the full size."""
    full = {
        small.style: large.style
        for large, small in pairwise(run)
        if large.text.isupper()
        and not large.text.endswith(" ")
        and small.text[0].isalpha()
        and 0.6 < small.style.size / large.style.size < 0.9
        and abs(small.baseline - large.baseline) < 0.5
    }
    return [
        each._replace(text=each.text.lower(), style=full[each.style]) if each.style in full else each for each in run
    ]


def with_bullet(line: Line, dots: list[Box]) -> Line:
    """A browser draws its bullets as shapes."""
    size = line.style.size
    for dot in () if line.text.isdecimal() else dots:  # a number beside a dot is a map's
        if 0 < line.box.left - dot.right < 1.5 * size and line.box.top < dot.top and dot.bottom < line.box.bottom:
            return Line([Span("• ", line.style, dot.left, line.box.left), *line.spans], line.baseline)
    return line


def _with_openings_joined(lines: list[Line]) -> list[Line]:
    """A bullet, a number or a dropped capital may be drawn apart from the line that it opens."""
    joined: dict[Line, Line | None] = {}
    for mark, following in pairwise([*lines, *lines[:1]]):
        is_capital = len(mark.text) == 1 and mark.text.isupper()
        if not (is_capital or _MARKER.fullmatch(mark.text)):
            continue
        beside = [line for line in lines if line not in joined and _opens(mark, line, is_capital=is_capital)]
        if (
            mark.text[0].isdecimal()
            and mark.text[-1].isdecimal()
            and following not in joined
            and _is_halfway_down(mark, following)
        ):
            beside = [following]
        if line := min(beside, key=lambda each: each.baseline, default=None):
            first = mark.spans[0]._replace(text=f"{mark.text} ", right=mark.box.right)
            if is_capital:
                first = line.spans[0]._replace(text=mark.text, right=line.box.left)
            joined |= {mark: None, line: Line([first, *line.spans], line.baseline)}
    return [kept for line in lines if (kept := joined.get(line, line))]


def _is_halfway_down(number: Line, cell: Line) -> bool:
    """As a table sets the number of a row of several lines."""
    is_higher = 0.3 < (number.baseline - cell.baseline) / cell.style.size < 5
    is_beside = 0 < cell.box.left - number.box.right < 6 * cell.style.size and len(cell.text) > 3
    return is_higher and is_beside and abs(number.style.size - cell.style.size) < 1


def _opens(mark: Line, line: Line, *, is_capital: bool) -> bool:
    size = line.style.size
    if not -0.5 * size < line.box.left - mark.box.right < 1.6 * size or len(line.text) < 4:
        return False
    if is_capital:
        return mark.style.size > 1.8 * size and mark.box.top < line.baseline < mark.box.bottom
    if mark.style.size > 1.5 * size:
        return mark.box.top < line.baseline < mark.box.bottom
    if is_all_bold(line.spans) and mark.style.size > 0.65 * size:  # in a badge, before a title
        return abs(mark.baseline - line.baseline) < 0.4 * size
    return abs(mark.baseline - line.baseline) < 0.2 * size and (mark.style.size > 0.9 * size or not mark.text.isalnum())
