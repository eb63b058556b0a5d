"""All that the GM can read, in order. It is worked out once, so that ten books cost a reader what one does."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Value
from app.rules.table.books.documents import Book, Page, Section
from app.rules.text.sections import lead_of, screens_of
from app.rules.text.tree import pictures_in

T = TypeVar("T")

OWN_PAGES = "Your own pages"


class Place(Value):
    page: str
    section: str
    title: str = ""


def opening_of(page: Page) -> Place:
    return Place(page=page.id, section=page.sections[0], title=page.title)


class Screen(NamedTuple):
    """The sections that are read together: a room with its small subsections."""

    page: Page
    sections: tuple[Section, ...]
    lead: Section  # the one that it is known by

    @property
    def title(self) -> str:
        return self.lead.title or self.page.title


class Library:
    def __init__(self, books: Sequence[Book], pages: Sequence[Page], sections: Sequence[Section]) -> None:
        self._sections = {section.id: section for section in sections}
        self._screens: dict[str, list[Screen]] = {}
        self._for_books: dict[tuple[object, str], Any] = {}
        self._titles = {book.id: book.title for book in books}
        self.shelves: dict[str, list[Page]] = {book.id: [] for book in reversed(books)} | {"": []}  # notes come last
        pages = [page for page in map(self._made_whole, pages) if page.sections]
        for page in sorted(pages, key=lambda page: page.position):
            self.shelves[page.book].append(page)
        self.books = [book for book in reversed(books) if self.shelves[book.id]]
        self.pages = [page for shelf in self.shelves.values() for page in shelf]
        self._page_at = {page.id: at for at, page in enumerate(self.pages)}
        self._page_of = {section: page for page in pages for section in page.sections}

    def _made_whole(self, page: Page) -> Page:
        """An undo can bring back a page whose book has been removed since. It is a note then."""
        if page.book in self.shelves and all(map(self._sections.__contains__, page.sections)):
            return page
        sections = tuple(each for each in page.sections if each in self._sections)
        return page.model_copy(update={"sections": sections, "book": page.book if page.book in self.shelves else ""})

    def title_of(self, owner: str) -> str:
        """Of a book, or of a note that owns a foe or a table."""
        return self._titles.get(owner) or (page.title if (page := self.page(owner)) else "")

    def page(self, page_id: str | None) -> Page | None:
        return self.pages[self._page_at[page_id]] if page_id and page_id in self._page_at else None

    def sections_of(self, page: Page) -> list[Section]:
        return [self._sections[each] for each in page.sections]

    def sections_in(self, book: str) -> list[Section]:
        return [section for _, section in self.everything(self.shelves.get(book, []))]

    def read_with(self, page: Page) -> list[Section]:
        """Those of its book. Each of the GM's notes stands alone."""
        return self.sections_in(page.book) if page.book else self.sections_of(page)

    def everything(self, pages: Sequence[Page] | None = None) -> Iterator[tuple[Page, Section]]:
        for page in self.pages if pages is None else pages:
            yield from ((page, self._sections[each]) for each in page.sections)

    def screens_of(self, page: Page) -> list[Screen]:
        if page.id not in self._screens:
            sections = self.sections_of(page)
            spans = screens_of(sections)
            self._screens[page.id] = [
                Screen(page, tuple(sections[each.start : each.stop]), sections[lead_of(sections, each)])
                for each in spans
            ]
        return self._screens[page.id]

    def page_of(self, section_id: str) -> Page:
        if page := self._page_of.get(section_id):
            return page
        raise Missing("That section is no longer in the campaign.")

    def screen(self, section_id: str) -> Screen:
        screens = self.screens_of(self.page_of(section_id))
        return next(screen for screen in screens if any(it.id == section_id for it in screen.sections))

    def find_screen(self, section_id: str | None) -> Screen | None:
        return self.screen(section_id) if section_id and section_id in self._page_of else None

    def section(self, section_id: str) -> Section:
        self.page_of(section_id)  # which refuses one that has gone
        return self._sections[section_id]

    def place(self, section_id: str | None) -> Place | None:
        if not section_id or (page := self._page_of.get(section_id)) is None:
            return None
        return Place(page=page.id, section=section_id, title=self._sections[section_id].title or page.title)

    def beside(self, screen: Screen, step: int) -> Place | None:
        """The one before it or after it. Another page goes by its own title, since many open with “Notes”."""
        screens = self.screens_of(screen.page)
        at = next(at for at, each in enumerate(screens) if each is screen) + step
        if 0 <= at < len(screens):
            return self.place(screens[at].lead.id)
        if not 0 <= (page_at := self._page_at[screen.page.id] + step) < len(self.pages):
            return None
        page = self.pages[page_at]
        nearest = self.screens_of(page)[0 if step > 0 else -1]
        return Place(page=page.id, section=nearest.lead.id, title=page.title)

    def for_book(self, work: Callable[["Library", str], T], book: str) -> T:
        """Such as an index. It is made when it is first wanted, so the books that are not being read cost nothing."""
        if (work, book) not in self._for_books:
            self._for_books[work, book] = work(self, book)
        return cast("T", self._for_books[work, book])

    @cached_property
    def pictures(self) -> frozenset[str]:
        return frozenset(picture for section in self._sections.values() for picture in pictures_in(section.text))


def library_of(table: Table) -> Library:
    return table.worked_out(Library, Book, Page, Section)
