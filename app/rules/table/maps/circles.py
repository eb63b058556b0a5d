"""Round shapes for rooms, for a GM who has no time to draw them."""

from collections.abc import Sequence
from math import cos, hypot, sin, tau
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.words import plural
from app.rules.table.maps.documents import Map, Pin, Stroke, on_map
from app.rules.table.maps.pins import ForMap, require_room
from app.rules.table.maps.shapes import Path, Shape
from app.rules.table.maps.strokes import add_stroke

CORNERS = 48
SMALLEST, LARGEST = 0.01, 0.12  # a radius, as a part of the map's longer side


class CircleRooms(ForMap):
    aspect: Annotated[float, Field(ge=0.01, le=100, description="The map's width, divided by its height.")] = 1


@action("map.circle_rooms", Who.GM)
def circle_rooms(act: Act, params: CircleRooms) -> None:
    """Give each pin without a shape a circle that reaches halfway to the next pin. Visited ones are revealed."""
    map_ = act.get(Map, params.map)
    pins = on_map(act.before, Pin, map_.id)
    shapeless = [act.get(Pin, each.id) for each in pins if not each.points]
    if not shapeless:
        raise Refusal("Every pin on this map has a shape.")
    for pin in shapeless:
        pin.points = _circle_around(pin, pins, params.aspect)
    visited = [pin for pin in shapeless if pin.visited]
    require_room(act, Stroke, map_, "Cover or reveal all of it to start afresh.", more=len(visited))
    for pin in visited:
        add_stroke(act, map_, Shape(points=pin.points), reveals=True)
    act.announce(f"The GM circles {plural(len(shapeless), 'room')} on {map_.name}", to=GM_ONLY)


def _circle_around(pin: Pin, pins: Sequence[Pin], aspect: float) -> Path:
    width, height = min(aspect, 1), min(1 / aspect, 1)
    halfway = (hypot((each.x - pin.x) * width, (each.y - pin.y) * height) / 2 for each in pins if each.id != pin.id)
    radius = max(min([LARGEST, *halfway]), SMALLEST)
    angles = (tau * nth / CORNERS for nth in range(CORNERS))
    corners = ((pin.x + radius * cos(angle) / width, pin.y + radius * sin(angle) / height) for angle in angles)
    return tuple((_on_the_map(x), _on_the_map(y)) for x, y in corners)


def _on_the_map(coordinate: float) -> float:
    return round(min(max(coordinate, 0.0), 1.0), 4)
