"""Making a map of a picture, showing it, changing it and removing it."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import MAX_LIST, Id, Line, Name, Value
from app.rules.table.books.documents import Book
from app.rules.table.books.library import library_of
from app.rules.table.books.pictures import pictures_for
from app.rules.table.books.showing import clear_the_display
from app.rules.table.maps.copies import fog_their_copies, take_out_of_their_copies
from app.rules.table.maps.documents import Blot, Map, Party, Pin, Stroke, behind_stand_in, on_map
from app.rules.table.maps.naming import ENTERED, UNNAMED_MAP, arrival_in_public, public_name_of, public_title_of
from app.rules.table.maps.pins import ForMap, Naming, NewPin, new_pin
from app.rules.table.maps.place_cards import follow_the_party
from app.rules.table.sheets.portraits import PictureId
from app.rules.text.tree import pictures_in


class NewMap(Value):
    picture: Annotated[PictureId, Field(description="One that the campaign holds.")]
    name: Annotated[Name | None, Field(description="Players get it once the map is shown.")] = None
    secret_name: Annotated[
        Name | None, Field(description="In its stead, one that they do not get. Or else the heading over the picture.")
    ] = None
    book: Annotated[Id | None, Field(description="Without one, the book that holds the picture.")] = None
    pins: Annotated[tuple[NewPin, ...], Field(max_length=Pin.most)] = ()
    lookalikes: Annotated[
        tuple[PictureId, ...],
        Field(max_length=MAX_LIST, description="Other pictures of the same place. Players get the map in their stead."),
    ] = ()


@action("map.add", Who.GM)
def add_map(act: Act, params: NewMap) -> None:
    """Make a map of a picture in a book. It is the GM's alone, and wholly under fog. A file has its own route."""
    _require_held(act, params.picture)
    book, heading = _where_printed(act, params.picture)
    map_ = Map(
        id=act.new_id(),
        picture=params.picture,
        lookalikes=params.lookalikes,
        name=params.name or params.secret_name or heading[:80].strip() or "Map",
        public_name=params.name or "",
        book=act.get(Book, params.book).id if params.book else book,
    )
    act.add(map_)
    for pin in params.pins:
        new_pin(act, map_, pin)
    fog_their_copies(act, map_)
    act.announce(f"The GM adds a map: {map_.name}", to=GM_ONLY)
    act.report(map=map_.id)


def _require_held(act: Act, picture: str) -> None:
    if behind_stand_in(act.before, picture) or not (picture in act.uploads or picture in pictures_for(act.before)):
        raise Missing("That picture is not at this table.")


def _where_printed(act: Act, picture: str) -> tuple[str, str]:
    """The book, and the heading over it."""
    for page, section in library_of(act.before).everything():
        if picture in section.text and picture in pictures_in(section.text):
            return page.book, section.title or page.title
    return "", ""


class EditMap(ForMap):
    name: Annotated[Name | None, Field(description="Players get it too, unless `public_name` says otherwise.")] = None
    public_name: Annotated[Line | None, Field(description="What players call it. Empty, they get no name.")] = None
    picture: Annotated[PictureId | None, Field(description="A new drawing. The pins and the fog stay put.")] = None


@action("map.edit", Who.GM)
def edit_map(act: Act, params: EditMap) -> None:
    """Rename a map, or replace its picture."""
    map_ = act.get(Map, params.map)
    if params.name:
        map_.name = map_.public_name = params.name
    if params.public_name is not None:
        map_.public_name = params.public_name
    if params.picture and params.picture != map_.picture:
        _require_held(act, params.picture)
        redraw(act, map_, params.picture)
    act.announce(f"The GM changes the map {map_.name}", to=GM_ONLY)


def redraw(act: Act, map_: Map, picture: str) -> None:
    map_.lookalikes = tuple(each for each in map_.pictures if each != picture)[:MAX_LIST]
    map_.picture = picture
    map_.edition += 1
    fog_their_copies(act, map_)


class ShowMap(Naming, ForMap):
    pass


@action("map.show", Who.GM)
def show_map(act: Act, params: ShowMap) -> None:
    """Put a map on the players' screens and the display, under its fog."""
    map_ = act.get(Map, params.map)
    map_.public_name = params.chosen(map_.name, map_.public_name)
    was_secret = not map_.shown
    put_on_top(act, map_)
    name = public_name_of(map_)
    act.announce("The GM shows a map" if name == UNNAMED_MAP else f"The GM shows a map: {name}")
    if name != map_.name:
        act.say(f"It is {map_.name}, which players know as “{name}”", to=GM_ONLY)
    if was_secret:
        _say_where_the_party_is(act, map_)


def _say_where_the_party_is(act: Act, map_: Map) -> None:
    """Players were told nothing when it entered a room of a map that they did not have."""
    party = act.before.find(Party, Party.kind)
    pin = act.before.find(Pin, party.pin) if party and party.map == map_.id else None
    if pin and pin.shown:
        follow_the_party(act)
        if public_title_of(act.before, pin):
            act.say(arrival_in_public(act.before, pin), moment=ENTERED)
            act.report(pin=pin.id)


def put_on_top(act: Act, map_: Map) -> None:
    others = max((each.shown for each in act.before.all(Map) if each.id != map_.id), default=0)
    map_.shown = max(map_.shown, others + 1)
    if (party := act.find(Party, Party.kind)) and party.map == map_.id:
        party.last_seen = None
    clear_the_display(act)


@action("map.hide", Who.GM)
def hide_map(act: Act, params: ForMap) -> None:
    """Take a map off the players' screens, and out of their handouts. What was revealed is remembered."""
    map_ = act.get(Map, params.map)
    if not (take_out_of_their_copies(act, map_) or map_.shown):
        raise Refusal(f"{map_.name} is not being shown.")
    act.announce(f"The GM puts away the map {map_.name}", to=GM_ONLY)
    if map_.shown:
        act.announce("The GM puts a map away")
    map_.shown = 0


@action("map.remove", Who.GM)
def remove_map(act: Act, params: ForMap) -> None:
    """Delete a map, with its pins and fog. A picture that is in a book stays there, as a plain picture."""
    map_ = act.get(Map, params.map)
    _remove(act, map_)
    act.announce(f"The GM deletes the map {map_.name}", to=GM_ONLY)


def remove_with_their_books(act: Act) -> None:
    """After any action."""
    for map_ in act.before.all(Map):
        if act.is_removed(map_.book):
            _remove(act, act.get(Map, map_.id))


def _remove(act: Act, map_: Map) -> None:
    take_out_of_their_copies(act, map_)
    act.remove(map_)
    for kind in (Pin, Stroke, Blot):
        for each in on_map(act.before, kind, map_.id):
            act.remove(each)
    if (party := act.find(Party, Party.kind)) and party.map == map_.id:
        if back := act.find(Pin, party.last_seen):
            party.map, party.pin, party.last_seen = back.map, back.id, None
        else:
            act.remove(party)
