"""Tables. Whatever the program, their cells lie in the file one after another, row by row."""

import re
from itertools import pairwise

from app.exchange.pdf.layout import Grid, Line, around, is_all_bold

DIE = re.compile(r"\d?d(?:\d{1,3}|%)(?:[,+ ]+d?\d+)?|roll", re.IGNORECASE)
_ROLLED = re.compile(r"\d{1,3}(?: ?[-–—−,] ?\d{1,3})?\+?")
_MARKER = re.compile(r"[^\w\s]|\w{1,3}[.)]")
_LONG_CELL = 28  # characters. A row of such cells is more likely two columns of prose


def with_grids(lines: list[Line]) -> list[Line | Grid]:
    items: list[Line | Grid] = []
    at = 0
    while at < len(lines):
        grid, taken = _grid_from(lines, at)
        items.append(grid or lines[at])
        at += taken if grid else 1
    return items


def _grid_from(lines: list[Line], start: int) -> tuple[Grid | None, int]:
    header = _cells(lines[start])
    if len(header) < 2 or _MARKER.fullmatch(header[0].text) or all(len(it.text) > _LONG_CELL for it in header):
        return None, 0
    has_a_die = bool(DIE.fullmatch(header[0].text))
    is_bare = bool(_ROLLED.fullmatch(header[0].text))
    columns = [(cell.box.left, cell.box.right) for cell in header]
    rows = [[[cell] for cell in header]]
    bottom = lines[start].baseline
    end = start + 1
    for line in lines[start + 1 :]:
        size = line.style.size
        reach = 5 if _ROLLED.fullmatch(line.text) else 2.8  # a lone range may be halfway down its row
        is_near = lines[start].baseline - size < line.baseline < bottom + reach * size
        placed = _in_columns(line, columns)
        is_in_the_next_column = line.box.left > columns[-1][1] and line.baseline < rows[-1][0][0].baseline - size
        if placed is None or not is_near or is_in_the_next_column or size > 1.2 * header[-1].style.size:
            break
        if 0 in placed and line.baseline > rows[-1][0][0].baseline + 0.5 * size:
            is_rolled = bool(_ROLLED.fullmatch(placed[0].text))
            if not is_rolled and (has_a_die or is_bare or len(placed) < 2):
                break
            rows.append([[] for _ in columns])
        elif line.baseline > bottom + 1.7 * size:
            break
        for at, cell in placed.items():
            rows[-1][at].append(cell)
            columns[at] = min(columns[at][0], cell.box.left), max(columns[at][1], cell.box.right)
        bottom = max(bottom, line.baseline)
        end += 1
    if not _is_a_table(rows, has_a_die=has_a_die, is_bare=is_bare):
        return None, 0
    if is_bare or not (has_a_die or _has_scores(rows) or is_all_bold(lines[start].spans)):
        rows.insert(0, [[] for _ in columns])
    return Grid(rows, around(line.box for line in lines[start:end])), end - start


def _cells(line: Line) -> list[Line]:
    """A die may stand no more than a space from the title of the next column."""
    first, *rest = line.cells
    opens_with_a_die = len(first.spans) > 1 and DIE.fullmatch(first.spans[0].text.strip()) and is_all_bold(first.spans)
    if opens_with_a_die and not (rest and DIE.fullmatch(first.text)):
        return [Line(first.spans[:1], line.baseline), Line(first.spans[1:], line.baseline), *rest]
    return line.cells


def _in_columns(line: Line, columns: list[tuple[float, float]]) -> dict[int, Line] | None:
    """None if it runs across the columns, or lies outside them."""
    size = line.style.size
    parts = [[line.spans[0]]]
    for before, span in pairwise(line.spans):
        opens_a_column = any(abs(span.left - left) < 1 for left, _ in columns[1:])
        follows_a_roll = (
            before is line.spans[0] and before.left < columns[0][1] and _ROLLED.fullmatch(before.text.strip())
        )
        if span.left - before.right > (0.35 if opens_a_column or follows_a_roll else 0.75) * size:
            parts.append([])
        parts[-1].append(span)
    placed: dict[int, Line] = {}
    for part in parts:
        overlaps = [min(right, part[-1].right) - max(left, part[0].left) for left, right in columns]
        at = overlaps.index(max(overlaps))
        if sum(overlap > 0 for overlap in overlaps) > 1 or (overlaps[at] < -8 * size and at not in placed):
            return None
        placed[at] = Line([*placed[at].spans, *part] if at in placed else part, line.baseline)
    return placed


def _has_scores(rows: list[list[list[Line]]]) -> bool:
    return any(cell[0].text.upper() == "HP" for cell in rows[0])


def _is_a_table(rows: list[list[list[Line]]], *, has_a_die: bool, is_bare: bool) -> bool:
    """Numbers with one text each and no header are left as lines, since they may be a list or a key."""
    if has_a_die and len(rows) == 1:  # its rows are in the next column
        return is_all_bold(span for cell in rows[0] for span in cell[0].spans)
    has_scores = _has_scores(rows)
    if len(rows) < (2 if has_a_die or has_scores else 3):
        return False
    if is_bare and len(rows[0]) == 2:
        return any(not row[0][0].text.isdecimal() for row in rows)
    filled = sum(bool(cell) for row in rows for cell in row)
    has_words = any(len(line.text) > 3 for row in rows for cell in row for line in cell)
    return (has_a_die or has_scores or has_words) and filled > 0.7 * len(rows) * len(rows[0])
