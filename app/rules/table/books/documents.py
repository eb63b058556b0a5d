"""Books, their pages and their sections. Each keeps its id through any renaming, edit or new version."""

from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from app.rules.core.audience import Viewer
from app.rules.core.documents import Document
from app.rules.core.values import MAX_LIST, Id, Line, Name, Paragraph, Prose, Text, Value, Whole
from app.rules.table.books.folios import FrontPages
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.emblems.suiting import suiting
from app.rules.table.usage import Steps

MAX_SECTION_LENGTH = 200_000
MAX_BOOK_LENGTH = 2_000_000
MOST_ALIASES = 20
MOST_PRINTED_PAGES = 9_999

PageText = Annotated[Text, Field(max_length=MAX_BOOK_LENGTH)]
SectionText = Annotated[Text, Field(max_length=MAX_SECTION_LENGTH)]
Aliases = Annotated[tuple[Name, ...], Field(max_length=MOST_ALIASES)]
OriginalId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]  # the hash of a PDF
PageNumber = Annotated[Whole, Field(ge=1, le=MOST_PRINTED_PAGES)]  # its place in the PDF, whatever it calls itself


class OfTheGm(Document):
    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm


class Published(Value):
    """A page, section, foe or table as the book's file last had it. The GM may have changed or deleted it since."""

    id: Id
    kind: Id
    name: Line
    fingerprint: Line = ""  # of a section's text
    page: Line = ""  # the title of a section's page


class Book(OfTheGm):
    kind: ClassVar[str] = "book"

    title: Name
    versions: tuple[Line, ...] = ()  # the fingerprint of each file that it was imported from, the newest last
    published: tuple[Published, ...] = ()
    emblem: EmblemName | None = None  # if one has been chosen
    # Of the PDF that it was read from.
    original: OriginalId | None = None
    printed_pages: int = 0
    front_pages: FrontPages = 0
    openings: tuple[Line, ...] = ()  # the first letters of each page's first paragraph
    unread_pages: tuple[PageNumber, ...] = ()  # scans and posters, which are shown as they are printed

    @property
    def shown_emblem(self) -> str:
        return self.emblem or suiting("book", self.title)


class Page(OfTheGm):
    """A chapter, one file of a folder, or one of the GM's notes."""

    kind: ClassVar[str] = "page"

    title: Name
    sections: tuple[Id, ...]
    book: str = ""  # a note has none
    position: int = 0  # in its book
    folder: Line = ""
    aliases: Aliases = ()  # earlier titles, by which links still find it

    @property
    def owner(self) -> str:
        """Of the foes and tables in its text."""
        return self.book or self.id


class Selection(Value):
    """Some words of a section. They are found again by what they say, so they outlast edits around them."""

    words: Annotated[Paragraph, Field(min_length=1)]
    before: Annotated[Line, Field(description="The words just before them, to tell them from others alike.")] = ""


class Correction(Selection):
    """What the GM has made of some words. With neither steps nor a place, they are no button."""

    steps: Steps = ()
    leads_to: Annotated[Id | None, Field(description="A section.")] = None


class Section(OfTheGm):
    """A heading and the text under it."""

    kind: ClassVar[str] = "section"

    text: SectionText
    # These are read from the text as it is written.
    title: Line = ""
    level: int = 0
    is_bare: bool = False
    aliases: Aliases = ()
    printed_page: PageNumber | None = None  # where it begins in its book's original
    # The GM's layer, which no new version touches.
    note: Prose = ""
    visited: bool = False
    corrections: Annotated[tuple[Correction, ...], Field(max_length=MAX_LIST)] = ()
    added_pictures: tuple[Id, ...] = ()  # those in its text that are the GM's own, such as cuts from a printed page
    marked_as: str = ""  # in place of its id, in the marks of treasure that was taken before sections had ids


def after_renaming(aliases: tuple[str, ...], old_title: str, new_title: str) -> tuple[str, ...]:
    kept = dict.fromkeys((old_title, *aliases))
    return tuple(each for each in kept if each and each != new_title)[:MOST_ALIASES]
