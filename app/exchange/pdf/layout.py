"""What the stages pass to each other. Lengths are in points, from the top left of the page as it is read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

_SMALL_PRINT = 7


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, other: "Box", slack: float = 3) -> bool:
        across = self.left - slack <= other.left and other.right <= self.right + slack
        return across and self.top - slack <= other.top and other.bottom <= self.bottom + slack

    def is_in_line_with(self, other: "Box") -> bool:
        """One is somewhere above the other."""
        return self.left < other.right and other.left < self.right


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def turned(box: Box, turns: int) -> Box:
    """Where it is after quarter turns of its page with the clock. Its sides are shares of the page."""
    for _ in range(turns % 4):
        box = Box(1 - box.bottom, box.left, 1 - box.top, box.right)
    return box


class Style(NamedTuple):
    size: float
    font: str = ""
    is_bold: bool = False
    is_italic: bool = False


class Span(NamedTuple):
    """A word, or as much of one as is in one style. It ends with the space that follows it."""

    text: str
    style: Style
    left: float = 0
    right: float = 0


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans).strip()


def usual_style(spans: Iterable[Span]) -> Style:
    counts: Counter[Style] = Counter()
    for span in spans:
        counts[span.style] += len(span.text)
    return counts.most_common(1)[0][0]


def body_style(spans: Iterable[Span]) -> Style:
    """Not that of the small print, although a licence may be longer than its adventure."""
    spans = list(spans)
    legible = [span for span in spans if span.style.size >= _SMALL_PRINT]
    return usual_style(legible if len(legible) > len(spans) / 8 else spans)


def is_all_bold(spans: Iterable[Span]) -> bool:
    worded = [span for span in spans if any(map(str.isalnum, span.text))]
    return bool(worded) and all(span.style.is_bold for span in worded)


@dataclass(frozen=True, eq=False)
class Line:
    spans: list[Span]
    baseline: float

    @cached_property
    def text(self) -> str:
        return text_of(self.spans)

    @cached_property
    def style(self) -> Style:
        return usual_style(self.spans)

    @cached_property
    def box(self) -> Box:
        size = self.style.size
        return Box(self.spans[0].left, self.baseline - 0.7 * size, self.spans[-1].right, self.baseline + 0.15 * size)

    @cached_property
    def cells(self) -> list["Line"]:
        """Its parts, where more than a space stands between them."""
        parts = [[self.spans[0]]]
        for span in self.spans[1:]:
            if span.left - parts[-1][-1].right > 0.75 * self.style.size:
                parts.append([])
            parts[-1].append(span)
        return [Line(part, self.baseline) for part in parts]


@dataclass(frozen=True, eq=False)
class Grid:
    """A table. Its first row is its header."""

    rows: list[list[list[Line]]]
    box: Box


class Illustration(NamedTuple):
    box: Box
    place: int  # among the page's objects
    pixels: tuple[int, int]
    stored_bytes: int = 0


@dataclass
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]  # in the file's order
    frames: list[Box] = field(default_factory=list)
    illustrations: list[Illustration] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # words outside the flow, such as a map's numbers
    label: str = ""
    turns_to_show: int = 0  # quarter turns with the clock, from the page as it is read
    is_a_poster: bool = False


class Bookmark(NamedTuple):
    title: str
    depth: int
    page: int


@dataclass(eq=False)
class Block:
    kind: Literal["paragraph", "heading", "table", "picture", "labels"]
    page: int
    spans: list[Span] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    rows: list[list[list[Span]]] = field(default_factory=list)
    is_boxed: bool = False
    rank: float = 0  # of a heading: the greater stands over the lesser

    @property
    def text(self) -> str:
        return text_of(self.spans)


def title_page(blocks: list[Block]) -> int:
    """The first that has text. A cover is often only a picture."""
    return next((block.page for block in blocks if block.kind in ("heading", "paragraph")), 1)
