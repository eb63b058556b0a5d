"""Lifting fog, putting it back, and blotting out. Only the GM's log tells of these: players see the map change."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Malformed
from app.rules.core.values import Id, Value
from app.rules.table.maps.documents import Blot, Map, Pin, Stroke, on_map
from app.rules.table.maps.pins import ForMap, ForPin, require_room
from app.rules.table.maps.shapes import Shape


class ShapeOnMap(Shape, ForMap):
    @property
    def shape(self) -> Shape:
        return Shape(points=self.points, brush=self.brush)


class Reveal(ShapeOnMap):
    pin: Annotated[Id | None, Field(description="A pin that is to remember this as its room's shape.")] = None


@action("map.reveal", Who.GM)
def reveal(act: Act, params: Reveal) -> None:
    """Lift the fog from part of a map."""
    map_ = act.get(Map, params.map)
    add_stroke(act, map_, params.shape, reveals=True)
    if params.pin:
        _remember(ForPin(pin=params.pin, map=map_.id).pin_in(act), params.shape)
    act.announce(f"The GM reveals {_how_much(params)} of {map_.name}", to=GM_ONLY)


def _remember(pin: Pin, shape: Shape) -> None:
    if shape.brush:
        raise Malformed("A pin remembers a rectangle or an outline, and not a brush’s track.")
    pin.points = shape.points


@action("map.cover", Who.GM)
def cover(act: Act, params: ShapeOnMap) -> None:
    """Put the fog back over part of a map."""
    map_ = act.get(Map, params.map)
    add_stroke(act, map_, params.shape, reveals=False)
    act.announce(f"The GM covers {_how_much(params)} of {map_.name}", to=GM_ONLY)


def _how_much(shape: Shape) -> str:
    return "all" if shape.is_whole_map else "part"


def add_stroke(act: Act, map_: Map, shape: Shape, *, reveals: bool) -> None:
    if shape.is_whole_map:  # so nothing that came before matters any more
        for stroke in on_map(act.before, Stroke, map_.id):
            act.remove(stroke)
    else:
        require_room(act, Stroke, map_, "Cover or reveal all of it to start afresh.")
    act.add(Stroke(id=act.new_id(), map=map_.id, shape=shape, reveals=reveals))


@action("map.blot", Who.GM)
def blot_out(act: Act, params: ShapeOnMap) -> None:
    """Paint over a label or a trap for good. No reveal uncovers it, and players see the colour around it."""
    map_ = act.get(Map, params.map)
    require_room(act, Blot, map_)
    blot = act.add(Blot(id=act.new_id(), map=map_.id, shape=params.shape))
    act.announce(f"The GM blots out part of {map_.name}", to=GM_ONLY)
    act.report(blot=blot.id)


class ForBlot(Value):
    blot: Id


@action("map.unblot", Who.GM)
def remove_blot(act: Act, params: ForBlot) -> None:
    """Take a blot away, as when a secret door is found."""
    blot = act.get(Blot, params.blot)
    act.remove(blot)
    act.announce(f"The GM removes a blot from {act.get(Map, blot.map).name}", to=GM_ONLY)
