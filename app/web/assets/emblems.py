"""The drawings of emblems. A page carries those that it shows, since each would otherwise cost a request."""

from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from app.rules.table.emblems.catalogue import EMBLEMS, Tint
from app.web.assets import files


class Drawn(NamedTuple):
    tint: Tint
    outline: str  # an SVG path, 256 units square


@cache
def drawings() -> dict[str, Drawn]:
    symbols = ElementTree.parse(files()["vendor/game-icons.svg"]).iterfind("{*}symbol")
    outlines = {symbol.attrib["id"]: path.attrib["d"] for symbol in symbols for path in symbol.iterfind("{*}path")}
    return {name: Drawn(emblem.tint, outlines[name]) for name, emblem in EMBLEMS.items()}
