"""The short adventure that comes with a game."""

import json
from functools import cache
from typing import NamedTuple

from app.game_files import starter_adventure
from app.play.campaign import Campaign, Seat
from app.play.campaigns.pictures import id_of, keep
from app.play.campaigns.service import Campaigns
from app.play.log.entry_view import EntryView
from app.play.shipped import presets_of
from app.play.writing.request import Request
from app.rules.core.audience import require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Json
from app.rules.table.files.adventures import Adventure, Source, read_adventure
from app.rules.table.files.importing import import_all
from app.rules.table.game import Game
from app.rules.table.labels import labels_of
from app.rules.table.prep.dialect import dialect_at


class Shipped(NamedTuple):
    adventure: Adventure
    pictures: list[bytes]
    maps: list[Json]  # as in a pack


@cache
def shipped_with(game: Game, preset: str = "") -> Shipped | None:
    file = starter_adventure(game, preset)
    if file is None:
        return None
    pictures: dict[str, bytes] = {}

    def picture_called(name: str, folder: str) -> str:
        pictures[name] = file.with_name(name).read_bytes()
        return id_of(pictures[name])

    source = Source("", file.read_text(encoding="utf-8"))
    adventure = read_adventure([source], dialect_at(game, Table()), picture_called)
    maps_file = file.parent / "maps" / f"{file.stem}.json"
    listed = json.loads(maps_file.read_bytes()) if maps_file.exists() else []
    maps = [each | {"picture": picture_called(each["picture"], "")} for each in listed]
    return Shipped(adventure, list(pictures.values()), maps)


def shipped_for(campaign: Campaign) -> Shipped | None:
    preset = labels_of(campaign.table).preset
    return shipped_with(campaign.game, preset) if not preset or preset in presets_of(campaign.game) else None


def open_adventure(campaigns: Campaigns, seat: Seat, request_key: str | None = None) -> EntryView:
    require_gm(seat.viewer)
    shipped = shipped_for(seat.campaign)
    if shipped is None:
        raise Missing("This game comes with no adventure.")
    keep(campaigns, seat.campaign.id, shipped.pictures)
    adventure = shipped.adventure
    params = {"pages": adventure.pages, "content": adventure.content, "money": adventure.money, "maps": shipped.maps}
    return campaigns.act(seat, Request(action=import_all.name, params=params), request_key)
