"""The PDFs that books were read from: their pages, cuts from those, and the files themselves."""

from fastapi import APIRouter, Response

from app.api.portraits import BINARY
from app.api.seats import Seated, rate_limit
from app.dependencies import Play, RequestKey
from app.exchange.printed import cuts, pages
from app.play.log.entry_view import EntryView
from app.play.rates import DOWNLOADS, PRINTED_PAGES, UPLOADS

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.get(
    "/originals/{original_id}",
    dependencies=[rate_limit(DOWNLOADS)],
    response_class=Response,
    responses={200: {"content": {"application/pdf": BINARY}}},
)
def download_original(original_id: str, seat: Seated, campaigns: Play) -> Response:
    """A book's PDF, for the GM. The preview `printed` gives its id."""
    return pages.download(campaigns, seat, original_id)


@router.get(
    "/originals/{original_id}/pages/{number}",
    dependencies=[rate_limit(PRINTED_PAGES)],
    response_class=Response,
    responses={200: {"content": {pages.HEADERS["Content-Type"]: BINARY}}},
)
def read_printed_page(original_id: str, number: int, seat: Seated, campaigns: Play) -> Response:
    """One of its pages, counted from 1, as a picture."""
    return Response(pages.page_of(campaigns, seat, original_id, number), headers=pages.HEADERS)


@router.post("/cuts", dependencies=[rate_limit(UPLOADS)])
def cut_out(cut: cuts.PageCut, seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> EntryView:
    """Put part of a printed page into a section of its book, as `picture.add` does, or make a map of it."""
    return cuts.cut_out(campaigns, seat, cut, idempotency_key)


@router.post("/pictures/{picture_id}/map", dependencies=[rate_limit(UPLOADS)])
def use_as_a_map(picture_id: str, seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> EntryView:
    """As `map.add`. A picture that came from a PDF is drawn again, and gets pins for the keys that are text there."""
    return cuts.use_as_a_map(campaigns, seat, picture_id, idempotency_key)
