"""Putting pins on a map, changing them, and showing them."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Missing, Refusal
from app.rules.core.matching import folded
from app.rules.core.values import Id, Line, Value
from app.rules.table.books.handouts import Handout, Part
from app.rules.table.books.library import Place, library_of
from app.rules.table.maps.documents import Map, OnAMap, Pin, on_map
from app.rules.table.maps.naming import name_in, public_title_of, title_of
from app.rules.table.maps.shapes import Coordinate, Outline
from app.rules.text.sections import key_in


class ForMap(Value):
    map: Id


class ForPin(Value):
    pin: Id
    map: Annotated[Id | None, Field(description="The one that it is on.")] = None

    def pin_in(self, act: Act) -> Pin:
        pin = act.get(Pin, self.pin)
        if self.map not in (None, pin.map):
            raise Missing("That pin is not on that map.")
        return pin


class PinDetails(Value):
    label: Annotated[Line, Field(description="Without one, its section's title. Players get only its number.")] = ""
    page: Annotated[Id | None, Field(description="One of `prep.pages`, which it opens.")] = None
    section: Annotated[Id | None, Field(description="A section, which it opens.")] = None
    leads_to: Annotated[Id | None, Field(description="Another map.")] = None
    points: Annotated[Outline, Field(description="Its room's shape, which entering reveals.")] = ()


class NewPin(PinDetails):
    x: Coordinate
    y: Coordinate


class PinOnMap(NewPin, ForMap):
    pass


@action("map.pin", Who.GM)
def add_pin(act: Act, params: PinOnMap) -> None:
    """Put a pin on a map. Players get it only once it has been entered or shown."""
    map_ = act.get(Map, params.map)
    require_room(act, Pin, map_)
    pin = new_pin(act, map_, params)
    act.announce(f"The GM pins {called(act, pin)} on {map_.name}", to=GM_ONLY)
    act.report(pin=pin.id)


def require_room(act: Act, kind: type[OnAMap], map_: Map, advice: str = "Remove some first.", more: int = 1) -> None:
    if len(on_map(act.before, kind, map_.id)) + more > kind.most:
        raise Refusal(f"A map can have at most {kind.most:,} {kind.kind}s. {advice}")


def new_pin(act: Act, map_: Map, new: NewPin) -> Pin:
    pin = act.add(Pin(id=act.new_id(), map=map_.id, x=new.x, y=new.y, label=new.label, points=new.points))
    _open_a_room(act, pin, new)
    _lead_on(act, pin, new.leads_to)
    return pin


def _open_a_room(act: Act, pin: Pin, details: PinDetails) -> None:
    place = _place_named(act.before, details)
    pin.section, pin.room = (place.section, place.title) if place else (None, "")
    if place and pin.label == place.title:
        pin.label = ""  # so that it follows a renaming


def _place_named(table: Table, details: PinDetails) -> Place | None:
    """On a page, the section that has the label's title or number, or else the first. For a copy, its original."""
    library = library_of(table)
    if details.section:
        return library.place(library.section(details.section).id)
    if details.page is None:
        return None
    if handout := table.find(Handout, details.page):
        source = handout.source or Part()
        original = library.page(source.page)
        return library.place(source.section or (original.sections[0] if original else None))
    if (page := library.page(details.page)) is None:
        raise Missing("That page is not at this table.")
    sections = library.sections_of(page)
    key = key_in(details.label)
    titled = (each for each in sections if details.label and folded(each.title) == folded(details.label))
    numbered = (each for each in sections if key and key_in(each.title) == key)
    return library.place([*titled, *numbered, library.screens_of(page)[0].lead][0].id)


def _lead_on(act: Act, pin: Pin, map_id: str | None) -> None:
    if map_id == pin.map:
        raise Malformed("A pin cannot lead to the map that it is on.")
    pin.leads_to = act.get(Map, map_id).id if map_id else None


class EditPin(PinDetails, ForPin):
    x: Coordinate | None = None
    y: Coordinate | None = None


@action("pin.edit", Who.GM)
def edit_pin(act: Act, params: EditPin) -> None:
    """Move a pin, or change its label, section, shape or where it leads. What is left out stays as it is."""
    pin = params.pin_in(act)
    given = params.model_fields_set
    for name in given & {"x", "y", "label", "points"}:
        if (value := getattr(params, name)) is not None:
            setattr(pin, name, value)
    if given & {"page", "section"} and not (params.section and params.section == pin.section):
        _open_a_room(act, pin, params)
    if "leads_to" in given:
        _lead_on(act, pin, params.leads_to)
    verb = "moves" if given <= {"pin", "map", "x", "y"} else "changes"
    act.announce(f"The GM {verb} the pin for {called(act, pin)}", to=GM_ONLY)


@action("pin.remove", Who.GM)
def remove_pin(act: Act, params: ForPin) -> None:
    """Take a pin off its map. The fog stays as it is."""
    pin = params.pin_in(act)
    act.remove(pin)
    act.announce(f"The GM removes the pin for {called(act, pin)}", to=GM_ONLY)


class Naming(Value):
    name: Annotated[Line | None, Field(description="What players are to call it. An empty one takes that back.")] = None
    true_name: Annotated[bool, Field(description="Tell them the GM's name for it.")] = False

    def chosen(self, the_gms: str, so_far: str) -> str:
        if self.true_name:
            return the_gms
        return so_far if self.name is None else self.name


class ShowPin(Naming, ForPin):
    pass


@action("pin.show", Who.GM)
def show_pin(act: Act, params: ShowPin) -> None:
    """Let players see a pin without entering it, or give them a name for it."""
    pin = params.pin_in(act)
    pin.shown = True
    pin.public_name = params.chosen(name_in(title_of(act.before, pin)), pin.public_name)
    public_title = public_title_of(act.before, pin) or "a place"
    act.announce(f"The GM marks {called(act, pin)} on the players’ map, as {public_title}", to=GM_ONLY)
    if act.get(Map, pin.map).shown:
        act.announce(f"The GM marks {public_title} on the map")


@action("pin.hide", Who.GM)
def hide_pin(act: Act, params: ForPin) -> None:
    """Take a pin off the players' map."""
    pin = params.pin_in(act)
    if not pin.shown:
        raise Refusal("Players cannot see that pin.")
    pin.shown = False
    act.announce(f"The GM hides the pin for {called(act, pin)}", to=GM_ONLY)


def called(act: Act, pin: Pin) -> str:
    """For the GM's lines of the log."""
    leads_to = act.find(Map, pin.leads_to)
    return title_of(act.before, pin) or (f"the way to {leads_to.name}" if leads_to else "a place")
