"""Maps as a pack carries them: with their pins and blots, and without the fog, the party or anything else of play."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from app.rules.core.documents import Table
from app.rules.core.values import MAX_LIST, Count, Line, Name, Value
from app.rules.table.books.library import Library, Place, library_of
from app.rules.table.maps.documents import Blot, Map, Pin, on_map
from app.rules.table.maps.shapes import Coordinate, Outline, Shape
from app.rules.table.sheets.portraits import PictureId


class PackedRoom(Value):
    """A section, by name."""

    adventure: Annotated[Line, Field(description="The title of its book. Without one, it is in a note.")] = ""
    page: Annotated[Line, Field(description="The title of its page. Without one, any will do.")] = ""
    title: Line
    nth: Annotated[Count, Field(description="Of the sections that all this fits, from 0.")] = 0

    def places_in(self, library: Library, book: str) -> list[Place]:
        pages = [page for page in library.shelves.get(book, ()) if self.page in ("", page.title)]
        places = (library.place(section.id) for _, section in library.everything(pages))
        return [place for place in places if place and place.title == self.title]


class PackedPin(Value):
    x: Coordinate
    y: Coordinate
    label: Line = ""
    room: PackedRoom | None = None
    leads_to: Annotated[Count | None, Field(description="Another of the pack's maps, from 0.")] = None
    points: Outline = ()


class PackedMap(Value):
    name: Name
    picture: PictureId
    lookalikes: Annotated[tuple[PictureId, ...], Field(max_length=MAX_LIST)] = ()
    adventure: Annotated[Line, Field(description="The title of the book that it goes with.")] = ""
    pins: Annotated[tuple[PackedPin, ...], Field(max_length=Pin.most)] = ()
    blots: Annotated[tuple[Shape, ...], Field(max_length=Blot.most)] = ()


def packed_maps(table: Table, titles: Mapping[str, str]) -> Iterator[PackedMap]:
    """`titles` are those that the pack gives the books, by id."""
    library = library_of(table)
    numbers = {map_.id: nth for nth, map_ in enumerate(table.all(Map))}

    def packed(pin: Pin) -> PackedPin:
        room = _room_of(library, pin, titles)
        label = pin.label or ("" if room else pin.room)
        leads_to = numbers.get(pin.leads_to or "")
        return PackedPin(x=pin.x, y=pin.y, label=label, room=room, leads_to=leads_to, points=pin.points)

    for map_ in table.all(Map):
        yield PackedMap(
            name=map_.name,
            picture=map_.picture,
            lookalikes=tuple(each for each in map_.lookalikes if each in library.pictures),
            adventure=titles.get(map_.book, ""),
            pins=tuple(map(packed, on_map(table, Pin, map_.id))),
            blots=tuple(blot.shape for blot in on_map(table, Blot, map_.id)),
        )


def _room_of(library: Library, pin: Pin, titles: Mapping[str, str]) -> PackedRoom | None:
    if (place := library.place(pin.section)) is None:
        return None
    page = library.page_of(place.section)
    room = PackedRoom(adventure=titles.get(page.book, ""), page=page.title, title=place.title)
    return room.model_copy(update={"nth": room.places_in(library, page.book).index(place)})
