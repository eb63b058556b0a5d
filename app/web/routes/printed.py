"""The PDFs that books were read from: their pages, cuts from those, and the files themselves."""

from fastapi import APIRouter, Response

from app.dependencies import Play, RequestKey
from app.exchange.printed import cuts, pages
from app.play.rates import DOWNLOADS, PRINTED_PAGES, UPLOADS
from app.rules.core.errors import validated
from app.web.forms import nest
from app.web.routes.maps import opening_any_map
from app.web.seats import Form, Seated, rate_limit

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/originals/{original_id}", dependencies=[rate_limit(DOWNLOADS)])
def download_original(original_id: str, seat: Seated, campaigns: Play) -> Response:
    return pages.download(campaigns, seat, original_id)


@router.get("/originals/{original_id}/pages/{number}", dependencies=[rate_limit(PRINTED_PAGES)])
def printed_page(original_id: str, number: int, seat: Seated, campaigns: Play) -> Response:
    return Response(pages.page_of(campaigns, seat, original_id, number), headers=pages.HEADERS)


@router.post("/do/printed/cut", dependencies=[rate_limit(UPLOADS)])
def cut_out(seat: Seated, campaigns: Play, fields: Form, idempotency_key: RequestKey = None) -> Response:
    return opening_any_map(cuts.cut_out(campaigns, seat, validated(cuts.PageCut, nest(fields)), idempotency_key))


@router.post("/do/pictures/{picture_id}/map", dependencies=[rate_limit(UPLOADS)])
def use_as_a_map(picture_id: str, seat: Seated, campaigns: Play, idempotency_key: RequestKey = None) -> Response:
    return opening_any_map(cuts.use_as_a_map(campaigns, seat, picture_id, idempotency_key))
