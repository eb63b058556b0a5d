"""The prep's part of the GM's search, and their way to add to the scene. The open book comes first in both."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.matching import folded, search_terms
from app.rules.core.values import Id, Line, Value
from app.rules.core.words import excerpt, excerpt_around
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.haystacks import Haystack, searchable
from app.rules.table.books.library import OWN_PAGES, Library, Place, library_of
from app.rules.table.books.shelves import Shelved, foe_index, shelved, table_index
from app.rules.table.books.views import EncounterView, encounter_view
from app.rules.table.hooks import Hooks
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.printed import Printed
from app.rules.text.tree import blocks_of, plain_words

MOST_SECTIONS = 12
MOST_OF_A_KIND = 5
MOST_TO_ADD = 12

_SO_MANY = re.compile(r"\s*(?P<amount>[1-9]\d?|\d?d\d{1,2})\s*[x×]?\s+(?P<name>\S.*)", re.IGNORECASE)
_PLURAL_ENDING = re.compile(r"(?<=\w\w)(?:ies|ves|es|s)$|(?<=m)en$")


class Query(Value):
    q: Line = ""
    page: Id | None = None  # the one that is open


class SectionFound(Value):
    place: Place
    where: str  # its book and page
    context: str = ""


class GearFound(Value):
    id: str
    name: str
    text: str = ""


class Results(Query):
    amount: str = ""  # of the foes, if `q` begins with a number or dice
    sections: tuple[SectionFound, ...] = ()
    foes: tuple[Shelved, ...] = ()
    tables: tuple[Shelved, ...] = ()
    encounters: tuple[EncounterView, ...] = ()
    gear: tuple[GearFound, ...] = ()


def search_prep(game: Hooks, table: Table, terms: Sequence[str], open_page: str | None) -> Results:
    """For a GM: the sections that mention every word, and the foes, tables, encounters and gear that are so named."""
    library = library_of(table)
    here = library.page(open_page)
    return Results(
        sections=tuple(_sections(library, here, terms)),
        foes=_pieces(table, foe_index(table).named(terms), here, MOST_OF_A_KIND),
        tables=_pieces(table, table_index(table).named(terms), here, MOST_OF_A_KIND),
        encounters=_encounters(table, terms),
        gear=_gear(game, table, terms),
    )


@preview("add")
def things_to_add(table: Table, viewer: Viewer, params: Query, game: Hooks) -> Results:
    """The foes, encounters, tables and gear whose names have every word. For foes, “3 wolves” will do."""
    require_gm(viewer)
    terms = search_terms(params.q)
    amount, foes = _foes_called(table, params.q)
    here = library_of(table).page(params.page)
    return Results(
        **vars(params),
        amount=amount,
        foes=_pieces(table, foes, here, MOST_TO_ADD),
        tables=_pieces(table, table_index(table).named(terms), here, MOST_OF_A_KIND),
        encounters=_encounters(table, terms),
        gear=_gear(game, table, terms) if terms else (),
    )


def _foes_called(table: Table, words: str) -> tuple[str, list[Printed]]:
    """And how many of them, if the words say."""
    if foes := list[Printed](foe_index(table).named(search_terms(words))):
        return "", foes
    so_many = _SO_MANY.fullmatch(words)
    stems = [_PLURAL_ENDING.sub("", term) for term in search_terms(so_many["name"] if so_many else words)]
    return so_many["amount"] if so_many else "", list(foe_index(table).named(stems))


def _is_in(terms: Sequence[str], text: str) -> bool:
    return all(searchable(term) in searchable(text) for term in terms)


def _pieces(table: Table, found: Iterable[Printed], here: Page | None, most: int) -> tuple[Shelved, ...]:
    owner = here.owner if here else ""
    nearest_first = sorted(found, key=lambda piece: (piece.book != owner, bool(piece.book)))
    return tuple(shelved(table, piece) for piece in nearest_first[:most])


def _encounters(table: Table, terms: Sequence[str]) -> tuple[EncounterView, ...]:
    found = (each for each in table.all(Encounter) if _is_in(terms, each.name))
    return tuple(encounter_view(table, each) for each in islice(found, MOST_OF_A_KIND))


def _gear(game: Hooks, table: Table, terms: Sequence[str]) -> tuple[GearFound, ...]:
    wares: Iterable[Any] = (each for each in game.inventory.wares(table) if _is_in(terms, each.name))
    first = islice(wares, MOST_OF_A_KIND)
    return tuple(GearFound(id=it.id, name=it.name, text=excerpt(it.text, 100)) for it in first)


def _titles(library: Library, book: str) -> Haystack[tuple[Page, Section]]:
    return Haystack((each, _title(*each)) for each in library.everything(library.shelves[book]))


def _texts(library: Library, book: str) -> Haystack[tuple[Page, Section]]:
    return Haystack((each, _all_of(*each)) for each in library.everything(library.shelves[book]))


def _title(page: Page, section: Section) -> str:
    return f"{page.title} {section.title}" if section.id == page.sections[0] else section.title


def _all_of(page: Page, section: Section) -> str:
    return f"{page.title if section.id == page.sections[0] else ''} {section.text} {section.note}"


def _sections(library: Library, here: Page | None, terms: Sequence[str]) -> Iterator[SectionFound]:
    """Other books are not even looked at once there are enough."""
    books = dict.fromkeys((here.book if here else "", *library.shelves))
    by_title = (hit for book in books for hit in library.for_book(_titles, book).with_all_of(terms))
    by_text = (hit for book in books for hit in library.for_book(_texts, book).with_all_of(terms))
    seen: set[str] = set()
    for page, section in chain(by_title, by_text):
        if len(seen) == MOST_SECTIONS:
            return
        if section.id not in seen:
            seen.add(section.id)
            title = section.title or page.title
            where = dict.fromkeys((library.title_of(page.book) or OWN_PAGES, page.title))
            yield SectionFound(
                place=Place(page=page.id, section=section.id, title=title),
                where=" ▸ ".join(each for each in where if each != title),
                context="" if _is_in(terms, _title(page, section)) else _context(section, terms[0]),
            )


def _context(section: Section, term: str) -> str:
    passages = (*(block.text for block in blocks_of(section.text) if block.kind != "heading"), section.note)
    words = plain_words(next((each for each in passages if _is_in([term], each)), ""))
    return excerpt_around(words, folded(words).find(term))
