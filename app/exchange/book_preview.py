"""A new book as its import would leave it, for the GM to look over and put right."""

from collections.abc import Iterable, Iterator

from pydantic import SerializeAsAny

from app.exchange.imports import Rehearsal
from app.exchange.pdf.conversion import pages_by_doubt
from app.rules.core.audience import Viewer
from app.rules.core.values import Value
from app.rules.core.words import capital
from app.rules.table.books.arrangement import Arrangement, arrangement
from app.rules.table.books.cast import cast_of
from app.rules.table.books.documents import Book, Section
from app.rules.table.books.folios import folio
from app.rules.table.books.library import library_of
from app.rules.table.content import Content
from app.rules.table.files.fixes import Fixed
from app.rules.text.secrets import for_players
from app.rules.text.sections import key_in

MOST_PLACES = 6  # that one warning leads to
ALL_OPEN = 300  # sections. A longer book has only the open chapter unfolded


class Line(Value):
    """Of the outline."""

    section: str
    title: str
    depth: int
    page: int | None
    chapter: str


class Found(Value):
    """A foe or a table."""

    piece: SerializeAsAny[Content]
    section: str | None
    page: int | None
    doubts: tuple[str, ...]


class PageInDoubt(Value):
    page: int
    section: str  # the one that is most likely to be on it


class BookPreview(Value):
    id: str
    title: str
    sections: int
    rooms: int
    folios: tuple[str, ...]  # what each page of its PDF calls itself
    outline: tuple[Line, ...]
    found: tuple[Found, ...]
    doubted: dict[str, list[Found]]  # by what there is to check
    warnings: dict[str, tuple[Line, ...]]  # each with the sections that it is about
    doubts: dict[str, tuple[PageInDoubt, ...]]  # by what there is to check
    open: Arrangement
    fixes: tuple[str, ...]  # what each did
    stand_ins: dict[str, str]  # by id. A fix names things by these, since the import will draw other ids


def book_preview(rehearsal: Rehearsal, fixed: Fixed, viewer: Viewer, opened: str = "") -> BookPreview:
    """`opened` is the stand-in of a section."""
    table = rehearsal.after
    book = table.find(Book, fixed.book)
    assert book
    outline = tuple(_outline(rehearsal, book))
    found = tuple(_found(rehearsal, book))
    rooms = [line.section for line in outline if key_in(line.title)]
    sections = map(library_of(table).section, (*rooms, *(line.section for line in outline)))
    with_text = (each.id for each in sections if not each.is_bare and for_players(each.text))  # no front matter
    wanted = (fixed.ids.get(opened), fixed.section, next(with_text, None), outline[0].section)
    section = next(each for each in wanted if each and table.find(Section, each))
    chapter = library_of(table).page_of(section).id
    shown = arrangement(table, viewer, {"section": section})
    assert isinstance(shown, Arrangement)
    return BookPreview(
        id=book.id,
        title=book.title,
        sections=len(outline),
        rooms=len(rooms),
        folios=tuple(folio(at + 1, book.front_pages) for at in range(book.printed_pages)),
        outline=tuple(it for it in outline if len(outline) <= ALL_OPEN or not it.depth or it.chapter == chapter),
        found=found,
        doubted=_by_doubt(found),
        warnings={each: _warned_of(each, rehearsal, book, outline) for each in rehearsal.report.other_warnings},
        doubts={
            text: tuple(PageInDoubt(page=page, section=_section_on(page, outline)) for page in pages)
            for text, pages in pages_by_doubt(rehearsal.reading.doubts).items()
        },
        open=shown,
        fixes=tuple(fixed.told),
        stand_ins={its_id: stand_in for stand_in, its_id in fixed.ids.items()},
    )


def _outline(rehearsal: Rehearsal, book: Book) -> Iterator[Line]:
    library = library_of(rehearsal.after)
    for page in library.shelves[book.id]:
        sections = library.sections_of(page)
        levels = sorted({each.level for each in sections[1:]})
        for at, each in enumerate(sections):
            depth = 1 + levels.index(each.level) if at else 0
            yield Line(
                section=each.id, title=each.title or page.title, depth=depth, page=each.printed_page, chapter=page.id
            )


def _found(rehearsal: Rehearsal, book: Book) -> Iterator[Found]:
    doubts = {each.theirs.id: each.doubts for each in rehearsal.outcomes if isinstance(each.theirs, Content)}
    for piece in cast_of(rehearsal.after).owned_by(book.id):
        section = rehearsal.after.find(Section, next(iter(piece.sections), None))
        yield Found(
            piece=piece,
            section=section.id if section else None,
            page=section.printed_page if section else None,
            doubts=doubts.get(piece.id, ()),
        )


def _by_doubt(found: Iterable[Found]) -> dict[str, list[Found]]:
    doubted: dict[str, list[Found]] = {}
    for each in found:
        if each.doubts:
            doubted.setdefault(" ".join(map(capital, each.doubts)), []).append(each)
    return doubted


def _warned_of(warning: str, rehearsal: Rehearsal, book: Book, outline: tuple[Line, ...]) -> tuple[Line, ...]:
    marks = set(rehearsal.reading.warned_of.get(warning, ()))
    sections = {each.id for each in book.published if each.fingerprint in marks}
    return tuple(line for line in outline if line.section in sections)[:MOST_PLACES]


def _section_on(page: int, outline: tuple[Line, ...]) -> str:
    """The first that begins on the page, or else the last to begin before it."""
    on_it = (line for line in outline if line.page == page)
    before = (line for line in reversed(outline) if (line.page or 0) < page)
    return [*on_it, *before, outline[0]][0].section
