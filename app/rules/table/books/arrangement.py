"""What the GM sees while arranging a book: one section in its parts, and what can be done with it."""

from pydantic import SerializeAsAny

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.table.books.arranging import places_to_split, section_before, subsections_of
from app.rules.table.books.cast import cast_of
from app.rules.table.books.editing import ForSection
from app.rules.table.books.library import Place, library_of
from app.rules.table.books.writing import revision_of
from app.rules.table.content import Content
from app.rules.text.recutting import parts_of
from app.rules.text.tree import plain_words


class Part(Value):
    text: str  # Markdown
    words: str  # as they are read. A picture has none
    may_begin_a_section: bool


class Arrangement(Value):
    section: str
    title: str
    revision: int
    printed_page: int | None
    parts: tuple[Part, ...]
    previous: Place | None  # which it would be joined to
    next: Place | None
    subsections: int
    pieces: tuple[SerializeAsAny[Content], ...]  # the foes and tables that are printed in it


@preview("arrange")
def arrangement(table: Table, viewer: Viewer, params: ForSection) -> Arrangement:
    """One section, for `section.split`, `section.join`, `section.rename` and `section.remove`."""
    require_gm(viewer)
    library = library_of(table)
    section = library.section(params.section)
    page = library.page_of(section.id)
    ids = [each.id for each in library.read_with(page)]
    previous = section_before(library, section.id)
    places = places_to_split(section)
    return Arrangement(
        section=section.id,
        title=section.title or page.title,
        revision=revision_of(section.text),
        printed_page=section.printed_page,
        parts=tuple(
            Part(text=text, words=plain_words(text)[:40], may_begin_a_section=at in places)
            for at, text in enumerate(parts_of(section))
        ),
        previous=library.place(previous.id if previous else None),
        next=library.place(next(iter(ids[ids.index(section.id) + 1 :]), None)),
        subsections=len(subsections_of(library, section)),
        pieces=tuple(cast_of(table).printed_in(section.id)),
    )
