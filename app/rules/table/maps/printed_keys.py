"""Pins for the keys that a printed map has as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.core.words import excerpt
from app.rules.table.books.documents import Section
from app.rules.table.books.library import Library, library_of
from app.rules.table.books.printed_pages import PrintedPage
from app.rules.table.maps.documents import Pin
from app.rules.table.maps.pins import NewPin
from app.rules.text.sections import key_in, may_be_a_count

LEAST_PINS = 2  # one number by itself is more likely something else
_NEARLY_ALL = 0.75

Level = dict[str, Section]  # rooms that are numbered together, by key


class PrintedKey(NamedTuple):
    key: str
    name: str  # what follows it, as in “4. Kitchen”
    x: float
    y: float


def pins_for(table: Table, cut_from: PrintedPage, keys: Sequence[PrintedKey]) -> list[NewPin]:
    """Where each level begins again at 1, they are for one level: that which fits the keys, and then the nearest."""
    levels = [(level, list(_pins_on(level, keys))) for level in _levels(library_of(table), cut_from.book)]
    most = max((len(pins) for _, pins in levels), default=0)
    if most < LEAST_PINS:
        return []
    fitting = [(level, pins) for level, pins in levels if len(pins) >= _NEARLY_ALL * most]
    _, pins = min(fitting, key=lambda each: _unlikeliness(each[0], len(each[1]), cut_from))
    return pins[: Pin.most]


def name_for(table: Table, cut_from: PrintedPage, pins: Sequence[NewPin]) -> str:
    """After its rooms' chapter, and with their keys, since one chapter may have several maps."""
    library = library_of(table)
    rooms = [pin.section for pin in pins if pin.section]
    if not rooms:
        return f"{excerpt(library.title_of(cut_from.book), 60)}, page {cut_from.page}"
    first, last = (key_in(library.section(each).title).capitalize() for each in (rooms[0], rooms[-1]))
    chapter = library.page_of(rooms[0]).title
    if key_in(chapter):  # each room is a chapter
        chapter = library.title_of(cut_from.book)
    return f"{excerpt(chapter, 60)}, {first} to {last}"


def _levels(library: Library, book: str) -> list[Level]:
    """A key that comes again by itself is no new level. It is more likely a heading such as “4 Mudlarks”."""
    rooms = [section for section in library.sections_in(book) if key_in(section.title)]
    keys = [key_in(room.title) for room in rooms]
    levels: list[Level] = [{}]
    for room, key, following in zip(rooms, keys, [*keys[1:], ""], strict=False):
        if key in levels[-1] and (key == next(iter(levels[-1])) or following in levels[-1]):
            levels.append({})
        if key not in levels[-1] or may_be_a_count(levels[-1][key].title):
            levels[-1][key] = room
    return levels


def _pins_on(level: Level, keys: Sequence[PrintedKey]) -> Iterator[NewPin]:
    by_key = {key_in(each.key): each for each in keys}
    for key, room in level.items():
        if (printed := by_key.get(key)) and folded(printed.name) in folded(room.title):
            yield NewPin(section=room.id, x=printed.x, y=printed.y)


def _unlikeliness(level: Level, pin_count: int, cut_from: PrintedPage) -> tuple[int, ...]:
    """A map stands among its rooms, or else before them. If all the maps are at the back, the GM's place decides."""
    pages = [room.printed_page or 1 for room in level.values()]
    distance = max(min(pages) - cut_from.page, cut_from.page - max(pages), 0)
    is_being_read = any(room.id == cut_from.section for room in level.values())
    return min(distance, 2), -pin_count, not is_being_read, distance, min(pages) < cut_from.page
