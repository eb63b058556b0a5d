"""Handing out a map's picture. It is cut once for all who ask, on a thread that no table waits for."""

from asyncio import shield, wrap_future
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from anyio.to_thread import run_sync
from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

from app.exchange import portraits
from app.exchange.pictures import Picture
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.rules.core.audience import require_gm
from app.rules.core.errors import Missing
from app.rules.table.books.pictures import pictures_for
from app.rules.table.books.stand_ins import stand_ins
from app.rules.table.maps.documents import Map, behind_stand_in
from app.rules.table.maps.fog import Fog, fog_on
from app.rules.table.maps.views import map_for, version_of

if TYPE_CHECKING:
    from app.exchange.maps.cutting import Source

MAX_BYTES_OF_CUTS = 32 * 2**20
MAX_DECODED_PIXELS = 40_000_000  # at a byte and a half each. There is room for the largest map

_Key = tuple[str, str, Fog]  # the campaign, the picture and the fog


class Cutter:
    """One thread does all the cutting, which bounds the memory that it takes."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="cutter")
        self._lock = Lock()
        self._under_way: dict[_Key, Future[bytes]] = {}
        self._cuts: LRUCache[_Key, bytes] = LRUCache(MAX_BYTES_OF_CUTS, getsizeof=len)
        self._sources: LRUCache[tuple[str, str], Source] = LRUCache(
            MAX_DECODED_PIXELS, getsizeof=lambda source: source.pixels
        )

    async def cut(self, key: _Key, read: Callable[[], Picture]) -> bytes:
        with self._lock:
            if done := self._cuts.get(key):
                return done
            if key not in self._under_way:
                self._under_way[key] = self._thread.submit(self._cut, key, read)
            future = self._under_way[key]
        return await shield(wrap_future(future))  # others still want it if this screen gives up

    def _cut(self, key: _Key, read: Callable[[], Picture]) -> bytes:
        from app.exchange.maps import cutting  # Pillow is large, and many servers never need it

        campaign_id, picture_id, fog = key
        try:
            if (campaign_id, picture_id) not in self._sources:
                file = read().data
                self._make_room_for(cutting.pixels_in(file))
                self._sources[campaign_id, picture_id] = cutting.decoded(file)
            data = cutting.cut(self._sources[campaign_id, picture_id], fog)
            if len(data) <= MAX_BYTES_OF_CUTS:
                with self._lock:
                    self._cuts[key] = data
            return data
        finally:
            with self._lock:
                del self._under_way[key]

    def _make_room_for(self, pixels: int) -> None:
        """Before decoding, which is when memory is shortest."""
        while self._sources and self._sources.currsize + pixels > MAX_DECODED_PIXELS:
            self._sources.popitem()


_cutter = Cutter()


async def map_picture(request: Request, campaigns: Campaigns, seat: Seat, map_id: str, *, as_players: bool) -> Response:
    map_ = map_for(seat.campaign.table, seat.viewer, map_id)
    if as_players or not seat.viewer.is_gm:
        return await _fogged(request, campaigns, seat, map_)
    if _is_held(request, headers := _checked_each_time(map_.picture)):
        return Response(status_code=304, headers=headers)
    whole = await run_sync(_source, campaigns, seat, map_)
    return Response(whole.data, headers=headers, media_type=whole.media_type)


async def any_picture(request: Request, campaigns: Campaigns, seat: Seat, picture_id: str) -> Response:
    """One that this seat's view names. A map's stand-in is drawn under the fog as it is now."""
    table = seat.campaign.table
    map_ = behind_stand_in(table, picture_id)
    if map_ and picture_id in await run_sync(pictures_for, table, seat.viewer):
        return await _fogged(request, campaigns, seat, map_)
    picture = await run_sync(portraits.shown, campaigns, seat, picture_id)
    return Response(picture.data, headers=portraits.HEADERS, media_type=picture.media_type)


async def as_seen_by(campaigns: Campaigns, seat: Seat, picture_id: str) -> Picture | None:
    """For a download. The caller took the id from this seat's view. None if the picture has been deleted."""
    table = seat.campaign.table
    map_ = behind_stand_in(table, picture_id)
    if map_ is None:
        is_guarded = picture_id in stand_ins(table) and not seat.viewer.is_gm
        return None if is_guarded else await run_sync(portraits.find, campaigns, seat, picture_id)
    fog = await run_sync(fog_on, table, map_.id)
    with suppress(Missing):
        return Picture(await _cutter.cut((seat.campaign.id, map_.picture, fog), lambda: _source(campaigns, seat, map_)))
    return None


def fog_picture(seat: Seat, map_id: str) -> Response:
    from app.exchange.maps import cutting

    require_gm(seat.viewer)
    map_ = map_for(seat.campaign.table, seat.viewer, map_id)
    fog = fog_on(seat.campaign.table, map_.id)
    return Response(cutting.fog_overlay(fog), headers=_checked_each_time(fog.version), media_type="image/png")


async def _fogged(request: Request, campaigns: Campaigns, seat: Seat, map_: Map) -> Response:
    fog = await run_sync(fog_on, seat.campaign.table, map_.id)
    if _is_held(request, headers := _checked_each_time(version_of(map_, fog))):
        return Response(status_code=304, headers=headers)
    data = await _cutter.cut((seat.campaign.id, map_.picture, fog), lambda: _source(campaigns, seat, map_))
    return Response(data, headers=headers, media_type="image/jpeg")


def _source(campaigns: Campaigns, seat: Seat, map_: Map) -> Picture:
    if picture := portraits.find(campaigns, seat, map_.picture):
        return picture
    raise Missing("That map’s picture has been deleted.")


def _checked_each_time(version: str) -> dict[str, str]:
    """So that covering, hiding and undoing take effect at once."""
    return {"Cache-Control": "private, no-cache", "ETag": f'"{version}"'}


def _is_held(request: Request, headers: dict[str, str]) -> bool:
    return request.headers.get("if-none-match") == headers["ETag"]
