"""Characters' portraits, and the pictures of pages and foes."""

from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import UploadFile

from app.dependencies import Play, RequestKey
from app.exchange import pictures, portraits
from app.exchange.maps.serving import any_picture
from app.play.rates import UPLOADS
from app.rules.core.audience import require_gm
from app.web.seats import Seated, rate_limit

router = APIRouter()

MAX_FORM_BYTES = pictures.MAX_PICTURE_BYTES + 4096


async def _file(character_id: str, request: Request, seat: Seated) -> bytes:
    portraits.require_own(seat, character_id)
    return await _picture_in(request)


async def _gms_file(request: Request, seat: Seated) -> bytes:
    require_gm(seat.viewer)
    return await _picture_in(request)


async def _picture_in(request: Request) -> bytes:
    request.state.body_limit = MAX_FORM_BYTES
    async with request.form(max_files=1) as form:
        file = form.get("picture")
        return await file.read() if isinstance(file, UploadFile) else b""


@router.post("/c/{campaign_id}/do/portrait/{character_id}", dependencies=[rate_limit(UPLOADS)], status_code=204)
def set_portrait(
    character_id: str,
    file: Annotated[bytes, Depends(_file)],
    seat: Seated,
    campaigns: Play,
    idempotency_key: RequestKey = None,
) -> None:
    portraits.upload(campaigns, seat, character_id, file, idempotency_key)


@router.post("/c/{campaign_id}/do/picture/{holder_id}", dependencies=[rate_limit(UPLOADS)], status_code=204)
def add_picture(
    holder_id: str,
    file: Annotated[bytes, Depends(_gms_file)],
    seat: Seated,
    campaigns: Play,
    idempotency_key: RequestKey = None,
) -> None:
    portraits.illustrate(campaigns, seat, holder_id, file, idempotency_key)


@router.post("/c/{campaign_id}/do/face/{card_id}", dependencies=[rate_limit(UPLOADS)], status_code=204)
def set_face(
    card_id: str,
    file: Annotated[bytes, Depends(_gms_file)],
    seat: Seated,
    campaigns: Play,
    idempotency_key: RequestKey = None,
) -> None:
    portraits.give_a_face(campaigns, seat, card_id, file, idempotency_key)


@router.get("/c/{campaign_id}/pictures/{picture_id}")
async def picture(picture_id: str, request: Request, seat: Seated, campaigns: Play) -> Response:
    return await any_picture(request, campaigns, seat, picture_id)


@router.get("/display/{code}/pictures/{picture_id}")
async def picture_on_display(code: str, picture_id: str, request: Request, campaigns: Play) -> Response:
    return await picture(picture_id, request, await run_sync(campaigns.onlooker, code), campaigns)
