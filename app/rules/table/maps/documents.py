"""A map and what lies on it. Each pin and stroke is a document of its own, so any one can be undone by itself."""

from collections import defaultdict
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from app.rules.core.documents import Table
from app.rules.core.values import Id, Line, Name
from app.rules.table.books.documents import OfTheGm, Section
from app.rules.table.books.stand_ins import Guarded
from app.rules.table.books.ties import TiedToSection
from app.rules.table.maps.shapes import Coordinate, Outline, Shape


class Map(Guarded):
    kind: ClassVar[str] = "map"
    most: ClassVar[int] = 200

    name: Name
    public_name: Line = ""  # what players call it. A name that came from a file or a book is a secret
    book: str = ""  # the one that it came in, and goes with
    shown: int = 0  # 0 while it is the GM's alone. The highest is on top
    edition: int = 0  # how often its picture has been replaced


def behind_stand_in(table: Table, picture: str) -> Map | None:
    return next((each for each in table.all(Map) if each.stand_in == picture), None)


class OnAMap(OfTheGm):
    most: ClassVar[int]  # on one map

    map: Id


class Pin(OnAMap, TiedToSection):
    kind: ClassVar[str] = "pin"
    most: ClassVar[int] = 300

    x: Coordinate
    y: Coordinate
    label: Line = ""  # without one, it goes by its section's title
    room: Line = ""  # that section's title when it was pinned, in case the section goes
    leads_to: Id | None = None  # another map
    points: Outline = ()  # its room's shape
    shown: bool = False
    public_name: Line = ""
    visited: bool = False

    def retie(self, gone: Section, heir: Section) -> None:
        """It is still the same place on the map, under the number that players know."""
        super().retie(gone, heir)
        if gone.title != heir.title:
            self.label = self.label or gone.title


class Stroke(OnAMap):
    """Fog lifted or put back. Later ones lie over earlier ones."""

    kind: ClassVar[str] = "stroke"
    most: ClassVar[int] = 1_000

    shape: Shape
    reveals: bool


class Blot(OnAMap):
    """What players never see, whatever is revealed."""

    kind: ClassVar[str] = "blot"
    most: ClassVar[int] = 200

    shape: Shape


class Party(OfTheGm, TiedToSection):
    """Where it is. Its section is that of the last room that it entered. A table has none until a pin is entered."""

    kind: ClassVar[str] = "party"

    id: str = kind
    map: Id
    pin: Id | None = None
    last_seen: Id | None = None  # the pin where players still see it, while it is on a map that they do not have
    arrival: str = ""  # a new id each time that it enters one


def where_players_see(table: Table, party: Party) -> str | None:
    map_ = table.find(Map, party.map)
    return party.pin if map_ and map_.shown else party.last_seen


M = TypeVar("M", bound=OnAMap)


def on_map(table: Table, kind: type[M], map_id: str) -> Sequence[M]:
    """Oldest first."""
    found: Sequence[M] = table.worked_out(_by_map, kind).get(map_id, ())
    return found


def _by_map(documents: Sequence[M]) -> dict[str, list[M]]:
    found = defaultdict(list)
    for document in documents:
        found[document.map].append(document)
    return found
