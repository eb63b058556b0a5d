"""A room keeps all of its text, whatever is set in the middle of it."""

from dataclasses import replace
from itertools import pairwise

from app.exchange.pdf.keys import KEY, are_in_step
from app.exchange.pdf.layout import Block, text_of
from app.exchange.pdf.paragraphs import STATS

_NEAR_THE_START = 60  # characters


def with_rooms_whole(blocks: list[Block]) -> list[Block]:
    """As a heading, the name over a stat line or the title of a sidebar would take the rest of the room with it."""
    blocks = [*blocks]
    keyed = [at for at, block in enumerate(blocks) if block.kind == "heading" and KEY.match(block.text)]
    for start, end in pairwise([*keyed, len(blocks)]):
        room = blocks[start]
        has_a_next = end < len(blocks) and are_in_step(room, blocks[end])
        for at in range(start + 1, end):
            if blocks[at].kind != "heading" or blocks[at].page > room.page + 1:  # or it is a numbered chapter
                continue
            below = blocks[at + 1 : at + 3]
            is_inside = has_a_next or blocks[at].rank <= room.rank
            is_slight = 0 < blocks[at].rank - room.rank < 1  # as a subheading is, over a room that opens a paragraph
            if is_inside and (_names_a_foe(below) or _titles_a_box(blocks[at : at + 2])):
                blocks[at] = _in_bold(blocks[at])
            elif is_inside and (any(map(_has_stats, below)) or (is_slight and at + 1 < end)):
                blocks[at].rank = min(blocks[at].rank, room.rank - 0.01)
            elif blocks[at].rank >= room.rank:
                break
    return blocks


def _names_a_foe(below: list[Block]) -> bool:
    """A line of description in italics may come before its stats."""
    is_described = bool(below) and all(span.style.is_italic for span in below[0].spans)
    return any(map(_has_stats, below if is_described else below[:1]))


def _has_stats(block: Block) -> bool:
    header = [text_of(cell) for row in block.rows[:1] for cell in row]
    return "HP" in header or (block.kind == "paragraph" and bool(STATS.search(block.text[:_NEAR_THE_START])))


def _titles_a_box(blocks: list[Block]) -> bool:
    return len(blocks) == 2 and all(block.is_boxed for block in blocks)


def _in_bold(heading: Block) -> Block:
    spans = [span._replace(style=span.style._replace(is_bold=True)) for span in heading.spans]
    return replace(heading, kind="paragraph", spans=spans)
