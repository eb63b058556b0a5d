"""Where the party goes on a map, its journal follows: under the names that players know, and with no text."""

from app.rules.core.act import Act
from app.rules.table.journal.places import come_to, leave_for_somewhere_nameless
from app.rules.table.maps.documents import Map, Party, Pin
from app.rules.text.secrets import for_players


def follow_the_party(act: Act) -> None:
    """A room that is only a number counts as part of its map, so a dungeon of a hundred makes one card."""
    party = act.one(Party)
    map_ = act.find(Map, party.map)
    if map_ is None or not map_.shown:
        return
    pin = act.find(Pin, party.pin)
    if pin and (name := for_players(pin.public_name)):
        come_to(act, name, pin.id, pin.section)
    elif name := for_players(map_.public_name):
        come_to(act, name, map_.id)
    else:
        leave_for_somewhere_nameless(act)
