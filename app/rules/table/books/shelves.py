"""The Library's lists. Each is sent a screenful at a time, so a year's campaign weighs what one book does."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import SerializeAsAny

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.matching import folded, search_terms
from app.rules.core.values import Value
from app.rules.table.books.cast import cast_of
from app.rules.table.books.documents import Book
from app.rules.table.books.editing import ForBook
from app.rules.table.books.haystacks import Index, writing_in
from app.rules.table.books.library import Place, library_of, opening_of
from app.rules.table.books.screenfuls import Browsing, Screenful, screenful_of
from app.rules.table.books.views import BookTitle
from app.rules.table.content import Content, ForContent
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.printed import Printed
from app.rules.table.prep.random_tables import RandomTable

OWN = "own"  # as a book, what is in none


def _by_name(pieces: Sequence[Any], text_of: Callable[[Any], str]) -> Index[Any]:
    return Index(sorted(pieces, key=lambda piece: folded(piece.name)), lambda piece: piece.name, text_of)


def _foes(creatures: Sequence[Creature]) -> Index[Creature]:
    return _by_name(creatures, lambda creature: " ".join(writing_in(creature.sheet)))


def _tables(tables: Sequence[RandomTable]) -> Index[RandomTable]:
    return _by_name(tables, lambda each: each.text)


def foe_index(table: Table) -> Index[Creature]:
    return table.worked_out(_foes, Creature)


def table_index(table: Table) -> Index[RandomTable]:
    return table.worked_out(_tables, RandomTable)


class Shelved(Value):
    piece: SerializeAsAny[Content]
    source: str  # the title of its book or note
    place: Place | None


class Pieces(Screenful):
    pieces: tuple[Shelved, ...]


def shelved(table: Table, piece: Printed) -> Shelved:
    library = library_of(table)
    place = next(filter(None, map(library.place, piece.sections)), None)
    return Shelved(piece=piece, source=library.title_of(piece.book), place=place)


def _pieces(table: Table, index: Index[Any], params: Browsing) -> Pieces:
    found = index.matching(search_terms(params.q))
    if params.book:
        found = (it for it in found if (it.book if table.find(Book, it.book) else OWN) == params.book)
    pieces, screenful = screenful_of(found, params)
    return Pieces(pieces=tuple(shelved(table, piece) for piece in pieces), **screenful)


@preview("bestiary")
def browse_foes(table: Table, viewer: Viewer, params: Browsing) -> Pieces:
    """The foes that mention every word."""
    require_gm(viewer)
    return _pieces(table, foe_index(table), params)


@preview("tables")
def browse_tables(table: Table, viewer: Viewer, params: Browsing) -> Pieces:
    """The random tables that mention every word."""
    require_gm(viewer)
    return _pieces(table, table_index(table), params)


class Notes(Screenful):
    notes: tuple[Place, ...]


@preview("notes")
def browse_notes(table: Table, viewer: Viewer, params: Browsing) -> Notes:
    """Those of the GM's notes whose titles have every word."""
    require_gm(viewer)
    library = library_of(table)
    terms = search_terms(params.q)
    found = (page for page in library.shelves[""][::-1] if all(term in folded(page.title) for term in terms))
    notes, screenful = screenful_of(found, params)
    return Notes(notes=tuple(map(opening_of, notes)), **screenful)


class Contents(BookTitle):
    foes: int
    tables: int
    places: tuple[Place, ...]
    has_original: bool


@preview("book")
def one_book(table: Table, viewer: Viewer, params: ForBook) -> Contents:
    """A book's pages."""
    require_gm(viewer)
    book = table.find(Book, params.book)
    if book is None or not (pages := library_of(table).shelves[book.id]):
        raise Missing("That book is not at this table.")
    kinds = [piece.kind for piece in cast_of(table).owned_by(book.id)]
    foes, tables = kinds.count(Creature.kind), kinds.count(RandomTable.kind)
    places = tuple(map(opening_of, pages))
    return Contents(
        id=book.id, title=book.title, foes=foes, tables=tables, places=places, has_original=bool(book.original)
    )


class Editing(Value):
    creature: SerializeAsAny[Creature] | None
    encounter: Encounter | None
    table: RandomTable | None


@preview("editor")
def open_editor(table: Table, viewer: Viewer, params: ForContent) -> Editing:
    """One foe, encounter or table. Its form is fetched when it opens, because hundreds would weigh down the page."""
    require_gm(viewer)
    if not isinstance(table.find(Content, params.content), Creature | Encounter | RandomTable):
        raise Missing("That is no longer in the Library.")
    return Editing(
        creature=table.find(Creature, params.content),
        encounter=table.find(Encounter, params.content),
        table=table.find(RandomTable, params.content),
    )
