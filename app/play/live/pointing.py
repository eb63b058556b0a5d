"""Pointing at a map. It flashes on the screens that are open, and nothing of it is stored."""

from app.play.campaign import Seat
from app.play.campaigns.service import Campaigns
from app.play.live.watchers import Notice, Pointer
from app.rules.core.values import Value
from app.rules.table.maps.shapes import Coordinate
from app.rules.table.maps.views import map_for


class Spot(Value):
    x: Coordinate
    y: Coordinate


def point_at(campaigns: Campaigns, seat: Seat, map_id: str, spot: Spot) -> None:
    map_ = map_for(seat.campaign.table, seat.viewer, map_id)
    pointer = Pointer(map=map_.id, x=spot.x, y=spot.y, by=seat.viewer.name)
    campaigns.live.point(seat.campaign.id, pointer)
    if (backend := campaigns.database.backend).shared:
        notice = Notice(sender=campaigns.live.process, campaign=seat.campaign.id, pointer=pointer)
        with campaigns.database.write() as db:
            backend.notify(db, [notice.model_dump_json()])
