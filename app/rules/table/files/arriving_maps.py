"""What an import does to maps: it adds those in the file, and keeps the campaign's in step with their books."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from app.rules.core.act import Act
from app.rules.core.matching import same_name
from app.rules.core.values import MAX_LIST
from app.rules.core.words import plural
from app.rules.table.books.documents import Book, Page, Section
from app.rules.table.books.library import Library, Place, library_of
from app.rules.table.files.outcomes import Change, Outcome, may_replace
from app.rules.table.files.packed_maps import PackedMap, PackedPin
from app.rules.table.maps.copies import fog_their_copies
from app.rules.table.maps.documents import Blot, Map, Pin, Stroke, on_map
from app.rules.table.maps.keeping import redraw
from app.rules.text.tree import pictures_in


class ArrivingMaps:
    """To be run once the file's pages are in. `books` are the ids of its books, by their titles in the file."""

    def __init__(self, act: Act, books: Mapping[str, str], replace: Collection[str]) -> None:
        self._act = act
        self._books = books
        self._replace = replace

    def bring_in(self, packed: Sequence[PackedMap]) -> Iterator[Outcome]:
        others = self._act.before.all(Map)
        maps = []
        for each in packed:
            known = self._known_as(each, others)
            others = [other for other in others if other is not known]
            maps.append(self._act.get(Map, known.id) if known else self._add(each))
        for map_, each in zip(maps, packed, strict=True):
            yield self._merge(map_, each, maps)
        for other in others:
            if drawings := self._new_drawings_of(other):
                map_ = self._act.get(Map, other.id)
                yield self._outcome(map_, self._take_drawing(map_, drawings), "a new drawing")

    @cached_property
    def _library(self) -> Library:
        """As the import leaves it."""
        return Library(self._act.all(Book), self._act.all(Page), self._act.all(Section))

    def _known_as(self, packed: PackedMap, maps: list[Map]) -> Map | None:
        book = self._books.get(packed.adventure, "")
        candidates = [each for each in maps if each.book == book]
        alike = (each for each in candidates if packed.picture in each.pictures)
        namesakes = (each for each in candidates if book and same_name(each.name, packed.name))
        return next(alike, None) or next(namesakes, None)

    def _add(self, packed: PackedMap) -> Map:
        fields = packed.model_dump(include={"name", "picture", "lookalikes"})
        map_ = self._act.add(Map(id=self._act.new_id(), book=self._books.get(packed.adventure, ""), **fields))
        fog_their_copies(self._act, map_)
        return map_

    def _merge(self, map_: Map, packed: PackedMap, maps: list[Map]) -> Outcome:
        """The GM's pins and blots stand, unless the drawing changes under them. A new room gets its pin."""
        change: Change = "unchanged"
        if not self._act.before.find(Map, map_.id):
            change = "new"
        elif packed.picture != map_.picture:
            change = self._take_drawing(map_, [packed.picture])
        if change in ("new", "updated"):
            self._lay_out(map_, packed, maps)
        elif change == "unchanged":
            for pin in packed.pins:
                if (place := self._place_of(pin)) and not self._act.before.find(Section, place.section):
                    self._put(map_, pin, maps, None)
                    change = "updated"
        return self._outcome(map_, change, plural(len(packed.pins), "pin"))

    def _outcome(self, map_: Map, change: Change, detail: str) -> Outcome:
        its_id = None if change == "new" else map_.id
        return Outcome(Map.kind, map_.name, change, its_id, clash=change == "kept", detail=detail)

    def _take_drawing(self, map_: Map, drawings: list[str]) -> Change:
        """Under fog or blots that were drawn for the old one, a new drawing could give its secrets away."""
        map_.lookalikes = tuple(dict.fromkeys((*drawings, *map_.lookalikes)))[:MAX_LIST]
        is_drawn_on = any(on_map(self._act.before, kind, map_.id) for kind in (Stroke, Blot))
        if may_replace(self._replace, map_.id) or not (is_drawn_on or len(drawings) > 1):
            redraw(self._act, map_, drawings[0])
            return "updated"
        fog_their_copies(self._act, map_)
        return "kept"

    def _lay_out(self, map_: Map, packed: PackedMap, maps: list[Map]) -> None:
        old_pins = {pin.section or pin.label: pin for pin in on_map(self._act.before, Pin, map_.id)}
        for pin in packed.pins:
            place = self._place_of(pin)
            self._put(map_, pin, maps, old_pins.pop(place.section if place else pin.label, None))
        blotted = [blot.shape for blot in on_map(self._act.before, Blot, map_.id)]
        for shape in packed.blots:
            if shape not in blotted:
                self._act.add(Blot(id=self._act.new_id(), map=map_.id, shape=shape))

    def _put(self, map_: Map, packed: PackedPin, maps: list[Map], old: Pin | None) -> None:
        act = self._act
        pin = act.get(Pin, old.id) if old else act.add(Pin(id=act.new_id(), map=map_.id, x=0, y=0, label=packed.label))
        pin.x, pin.y, pin.points = packed.x, packed.y, packed.points
        if place := self._place_of(packed):
            pin.section, pin.room = place.section, place.title
        elif packed.room:
            pin.room = packed.room.title
        if packed.leads_to is not None and packed.leads_to < len(maps) and maps[packed.leads_to] is not map_:
            pin.leads_to = maps[packed.leads_to].id

    def _place_of(self, pin: PackedPin) -> Place | None:
        if (room := pin.room) is None:
            return None
        places = room.places_in(self._library, self._books.get(room.adventure, ""))
        return places[room.nth] if room.nth < len(places) else None

    def _new_drawings_of(self, map_: Map) -> list[str]:
        """The pictures that have taken the place of its own in a book. Showing them must not give the map away."""
        before = library_of(self._act.before)
        pages = [page for book in self._books.values() for page in before.shelves.get(book, ())]
        holders = [each for _, each in before.everything(pages) if any(it in each.text for it in map_.pictures)]
        if not holders or not self._library.pictures.isdisjoint(map_.pictures):
            return []
        old = pictures_in(holders[0].text)
        section = self._act.find(Section, holders[0].id)
        new = pictures_in(section.text) if section else ()
        if len(new) == len(old):
            new = tuple(picture for picture, was in zip(new, old, strict=True) if was in map_.pictures)
        in_its_section = [picture for picture in new if picture not in before.pictures]
        anywhere = self._library.pictures - before.pictures
        return in_its_section or (list(anywhere) if len(anywhere) == 1 else [])
