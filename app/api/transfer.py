"""Whole campaigns, out and in."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from app.api.routes import Created
from app.api.seats import Address, Seated, rate_limit
from app.dependencies import Play
from app.exchange.campaign.importer import discard, open_up
from app.exchange.campaign.jobs import staged
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.spool import spooled
from app.exchange.campaign.writing import download
from app.host_key import require_key
from app.play.rates import DOWNLOADS, IMPORTS
from app.rules.core.errors import Refusal

router = APIRouter(prefix="/api/v1")

_FILE = {
    "content": {
        "application/json": {"schema": {"type": "object", "description": "A campaign file."}},
        "application/zip": {"schema": {"type": "string", "format": "binary", "description": "The same, with PDFs."}},
    }
}


class FreshSeat(BaseModel):
    seat: str
    name: str
    is_gm: bool
    token: str


class Imported(Created):
    seats: list[FreshSeat]


@router.get(
    "/campaigns/{campaign_id}/export",
    dependencies=[rate_limit(DOWNLOADS)],
    response_class=StreamingResponse,
    responses={200: _FILE},
)
def export_campaign(seat: Seated, campaigns: Play) -> StreamingResponse:
    """The whole campaign as JSON, or as a zip if it has PDFs. It holds every secret, and no token or invite."""
    return download(campaigns.database, seat)


@router.post("/imports", openapi_extra={"requestBody": {"required": True, **_FILE}})
async def import_campaign(
    request: Request,
    campaigns: Play,
    address: Address,
    tableside_password: Annotated[str, Header(description="The server's password or key, if it asks.")] = "",
) -> Imported:
    """Make a new campaign from an exported one, all or nothing. The tokens are shown only this once."""
    password = tableside_password.encode("latin-1").decode(errors="replace")
    require_key(request, password)
    campaigns.require_password(password, address)
    campaigns.limiter.spend(IMPORTS, address)
    async with spooled(request, campaigns.database) as file:
        preview = await staged(campaigns.database, file, Progress())
    if await request.is_disconnected():  # nobody would ever learn its tokens
        await run_in_threadpool(discard, campaigns.database, preview.ticket)
        raise Refusal("The import was called off.")
    opened = await run_in_threadpool(open_up, campaigns.database, preview.ticket)
    seats = [FreshSeat(**vars(viewer), token=token) for viewer, token in opened.tokens.items()]
    return Imported(id=opened.campaign.id, token=opened.token, invite=opened.campaign.invite, seats=seats)
