"""Points and outlines on a map. Coordinates run from 0 to 1, from the top left."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from math import dist
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from app.rules.core.values import Value

MOST_POINTS_SENT = 2_000
MOST_POINTS_KEPT = 200
TOLERANCE = 0.001  # how far a simplified line may stray from the one that was drawn

Coordinate = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Point = tuple[Coordinate, Coordinate]
Path = tuple[Point, ...]

WHOLE_MAP: Path = ((0, 0), (1, 0), (1, 1), (0, 1))


def _from_text(points: object) -> object:
    """A form sends them as SVG writes them: “0.1,0.2 0.3,0.4”."""
    return [point.split(",") for point in points.split()] if isinstance(points, str) else points


def _simplified(points: Path) -> Path:
    """By Ramer, Douglas and Peucker's method, which keeps the points that stray furthest first."""
    if len(points) <= MOST_POINTS_KEPT:
        return points
    kept = {0, len(points) - 1}
    stretches = [_stretch(points, 0, len(points) - 1)]
    while -stretches[0][0] > TOLERANCE:
        if len(kept) == MOST_POINTS_KEPT:
            raise ValueError("That shape has too many corners. Draw it in parts.")
        _, start, furthest, end = heappop(stretches)
        kept.add(furthest)
        heappush(stretches, _stretch(points, start, furthest))
        heappush(stretches, _stretch(points, furthest, end))
    return tuple(points[at] for at in sorted(kept))


def _stretch(points: Path, start: int, end: int) -> tuple[float, int, int, int]:
    """How far its furthest point strays, negated so that a heap gives the worst first, and then its three indices."""
    strays = ((_distance(points[at], points[start], points[end]), at) for at in range(start + 1, end))
    distance, furthest = max(strays, default=(0, start))
    return -distance, start, furthest, end


def _distance(point: Point, start: Point, end: Point) -> float:
    """From a point to the nearest part of a segment."""
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2 or 1)
    along = min(max(along, 0), 1)
    return dist(point, (start[0] + along * across, start[1] + along * down))


def _rounded(points: Sequence[Point]) -> Path:
    return tuple((round(x, 4), round(y, 4)) for x, y in points)


def _encloses_something(points: Path) -> Path:
    if points and len(set(points)) < 3:
        raise ValueError("An outline needs at least three points.")
    return points


Points = Annotated[
    Path,
    Field(
        max_length=MOST_POINTS_SENT,
        description=f"As `[x, y]` pairs, each from 0 to 1. Up to {MOST_POINTS_SENT:,} are taken, "
        f"and simplified to {MOST_POINTS_KEPT}.",
    ),
    BeforeValidator(_from_text),
    AfterValidator(_simplified),
    AfterValidator(_rounded),
]
Outline = Annotated[Points, AfterValidator(_encloses_something)]
BrushSize = Annotated[float, Field(gt=0, le=1, allow_inf_nan=False)]


class Shape(Value):
    """A polygon, or the track of a brush."""

    points: Annotated[Points, Field(min_length=1)]
    brush: Annotated[
        tuple[BrushSize, BrushSize] | None,
        Field(description="Its width and height, as parts of the map's. With it, the points are a brush's track."),
    ] = None

    @model_validator(mode="after")
    def _is_a_track_or_an_outline(self) -> Self:
        if self.brush is None:
            _encloses_something(self.points)
        return self

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A map's fog is looked up by all its strokes, each time that one is added."""
        return hash((self.points, self.brush))

    @property
    def is_whole_map(self) -> bool:
        return self.brush is None and self.points == WHOLE_MAP
