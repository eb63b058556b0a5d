"""One pin, with the sections that it could open."""

from itertools import islice

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import Page
from app.rules.table.books.library import Library, Place, library_of
from app.rules.table.maps.documents import Map, Pin

MOST_SECTIONS = 1_500


class WhichPin(Value):
    pin: Id


class Choice(Place):
    page_title: str


class PinEditor(Value):
    pin: str
    map: str
    own_label: str  # empty while it goes by its section's title
    sections: tuple[Choice, ...]


@preview("pin")
def pin_editor(table: Table, viewer: Viewer, params: WhichPin) -> PinEditor:
    """A pin's own label, and the sections that it could open: first those of its page, then of its map's book."""
    require_gm(viewer)
    pin = table.find(Pin, params.pin)
    if pin is None or (map_ := table.find(Map, pin.map)) is None:
        raise Missing("That pin is not at this table.")
    library = library_of(table)
    pages = sorted(library.pages, key=lambda page: (pin.section not in page.sections, page.book != map_.book))
    choices = (choice for page in pages for choice in _choices_on(library, page))
    return PinEditor(pin=pin.id, map=map_.id, own_label=pin.label, sections=tuple(islice(choices, MOST_SECTIONS)))


def _choices_on(library: Library, page: Page) -> list[Choice]:
    return [
        Choice(page=page.id, section=section.id, title=section.title or page.title, page_title=page.title)
        for section in library.sections_of(page)
    ]
