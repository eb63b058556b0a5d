"""A book's foes and tables, as its sections are arranged. None is read afresh, so one that was left out stays out."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.table.books.cast import Reading, cast_of, printed_in
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.removing import let_go
from app.rules.table.hooks import hooks
from app.rules.table.prep.dialect import dialect_at
from app.rules.table.prep.printed import Printed
from app.rules.text.sections import headings_over


class _Found(NamedTuple):
    section: str
    reading: Reading


def rehome_pieces(
    act: Act, page: Page, old: Sequence[str], new: Sequence[Section], *, follow_names: bool = False
) -> None:
    """What was printed in the `old` sections is now in the `new`, which are on this page."""
    if not (pieces := _printed_in(act, old)):
        return
    library = library_of(act.before)
    old_pages = {screen.page.id: screen.page for screen in map(library.screen, old)}.values()
    before = [it for each in old_pages for it in _found_in(act, each, library.sections_of(each), old)]
    sections = [found for each in page.sections if (found := act.find(Section, each))]
    after = list(_found_in(act, page, sections, [each.id for each in new]))
    for piece in pieces:
        was = next((it.reading for it in before if _is_of(piece, it.reading)), None)
        alike = [it for it in after if was and _is_the_same(was, it.reading)]
        now = min(alike, key=lambda it: it.reading.name != piece.printed_as, default=None)
        home = now.section if now else new[0].id
        piece.sections = tuple(dict.fromkeys(home if each in old else each for each in piece.sections))
        if now and follow_names and piece.name == piece.printed_as != now.reading.name:
            _rename(act, piece, now.reading.name)
        piece.printed_as = now.reading.name if now else piece.printed_as


def leave_out_pieces(act: Act, gone: Collection[str]) -> None:
    for piece in _printed_in(act, gone):
        piece.sections = tuple(each for each in piece.sections if each not in gone)
        if not piece.sections:
            let_go(act, piece)
            act.say(f"{piece.name} goes with it", to=GM_ONLY)


def _printed_in(act: Act, sections: Collection[str]) -> list[Printed]:
    cast = cast_of(act.before)
    return act.get_each(Printed, (piece.id for section in sections for piece in cast.printed_in(section)))


def _found_in(act: Act, page: Page, sections: Sequence[Section], wanted: Collection[str]) -> Iterator[_Found]:
    dialect = dialect_at(hooks(act), act)
    for section, titles in zip(sections, headings_over(sections, page.title), strict=True):
        if section.id in wanted:
            yield from (_Found(section.id, each) for each in printed_in(section.text, titles, dialect))


def _is_of(piece: Printed, reading: Reading) -> bool:
    return (piece.kind, piece.printed_as) == (reading.kind.kind, reading.name)


def _is_the_same(one: Reading, other: Reading) -> bool:
    """A heading gives a name, and where a section ends decides how much of it is a foe's notes."""
    told_by = ("hp", "attacks", "rows")
    return one.kind is other.kind and all(one.item.get(key) == other.item.get(key) for key in told_by)


def _rename(act: Act, piece: Printed, name: str) -> None:
    others = (each for each in cast_of(act.before).owned_by(piece.book) if each.kind == piece.kind)
    if all(each.name.casefold() != name.casefold() or each.id == piece.id for each in others):
        act.say(f"{piece.name} is now called {name}", to=GM_ONLY)
        piece.call(name)
