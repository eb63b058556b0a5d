"""What the GM calls a map or a pin, and what players do."""

import re
from functools import lru_cache

from app.rules.core.documents import Table
from app.rules.table.books.library import library_of
from app.rules.table.maps.documents import Map, Pin
from app.rules.text.secrets import for_players
from app.rules.text.sections import key_in, without_key

UNNAMED_MAP = "The map"
ENTERED = "Entered"  # the moment, as the recap calls it

_LETTER_OR_NUMERAL = re.compile(r"(?P<key>[A-Z]|[IVX]{2,5})(?:[.):] |$)")


def title_of(table: Table, pin: Pin) -> str:
    """The GM's."""
    place = library_of(table).place(pin.section)
    return pin.label or (place.title if place else pin.room)


def number_of(table: Table, pin: Pin) -> str:
    """The “7” of “7. Mimic's lair”, which is all that players are told. Empty if it has none."""
    place = library_of(table).place(pin.section)
    titles = (pin.label, place.title if place else pin.room)
    return next(filter(None, map(_number_in, titles)), "")


@lru_cache(maxsize=4_096)
def _number_in(title: str) -> str:
    title = for_players(title)
    lettered = _LETTER_OR_NUMERAL.match(title)
    return lettered["key"] if lettered else key_in(title).capitalize()


def name_in(title: str) -> str:
    """The “Mimic's lair” of “7. Mimic's lair”."""
    return _LETTER_OR_NUMERAL.sub("", title) if _LETTER_OR_NUMERAL.match(title) else without_key(title)


def public_title_of(table: Table, pin: Pin) -> str:
    return ". ".join(filter(None, (number_of(table, pin), pin.public_name and for_players(pin.public_name))))


def arrival_in_public(table: Table, pin: Pin) -> str:
    title = public_title_of(table, pin)
    if not title:
        return "The party moves on"
    return f"The party enters {'area ' if title == number_of(table, pin) else ''}{title}"


def public_name_of(map_: Map) -> str:
    return for_players(map_.public_name) or UNNAMED_MAP
