"""Maps' pictures, and pointing at them. All else that is done to a map is an action."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel

from app.api.portraits import A_PICTURE, BINARY, gms_file
from app.api.seats import Seated, rate_limit
from app.dependencies import Play, RequestKey
from app.exchange.maps import serving
from app.exchange.maps.uploads import upload_map
from app.play.live.pointing import Spot, point_at
from app.play.rates import POINTING, UPLOADS

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}/maps")


class NewMap(BaseModel):
    id: str
    entry: str


@router.post(
    "",
    dependencies=[rate_limit(UPLOADS)],
    openapi_extra={"requestBody": {"required": True, "content": {"image/*": BINARY}}},
)
def add_map(
    file: Annotated[bytes, Depends(gms_file)],
    seat: Seated,
    campaigns: Play,
    name: str = "",
    idempotency_key: RequestKey = None,
) -> NewMap:
    """Make a map from the bytes of a JPEG, PNG, WebP or GIF file. It is the GM's alone, and wholly under fog.

    Players get its `name` once it is shown.
    """
    entry = upload_map(campaigns, seat, file, {"name": name.strip() or None}, idempotency_key)
    return NewMap(id=entry.result["map"], entry=entry.id)


@router.get("/{map_id}/picture", response_class=Response, responses={200: A_PICTURE})
async def read_map_picture(
    map_id: str,
    request: Request,
    seat: Seated,
    campaigns: Play,
    seen_by: Annotated[Literal["players"] | None, Query(alias="as")] = None,
) -> Response:
    """The picture as this seat may see it. With `as=players`, a GM gets just what they do."""
    return await serving.map_picture(request, campaigns, seat, map_id, as_players=seen_by is not None)


@router.get("/{map_id}/fog", response_class=Response, responses={200: {"content": {"image/png": BINARY}}})
def read_fog(map_id: str, seat: Seated) -> Response:
    """For a GM: the fog alone, to stretch over the picture."""
    return serving.fog_picture(seat, map_id)


@router.post("/{map_id}/point", dependencies=[rate_limit(POINTING)], status_code=204)
def point(map_id: str, spot: Spot, seat: Seated, campaigns: Play) -> None:
    """Flash a spot on every screen that has the map. It is not logged."""
    point_at(campaigns, seat, map_id, spot)
