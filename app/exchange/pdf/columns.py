"""The order in which a page is read. It is cut along its gutters, and across wherever something spans them."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from app.exchange.pdf.layout import Grid, Line

Item = Line | Grid

_LEAST_GUTTER = 3
_DEEPEST = 30
_LEAST_WORDS = 4  # of a line of prose


def in_reading_order(items: list[Item]) -> list[Item]:
    """`items` are in the file's order, which settles what their places do not."""
    parts: list[Item] = []
    for item, following in zip_longest(items, items[1:]):
        parts += _parted(item, following or item) if isinstance(item, Line) else [item]
    return _ordered(parts, 0)


def _parted(line: Line, following: Item) -> Iterator[Line]:
    """Some files draw a line of each column in turn, and one column may end level with the top of the next."""
    spans = list(line.cells[0].spans)
    for before, cell in pairwise(line.cells):
        gap = (cell.box.left - before.box.right) / line.style.size
        are_prose = min(len(before.spans), len(cell.spans)) >= _LEAST_WORDS or (gap > 4 and len(cell.text) > 20)
        opens_a_column = len(before.text) > 4 and abs(following.box.left - cell.box.left) < 1
        if gap > 1.2 and (are_prose or opens_a_column):
            yield Line(spans, line.baseline)
            spans = []
        spans += cell.spans
    yield Line(spans, line.baseline)


def _ordered(items: list[Item], depth: int) -> list[Item]:
    if len(items) < 2 or depth > _DEEPEST:
        return items
    if gutters := _gutters(items):
        gutter = min(gutters, key=lambda each: len(_crossings(items, each)))  # so a spread is first cut into pages
        left = [item for item in items if item.box.left < gutter]
        right = [item for item in items if item.box.left >= gutter]
        parts = _storeys(items, gutter) or [left, right]
    else:
        parts = _joined_by_the_file(_joined_by_gutters(_bands(items), items), items)
    if len(parts) == 1:
        return items
    places = {item: at for at, item in enumerate(items)}
    return [item for part in parts for item in _ordered(sorted(part, key=places.__getitem__), depth + 1)]


def _gutters(items: list[Item]) -> list[float]:
    boxes = sorted(item.box for item in items)
    found = []
    reach = boxes[0].right
    for box in boxes:
        if box.left - reach >= _LEAST_GUTTER:
            found.append(box.left)
        reach = max(reach, box.right)
    return found


def _bands(items: list[Item]) -> list[list[Item]]:
    bands: list[list[Item]] = []
    reach = float("-inf")
    for item in sorted(items, key=lambda each: each.box.top):
        if item.box.top > reach:
            bands.append([])
        bands[-1].append(item)
        reach = max(reach, item.box.bottom)
    return bands


def _joined_by_gutters(bands: list[list[Item]], items: list[Item]) -> list[list[Item]]:
    joined = [bands[0]]
    for band, below in pairwise([*bands[1:], []]):
        is_under_a_title = len(joined[-1]) == 1 and _opens_columns(joined[-1][0], band, below, items)
        if _gutters([*joined[-1], *band]) and not is_under_a_title:
            joined[-1] = [*joined[-1], *band]
        else:
            joined.append(band)
    return joined


def _opens_columns(title: Item, band: list[Item], below: list[Item], items: list[Item]) -> bool:
    """A short first line leaves a gap beside the title that looks like a gutter, but the file goes down from it."""
    drawn = [items.index(item) for item in band]
    goes_down_first = any(min(drawn) < items.index(item) < max(drawn) for item in below)
    return goes_down_first and bool(_gutters([*band, *below])) and not _gutters([title, *band, *below])


def _joined_by_the_file(parts: list[list[Item]], items: list[Item]) -> list[list[Item]]:
    """Parts are one if the file draws them as one, as where text flows round a picture or a box."""
    places = {item: at for at, item in enumerate(items)}
    joined = [parts[-1]]
    for part in reversed(parts[:-1]):
        below = joined[-1]
        is_drawn_later = min(map(places.__getitem__, part)) > min(map(places.__getitem__, below))
        if _flows_out(part, items) or (is_drawn_later and _gutters([*part, *below])):
            joined[-1] = [*part, *below]
        else:
            joined.append(part)
    return joined[::-1]


def _flows_out(part: list[Item], items: list[Item]) -> bool:
    """A column runs on below the part, and the file comes back to the part for more of the same type."""
    inside = set(part)
    lines = [item for item in items if isinstance(item, Line)]
    last_of = {line.style: at for at, line in enumerate(lines) if line in inside}
    return any(
        above.box.is_in_line_with(below.box) and 0 < below.baseline - above.baseline < 2 * above.style.size
        for at, (above, below) in enumerate(pairwise(lines))
        if above in inside and below not in inside and last_of[above.style] > at
    )


def _crossings(items: list[Item], gutter: float) -> list[int]:
    """The places in the file at which it goes from one side of the gutter to the other."""
    sides = [item.box.left < gutter for item in items]
    return [at for at, (before, side) in enumerate(pairwise(sides), 1) if before != side]


def _storeys(items: list[Item], gutter: float) -> list[list[Item]] | None:
    """Columns may end, and start again under a heading too short to cross their gutter. The file then goes back."""
    crossings = _crossings(items, gutter)
    if len(crossings) > max(len(items) / 4, 3):  # it draws a line of each column in turn
        return None
    for at in crossings:
        first = items[at].box
        above = [item for item in items if item.box.bottom <= first.top]
        below = [item for item in items if item.box.top >= first.top - first.height]
        is_clear = len(above) + len(below) == len(items) and set(above).isdisjoint(below)
        if first.left < gutter and is_clear and _are_most(above, items[:at]) and _are_most(below, items[at:]):
            return [above, below]
    return None


def _are_most(part: list[Item], drawn: list[Item]) -> bool:
    """Not all, since a sidebar may be drawn before or after everything else."""
    return len(set(part) & set(drawn)) > 0.7 * len(part)
