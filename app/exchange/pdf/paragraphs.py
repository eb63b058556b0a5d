"""From lines in reading order to paragraphs, which may go on in the next column or on the next page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from app.exchange.pdf.hyphens import run_together
from app.exchange.pdf.layout import Block, Box, Grid, Line, Page, is_all_bold, text_of

BULLET = re.compile(r"(?:[•◦▪▫■□●○◆◇♦❖▶►▸‣\u2043∙·✦✧★☞➢➤→»]\s*|[-–−*>\ufffd]\s+)(?=\S)")
KEY_PREFIX = r"(?:(?i:room|area|location|hex) (?:\d{1,2}-)?)?(?:[A-Z]-?|\d{1,2}\.)?"
NOT_A_SCORE = r"(?!(?i:hp|hd)\b|(?:STR|DEX|WIL|CTRL)\b|Armou?r(?:[,.]|$))"
NUMBER = re.compile(rf"[\[(#]?{KEY_PREFIX}\d{{1,4}}[a-z]?(?P<stop>[.):\]])?\s{NOT_A_SCORE}")
LETTERED = re.compile(r"[a-h]\) ")
STATS = re.compile(r"\d ?hp\b|\b(?:hp|hd):? ?\d", re.IGNORECASE)

_ENDS = re.compile(r"[.!?:][\"”’')\]]*$")
_OPENS_WITH_STATS = re.compile(r"\d+ ?(?i:hp)\b|(?:HP|HD|STR):? ?\d")
_CAPITAL = re.compile(r"[A-Z][.)] ")
_RANGE = re.compile(r"\d{1,3}[-–]\d{1,3}")
_NEIGHBOURS = 5


class _Placed(NamedTuple):
    line: Line
    page: int
    frame: Box | None
    edge: float  # as far to the right as the lines round it go


def blocks_of(pages: list[tuple[Page, list[Line | Grid]]], words: set[str]) -> list[Block]:
    leadings = _leadings([item for _, items in pages for item in items if isinstance(item, Line)])
    blocks: list[Block] = []
    last: _Placed | None = None
    for page, items in pages:
        for item in _placed(page, items):
            if isinstance(item, Grid):
                rows = [[run_together(cell, words) for cell in row] for row in item.rows]
                blocks.append(Block("table", page.number, rows=rows))
                last = None
                continue
            if not (last and _goes_on(blocks[-1], last, item, leadings)):
                blocks.append(Block("paragraph", page.number, is_boxed=item.frame is not None))
            blocks[-1].lines.append(item.line)
            last = item
    for block in blocks:
        block.spans = run_together(block.lines, words)
    return blocks


def _leadings(lines: list[Line]) -> dict[float, float]:
    """For each size of type, how far its lines usually are from each other within a paragraph."""
    steps = Counter(
        (above.style.size, round(below.baseline - above.baseline))
        for above, below in pairwise(lines)
        if below.text[0].islower() and 0.8 < (below.baseline - above.baseline) / above.style.size < 2.2
    )
    return {size: step for (size, step), _ in reversed(steps.most_common())}


def _placed(page: Page, items: list[Line | Grid]) -> Iterator[_Placed | Grid]:
    frames = sorted(page.frames, key=lambda frame: frame.area)
    framed = {item: next((frame for frame in frames if frame.holds(item.box)), None) for item in items}
    for at, item in enumerate(items):
        if isinstance(item, Grid):
            yield item
            continue
        near = [
            other.box.right
            for other in items[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
            if abs(other.box.left - item.box.left) < 3 * item.style.size and framed[other] == framed[item]
        ]
        yield _Placed(item, page.number, framed[item], max(near))


def _goes_on(block: Block, last: _Placed, this: _Placed, leadings: dict[float, float]) -> bool:
    above, line = last.line, this.line
    size = above.style.size
    is_mid_sentence = not _ENDS.search(above.text)
    is_in_lower_case = line.text.lstrip("(")[:1].islower()
    leaves_its_frame = (last.frame is None) != (this.frame is None)  # as it seems to, where a table's cells are tinted
    if abs(line.style.size - size) > 0.07 * size or (leaves_its_frame and not (is_mid_sentence and is_in_lower_case)):
        return False
    if _opens_an_item(block, last, line):
        return False
    step = line.baseline - above.baseline
    if last.page != this.page or step < 0.5 * size or not line.box.is_in_line_with(above.box):
        is_full = len(block.lines) > 1 and not _ends_short(last, line) and not STATS.search(above.text + line.text)
        is_more = is_in_lower_case or _breaks_off(block) or (is_full and line.spans[0].style == above.spans[-1].style)
        return is_mid_sentence and is_more and not _is_a_title_over(block, line)
    if step > leadings.get(size, 1.35 * size) + 0.25 * size or _opens_a_foe(above, line):
        return False
    if is_mid_sentence and (is_in_lower_case or _breaks_off(block)):
        return not (_is_a_title_over(block, line) and _ends_short(last, line))
    ends_its_stats = STATS.search(block.lines[0].text) and above.text.endswith(")") and line.spans[0].text.istitle()
    if _is_a_title_over(block, line) or ends_its_stats:
        return False
    if is_all_bold(above.spans) and is_all_bold(line.spans) and is_mid_sentence:
        return True
    return not (_ends_short(last, line) or (not is_mid_sentence and _is_set_off(block, line)))


def _breaks_off(block: Block) -> bool:
    """At a comma or a hyphen, or inside a bracket."""
    text = "".join(line.text for line in block.lines[-3:])
    return text.endswith((",", "-")) or text.count("(") > text.count(")")


def _opens_a_foe(above: Line, line: Line) -> bool:
    """With its stats, or with a name in a type of its own. It must not be taken for more of the foe above."""
    opens_with_a_name = line.text[0].isupper() and line.spans[0].style != line.style and bool(STATS.search(line.text))
    if not _ENDS.search(above.text):
        is_mid_name = above.spans[-1].style == line.spans[0].style != above.style
        return opens_with_a_name and bool(STATS.search(above.text)) and not is_mid_name
    is_only_a_name = is_all_bold(line.spans) and not above.spans[-1].style.is_bold
    is_named_above = above.text.endswith(":")
    return opens_with_a_name or is_only_a_name or (bool(_OPENS_WITH_STATS.match(line.text)) and not is_named_above)


def _opens_an_item(block: Block, last: _Placed, line: Line) -> bool:
    if bullet := BULLET.match(line.text):
        return bullet[0][0] not in "-–" or bool(_ENDS.search(last.line.text) or BULLET.match(block.lines[0].text))
    if _RANGE.fullmatch(line.cells[0].text):
        return True
    number = NUMBER.match(line.text)
    if not number:
        return bool(LETTERED.match(line.text) or (_CAPITAL.match(line.text) and _ENDS.search(last.line.text)))
    is_outdented = line.box.left < last.line.box.left - 0.5 * line.style.size and len(block.lines) > 1
    if is_outdented and NUMBER.match(block.lines[0].text):
        return True
    if len(line.cells) > 1 and line.cells[0].text == number[0].strip():
        return True
    if is_all_bold([*last.line.spans, *line.spans]) and line.text[number.end()].isupper():  # under a heading
        return True
    if _ENDS.search(last.line.text):
        is_marked = number["stop"] or line.text[number.end()] in "–—|"
        return bool(is_marked) or (line.spans[0].style.is_bold and not line.text[number.end()].islower())
    first = NUMBER.match(block.lines[0].text)
    return bool(first and number["stop"] and _count(number[0]) == _count(first[0]) + 1)


def _count(number: str) -> int:
    return int(re.sub(r"\D", "", number))


def _is_a_title_over(block: Block, line: Line) -> bool:
    """All of it so far is in a type that the next line does not open with."""
    if len(block.lines) > 2 or block.lines[-1].text.endswith(("-", ",")):
        return False
    spans = [span for each in block.lines for span in each.spans]
    if is_all_bold(spans):
        return not is_all_bold(line.spans[:1]) or bool(STATS.search(line.text))
    is_slanted = all(span.style.is_italic for span in spans)
    return not is_slanted and {span.style.font for span in spans}.isdisjoint(span.style.font for span in line.spans)


def _ends_short(last: _Placed, line: Line) -> bool:
    """The next word would have fitted."""
    word = next((span for span in line.spans if span.text.endswith(" ")), line.spans[-1])
    return last.edge - last.line.box.right > word.right - line.box.left + 1.2 * line.style.size


def _is_set_off(block: Block, line: Line) -> bool:
    """By an indent, an outdent or an opening in bold."""
    shift = (line.box.left - block.lines[-1].box.left) / line.style.size
    first = block.lines[0].text
    is_hanging = len(block.lines) == 1 and (BULLET.match(first) or NUMBER.match(first))
    if (0.6 < shift < 4 and not is_hanging) or (shift < -0.6 and len(block.lines) > 1):
        return True
    opens_in_bold = line.spans[0].style.is_bold and not block.lines[-1].spans[-1].style.is_bold
    opening = text_of(takewhile(lambda span: span.style.is_bold, line.spans))
    return opens_in_bold and line.text[0].isupper() and (":" in line.text or opening.endswith("."))
