"""The Import and export page. Its script posts a file's bytes, first for a preview and then for good."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response

from app.exchange.characters import export_character
from app.exchange.files import Upload
from app.exchange.imports import MOST_BYTES, perform_import, preview_import, receive_upload
from app.rules.core.values import Json
from app.web.rendering import html
from app.web.screen import Heading, Screen
from app.web.seats import Play, Seated, public_url

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/import")
def import_page(request: Request, seat: Seated) -> Response:
    frame = Screen("import", "", public_url(request)).context(seat, frozenset())
    foreign_formats = seat.campaign.game.foreign_formats
    return html("exchange/page.html", **frame, regions={}, most_bytes=MOST_BYTES, foreign_formats=foreign_formats)


@router.post("/import")
def import_file(
    seat: Seated,
    campaigns: Play,
    upload: Annotated[Upload, Depends(receive_upload)],
    preview: bool = False,
    idempotency_key: Annotated[str | None, Header()] = None,
) -> Response:
    report = preview_import(seat, upload) if preview else perform_import(campaigns, seat, upload, idempotency_key)
    context: Json = {"viewer": seat.viewer, "table": seat.view(), "campaign": Heading.of(seat.campaign)}
    return html("exchange/report.html", **context, report=report, filename=upload.name)


@router.get("/characters/{character_id}/export")
def download_character(character_id: str, seat: Seated, campaigns: Play) -> Response:
    file = export_character(campaigns, seat, character_id)
    return Response(file.text, headers=file.headers)
