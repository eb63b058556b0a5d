"""Blocks as Markdown. Nothing that the page printed may be taken for markup."""

import re
from collections.abc import Iterator
from itertools import groupby

from app.exchange.documents.escaping import escaped
from app.exchange.pdf.grids import DIE
from app.exchange.pdf.keys import without_opening
from app.exchange.pdf.layout import Block, Span, text_of, title_page
from app.exchange.pdf.paragraphs import BULLET, LETTERED, NOT_A_SCORE, STATS

_NUMBERED = re.compile(r"(\d{1,3})[.)]\s+")
_BARE_NUMBER = re.compile(rf"(\d{{1,3}})\s+{NOT_A_SCORE}")
_EDGES = re.compile(r"(\W*)(.*?)([^\w.!?)]*)", re.DOTALL)
_ORNAMENTS = re.compile(r"^[^\w\"“\u2018'(¿¡]+\s|\s[^\w\"”’')?!…]+$|:$")
_NESTED = "    - "
_DEEPEST = 6


def title_of(heading: Block) -> str:
    return _ORNAMENTS.sub("", heading.text)


def levels_of(blocks: list[Block]) -> dict[Block, int]:
    """A heading stands under the last that outranks it. The first level is only for the book's title."""
    headings = [block for block in blocks if block.kind == "heading"]
    ranks = sorted((block.rank for block in headings), reverse=True)
    first_page = title_page(blocks)
    has_a_title = (
        any(block.page == first_page and block.rank == ranks[0] for block in headings) and ranks[1:2] != ranks[:1]
    )
    levels = {}
    over: list[float] = []
    for block in headings:
        if has_a_title and block.rank == ranks[0]:
            levels[block] = 1
            over = []
        else:
            over = [*(rank for rank in over if rank > block.rank), block.rank]
            levels[block] = min(len(over) + 1, _DEEPEST)
    return levels


def markdown_of(blocks: list[Block]) -> str:
    levels = levels_of(blocks)
    text = []
    last = ""
    for at, block in enumerate(blocks):
        this = _written(block, levels.get(block, 0), blocks[max(at - 1, 0) : at + 2])
        if _is_an_item(last) and LETTERED.match(this):
            this = f"{_NESTED}{this}"
        if _is_an_item(last) and _is_an_item(this) and (last[0], this[0]).count("-") != 1:
            text.append("\n")
        else:
            text.append("\n>\n" if last.startswith(">") and this.startswith(">") else "\n\n")
        text.append(this)
        last = this
    return "".join(text).strip() + "\n"


def _is_an_item(markdown: str) -> bool:
    return markdown.startswith(("- ", _NESTED)) or bool(_NUMBERED.match(markdown))


def _written(block: Block, level: int, neighbours: list[Block]) -> str:
    if block.kind == "heading":
        return f"{'#' * level} {_escaped(title_of(block))}"
    if block.kind == "table":
        return "\n".join([*_caption(block, neighbours[0]), *_table(block.rows)])
    if block.kind == "picture":
        return f"![]({block.text})"
    if block.kind == "labels":
        return f"*Also on the page:* {_escaped(block.text)}"
    text = _paragraph(block, neighbours)
    return f"> {text}" if block.is_boxed and not STATS.search(block.text) and not _is_an_item(text) else text


def _paragraph(block: Block, neighbours: list[Block]) -> str:
    if bullet := BULLET.match(block.text):
        return f"- {_inline(without_opening(block.spans, bullet.end()))}"
    if number := _NUMBERED.match(block.text) or _counted(block, neighbours):
        return f"{number[1]}. {_inline(without_opening(block.spans, number.end()))}"
    return re.sub(r"^(?=[#>+]|-+$)", r"\\", _inline(block.spans))


def _counted(block: Block, neighbours: list[Block]) -> re.Match[str] | None:
    """A bare number opens an item only beside the number before or after it."""
    number = _BARE_NUMBER.match(block.text)
    others = [int(found[1]) for other in neighbours if (found := _BARE_NUMBER.match(other.text))]
    return number if number and any(abs(other - int(number[1])) == 1 for other in others) else None


def _caption(table: Block, above: Block) -> list[str]:
    """A random table straight after another is called by its column, and not by the heading that they share."""
    titles = list(dict.fromkeys(text_of(cell) for cell in table.rows[0]))
    is_named = above is not table and above.kind == "table" and len(titles) == 2 and DIE.fullmatch(titles[0])
    return [f"**{_escaped(titles[1])}**", ""] if is_named else []


def _table(rows: list[list[list[Span]]]) -> Iterator[str]:
    header, *body = rows
    yield f"| {' | '.join(_escaped(text_of(cell)) for cell in header)} |"
    yield "|" + " --- |" * len(header)
    for row in body:
        yield f"| {' | '.join(map(_inline, row))} |"


def _inline(spans: list[Span]) -> str:
    parts = []
    for mark, run in groupby(spans, key=lambda span: "**" * span.style.is_bold + "*" * span.style.is_italic):
        text = "".join(span.text for span in run)
        edges = _EDGES.fullmatch(text) if mark else None
        if edges and edges[2]:
            parts.append(f"{_escaped(edges[1])}{mark}{_escaped(edges[2])}{mark}{_escaped(edges[3])}")
        else:
            parts.append(_escaped(text))
    return "".join(parts).strip()


def _escaped(text: str) -> str:
    return escaped(text).replace("|", "\\|")
