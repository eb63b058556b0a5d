"""What a seat may know of the maps."""

from collections.abc import Collection

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Json, Value
from app.rules.table.books.documents import Section
from app.rules.table.books.library import library_of
from app.rules.table.books.views import PlayersPrep, prep_view
from app.rules.table.maps.documents import Blot, Map, Party, Pin, on_map, where_players_see
from app.rules.table.maps.fog import Box, Fog, fog_on
from app.rules.table.maps.naming import number_of, public_name_of, public_title_of, title_of
from app.rules.table.maps.shapes import Path, Shape


class PinView(Value):
    id: str
    x: float
    y: float
    number: str  # to write on it. It may be empty
    label: str  # “7” for players, until the GM gives them a name
    visited: bool
    leads_to: str | None  # a map that this seat has


class GmPinView(PinView):
    page: str | None
    section: str | None
    room_is_gone: bool  # it had a section, which has been deleted
    points: Path
    shown: bool
    public_name: str
    public_label: str


class BlotView(Shape):
    id: str


class MapView(Value):
    """Coordinates run from 0 to 1, from the top left. Players get a pin once it is entered or shown.

    - `name` is “The map” for players, until the GM gives them another.
    - `party` is the id of the pin where they are.
    - `version` changes just when the players' picture does.
    - `revealed` is the left, top, right and bottom of all that players can see.
    """

    id: str
    name: str
    pins: tuple[PinView, ...]
    party: str | None
    on_top: bool  # of the maps that are shown, this is the one to look at
    version: str
    revealed: Box | None

    @property
    def party_spot(self) -> str:
        """Where the party is, if that has no name."""
        number = next((pin.number for pin in self.pins if pin.id == self.party), "")
        return f"area {number} on the map" if number else "a spot on the map"


class GmMapView(MapView):
    pins: tuple[GmPinView, ...]
    shown: bool
    has_party: bool  # perhaps at no pin yet
    public_name: str
    book: str
    books: tuple[str, ...]  # that one, and those that its pins open
    picture: str
    lookalikes: tuple[str, ...]
    blots: tuple[BlotView, ...]


def map_for(table: Table, viewer: Viewer, map_id: str) -> Map:
    """A secret one is refused just as a missing one is."""
    map_ = table.find(Map, map_id)
    if map_ is None or not (map_.shown or viewer.is_gm):
        raise Missing("That map is not at this table.")
    return map_


def version_of(map_: Map, fog: Fog) -> str:
    return f"{fog.version}-{map_.edition if fog.bounds else 0}"


def versions_of(table: Table, pictures: Collection[str]) -> tuple[tuple[str, str], ...]:
    """Each of these that stands in for a map, with its version."""
    maps = (each for each in table.all(Map) if each.stand_in in pictures) if pictures else ()
    return tuple((each.stand_in, version_of(each, fog_on(table, each.id))) for each in maps)


def prep_with_maps(table: Table, viewer: Viewer) -> Value:
    """A map in the handout that is on a player's screen is drawn again when its fog changes."""
    prep = prep_view(table, viewer)
    if not (isinstance(prep, PlayersPrep) and prep.on_top and prep.on_top.pictures):
        return prep
    versions = versions_of(table, prep.on_top.pictures)
    return prep.model_copy(update={"on_top": prep.on_top.model_copy(update={"picture_versions": versions})})


def map_ids(table: Table, viewer: Viewer) -> tuple[str, ...]:
    return tuple(each.id for each in table.all(Map) if each.shown or viewer.is_gm)


def maps_view(table: Table, viewer: Viewer) -> tuple[MapView, ...]:
    return tuple(_map_view(table, viewer, each) for each in table.all(Map) if each.shown or viewer.is_gm)


def _map_view(table: Table, viewer: Viewer, map_: Map) -> MapView:
    fog = fog_on(table, map_.id)
    pins = [pin for pin in on_map(table, Pin, map_.id) if pin.shown or viewer.is_gm]
    party = table.find(Party, Party.kind)
    its_pin = party and (party.pin if viewer.is_gm else where_players_see(table, party))
    shared: Json = {
        "id": map_.id,
        "party": next((pin.id for pin in pins if pin.id == its_pin), None),
        "on_top": bool(map_.shown) and map_ is max(table.all(Map), key=lambda each: each.shown),
        "version": version_of(map_, fog),
        "revealed": fog.bounds,
    }
    if not viewer.is_gm:
        return MapView(**shared, name=public_name_of(map_), pins=tuple(_players_pin(table, pin) for pin in pins))
    return GmMapView(
        **shared,
        name=map_.name,
        pins=tuple(_gms_pin(table, pin) for pin in pins),
        shown=bool(map_.shown),
        has_party=party is not None and party.map == map_.id,
        public_name=map_.public_name,
        book=map_.book,
        books=_books_of(table, map_, pins),
        picture=map_.picture,
        lookalikes=map_.lookalikes,
        blots=tuple(BlotView(id=blot.id, **blot.shape.model_dump()) for blot in on_map(table, Blot, map_.id)),
    )


def _books_of(table: Table, map_: Map, pins: Collection[Pin]) -> tuple[str, ...]:
    library = library_of(table)
    opened = (library.page_of(pin.section).book for pin in pins if pin.section and library.place(pin.section))
    return tuple(filter(None, dict.fromkeys((map_.book, *opened))))


def _players_pin(table: Table, pin: Pin) -> PinView:
    beyond = table.find(Map, pin.leads_to)
    return PinView(
        id=pin.id,
        x=pin.x,
        y=pin.y,
        number=number_of(table, pin),
        label=public_title_of(table, pin),
        visited=pin.visited,
        leads_to=beyond.id if beyond and beyond.shown and pin.visited else None,
    )


def _gms_pin(table: Table, pin: Pin) -> GmPinView:
    place = library_of(table).place(pin.section)
    section = table.find(Section, pin.section)
    beyond = table.find(Map, pin.leads_to)
    return GmPinView(
        id=pin.id,
        x=pin.x,
        y=pin.y,
        number=number_of(table, pin),
        label=title_of(table, pin) or (f"To {beyond.name}" if beyond else ""),
        visited=section.visited if section else pin.visited,
        leads_to=beyond.id if beyond else None,
        page=place.page if place else None,
        section=place.section if place else None,
        room_is_gone=pin.section is not None and place is None,
        points=pin.points,
        shown=pin.shown,
        public_name=pin.public_name,
        public_label=public_title_of(table, pin),
    )
