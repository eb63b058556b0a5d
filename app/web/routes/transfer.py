"""Whole campaigns, out and in. The import page's script sends the file, and is told of each step until the preview."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import IO, Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Depends, Header, Request, Response
from sse_starlette import EventSourceResponse
from starlette.exceptions import HTTPException

from app.dependencies import Play
from app.exchange.campaign import importer
from app.exchange.campaign.format import MAX_CAMPAIGN_BYTES, TOO_LARGE
from app.exchange.campaign.jobs import staged
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.spool import spooled
from app.exchange.campaign.writing import download
from app.play.rates import DOWNLOADS, IMPORTS, address_of
from app.rules.core.errors import Refusal
from app.store.database import UNAVAILABLE
from app.web.routes.key import remember_key_if_typed, require_typed_or_held_key, secret_to_ask_for
from app.web.screen import CampaignSummary
from app.web.seats import Form, Seated, public_url, rate_limit, remember
from app.web.templating.rendering import html, render

router = APIRouter()

_REPORT_SECONDS = 0.25


@router.get("/c/{campaign_id}/export", dependencies=[rate_limit(DOWNLOADS)])
def export_campaign(seat: Seated, campaigns: Play) -> Response:
    return download(campaigns.database, seat)


@router.get("/import")
def import_page(request: Request) -> Response:
    return html("transfer/page.html", secret=secret_to_ask_for(request), most=MAX_CAMPAIGN_BYTES, too_large=TOO_LARGE)


def _password(request: Request, campaigns: Play, tableside_password: Annotated[str, Header()] = "") -> str:
    password = unquote(tableside_password)
    require_typed_or_held_key(request, password)
    campaigns.require_password(password, address_of(request))
    campaigns.limiter.check(IMPORTS, address_of(request))
    return password


async def _file(request: Request, campaigns: Play, _: Annotated[str, Depends(_password)]) -> AsyncIterator[IO[bytes]]:
    campaigns.limiter.spend(IMPORTS, address_of(request))
    async with spooled(request, campaigns.database) as file:
        yield file


@router.post("/import/password", status_code=204)
def check_password(request: Request, password: Annotated[str, Depends(_password)]) -> Response:
    """Asked first, because a browser sends all of a file before it looks at the answer."""
    return remember_key_if_typed(Response(status_code=204), request, password)


@router.post("/import")
async def stage_import(file: Annotated[IO[bytes], Depends(_file)], campaigns: Play) -> EventSourceResponse:
    async def steps() -> AsyncIterator[str]:
        progress = Progress()
        job = asyncio.create_task(staged(campaigns.database, file, progress))
        try:
            while not (await asyncio.wait([job], timeout=_REPORT_SECONDS))[0]:
                yield json.dumps({"doing": progress.doing, "fraction": progress.fraction})
            yield json.dumps({"preview": render("transfer/preview.html", preview=job.result())})
        except Refusal as refusal:
            yield json.dumps({"refusal": str(refusal)})
        except HTTPException as trouble:
            yield json.dumps({"refusal": trouble.detail})
        except UNAVAILABLE:
            yield json.dumps({"refusal": "The server cannot write to its database, so nothing was imported."})
        finally:
            job.cancel()

    return EventSourceResponse(steps())


@router.post("/import/open")
def open_import(request: Request, campaigns: Play, fields: Form) -> Response:
    opened = importer.open_up(campaigns.database, dict(fields).get("ticket", ""))
    links = {viewer: f"{public_url(request)}/seat/{token}" for viewer, token in opened.tokens.items()}
    response = html("transfer/links.html", campaign=CampaignSummary.of(opened.campaign), links=links)
    remember(response, request, opened.campaign.id, opened.token)
    return response


@router.post("/import/discard", status_code=204)
def discard_import(campaigns: Play, fields: Form) -> None:
    importer.discard(campaigns.database, dict(fields).get("ticket", ""))
