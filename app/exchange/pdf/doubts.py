"""What the GM should check against the printed page."""

from collections.abc import Iterator
from itertools import pairwise

from app.exchange.pdf.conversion import Doubt
from app.exchange.pdf.keys import KEY, skipped_between
from app.exchange.pdf.layout import Block, Page
from app.exchange.pdf.letters import UNKNOWN
from app.rules.core.words import excerpt
from app.rules.text.sections import key_in

A_POSTER = "The words are scattered, as on a poster or a map, and may be out of order. Read the printed page."
A_DRAWN_MAP = (
    "A map seems to be drawn in lines, so it is not among the pictures. After the import, choose “Add a map” in "
    "the Library, and cut it from the PDF."
)
_LEAST_NUMBERS_ON_A_MAP = 4


def doubts_about(pages: list[Page], blocks: list[Block]) -> list[Doubt]:
    rooms = [block for block in blocks if block.kind == "heading" and KEY.match(block.text)]
    return sorted(
        [*_about_pages(pages), *_about_rooms(rooms), *_about_maps(pages, rooms)], key=lambda doubt: doubt.page or 0
    )


def _about_rooms(rooms: list[Block]) -> Iterator[Doubt]:
    """A book that skips many numbers means to."""
    gaps = [(room, following) for room, following in pairwise(rooms) if skipped_between(room, following)]
    for room, following in gaps if len(gaps) <= len(rooms) / 5 else ():
        titles = f"“{excerpt(room.text, 40)}” and “{excerpt(following.text, 40)}”"
        yield Doubt(text=f"A room may be missing between {titles}. If so, split it off.", page=room.page)


def _about_maps(pages: list[Page], rooms: list[Block]) -> Iterator[Doubt]:
    """The rooms' numbers stand about on a page that has no picture."""
    keys = {key_in(room.text) for room in rooms}
    for page in pages:
        numbers = keys.intersection(" ".join(page.labels).lower().split())
        if len(numbers) >= _LEAST_NUMBERS_ON_A_MAP and not page.illustrations:
            yield Doubt(text=A_DRAWN_MAP, page=page.number)


def _about_pages(pages: list[Page]) -> Iterator[Doubt]:
    for page in pages:
        if page.illustrations and not page.lines:
            yield Doubt(text="There is no text to read. Any words there are part of a picture.", page=page.number)
        if page.is_a_poster:
            yield Doubt(text=A_POSTER, page=page.number)
        if any(UNKNOWN in line.text for line in page.lines):
            yield Doubt(text=f"Some signs could not be read, and show as {UNKNOWN}.", page=page.number)
