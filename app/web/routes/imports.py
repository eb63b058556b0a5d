"""The Import and export page. What becomes of a file that is sent from it is in `import_previews.py`."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.dependencies import Play, RequestKey
from app.exchange.characters import export_character
from app.exchange.documents.reading import MAX_DOCUMENT_BYTES
from app.exchange.packs import export_pack
from app.exchange.pdf.conversion import MAX_PDF_BYTES
from app.exchange.receiving import MAX_ILLUSTRATED_BYTES, MAX_IMPORT_BYTES, OPENING
from app.exchange.spreadsheets.headers import layouts_of
from app.exchange.spreadsheets.templates import template
from app.play.campaigns import originals
from app.play.campaigns.adventure import open_adventure
from app.play.campaigns.pictures import count_unused, delete_unused
from app.play.campaigns.shipped_content import add_own_backgrounds, add_own_procedures
from app.rules.core.values import Json
from app.rules.table.files.packs import sections
from app.web.screen import Screen
from app.web.seats import Seated, public_url
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/import")
def import_page(request: Request, seat: Seated, campaigns: Play, book: str = "") -> Response:
    frame = Screen("import", "", public_url(request)).context(seat, frozenset())
    game = seat.campaign.game
    words = seat.campaign.words
    formats: Json = {
        "foreign_formats": game.foreign_formats,
        "layouts": [layout.as_offered(words) for layout in layouts_of(game)],
        "sections": [section for section in sections(game) if section not in words.unused],
    }
    limits: Json = {"most_bytes": MAX_IMPORT_BYTES, "most_with_pictures": MAX_ILLUSTRATED_BYTES}
    limits |= {"most_in_a_document": MAX_DOCUMENT_BYTES, "most_in_a_pdf": MAX_PDF_BYTES, "opening": OPENING}
    unused: Json = {
        "unused_pictures": seat.viewer.is_gm and count_unused(campaigns, seat.campaign),
        "unused_pdfs": seat.viewer.is_gm and originals.count_unused(campaigns, seat.campaign),
    }
    return html("exchange/page.html", **frame, **formats, **limits, **unused, book=book, regions={})


@router.post("/unused-pictures/delete")
def delete_unused_pictures(seat: Seated, campaigns: Play) -> Response:
    delete_unused(campaigns, seat)
    return RedirectResponse(f"/c/{seat.campaign.id}/import", 303)


@router.post("/do/adventure/open", status_code=204)
def open_starter_adventure(seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> None:
    open_adventure(campaigns, seat, idempotency_key)


@router.post("/do/procedures/add", status_code=204)
def add_the_games_procedures(seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> None:
    add_own_procedures(campaigns, seat, idempotency_key)


@router.post("/do/backgrounds/add", status_code=204)
def add_the_games_backgrounds(seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> None:
    add_own_backgrounds(campaigns, seat, idempotency_key)


@router.get("/characters/{character_id}/export")
def download_character(character_id: str, seat: Seated, campaigns: Play) -> Response:
    file = export_character(campaigns, seat, character_id)
    return Response(file.data, headers=file.headers)


@router.get("/pack")
def download_pack(seat: Seated, campaigns: Play, starter: bool = True, preset: bool = False) -> Response:
    file = export_pack(campaigns, seat, with_starter=starter, as_preset=preset)
    return Response(file.data, headers=file.headers)


@router.get("/templates/{filename}")
def download_template(filename: str, seat: Seated) -> Response:
    file = template(seat.campaign.game, filename, seat.campaign.words)
    return Response(file.data, headers=file.headers)
