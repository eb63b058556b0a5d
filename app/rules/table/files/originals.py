"""The PDF that a book was read from, and which of its pages each section is printed on."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.matching import folded
from app.rules.core.values import Line, Value
from app.rules.table.books.documents import MOST_PRINTED_PAGES, Book, OriginalId, Page, PageNumber, Section
from app.rules.table.books.folios import FrontPages
from app.rules.table.books.page_turns import page_after
from app.rules.table.books.picture_sources import Area, forget_sources, note_source
from app.rules.table.sheets.portraits import PictureId

MOST_HEADINGS = 20_000
MOST_PICTURES = 1_500


class Heading(Value):
    title: Line
    page: PageNumber


class Original(Value):
    id: OriginalId
    pages: PageNumber
    front_pages: FrontPages = 0
    unread: Annotated[
        tuple[PageNumber, ...], Field(max_length=MOST_PRINTED_PAGES, description="Those that are scans or posters.")
    ] = ()
    headings: Annotated[tuple[Heading, ...], Field(max_length=MOST_HEADINGS, description="In the text's order.")] = ()
    openings: Annotated[
        tuple[Line, ...],
        Field(max_length=MOST_PRINTED_PAGES, description="The first letters of each page's first paragraph."),
    ] = ()
    pictures: Annotated[dict[PictureId, Area], Field(max_length=MOST_PICTURES, description="Where each is.")] = {}


def pages_of(titles: Sequence[str], headings: Sequence[Heading]) -> list[int]:
    """The printed page of each section. The GM may have renamed some, split some off and left others out."""
    found: dict[int, int] = {}
    matcher = SequenceMatcher(a=[folded(title) for title in titles], b=[folded(each.title) for each in headings])
    for _, start, end, first_heading, last_heading in matcher.get_opcodes():
        titled = (at for at in range(start, end) if titles[at])
        found |= {at: heading.page for at, heading in zip(titled, headings[first_heading:last_heading], strict=False)}
    pages = [1]
    for at in range(len(titles)):
        pages.append(found.get(at, pages[-1]))
    return pages[1:]


def take_original(act: Act, book: Book, original: Original | None) -> None:
    """After a file has been merged into the book. One that is no PDF leaves the book its old original."""
    if original and original.id != book.original:
        forget_sources(act, book.id)
        for picture, area in original.pictures.items():
            note_source(act, book.id, picture, area)
    if original:
        book.original, book.printed_pages, book.unread_pages = original.id, original.pages, original.unread
        book.front_pages, book.openings = original.front_pages, original.openings
    if book.original:
        _number_sections(act, book, original)


def _number_sections(act: Act, book: Book, original: Original | None) -> None:
    """One that the file does not have goes by the section before it."""
    published = [each for each in book.published if each.kind == Section.kind]
    numbers = pages_of([each.name for each in published], original.headings) if original else []
    printed = dict(zip((each.id for each in published), numbers, strict=False))
    before = None
    for page in sorted((each for each in act.all(Page) if each.book == book.id), key=lambda each: each.position):
        for section in filter(None, (act.find(Section, each) for each in page.sections)):
            its_own = printed.get(section.id) if original else section.printed_page
            number = its_own or (before and page_after(book, before, section)) or 1
            section.printed_page = min(number, book.printed_pages)
            before = section
