"""The table display, for a TV or a stream. Its link is its only key, and it can do nothing but look."""

from functools import partial

import segno
from anyio.to_thread import run_sync
from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.dependencies import Play
from app.web.routes.log import newest_entries
from app.web.routes.recaps import previously_on_display
from app.web.routes.stream import page_updates, send_updates
from app.web.screen import Invite, Screen
from app.web.seats import held_seat, public_url
from app.web.templating.rendering import html
from app.web.templating.words import speaking

router = APIRouter(prefix="/display/{code}")


@router.get("/")
def display(code: str, request: Request, campaigns: Play) -> Response:
    seat = campaigns.onlooker(code)
    screen = Screen("display", "", public_url(request))
    context = screen.context(seat, frozenset())
    with speaking(seat.campaign.words):
        return html("pages/display.html", **context, regions=screen.regions(context), **newest_entries(seat, campaigns))


@router.get("/previously")
def last_evening(code: str, campaigns: Play) -> Response:
    return previously_on_display(campaigns, campaigns.onlooker(code))


@router.get("/invite")
def invite_code(code: str, request: Request, campaigns: Play) -> Response:
    """The display's link must never give anyone a seat, so this is only for a browser in which a GM is seated."""
    campaign = campaigns.onlooker(code).campaign
    seat = held_seat(request, campaigns, campaign.id)
    if not (seat and seat.viewer.is_gm and campaign.invite_open):
        return Response(status_code=204)
    invite = Invite.of(campaign, public_url(request))
    qr_code = segno.make_qr(invite.url).svg_inline(
        light="white", border=3, omitsize=True, svgclass="qr", title="QR code of the invite"
    )
    return html("display/invite.html", invite=invite, qr_code=Markup(qr_code))


@router.get("/stream")
async def stream(code: str, request: Request, campaigns: Play, after: str = "") -> Response:
    seat = await run_sync(campaigns.onlooker, code)
    screen = Screen("display", "", public_url(request))
    return await send_updates(request, seat, partial(page_updates, campaigns, seat, screen, after))
