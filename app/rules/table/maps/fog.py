"""What a map's strokes and blots add up to: which cells of a fine grid players may see.

Players' views and pictures are made from this alone, so a stroke that changes nothing for them leaves no trace.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from itertools import pairwise
from math import hypot
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from app.rules.core.documents import Table
from app.rules.table.maps.documents import Blot, Stroke, on_map
from app.rules.table.maps.shapes import Shape

if TYPE_CHECKING:
    from PIL.Image import Image

CELLS = 1_024  # along each side
HIDDEN, BLOTTED, OPEN = 0, 128, 255  # a cell's level in `Fog.grid`

Box = tuple[float, float, float, float]  # left, top, right and bottom
_Strokes = tuple[tuple[Shape, bool], ...]  # each with whether it reveals

_PLAIN_GRID = zlib.compress(bytes(CELLS * CELLS))


@dataclass(frozen=True)
class Fog:
    cells: bytes = _PLAIN_GRID  # compressed, to a few kilobytes
    bounds: Box | None = None  # of all that is revealed
    blots: tuple[Box, ...] = ()  # around the part of each that lies in the open

    @property
    def version(self) -> str:
        return blake2s(self.cells, digest_size=8).hexdigest()

    def grid(self) -> "Image":
        from PIL import Image  # Pillow is large, and a table without maps never needs it

        return Image.frombytes("L", (CELLS, CELLS), zlib.decompress(self.cells))


ALL_HIDDEN = Fog()

_lifted: LRUCache[_Strokes, Fog] = LRUCache(maxsize=512)
_lifted_lock = Lock()


def fog_on(table: Table, map_id: str) -> Fog:
    fog = _after(_strokes_on(table, map_id))
    blots = tuple(each.shape for each in on_map(table, Blot, map_id))
    return _blotted(fog, blots) if blots else fog


def is_revealed(table: Table, map_id: str, shape: Shape) -> bool:
    """Whether revealing it again would change nothing."""
    strokes = _strokes_on(table, map_id)
    return _after(strokes) == _after((*strokes, (shape, True)))


def _strokes_on(table: Table, map_id: str) -> _Strokes:
    return tuple((each.shape, each.reveals) for each in on_map(table, Stroke, map_id))


def _after(strokes: _Strokes) -> Fog:
    """A new stroke is drawn on the fog that the others left, so the last costs what the first did."""
    if not strokes:
        return ALL_HIDDEN
    with _lifted_lock:
        if fog := _lifted.get(strokes):
            return fog
        earlier = _lifted.get(strokes[:-1])
    grid = (earlier or ALL_HIDDEN).grid()
    for shape, reveals in strokes[-1:] if earlier else strokes:
        _paint(grid, shape, OPEN if reveals else HIDDEN)
    fog = _fog_of(grid)
    with _lifted_lock:
        _lifted[strokes] = fog
    return fog


@cached(LRUCache(maxsize=512), lock=Lock())
def _blotted(fog: Fog, blots: tuple[Shape, ...]) -> Fog:
    from PIL import Image, ImageChops

    grid = fog.grid()
    boxes = []
    for shape in blots:
        left, top, right, bottom = around = _cells_around(shape)
        ink = Image.new("L", (right - left, bottom - top))
        _paint(ink, shape, OPEN, origin=(left, top))
        if box := ImageChops.darker(ink, grid.crop(around)).getbbox():
            boxes.append(_as_parts((left + box[0], top + box[1], left + box[2], top + box[3])))
    limit = Image.new("L", grid.size, OPEN)
    for shape in blots:
        _paint(limit, shape, BLOTTED)
    return _fog_of(ImageChops.darker(grid, limit), boxes)


def _fog_of(grid: "Image", blots: Sequence[Box] = ()) -> Fog:
    if (box := grid.getbbox()) is None:
        return ALL_HIDDEN
    return Fog(zlib.compress(grid.tobytes(), level=1), _as_parts(box), tuple(blots))


def _as_parts(box: tuple[int, int, int, int]) -> Box:
    left, top, right, bottom = (round(side / CELLS, 4) for side in box)
    return left, top, right, bottom


def _cells_around(shape: Shape) -> tuple[int, int, int, int]:
    across, down = shape.brush or (0, 0)
    xs, ys = zip(*shape.points, strict=True)
    sides = min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down
    left, top, right, bottom = (int(min(max(side, 0), 1) * CELLS) for side in sides)
    return left, top, right + 1, bottom + 1


def _paint(grid: "Image", shape: Shape, level: int, origin: tuple[int, int] = (0, 0)) -> None:
    from PIL import ImageDraw

    pen = ImageDraw.Draw(grid)
    points = [(x * CELLS - origin[0], y * CELLS - origin[1]) for x, y in shape.points]
    if shape.brush is None:
        pen.polygon(points, fill=level)
        return
    across, down = (size * CELLS / 2 for size in shape.brush)
    for x, y in points:
        pen.ellipse((x - across, y - down, x + across, y + down), fill=level)
    for band in _bands(points, across, down):
        pen.polygon(band, fill=level)


def _bands(points: list[tuple[float, float]], across: float, down: float) -> Iterator[list[tuple[float, float]]]:
    """What an ellipse with these radii sweeps between each point and the next."""
    for (x1, y1), (x2, y2) in pairwise(points):
        if length := hypot((x2 - x1) / across, (y2 - y1) / down):
            dx = (y2 - y1) / down / length * across
            dy = (x1 - x2) / across / length * down
            yield [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
