"""Where a section is in the PDF that its book was read from."""

from collections.abc import Sequence

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Value
from app.rules.table.books.documents import Book, Section
from app.rules.table.books.editing import ForSection
from app.rules.table.books.folios import folio
from app.rules.table.books.library import library_of

NO_ORIGINAL = "This book has no printed pages here. To get them, import its PDF as a new version of the book."


class PrintedPage(Value):
    section: str
    title: str  # the section's
    book: str
    original: str
    page: int  # its place in the file
    folio: str  # what it calls itself
    pages: int
    front_pages: int
    is_unread: bool  # a scan or a poster


def printed_page_of(table: Table, section: Section) -> PrintedPage | None:
    if section.printed_page is None:
        return None
    page = library_of(table).page_of(section.id)
    book = table.find(Book, page.book)
    if not (book and book.original):
        return None
    return PrintedPage(
        section=section.id,
        title=section.title or page.title,
        book=book.id,
        original=book.original,
        page=section.printed_page,
        folio=folio(section.printed_page, book.front_pages),
        pages=book.printed_pages,
        front_pages=book.front_pages,
        is_unread=section.printed_page in book.unread_pages,
    )


def unread_pages_of(table: Table, sections: Sequence[Section]) -> tuple[PrintedPage, ...]:
    """Each of them once, with the first of these sections that begins on it."""
    unread: dict[int, PrintedPage] = {}
    for section in sections:
        if (printed := printed_page_of(table, section)) and printed.is_unread:
            unread.setdefault(printed.page, printed)
    return tuple(unread.values())


def find_printed_page(table: Table, viewer: Viewer, section_id: str) -> PrintedPage:
    require_gm(viewer)
    if found := printed_page_of(table, library_of(table).section(section_id)):
        return found
    raise Missing(NO_ORIGINAL)


class PageWanted(ForSection):
    for_a_map: bool = False


class OpenPage(PrintedPage):
    for_a_map: bool  # it opens ready to be cut


@preview("printed")
def printed_page(table: Table, viewer: Viewer, params: PageWanted) -> OpenPage:
    """The page of its book's PDF on which a section begins."""
    return OpenPage(**vars(find_printed_page(table, viewer, params.section)), for_a_map=params.for_a_map)
