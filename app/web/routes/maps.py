"""Maps' pictures, and pointing at them."""

from pathlib import PurePath
from typing import Annotated, Literal

from anyio.to_thread import run_sync
from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import UploadFile

from app.dependencies import Play, RequestKey
from app.exchange.maps import serving
from app.exchange.maps.uploads import upload_map
from app.play.live.pointing import Spot, point_at
from app.play.log.entry_view import EntryView
from app.play.rates import POINTING, UPLOADS
from app.rules.core.audience import require_gm
from app.rules.core.errors import Malformed, validated
from app.rules.core.words import excerpt
from app.web.forms import nest
from app.web.routes.portraits import MAX_FORM_BYTES
from app.web.seats import Form, Seated, rate_limit

router = APIRouter()


@router.post("/c/{campaign_id}/do/maps/new", dependencies=[rate_limit(UPLOADS)])
async def add_map(request: Request, seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> Response:
    """From a form with a `picture`, and perhaps a `name` and a `book`. The new map then opens at the table."""
    require_gm(seat.viewer)
    request.state.body_limit = MAX_FORM_BYTES
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("picture"), UploadFile):
            raise Malformed("Choose a picture for the map.")
        params = {
            "name": str(form.get("name", "")).strip() or None,
            "secret_name": excerpt(PurePath(file.filename or "").stem, 80) or None,
            "book": str(form.get("book", "")) or None,
        }
        data = await file.read()
    return opening_any_map(await run_sync(upload_map, campaigns, seat, data, params, idempotency_key))


def opening_any_map(entry: EntryView) -> Response:
    """The reply to a form. If it made a map, the page goes to that."""
    map_id = entry.result.get("map")
    return Response(status_code=204, headers={"HX-Redirect": f"./?map={map_id}#fight"} if map_id else None)


@router.get("/c/{campaign_id}/maps/{map_id}/picture")
async def picture(
    map_id: str,
    request: Request,
    seat: Seated,
    campaigns: Play,
    seen_by: Annotated[Literal["players"] | None, Query(alias="as")] = None,
) -> Response:
    return await serving.map_picture(request, campaigns, seat, map_id, as_players=seen_by is not None)


@router.get("/display/{code}/maps/{map_id}/picture")
async def picture_on_display(code: str, map_id: str, request: Request, campaigns: Play) -> Response:
    return await picture(map_id, request, await run_sync(campaigns.onlooker, code), campaigns)


@router.get("/c/{campaign_id}/maps/{map_id}/fog")
def fog(map_id: str, seat: Seated) -> Response:
    return serving.fog_picture(seat, map_id)


@router.post("/c/{campaign_id}/maps/{map_id}/point", dependencies=[rate_limit(POINTING)], status_code=204)
def point(map_id: str, seat: Seated, campaigns: Play, fields: Form) -> None:
    point_at(campaigns, seat, map_id, validated(Spot, nest(fields)))
