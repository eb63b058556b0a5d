"""Characters' portraits, and the pictures of pages and foes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.api.seats import Seated, rate_limit
from app.dependencies import Play, RequestKey
from app.exchange import files, pictures, portraits
from app.exchange.maps.serving import any_picture
from app.play.campaigns.pictures import delete_unused
from app.play.log.entry_view import EntryView
from app.play.rates import UPLOADS
from app.rules.core.audience import require_gm

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")

BINARY = {"schema": {"type": "string", "format": "binary"}}
A_PICTURE = {"content": dict.fromkeys(("image/webp", "image/jpeg", "image/png"), BINARY)}


async def _file(character_id: str, request: Request, seat: Seated) -> bytes:
    portraits.require_own(seat, character_id)
    return await files.receive(request, pictures.MAX_PICTURE_BYTES)


@router.put(
    "/characters/{character_id}/portrait",
    dependencies=[rate_limit(UPLOADS)],
    openapi_extra={"requestBody": {"required": True, "content": {"image/*": BINARY}}},
)
def set_portrait(
    character_id: str,
    file: Annotated[bytes, Depends(_file)],
    seat: Seated,
    campaigns: Play,
    idempotency_key: RequestKey = None,
) -> EntryView:
    """Give a character a portrait, from the bytes of a JPEG, PNG, WebP or GIF file."""
    return portraits.upload(campaigns, seat, character_id, file, idempotency_key)


async def gms_file(request: Request, seat: Seated) -> bytes:
    require_gm(seat.viewer)
    return await files.receive(request, pictures.MAX_PICTURE_BYTES)


@router.post(
    "/pictures",
    dependencies=[rate_limit(UPLOADS)],
    openapi_extra={"requestBody": {"required": True, "content": {"image/*": BINARY}}},
)
def add_picture(
    on: str,
    file: Annotated[bytes, Depends(gms_file)],
    seat: Seated,
    campaigns: Play,
    idempotency_key: RequestKey = None,
) -> EntryView:
    """Put a picture `on` a page, a section or a foe, as `picture.add` does. It is secret until shown."""
    return portraits.illustrate(campaigns, seat, on, file, idempotency_key)


@router.get("/pictures/{picture_id}", response_class=Response, responses={200: A_PICTURE})
async def read_picture(picture_id: str, request: Request, seat: Seated, campaigns: Play) -> Response:
    """A picture that this seat's view names."""
    return await any_picture(request, campaigns, seat, picture_id)


@router.delete("/unused-pictures", status_code=204)
def delete_unused_pictures(seat: Seated, campaigns: Play) -> None:
    """Make room by deleting the pictures and PDFs that nothing uses now. No undo brings them back."""
    delete_unused(campaigns, seat)
