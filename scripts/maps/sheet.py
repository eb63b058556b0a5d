"""A sheet of paper 180 by 120, and a pen. Rooms have no names or numbers on it: their pins give those."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import cos, dist, radians, sin, tau
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

Point = tuple[float, float]
Points = Sequence[Point]

WIDTH, HEIGHT = 180, 120
PIXELS = 10  # to a unit
SCALE = 3 * PIXELS  # it is drawn larger and then reduced, which smooths the lines
FINE, THIN, BOLD, WALL = 0.11, 0.22, 0.42, 1.3
FONT = Path(__file__).parents[2] / "static/fonts/young-serif-latin.woff2"


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def arc(x: float, y: float, across: float, down: float, start: float = 0, end: float = 360) -> list[Point]:
    angles = (radians(start + (end - start) * step / 32) for step in range(33))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


def circle(x: float, y: float, radius: float) -> list[Point]:
    return arc(x, y, radius, radius)


def smooth(points: Points) -> list[Point]:
    """By cutting each corner, three times over."""
    for _ in range(3):
        cuts = [between(a, b, part) for a, b in pairwise(points) for part in (0.25, 0.75)]
        points = [points[0], *cuts, points[-1]]
    return list(points)


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def moved(points: Points, across: float, down: float) -> list[Point]:
    return [(x + across, y + down) for x, y in points]


def turned(points: Points, x: float, y: float, degrees: float) -> list[Point]:
    """From around the origin to around this point."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [(x + across * c - down * s, y + across * s + down * c) for across, down in points]


def along(points: Points, gap: float) -> Iterator[Point]:
    ahead = 0.0
    for a, b in pairwise(points):
        length = dist(a, b)
        while ahead < length:
            yield between(a, b, ahead / length)
            ahead += gap
        ahead -= length


class Sheet:
    def __init__(self, adventure: str, name: str, paper: str, ink: str) -> None:
        self.adventure = adventure
        self.name = name
        self.paper = paper
        self.ink = ink
        self.pins: list[dict[str, object]] = []
        self.chance = random.Random(name)
        self._image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), paper)
        self._pen = ImageDraw.Draw(self._image)

    def pin(self, title: str, x: float, y: float, shape: Points) -> None:
        at, *points = ([round(x / WIDTH, 4), round(y / HEIGHT, 4)] for x, y in ((x, y), *shape))
        room = {"adventure": self.adventure, "title": title}
        self.pins.append({"x": at[0], "y": at[1], "room": room, "points": points})

    def finished(self) -> Image.Image:
        return self._image.reduce(SCALE // PIXELS)

    def shade(self, part: float, colour: str | None = None) -> str:
        """A colour, or else the paper's, with this much ink in it."""
        pairs = zip(ImageColor.getrgb(colour or self.paper), ImageColor.getrgb(self.ink), strict=True)
        return "#" + "".join(f"{round(light + (dark - light) * part):02x}" for light, dark in pairs)

    # Marks

    def line(self, points: Points, weight: float = THIN, colour: str | None = None) -> None:
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self._pen.line(scaled, colour or self.ink, round(weight * SCALE), joint="curve")

    def shape(self, points: Points, fill: str | None = None, weight: float = THIN, colour: str | None = None) -> None:
        if fill:
            self._pen.polygon([(x * SCALE, y * SCALE) for x, y in points], fill)
        if weight:
            self.line([*points, *points[:2]], weight, colour)

    def thing(self, points: Points, fill: str, floor: str, weight: float = THIN) -> None:
        """Something that stands on a floor of this colour, and casts a shadow."""
        self.shape(moved(points, 0.55, 0.65), self.shade(0.25, floor), 0)
        self.shape(points, fill, weight)

    def dots(self, points: Points, gap: float, radius: float, colour: str | None = None) -> None:
        for x, y in along(points, gap):
            self.shape(circle(x, y, radius), colour or self.ink, 0)

    def words(self, text: str, x: float, y: float, size: float, anchor: str = "mm") -> None:
        font = ImageFont.truetype(FONT, size * SCALE)
        self._pen.text((x * SCALE, y * SCALE), text, self.ink, font, anchor)

    @contextmanager
    def within(self, points: Points, fill: str) -> Iterator[None]:
        """Fill a shape, and keep what is drawn next inside it."""
        before = self._image.copy()
        self.shape(points, fill, 0)
        yield
        outside = Image.new("1", before.size, 1)
        ImageDraw.Draw(outside).polygon([(x * SCALE, y * SCALE) for x, y in points], 0)
        self._image.paste(before, mask=outside)

    def scattered(self, area: Points, gap: float) -> Iterator[Point]:
        """Over the box around an area: evenly, but not in rows."""
        xs, ys = zip(*area, strict=True)
        for row in range(int((max(ys) - min(ys)) / gap) + 2):
            for column in range(int((max(xs) - min(xs)) / gap) + 2):
                across, down = (self.chance.uniform(-0.3, 0.3) for _ in range(2))
                yield min(xs) + (column + across + row % 2 / 2) * gap, min(ys) + (row + down) * gap

    def blob(self, x: float, y: float, across: float, down: float, corners: int = 8) -> list[Point]:
        reaches = [(tau * at / corners, self.chance.uniform(0.8, 1.1)) for at in range(corners)]
        return [(x + across * reach * cos(angle), y + down * reach * sin(angle)) for angle, reach in reaches]

    # Floors and grounds

    def boards(self, area: Points, colour: str) -> None:
        with self.within(area, colour):
            for y in range(0, HEIGHT, 2):
                self.line([(0, y), (WIDTH, y)], FINE, self.shade(0.2, colour))
                for x in range(self.chance.randrange(17), WIDTH, 17):
                    self.line([(x, y), (x, y + 2)], FINE, self.shade(0.2, colour))

    def flags(self, area: Points, colour: str, side: int = 4) -> None:
        with self.within(area, colour):
            for row, y in enumerate(range(0, HEIGHT, side)):
                for x in range(-(row % 2) * side // 2, WIDTH, side):
                    stone = self.shade(self.chance.uniform(0, 0.07), colour)
                    self.shape(box(x, y, x + side, y + side), stone, FINE, self.shade(0.25, colour))

    def cobbles(self, area: Points, colour: str) -> None:
        with self.within(area, colour):
            for x, y in self.scattered(area, 2.6):
                if self.chance.random() < 0.6:
                    self.shape(self.blob(x, y, 1.1, 0.8), self.shade(0.07, colour), FINE, self.shade(0.3, colour))

    def water(self, area: Points, colour: str, gap: float = 7) -> None:
        with self.within(area, colour):
            for x, y in self.scattered(area, gap):
                ripple = [(x + step / 4, y + 0.3 * sin(step * 0.8)) for step in range(17)]
                self.line(ripple, FINE * 1.5, self.shade(0.35, colour))

    def hatch(self, outline: Points, colour: str) -> None:
        """The rock or earth around a wall, in small bundles of strokes."""
        for x, y in along([*outline, outline[0]], 0.9):
            centre = x + self.chance.uniform(-2.6, 2.6), y + self.chance.uniform(-2.6, 2.6)
            angle = self.chance.uniform(0, 180)
            self.shape(turned(box(-1.4, -1.1, 1.4, 1.1), *centre, angle), colour, 0)
            for down in (-0.7, 0, 0.7):
                self.line(turned([(-1.3, down), (1.3, down)], *centre, angle), FINE * 1.4)

    # Parts of buildings

    def door(self, x: float, y: float, degrees: float, floor: str, width: float = 6) -> None:
        self.shape(turned(box(-width / 2, -0.8, width / 2, 0.8), x, y, degrees), floor, 0)
        self.shape(turned(box(-width / 2, -0.55, width / 2, 0.55), x, y, degrees), "#fffaf0")

    def window(self, x: float, y: float, degrees: float) -> None:
        self.shape(turned(box(-2.5, -0.55, 2.5, 0.55), x, y, degrees), "#cfe2e6")
        self.line(turned([(-2.5, 0), (2.5, 0)], x, y, degrees), FINE)

    def stairs(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        steps = round((bottom - top) / 1.5)
        for step in range(steps):
            y = top + (bottom - top) * step / steps
            self.shape(box(left, y, right, y + (bottom - top) / steps), self.shade(0.4 * step / steps, colour))

    def title(self, text: str, x: float, y: float, half_width: float) -> None:
        self.thing(box(x - half_width, y - 5, x + half_width, y + 5), "#fbf6e9", self.paper, BOLD)
        self.shape(box(x - half_width + 0.9, y - 4.1, x + half_width - 0.9, y + 4.1), None, FINE)
        self.words(text, x, y, 4.6)

    def compass(self, x: float, y: float) -> None:
        self.shape(circle(x, y, 3.4), "#fbf6e9", FINE)
        for degrees in range(0, 360, 90):
            self.shape(turned([(0, 0), (0, -5.5), (1.1, -1.1)], x, y, degrees), self.ink, FINE)
            self.shape(turned([(0, 0), (0, -5.5), (-1.1, -1.1)], x, y, degrees), "#fbf6e9", FINE)
        self.words("N", x, y - 7.5, 3)
