"""The GM's open section, and the newest result of a random table."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.values import Id, Value, Whole
from app.rules.table.books.buttons import ButtonFinder, Passage
from app.rules.table.books.cast import cast_of
from app.rules.table.books.copies import Held, held_copies
from app.rules.table.books.documents import Section
from app.rules.table.books.library import Library, Place, Screen, library_of
from app.rules.table.books.outline import first_room
from app.rules.table.books.price_lists import price_lists_in
from app.rules.table.books.printed_pages import PrintedPage, printed_page_of, unread_pages_of
from app.rules.table.books.writing import revision_of
from app.rules.table.hooks import Hooks
from app.rules.table.prep.printed import CAMPAIGN
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.time.clock import Clock
from app.rules.table.time.fight import Fight
from app.rules.text.finding.tables import tables_in
from app.rules.text.sections import headings_over
from app.rules.text.tree import PICTURE, PLAIN, blocks_of, pictures_in


class Rollable(Value):
    id: str
    name: str
    dice: str
    is_used_up: bool


class BlockView(Value):
    kind: str
    section: str
    nth: int  # in its section
    passage: Passage
    pictures: tuple[str, ...] = ()
    is_only_pictures: bool = False
    tables: tuple[Rollable, ...] = ()  # those that were read from it
    has_prices: bool = False  # so it can be opened as a shop


class Note(Value):
    section: str
    text: str
    revision: int


class SectionView(Value):
    page: str
    section: str
    book: str
    book_title: str
    page_title: str
    title: str
    blocks: tuple[BlockView, ...]
    previous: Place | None
    next: Place | None
    visited: bool
    notes: tuple[Note, ...]  # the GM's, in its margin
    copies: tuple[Held, ...]
    printed: PrintedPage | None
    is_the_first_room: bool  # of a book that has a PDF
    unread: tuple[PrintedPage, ...]  # scans and posters


class Rolled(Value):
    table: str
    result: Passage
    nth: int

    @property
    def brings_foes(self) -> bool:
        return any(step.do == "foe" for buttons in self.result.buttons for each in buttons for step in each.steps)


class Reader(Value):
    section: SectionView | None
    rolled: Rolled | None  # the newest roll on a table, until time or the scene moves on


class Bookmark(Value):
    page: Id | None = None
    section: Id | None = None


class AtPlace(Bookmark):
    nearby: Annotated[tuple[Id, ...], Field(max_length=2, description="Sections to try, if that one has gone.")] = ()
    done_with: Annotated[Whole, Field(description="The `nth` of a roll on a table that is no longer wanted.")] = 0


@preview("section")
def open_section(table: Table, viewer: Viewer, params: AtPlace, game: Hooks) -> Reader:
    """A section with its buttons, or a page's first. With neither, the GM's place or else the newest book."""
    require_gm(viewer)
    library = library_of(table)
    page = library.page(params.page) or next(iter(library.pages), None)
    wanted = (params.section, *params.nearby, page.sections[0] if page else None)
    screen = next(filter(None, map(library.find_screen, wanted)), None)
    return Reader(section=screen and _view_of(game, table, screen), rolled=_rolled(game, table, params.done_with))


def _view_of(game: Hooks, table: Table, screen: Screen) -> SectionView:
    library = library_of(table)
    page = screen.page
    finder = ButtonFinder(game, table, page.owner, page)
    noted = (each for each in screen.sections if each.note or each is screen.lead)
    printed = printed_page_of(table, screen.lead)
    first = first_room(table, page.book) if printed else None
    return SectionView(
        page=page.id,
        section=screen.lead.id,
        book=page.book,
        book_title=library.title_of(page.book),
        page_title=page.title,
        title=screen.title,
        blocks=tuple(block for each in screen.sections for block in _blocks(table, finder, screen, each)),
        previous=library.beside(screen, -1),
        next=library.beside(screen, 1),
        visited=screen.lead.visited,
        notes=tuple(Note(section=each.id, text=each.note, revision=revision_of(each.note)) for each in noted),
        copies=held_copies(table, page.id, [each.id for each in screen.sections]),
        printed=printed,
        is_the_first_room=any(first and each.id == first.section for each in screen.sections),
        unread=unread_pages_of(table, screen.sections),
    )


def _blocks(table: Table, finder: ButtonFinder, screen: Screen, section: Section) -> Iterator[BlockView]:
    finder.turn_to(section)
    rollables = list(_rollables(table, section, _titles_over(library_of(table), screen, section)))
    priced = {each.block for each in price_lists_in(table, section)}
    for nth, block in enumerate(blocks_of(section.text)):
        yield BlockView(
            kind="secret" if block.is_secret and block.kind != PLAIN else block.kind,
            section=section.id,
            nth=nth,
            passage=Passage(text=block.text, buttons=()) if block.kind == PLAIN else finder.passage(block.text),
            pictures=pictures_in(block.text),
            is_only_pictures=not PICTURE.sub("", block.text).strip(),
            tables=tuple(rollable for at, rollable in rollables if at == nth),
            has_prices=nth in priced,
        )


def _titles_over(library: Library, screen: Screen, section: Section) -> tuple[str, ...]:
    sections = library.sections_of(screen.page)[: screen.page.sections.index(section.id) + 1]
    *_, titles = headings_over(sections, screen.page.title)
    return titles


def _rollables(table: Table, section: Section, titles: tuple[str, ...]) -> Iterator[tuple[int, Rollable]]:
    """Each with its block. One from before books owned their tables is known by its name or its text."""
    cast = cast_of(table)
    printed = [each for each in cast.printed_in(section.id) if isinstance(each, RandomTable)]
    loose = [each for each in cast.owned_by(CAMPAIGN) if isinstance(each, RandomTable)]
    for found in tables_in(section.text, titles):
        candidates = (
            *(each for each in printed if each.printed_as == found.name),
            *(each for each in (*printed, *loose) if each.text == found.text),
            *(each for each in loose if each.name == found.name),
        )
        if its_table := next(iter(candidates), None):
            printed = [each for each in printed if each is not its_table]
            yield found.block, Rollable(**{name: getattr(its_table, name) for name in Rollable.model_fields})


def _rolled(game: Hooks, table: Table, done_with: int) -> Rolled | None:
    rolled = table.worked_out(_rolled_last, RandomTable)
    clock = table.one(Clock)
    last = rolled.last_roll if rolled else None
    if not (rolled and last) or (last.scene, last.minute) != (clock.scene, clock.minutes):
        return None
    if last.nth == done_with or table.find(Fight, Fight.kind):
        return None
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", rolled.results[0][:2_000])  # so that “3. Wolves” is no list
    result = ButtonFinder(game, table, rolled.book).result_of(rolled, last.nth, text)
    return Rolled(table=rolled.name, result=result, nth=last.nth)


def _rolled_last(tables: tuple[RandomTable, ...]) -> RandomTable | None:
    rolls = [(each.last_roll.nth, each) for each in tables if each.last_roll and each.results]
    return max(rolls, key=lambda pair: pair[0])[1] if rolls else None
