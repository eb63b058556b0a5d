"""Pages whose words are scattered over a drawing, so that nobody can tell in which order they are read."""

from itertools import pairwise

from app.exchange.pdf.layout import Block, Grid, Line

_MOST_MARGINS = 9  # of text in columns, with its indents
_LINES_A_PIECE = 6  # on average. A column has many more


def is_a_poster(items: list[Line | Grid]) -> bool:
    """Its text is in many small pieces, which start all across the page."""
    lines = [item for item in items if isinstance(item, Line)]
    pieces = [line for at, line in enumerate(lines) if not _follows(line, lines[max(at - 3, 0) : at])]
    margins = {round(line.box.left / (2 * line.style.size)) for line in pieces}
    return len(margins) > _MOST_MARGINS and len(lines) < _LINES_A_PIECE * len(pieces)


def _follows(line: Line, earlier: list[Line]) -> bool:
    """It is flush with one of them, but for an indent, or centred on one."""
    size = line.style.size
    return any(
        abs(line.box.left - other.box.left) < 2.5 * size
        or abs(line.box.right - other.box.right) < 1
        or abs(line.box.left + line.box.right - other.box.left - other.box.right) < size
        for other in earlier
    )


def demote_captions(blocks: list[Block], posters: set[int]) -> None:
    """On a poster, large type with no text under it marks a thing in the drawing."""
    for block, following in pairwise(blocks):
        is_bare = following.kind == "heading" and following.rank >= block.rank
        if block.page in posters and block.kind == "heading" and (is_bare or block.text[0].islower()):
            block.kind = "paragraph"
