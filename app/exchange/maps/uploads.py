"""Making a map of a file."""

from app.exchange.maps.serving import cutter
from app.exchange.pictures import Picture
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.pictures import act_with
from app.play.log.entry_view import EntryView
from app.rules.core.errors import Refusal
from app.rules.core.values import Json
from app.rules.table.maps.keeping import add_map


def upload_map(campaigns: Campaigns, seat: Seat, file: bytes, params: Json, key: str | None = None) -> EntryView:
    """`params` are those of `map.add`, but for its picture."""
    cutter.make_way()
    entry = act_with(campaigns, seat, Picture.for_a_map(file).data, add_map.name, params, key)
    if entry.action != add_map.name:
        raise Refusal("That Idempotency-Key was already used for something other than a map.")
    return entry
