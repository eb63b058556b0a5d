"""The keyed sections that have no pin yet, so that the GM can be asked where each one is."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import Page
from app.rules.table.books.library import Library, Place, library_of
from app.rules.table.maps.documents import Map, Pin, on_map
from app.rules.table.maps.pins import ForMap
from app.rules.text.sections import key_in


class RoomsWanted(ForMap):
    page: Annotated[Id | None, Field(description="Start with this page, and go on through its book.")] = None
    pinned_too: Annotated[bool, Field(description="List also those that have a pin.")] = False


class Room(Place):
    number: str


class KeyedPage(Value):
    page: str
    title: str
    book_title: str
    rooms: int  # that have no pin


class RoomsToPin(Value):
    map: str
    page: str | None  # the one that they start from
    rooms: tuple[Room, ...]
    pages: tuple[KeyedPage, ...]  # of every book, to start from instead


@preview("rooms")
def rooms_to_pin(table: Table, viewer: Viewer, params: RoomsWanted) -> RoomsToPin:
    """The numbered sections that no map has a pin for, in the order of reading."""
    require_gm(viewer)
    if (map_ := table.find(Map, params.map)) is None:
        raise Missing("That map is not at this table.")
    library = library_of(table)
    pinned = set() if params.pinned_too else {pin.section for pin in table.all(Pin)}
    rooms = {page.id: [it for it in _rooms_on(library, page) if it.section not in pinned] for page in library.pages}
    keyed = [page for page in library.pages if rooms[page.id]]
    first = library.page(params.page) or next(_likely_pages(table, map_), None) or next(iter(keyed), None)
    in_order = tuple(room for page in _starting_with(library, first) for room in rooms[page.id])
    return RoomsToPin(
        map=map_.id,
        page=in_order[0].page if in_order else None,
        rooms=in_order,
        pages=tuple(
            KeyedPage(page=it.id, title=it.title, book_title=library.title_of(it.book), rooms=len(rooms[it.id]))
            for it in keyed
        ),
    )


def _rooms_on(library: Library, page: Page) -> Iterator[Room]:
    """In a folder of notes, a room may be a page of its own."""
    sections = library.sections_of(page)
    keyed = [(each, each.title) for each in sections if key_in(each.title)]
    if not keyed and key_in(page.title):
        keyed = [(library.screens_of(page)[0].lead, page.title)]
    for section, title in keyed:
        yield Room(page=page.id, section=section.id, title=title, number=key_in(title).capitalize())


def _likely_pages(table: Table, map_: Map) -> Iterator[Page]:
    """That of its newest pin, that which holds its picture, and the first of its book."""
    library = library_of(table)
    screens = (library.find_screen(pin.section) for pin in reversed(on_map(table, Pin, map_.id)))
    yield from (screen.page for screen in screens if screen)
    yield from (page for page, section in library.everything() if any(it in section.text for it in map_.pictures))
    yield from library.shelves.get(map_.book, ()) if map_.book else ()


def _starting_with(library: Library, first: Page | None) -> list[Page]:
    if first is None:
        return []
    pages = library.shelves[first.book]
    at = pages.index(first)
    return pages[at:] + pages[:at]
