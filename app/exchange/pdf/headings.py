"""Which paragraphs are headings, by their type and by the book's bookmarks."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from app.exchange.pdf.layout import Block, Bookmark, Style, is_all_bold, title_page, usual_style
from app.exchange.pdf.paragraphs import BULLET, NUMBER, STATS

LONGEST_HEADING = 90

_SCORE = re.compile(rf"{STATS.pattern}|\d (?:STR|DEX|WIL|CTRL)\b|\b(?:STR|DEX|WIL|CTRL):? \d", re.IGNORECASE)
_CONTENTS = re.compile(r"(?:\. ?){4}")


def mark_headings(blocks: list[Block], bookmarks: list[Bookmark], body: Style) -> None:
    depths: dict[int, dict[str, int]] = defaultdict(dict)
    for mark in bookmarks:
        depths[mark.page][_letters(mark.title)] = mark.depth
    style_depths: dict[Style, int] = {}
    for block, following in pairwise([*blocks, None]):
        if block is None or block.kind != "paragraph" or not _could_be_one(block):
            continue
        depth = depths[block.page].get(_letters(block.text))
        style = usual_style(block.spans)
        is_marked = depth is not None and (style != body or not block.text.endswith("."))
        if is_marked or _looks_like_one(block, following, body):
            block.kind = "heading"
            if depth is not None:
                style_depths.setdefault(style, depth)
    for block in blocks:
        if block.kind == "heading":
            style = usual_style(block.spans)
            depth = style_depths.get(style)
            # Between two of one size, the bookmarks decide.
            block.rank = max(round(style.size), round(body.size)) + (0 if depth is None else 0.4 / (depth + 1))
    _demote_subtitles(blocks)


def _demote_subtitles(blocks: list[Block]) -> None:
    """What follows the title, in a type that no later page has, would stand over the whole book."""
    headings = [block for block in blocks if block.kind == "heading"]
    ranks = Counter(block.rank for block in headings)
    title = max(headings, key=lambda block: block.rank, default=None)
    if title and title.page == title_page(blocks):
        for block, following in pairwise(blocks[blocks.index(title) + 1 :]):
            if block.kind != "heading" or block.page > title.page or ranks[block.rank] > 1:
                break
            if not (NUMBER.match(following.text) or STATS.search(following.text)):
                block.kind = "paragraph"


def _letters(title: str) -> str:
    """A bookmark may leave out its heading's number."""
    return re.sub(r"[\W\d_]", "", title).casefold() or title


def _could_be_one(block: Block) -> bool:
    text = block.text
    is_short = len(text) <= LONGEST_HEADING and len(block.lines) <= 4
    return is_short and any(map(str.isalnum, text)) and not _CONTENTS.search(text) and not _SCORE.search(text)


def _looks_like_one(block: Block, following: Block | None, body: Style) -> bool:
    text = block.text
    style = usual_style(block.spans)
    is_a_sentence = text.endswith((".", ",", ";", ".”")) and len(text.split()) > 3
    if style.size >= 1.15 * body.size:
        return not is_a_sentence or style.size >= 1.5 * body.size
    if following is None or text.endswith((".", ",", ";", ":")) or text[0].islower() or len(block.lines) > 2:
        return False
    if ": " in text and following.text[:1].islower():
        return False
    if BULLET.match(text) and text[0] != text[-1]:
        return False
    if style.size < 0.85 * body.size or (len(block.lines[0].cells) > 1 and not NUMBER.match(text)):
        return False
    is_foreign = not style.is_italic and all(_family(span.style) != _family(body) for span in block.spans)
    is_unlike_its_text = bool(following.spans) and _family(usual_style(following.spans)) != _family(style)
    is_in_capitals = text.isupper() and len(text) > 4 and not re.search(r"\D \d", text)
    return is_all_bold(block.spans) or (is_foreign and is_unlike_its_text) or is_in_capitals


def _family(style: Style) -> str:
    return re.split(r"[-,\d]", style.font)[0]
