"""The tree of the GM's books, with the rooms that were visited ticked."""

from collections.abc import Iterator

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import Page
from app.rules.table.books.library import OWN_PAGES, Library, Place, library_of, opening_of
from app.rules.text.sections import key_in

ALL_OPEN = 60  # sections. A longer book has only one page unfolded


class Entry(Value):
    place: Place
    depth: int
    visited: bool
    has_note: bool


class Branch(Value):
    place: Place
    folder: str
    visited: int  # of its sections
    has_more: bool  # sections that are folded away
    entries: tuple[Entry, ...]


class OtherBook(Value):
    title: str
    page: str  # its first


class Outline(Value):
    book: str
    title: str
    here: str | None
    pages: tuple[Branch, ...]
    others: tuple[OtherBook, ...]


class Unfolded(Value):
    page: Id | None = None
    here: Id | None = None  # the section that is open


@preview("outline")
def outline(table: Table, viewer: Viewer, params: Unfolded) -> Outline:
    """The book that holds a page, with the headings of that page or, if they are few, of all."""
    require_gm(viewer)
    library = library_of(table)
    unfolded = library.page(params.page) or next(iter(library.pages), None)
    book = unfolded.book if unfolded else ""
    pages = library.shelves[book]
    all_fit = sum(len(page.sections) for page in pages) <= ALL_OPEN
    others = ((key, shelf[0]) for key, shelf in library.shelves.items() if shelf and key != book)
    return Outline(
        book=book,
        title=library.title_of(book) or OWN_PAGES,
        here=params.here,
        pages=tuple(_branch(library, page, is_open=all_fit or page is unfolded) for page in pages),
        others=tuple(OtherBook(title=library.title_of(key) or OWN_PAGES, page=first.id) for key, first in others),
    )


def first_room(table: Table, book: str) -> Place | None:
    library = library_of(table)
    rooms = (each.id for each in library.sections_in(book) if key_in(each.title))
    return library.place(next(rooms, None))


def _branch(library: Library, page: Page, *, is_open: bool) -> Branch:
    return Branch(
        place=opening_of(page),
        folder=page.folder,
        visited=sum(section.visited for section in library.sections_of(page)),
        has_more=not is_open and len(page.sections) > 1,
        entries=tuple(_entries(library, page)) if is_open else (),
    )


def _entries(library: Library, page: Page) -> Iterator[Entry]:
    sections = library.sections_of(page)
    headed = [each for each in sections if each.title and (each.title != page.title or each not in sections[:2])]
    levels = sorted({section.level for section in headed})
    for each in headed:
        place = Place(page=page.id, section=each.id, title=each.title)
        yield Entry(place=place, depth=1 + levels.index(each.level), visited=each.visited, has_note=bool(each.note))
