"""Files into a campaign, and a character out of it."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from app.api.description import sends
from app.api.seats import Seated, rate_limit
from app.dependencies import Play, RequestKey
from app.exchange.characters import export_character
from app.exchange.files import PdfUpload, Upload
from app.exchange.imports import perform_import, preview_import
from app.exchange.receiving import receive_upload
from app.exchange.report import Report
from app.exchange.waiting import WaitingFile
from app.play.campaigns.adventure import open_adventure
from app.play.log.entry_view import EntryView
from app.play.rates import UPLOADS

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")

_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


async def _upload(
    request: Request, seat: Seated, campaigns: Play, filename: str = ""
) -> AsyncIterator[Upload | PdfUpload]:
    waiting = WaitingFile.for_one_request(campaigns.database)
    with waiting.arriving():
        yield await receive_upload(request, seat, filename, waiting.pdf)
    waiting.discard()


@router.post("/imports", dependencies=[rate_limit(UPLOADS)], openapi_extra={"requestBody": _FILE})
def import_file(
    seat: Seated,
    campaigns: Play,
    upload: Annotated[Upload | PdfUpload, Depends(_upload, scope="function")],
    preview: bool = False,
    replace: Annotated[tuple[str, ...], Query()] = (),
    book: str | None = None,
    idempotency_key: RequestKey = None,
) -> Report:
    """Import the file in the body, all or nothing. Its format is detected. With `preview`, nothing is saved.

    An adventure is a new book, unless `book` names the one that it is a new version of.
    What the GM has written or edited is `kept`. To replace it, give its `id` as `replace`, or give `all`.
    """
    if preview:
        return preview_import(seat, upload, replace, book)
    return perform_import(campaigns, seat, upload, idempotency_key, replace, book)


@router.post("/adventure")
def open_starter_adventure(seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> EntryView:
    """Import the short adventure that comes with the game."""
    return open_adventure(campaigns, seat, idempotency_key)


@router.get("/characters/{character_id}/export", responses=sends("A character file.", "application/json"))
def character_file(character_id: str, seat: Seated, campaigns: Play) -> Response:
    """One of this seat's characters, as a file that any campaign of the same game can import."""
    file = export_character(campaigns, seat, character_id)
    return Response(file.data, headers=file.headers)
