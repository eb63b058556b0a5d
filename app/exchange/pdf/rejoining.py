"""A random table that goes on in the next column, or on the next page, is one table."""

import re
from itertools import zip_longest

from app.exchange.pdf.keys import USUAL_SIDES, without_opening
from app.exchange.pdf.layout import Block, Span, text_of

_ROLL = re.compile(r"(\d{1,3})(?: ?[-–] ?(\d{1,3}))?(?:\s+|$)")
_DICE = re.compile(r"(\d?)d(\d{1,3})", re.IGNORECASE)

_Row = list[list[Span]]


def with_tables_rejoined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        table = joined[-1].rows if joined else []
        if table and (rows := _more_rows(table, block)):
            table += rows
        elif table and block.kind == "paragraph" and _ends_the_row(table, block, following):
            cell = table[-1][-1]
            cell[-1:] = [*(last._replace(text=f"{last.text.rstrip()} ") for last in cell[-1:]), *block.spans]
        else:
            joined.append(block)
    return joined


def _ends_the_row(rows: list[_Row], block: Block, following: Block | None) -> bool:
    if following and _more_rows(rows, following):
        return len(rows) > 1
    row = rows[-1]
    if len(row) == 2 and not row[1]:
        return not _ROLL.match(block.text)
    is_unfinished = len(row) == 2 and len(row[1]) > 3 and not text_of(row[1]).endswith((".", "!", "?"))
    return is_unfinished and block.text[:1].islower()


def _more_rows(rows: list[_Row], block: Block) -> list[_Row]:
    dice = _DICE.fullmatch(text_of(rows[0][0]))
    if last := _ROLL.fullmatch(text_of(rows[-1][0])):
        wanted = int(last[2] or last[1]) + 1
    elif dice and len(rows) == 1:
        wanted = int(dice[1] or 1)
    else:
        return []
    has_more = dice and wanted <= int(dice[1] or 1) * int(dice[2])
    roll = _ROLL.match(block.text)
    if block.kind == "table":
        more = block.rows[1:]
    elif roll and (has_more or (not dice and (roll[2] or wanted - 1 not in USUAL_SIDES))):
        more = [[[block.spans[0]._replace(text=roll[0])], without_opening(block.spans, roll.end())]]
        more[0] += [[] for _ in rows[0][2:]]
    else:
        return []
    first = _ROLL.fullmatch(text_of(more[0][0])) if more else None
    return more if first and int(first[1]) == wanted and len(more[0]) == len(rows[0]) else []
