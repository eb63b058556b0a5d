"""A Markdown table: plain, in halves, with several columns of results, or a grid."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from app.rules.core.errors import Malformed
from app.rules.core.words import excerpt
from app.rules.text.asides import masked
from app.rules.text.tables.lines import Numbered, in_order
from app.rules.text.tables.numbers import Span, span_in_cell

MAX_COLUMNS = 40

DICE_NAMED = re.compile(r"(?<!\w)(?:\d{0,2}d(?:\d{1,4}|%)(?: ?\+ ?\d?d\d{1,3})?)(?!\w)", re.IGNORECASE)
_DIVIDER = re.compile(r"[|:\s]*-[-|:\s]*")
_WRAPPED = re.compile(r"(\*\*|__|\*|_|`)([^*_`]+)\1")
# A pipe inside `[[a link|its words]]` divides nothing.
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
# A row is shown as it is written. Brackets that would make a link stay escaped, and a space parts a secret's marks.
_ESCAPED = re.compile(r"\\([*_\]~&]|(?<!\[\\)\[(?!\\?\[|!))|&lt;(?=\d)")
_TWO_DICE = re.compile(r"1?d(\d{1,2}) ?[,/&] ?1?d(\d{1,2})", re.IGNORECASE)
_TWO_FACES = re.compile(r"(\d{1,2}) ?[,/] ?(\d{1,2})")
_SIGNS = ("+", "-", "–", "−")

Cells = list[str]


@dataclass(frozen=True)
class Printed:
    """One run of numbers, and the columns of results beside it."""

    roll_title: str
    titles: Cells
    spans: list[Span]  # none if the rows have no numbers
    cells: list[Cells]
    doubt: str = ""
    occasion: str = ""  # such as “Night”, if the same results have other numbers at other times

    @property
    def dice(self) -> str | None:
        return dice_named_in(self.roll_title)

    def joined(self) -> Numbered:
        """Each row's cells as one result."""
        return self._numbered([self._sentence(cells) for cells in self.cells])

    def column(self, at: int) -> Numbered:
        return [(span, text) for span, text in self._numbered([cells[at] for cells in self.cells]) if text]

    def _sentence(self, cells: Cells) -> str:
        filled = [(title, cell) for title, cell in zip(self.titles, cells, strict=True) if cell]
        labelled = (f"{title}: {cell}" if title and at else cell for at, (title, cell) in enumerate(filled))
        return " · ".join(labelled) or "Nothing"

    def _numbered(self, texts: Cells) -> Numbered:
        return list(zip(self.spans, texts, strict=True)) if self.spans else in_order(texts)


def dice_named_in(text: str) -> str | None:
    found = DICE_NAMED.search(text)
    return re.sub(r"^1d", "d", found[0].lower().replace("%", "100").replace(" ", "")) if found else None


def is_pipe_table(lines: list[str]) -> bool:
    has_pipes = len(lines) >= 2 and all("|" in line for line in lines)
    return has_pipes and (bool(_DIVIDER.fullmatch(lines[1])) or all(line.startswith("|") for line in lines))


def printed_in(lines: list[str]) -> list[Printed]:
    """More than one if separate tables stand side by side."""
    header, body = _with_one_die(*_header_and_body(lines))
    if by_occasion := _by_occasion(header, body):
        return by_occasion
    if not any(span_in_cell(row[0]) for row in body):
        return [Printed(header[0], header, [], body)]
    if all(map(span_in_cell, header[1:])) and len(header) > 2:
        return [_grid(header, body)]
    starts = [0, *(at for at in range(2, len(header) - 1) if _opens_a_run(header, body, at))]
    parts: list[Printed] = []
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        part = _part(header[start:end], [row[start:end] for row in body])
        if parts and _goes_on(parts[-1], part):
            first = parts.pop()
            part = Printed(first.roll_title, first.titles, first.spans + part.spans, first.cells + part.cells)
        parts.append(part)
    return parts if len(parts) == 1 else _halves_joined(parts)


def _cells(line: str) -> Cells:
    whole = masked(line)  # nor does a pipe inside a comment
    cells = [whole.restored(cell) for cell in _PIPE.split(whole.text.strip().removeprefix("|").removesuffix("|"))]
    if len(cells) > MAX_COLUMNS:
        raise Malformed(f"A table can have at most {MAX_COLUMNS} columns.")
    return [_plain(re.sub(r"<br ?/?>", " ", cell).replace("\\|", "|").strip()) for cell in cells]


def _plain(cell: str) -> str:
    while wrapped := _WRAPPED.fullmatch(cell):
        cell = wrapped[2].strip()
    cell = _ESCAPED.sub(lambda mark: mark[1] or "<", cell)
    return cell.replace("&lt;", "< ").replace("\\%", " %").replace("\\:", " :")


def rows_of(lines: list[str]) -> list[Cells]:
    """All of one width, and without the rows and columns that are empty."""
    rows = [_cells(line) for line in lines if not _DIVIDER.fullmatch(line)]
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    return [list(row) for row in zip(*columns, strict=True) if any(row)]


def _header_and_body(lines: list[str]) -> tuple[Cells, list[Cells]]:
    """The header may be missing, or be empty with the real one below it."""
    rows = rows_of(lines)
    if len(rows) < 2:
        raise Malformed("That table has no rows under its header.")
    has_header = not span_in_cell(rows[0][0])
    return (rows[0], rows[1:]) if has_header else ([""] * len(rows[0]), rows)


def _with_one_die(header: Cells, body: list[Cells]) -> tuple[Cells, list[Cells]]:
    """Rows “1,1” to “4,4” under “d4,d4” are as likely as the faces of one d16."""
    dice = _TWO_DICE.fullmatch(header[0])
    if not dice:
        return header, body
    first, second = int(dice[1]), int(dice[2])

    def face(cell: str) -> str:
        pair = _TWO_FACES.fullmatch(cell)
        return str((int(pair[1]) - 1) * second + int(pair[2])) if pair else cell

    rolled = [title == header[0] for title in header]
    rows = [[face(cell) if is_a_roll else cell for cell, is_a_roll in zip(row, rolled, strict=True)] for row in body]
    die = f"d{first * second}"
    return (header, body) if rows == body else ([die if title == header[0] else title for title in header], rows)


def _by_occasion(header: Cells, body: list[Cells]) -> list[Printed]:
    """Columns of numbers that stand together and share their results, as under “Day d6 | Night d6 | Result”."""
    columns = [[row[at] for row in body] for at in range(len(header))]
    runs = [at for at, column in enumerate(columns) if header[at] and _counts_up(column)]
    if not 2 <= len(runs) < len(header) or runs[-1] - runs[0] >= len(runs):
        return []
    are_alike = len({tuple(columns[at]) for at in runs}) == 1
    has_ranges = any(span and span.low != span.high for at in runs for span in map(span_in_cell, columns[at]))
    occasions = [DICE_NAMED.sub("", header[at]).strip(" ():,") for at in runs]
    if not all(dice_named_in(header[at]) for at in runs) and (are_alike or not has_ranges or not all(occasions)):
        return []
    results = [at for at in range(len(header)) if at not in runs]
    parts = []
    for at, occasion in zip(runs, occasions, strict=True):
        rows = [[row[each] for each in (at, *results)] for row in body if span_in_cell(row[at])]
        part = _part([header[each] for each in (at, *results)], rows)
        parts.append(replace(part, occasion=occasion or header[at]))
    return parts


def _counts_up(column: Cells) -> bool:
    """A dash stands for a result that cannot come up."""
    spans = [span_in_cell(cell) for cell in column if cell.strip("-–—")]
    known = [span for span in spans if span]
    is_in_step = all(above.high is not None and below.low == above.high + 1 for above, below in pairwise(known))
    return len(known) == len(spans) > 1 and is_in_step and 0 <= (known[0].low or 0) <= 3


def _opens_a_run(header: Cells, body: list[Cells], at: int) -> bool:
    """Whether a column holds row numbers, and not results that happen to be numbers."""
    spans = [span_in_cell(row[at]) for row in body if row[at]]
    is_titled_so = header[at] in ("", header[0]) or DICE_NAMED.fullmatch(header[at])
    lows = [span.low or 0 for span in spans if span]
    are_modifiers = any(row[at].startswith(_SIGNS) for row in body)
    return bool(is_titled_so and spans and all(spans)) and not are_modifiers and lows == sorted(set(lows))


def _part(header: Cells, body: list[Cells]) -> Printed:
    if len(header) < 2:
        raise Malformed("That table has numbers, but no results beside them.")
    spans = []
    cells: list[Cells] = []
    for number, *results in filter(any, body):
        if span := span_in_cell(number):
            spans.append(span)
            cells.append(results)
        elif not number and cells:  # a row that runs on
            cells[-1] = [f"{above} {below}".strip() for above, below in zip(cells[-1], results, strict=True)]
        else:
            raise Malformed(f"“{excerpt(number)}” in the first column is neither a number nor a range such as 1-3.")
    return Printed(header[0], header[1:], spans, cells)


def _goes_on(first: Printed, second: Printed) -> bool:
    return len(first.titles) == len(second.titles) and (second.spans[0].low or 0) > (first.spans[-1].high or 0)


def _halves_joined(parts: list[Printed]) -> list[Printed]:
    """Numbers may also run across the page: 1 and 2 on the first line, 3 and 4 on the next."""
    rows = [row for part in parts for row in zip(part.spans, part.cells, strict=True)]
    is_one_table = len({span for span, _ in rows}) == len(rows) and len({len(part.titles) for part in parts}) == 1
    if not is_one_table or parts[0].spans[0].low == parts[1].spans[0].low:
        return parts
    rows.sort(key=lambda row: row[0].low or 0)
    return [Printed(parts[0].roll_title, parts[0].titles, [span for span, _ in rows], [cells for _, cells in rows])]


def _grid(header: Cells, body: list[Cells]) -> Printed:
    """One roll for the row and one for the column is the same as one roll among all the cells."""
    part = _part(header, body)
    widths = [_size(span_in_cell(title)) for title in part.titles]
    spans = []
    low = 1
    for span in part.spans:
        for width in widths:
            spans.append(Span(low, low + _size(span) * width - 1))
            low += _size(span) * width
    if part.spans[0].low != 1:
        raise Malformed("That is a grid whose rows do not start at 1. Write it as one table for each column.")
    doubt = f"it is a grid, and was read as one table of {len(spans)} results."
    return Printed("", [""], spans, [[cell] for cells in part.cells for cell in cells], doubt)


def _size(span: Span | None) -> int:
    if span is None or span.low is None or span.high is None:
        raise Malformed("A grid cannot have an open end such as “10+”.")
    return span.high - span.low + 1
