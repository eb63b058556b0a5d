"""The party enters a room: one action, so one tap and one undo."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.table.books.documents import Section
from app.rules.table.maps.documents import Map, Party, Pin, on_map, where_players_see
from app.rules.table.maps.fog import is_revealed
from app.rules.table.maps.keeping import put_on_top
from app.rules.table.maps.naming import ENTERED, UNNAMED_MAP, arrival_in_public, name_in, public_name_of, title_of
from app.rules.table.maps.pins import ForPin, Naming, called
from app.rules.table.maps.place_cards import follow_the_party
from app.rules.table.maps.shapes import Shape
from app.rules.table.maps.strokes import add_stroke


class Enter(Naming, ForPin):
    onward: Annotated[bool, Field(description="From a room, go on to the map that its pin leads to.")] = False


@action("map.enter", Who.GM)
def enter(act: Act, params: Enter) -> None:
    """Move the party to a pin, reveal its shape and tick its section. One that only leads to a map takes them there."""
    pin = params.pin_in(act)
    map_ = act.get(Map, pin.map)
    pin.public_name = params.chosen(name_in(title_of(act.before, pin)), pin.public_name)
    _visit(act, pin, map_)
    beyond = act.find(Map, pin.leads_to)
    if beyond and (params.onward or pin.section is None):  # in a room with stairs, they may not care to go down
        _go_through(act, map_, beyond)
    else:
        _tell(act, map_, f"The party enters {called(act, pin)}", arrival_in_public(act.before, pin))
        if map_.shown:
            put_on_top(act, map_)
    follow_the_party(act)
    act.report(map=map_.id, pin=pin.id)


def _visit(act: Act, pin: Pin, map_: Map) -> None:
    pin.shown = pin.visited = True
    if pin.points and not is_revealed(act.before, map_.id, shape := Shape(points=pin.points)):
        add_stroke(act, map_, shape, reveals=True)
    party = act.find(Party, Party.kind) or act.add(Party(map=map_.id))
    party.last_seen = None if map_.shown else where_players_see(act.before, party)
    party.map, party.pin = map_.id, pin.id
    if section := act.find(Section, pin.section):
        section.visited = True
        party.section, party.arrival = section.id, act.new_id()


def _go_through(act: Act, here: Map, beyond: Map) -> None:
    """They come out at the pin that leads back. With none, or a choice of them, the GM says where by entering it."""
    if here.shown or beyond.shown:
        put_on_top(act, beyond)
    ways_back = [each for each in on_map(act.before, Pin, beyond.id) if each.leads_to == here.id]
    if len(ways_back) == 1:
        _visit(act, act.get(Pin, ways_back[0].id), beyond)
    else:
        party = act.one(Party)
        party.map, party.pin = beyond.id, None
    name = public_name_of(beyond)
    in_public = f"The party goes on to {'another map' if name == UNNAMED_MAP else name}"
    _tell(act, beyond, f"The party goes on to {beyond.name}", in_public)


def _tell(act: Act, map_: Map, in_full: str, in_public: str) -> None:
    if not map_.shown:
        act.announce(in_full, to=GM_ONLY, moment=ENTERED)
        act.say("Players see nothing of this until you show the map", to=GM_ONLY)
        return
    if in_public != in_full:
        act.announce(in_full, to=GM_ONLY)
    act.announce(in_public, moment=ENTERED)
