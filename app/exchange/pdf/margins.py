"""What is on a page and not in its text: running heads, page numbers, and the labels of a drawing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from app.exchange.pdf.layout import Grid, Line, Page, Style
from app.rules.table.books.folios import MOST_FRONT_PAGES, MOST_MISSING_PAGES

_MARGIN = 0.14  # of the page's height
_LONGEST_LABEL = 25  # characters
_ROOM = re.compile(r"(?:room|area|hex) \d", re.IGNORECASE)  # with one to a page, these count the pages too
_FOLIO = re.compile(r"\d{1,4}")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(\d{1,3})(?: ?(?:of|/) ?\d{1,3})?\W*", re.IGNORECASE)


def drop_running_heads(pages: list[Page], body: Style) -> None:
    """They stand apart at a page's edge, at the same height on many pages, and repeat or count the pages."""
    heights: dict[int, list[tuple[Page, Line]]] = defaultdict(list)
    for page in pages:
        for line in _at_the_edges(page):
            height = round(line.baseline)
            heights[next((near for near in (height - 1, height + 1) if near in heights), height)].append((page, line))
    for found in heights.values():
        pages_with: dict[object, set[int]] = defaultdict(set)
        for page, line in found:
            for sign in _signs(page, line):
                pages_with[sign].add(page.number)
        least = 2 if len(pages) < 8 else 3
        repeated = {line for page, line in found if any(len(pages_with[it]) >= least for it in _signs(page, line))}
        styles = {line.style for line in repeated} - {body} if len(repeated) > max(0.5 * len(found), 2) else set()
        for page, line in found:
            is_small = line.style.size < 1.25 * body.size
            is_everywhere = len(repeated) > 0.6 * len(pages) > 2 or _PAGE_NUMBER.fullmatch(line.text)
            if (line in repeated and (is_small or is_everywhere)) or (is_small and line.style in styles):
                page.lines.remove(line)
                if number := _PAGE_NUMBER.fullmatch(line.text):
                    page.label = number[1]
                elif line not in repeated and not _is_among(line, [*page.lines, *repeated]):  # it only looks like one
                    page.labels.append(line.text)


def front_pages(pages: list[Page]) -> int:
    """How many come before the one that is printed as 1, if most of the book agrees."""
    votes = Counter(page.number - int(page.label) for page in pages if _FOLIO.fullmatch(page.label))
    for count, agreeing in votes.most_common(1):
        if agreeing > max(len(pages) / 2, 1) and -MOST_MISSING_PAGES <= count <= MOST_FRONT_PAGES:
            return count
    return 0


def _is_among(line: Line, others: list[Line]) -> bool:
    text = " ".join(other.text for other in others).casefold()
    return all(word in text for word in line.text.casefold().split() if word.isalpha())


def drop_tabs(pages: list[Page]) -> None:
    """A running head may stand on its side, at the edge of page after page."""
    counts = Counter(label for page in pages for label in set(page.labels))
    for page in pages:
        page.labels = [label for label in page.labels if counts[label] < 3 or len(label) <= 3]


def _at_the_edges(page: Page) -> Iterator[Line]:
    for line in page.lines:
        if line.baseline < _MARGIN * page.height:
            inward = [other.box.top - line.box.bottom for other in page.lines if other.baseline > line.baseline + 3]
        elif line.baseline > (1 - _MARGIN) * page.height:
            inward = [line.box.top - other.box.bottom for other in page.lines if other.baseline < line.baseline - 3]
        else:
            continue
        is_outermost = len(page.lines) - len(inward) <= 4
        is_apart = min(inward, default=page.height) > 0.9 * line.style.size
        is_a_folio = line.baseline > page.height / 2 and _PAGE_NUMBER.fullmatch(line.text)
        if is_outermost and (is_apart or is_a_folio) and not _ROOM.match(line.text):
            yield line


def _signs(page: Page, line: Line) -> Iterator[object]:
    """What it would have in common with the running head of another page."""
    for cell in line.cells:
        words = cell.text.casefold().split()
        numbers = [int(word) for word in (words[0], words[-1]) if word.isdecimal() and len(word) < 4]
        if counted := _PAGE_NUMBER.fullmatch(cell.text):
            yield int(counted[1]) - page.number
            if not cell.style.is_bold:
                yield "a number", round(cell.box.left / 20)
        else:
            yield tuple(words)
            yield from ((number - page.number, *filter(str.isalpha, words)) for number in numbers)


def without_labels(page: Page, items: list[Line | Grid], body: Style) -> list[Line | Grid]:
    """A drawing's numbers and names would cut across the columns, and pass for rooms. The page keeps them."""
    lines = [item for item in items if isinstance(item, Line)]
    brief = [line for line in lines if all(len(cell.text) <= 3 for cell in line.cells) or _is_stray(line, lines, body)]
    prose = [line for line in lines if line not in brief]
    labels = [line for line in brief if not any(_is_set_with(line, other) for other in prose)]
    page.labels += [line.text for line in labels]
    return [item for item in items if item not in labels]


def _is_stray(line: Line, lines: list[Line], body: Style) -> bool:
    """Short, in small type, and flush with nothing."""
    if line.style.size > 0.9 * body.size or any(len(cell.text) > _LONGEST_LABEL for cell in line.cells):
        return False
    near = (other for other in lines if 0 < abs(other.baseline - line.baseline) < 1.7 * line.style.size)
    return not any(abs(other.box.left - line.box.left) < 1 for other in near)


def _is_set_with(line: Line, other: Line) -> bool:
    size = other.style.size
    is_near = abs(line.baseline - other.baseline) < 2.4 * max(size, line.style.size)
    is_centred = abs(line.box.left + line.box.right - other.box.left - other.box.right) < size
    return is_near and line.style.size > 0.85 * size and (abs(line.box.left - other.box.left) < 3 * size or is_centred)
