"""What a seat may know of the prep."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import SerializeAsAny

from app.rules.core.audience import ANY_GM, Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.core.values import Json, Value
from app.rules.table.books.documents import Book, Page
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout, Showing
from app.rules.table.books.library import Library, library_of
from app.rules.table.books.writing import revision_of
from app.rules.table.content import Content
from app.rules.table.prep.bestiary import Creature, Group
from app.rules.table.prep.encounters import Encounter, counted
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.time.clock import Clock
from app.rules.table.time.fight import Fight
from app.rules.text.sections import joined
from app.rules.text.titles import title_from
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
    is_named: bool = False  # of the one on top: its title is not just its opening words
    card_kind: str | None = None  # if it is a journal card
    face: str | None = None  # the same
    emblem: str | None = None  # the same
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
    emblem: str
    first_page: str
    sections: int
    printed_from: str | None  # its first section, if it has a PDF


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
    return _shelf(table) if viewer.is_gm else players_prep(table, viewer)


class _Held(NamedTuple):
    pages: tuple[PageView, ...]
    handouts: tuple[PageView, ...]
    newest: tuple[PageView, Showing] | None  # which may be a journal card


def players_prep(table: Table, viewer: Viewer) -> PlayersPrep:
    held = table.worked_out_for(viewer, _held_by, Handout)
    open_tables = sorted((each for each in table.all(RandomTable) if each.is_open), key=_name)
    on_top = None
    if held.newest:
        page, showing = held.newest
        is_fresh = showing.is_fresh(table.one(Clock), in_fight=table.find(Fight, Fight.kind) is not None)
        on_top = page if is_fresh else None
    return PlayersPrep.model_construct(
        pages=held.pages,
        handouts=held.handouts,
        tables=tuple(OpenTableView(id=each.id, name=each.public_name, dice=each.dice) for each in open_tables),
        on_top=on_top,
    )


def _held_by(viewer: Viewer, handouts: Sequence[Handout]) -> _Held:
    """Cards are listed in the journal instead, but the display has none."""
    held = [each for each in handouts if each.visible_to(viewer)]
    pages = {each.id: handout_view(each, viewer) for each in held if not each.card_id or viewer.seat == DISPLAY}
    shown = [(each, showing) for each in held if (showing := each.showing_to(viewer))]
    shown.sort(key=lambda pair: -pair[1].nth)
    newest = next(((_with_asides(it, held, viewer), showing) for it, showing in shown if not showing.is_quiet), None)
    return _Held(tuple(pages.values()), tuple(pages[each.id] for each, _ in shown if each.id in pages), newest)


def _with_asides(handout: Handout, held: list[Handout], viewer: Viewer) -> PageView:
    view = handout_view(handout, viewer)
    told = [handout, *(each for each in held if each.about == handout.id)]
    text = "\n\n".join(each.text for each in told if each.text)
    pictures = tuple(picture for each in told for picture in each.pictures)
    return view.model_copy(update={"text": text, "pictures": pictures, "is_named": view.title != title_from(text)})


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
        card_kind=getattr(handout, "card_kind", None),
        face=getattr(handout, "face", None),
        emblem=getattr(handout, "shown_emblem", None),
        **(for_the_gm if viewer.is_gm else {}),
    )


def _book_view(book: Book, pages: Sequence[Page]) -> BookView:
    return BookView(
        id=book.id,
        title=book.title,
        emblem=book.shown_emblem,
        first_page=pages[0].id,
        sections=sum(len(page.sections) for page in pages),
        printed_from=pages[0].sections[0] if book.original else None,
    )


def _shelf(table: Table) -> Shelf:
    library = library_of(table)
    books = ((book, library.shelves[book.id]) for book in library.books)
    own_pages = (page for book in library.shelves for page in library.for_book(_own_pages, book))
    return Shelf.model_construct(
        books=tuple(_book_view(book, pages) for book, pages in books),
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
    """A journal card is among them only while it is on the display."""
    listed = (each for each in handouts if not each.card_id or any(it.seat == DISPLAY for it in each.showings))
    views = (handout_view(each, ANY_GM) for each in listed)
    return [view if view.shared else view.model_copy(update={"text": ""}) for view in views]


def _name(piece: Content) -> str:
    return folded(piece.name)


def _by_name(pieces: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(sorted(pieces, key=_name))


def encounter_view(table: Table, encounter: Encounter) -> EncounterView:
    def line(group: Group) -> str:
        creature = table.find(Creature, group.creature)
        foes = counted(creature.name if creature else "A deleted foe", group.count)
        return f"{foes} (hidden)" if group.hidden else foes

    return EncounterView(encounter=encounter, cast=tuple(map(line, encounter.groups)))
