"""What a seat may know of the prep."""

from collections.abc import Sequence
from typing import Any

from pydantic import SerializeAsAny

from app.rules.core.audience import ANY_GM, Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.core.values import Json, Value
from app.rules.table.books.documents import Page
from app.rules.table.books.handouts import PLAYERS, Handout
from app.rules.table.books.library import Library, library_of
from app.rules.table.books.writing import revision_of
from app.rules.table.content import Content
from app.rules.table.prep.bestiary import Creature, Group
from app.rules.table.prep.encounters import Encounter, counted
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.time.clock import Clock
from app.rules.table.time.fight import Fight
from app.rules.text.sections import joined
from app.rules.text.tree import pictures_in


class PageView(Value):
    id: str
    title: str
    text: str  # the GM gets that of a book's page or a shown one from the preview `page`
    shared: bool = False
    revision: int = 0
    yours: bool = True  # this seat may delete it
    pictures: tuple[str, ...] = ()
    picture_versions: tuple[tuple[str, str], ...] = ()  # of those that are maps, which change as fog lifts
    showing: str | None = None  # to this seat. It changes each time that the page is shown to it
    is_private: bool = False  # it was not shown to everyone
    # For the GM.
    book: str = ""
    adventure: str = ""  # that book's title
    headings: tuple[str, ...] = ()
    is_handout: bool = False
    shown_to: tuple[str, ...] = ()  # seats, `display`, or an empty one for all the players


class OpenTableView(Value):
    id: str
    name: str
    dice: str


class PlayersPrep(Value):
    pages: tuple[PageView, ...]
    handouts: tuple[PageView, ...] = ()  # those of the pages that were shown, the newest first
    tables: tuple[OpenTableView, ...] = ()
    on_top: PageView | None = None  # the newest handout, while it is fresh


class EncounterView(Value):
    encounter: Encounter
    cast: tuple[str, ...]


class BookTitle(Value):
    id: str
    title: str


class BookView(BookTitle):
    first_page: str
    pages: int


class Shelf(Value):
    """The GM may know all of these, so the view holds the documents themselves and copies nothing."""

    books: tuple[BookView, ...]
    bestiary: tuple[SerializeAsAny[Creature], ...]
    encounters: tuple[EncounterView, ...]
    tables: tuple[RandomTable, ...]
    pages: tuple[PageView, ...]  # the GM's own in the order of reading, and then what players hold

    @property
    def handouts(self) -> list[PageView]:
        return [page for page in self.pages if page.shown_to]

    @property
    def has_pages(self) -> bool:
        """Of the GM's own."""
        return bool(self.pages) and not self.pages[0].is_handout

    @property
    def has_reading(self) -> bool:
        """Whether the scene column could have a page or a table's result to draw."""
        return self.has_pages or any(table.last_roll for table in self.tables)


def prep_view(table: Table, viewer: Viewer) -> Value:
    return _shelf(table) if viewer.is_gm else _players_prep(table, viewer)


def _players_prep(table: Table, viewer: Viewer) -> PlayersPrep:
    held = [each for each in table.all(Handout) if each.visible_to(viewer)]
    pages = tuple(handout_view(each, viewer) for each in held)
    showings = {each.id: showing for each in held if (showing := each.showing_to(viewer))}
    handouts = sorted((page for page in pages if page.showing), key=lambda page: -showings[page.id].nth)
    open_tables = sorted((each for each in table.all(RandomTable) if each.is_open), key=_name)
    in_fight = bool(handouts) and table.find(Fight, Fight.kind) is not None
    is_fresh = handouts and showings[handouts[0].id].is_fresh(table.one(Clock), in_fight=in_fight)
    return PlayersPrep(
        pages=pages,
        handouts=tuple(handouts),
        tables=tuple(OpenTableView(id=each.id, name=each.public_name, dice=each.dice) for each in open_tables),
        on_top=handouts[0] if is_fresh else None,
    )


def handout_view(handout: Handout, viewer: Viewer) -> PageView:
    showing = handout.showing_to(viewer)
    for_the_gm: Json = {"is_handout": True, "shown_to": tuple(each.seat for each in handout.showings)}
    return PageView(
        id=handout.id,
        title=handout.title,
        text=handout.text,
        shared=handout.shared,
        revision=handout.revision if handout.shared or viewer.is_gm else 0,
        yours=handout.belongs_to(viewer),
        pictures=handout.pictures,
        showing=showing.id if showing else None,
        is_private=showing is not None and showing.seat != PLAYERS,
        **(for_the_gm if viewer.is_gm else {}),
    )


def _shelf(table: Table) -> Shelf:
    library = library_of(table)
    books = ((book, library.shelves[book.id]) for book in library.books)
    own_pages = (page for book in library.shelves for page in library.for_book(_own_pages, book))
    return Shelf.model_construct(
        books=tuple(
            BookView(id=it.id, title=it.title, first_page=pages[0].id, pages=len(pages)) for it, pages in books
        ),
        bestiary=table.worked_out(_by_name, Creature),
        encounters=tuple(encounter_view(table, each) for each in table.worked_out(_by_name, Encounter)),
        tables=table.worked_out(_by_name, RandomTable),
        pages=(*own_pages, *table.worked_out(_held_pages, Handout)),
    )


def _own_pages(library: Library, book: str) -> list[PageView]:
    return [_page_view(library, page) for page in library.shelves[book]]


def _page_view(library: Library, page: Page) -> PageView:
    sections = library.sections_of(page)
    text = joined(sections)
    return PageView(
        id=page.id,
        title=page.title,
        text="" if page.book else text,
        revision=revision_of(text),
        pictures=pictures_in(text) if "](picture:" in text else (),
        book=page.book,
        adventure=library.title_of(page.book),
        headings=tuple(section.title for section in sections if section.title),
    )


def _held_pages(handouts: Sequence[Handout]) -> list[PageView]:
    views = (handout_view(each, ANY_GM) for each in handouts)
    return [view if view.shared else view.model_copy(update={"text": ""}) for view in views]


def _name(piece: Content) -> str:
    return folded(piece.name)


def _by_name(pieces: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(sorted(pieces, key=_name))


def encounter_view(table: Table, encounter: Encounter) -> EncounterView:
    def line(group: Group) -> str:
        creature = table.find(Creature, group.creature)
        return counted(creature.name if creature else "A deleted foe", group.count) + " (hidden)" * group.hidden

    return EncounterView(encounter=encounter, cast=tuple(map(line, encounter.groups)))
