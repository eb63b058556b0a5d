"""Opening a demo, and changing seats in it. A cookie holds the token of every seat, so none needs a new right."""

from fastapi import APIRouter, Request, Response

from app.dependencies import Play
from app.play.campaign import Campaign, WrongLink
from app.play.campaigns.demos import KEPT_SECONDS, PLAYERS, OpenDemo, is_demo, open_demo
from app.play.rates import address_of
from app.play.tokens import digest
from app.rules.core.audience import Viewer
from app.rules.core.errors import Forbidden, Malformed, Missing, Refusal
from app.web.cookies import set_cookie
from app.web.routes.key import remember_key_if_typed, require_typed_or_held_key
from app.web.routes.lobby import home_page
from app.web.screen import CampaignSummary
from app.web.seats import Form, Seated, remember, to_table
from app.web.templating.rendering import html

router = APIRouter()

_COOKIE = "demo"
_GMS_TAB = "#fight"  # on a phone, the one with most to see


@router.post("/demo")
def try_a_demo(request: Request, campaigns: Play, fields: Form) -> Response:
    typed = dict(fields)
    password = typed.get("password", "")
    try:
        require_typed_or_held_key(request, password)
        demo = open_demo(campaigns, typed.get("rules", ""), password, address_of(request))
    except (Malformed, Forbidden) as refusal:
        return home_page(request, campaigns, refusal=refusal, refused="demo")
    return remember_key_if_typed(_enter(request, demo), request, password)


@router.get("/demo/{key}")
def demo_link(key: str, request: Request, campaigns: Play) -> Response:
    """What `tableside demo` prints. Only for demos: a link must not put a browser out of a seat that matters."""
    tokens = _tokens_in(key)
    try:
        campaign_id = campaigns.seat(tokens[0]).campaign.id
    except Refusal:
        campaign_id = None
    if not campaign_id or not is_demo(campaigns, campaign_id):
        raise WrongLink("That demo is over. You can open another from the home page.")
    return _enter(request, OpenDemo(campaign_id, tokens))


@router.post("/c/{campaign_id}/demo-seat")
def change_seat(campaign_id: str, request: Request, campaigns: Play, fields: Form, screens: bool = False) -> Response:
    campaign = campaigns.current(campaign_id)
    wanted = dict(fields).get("seat")
    for token, viewer in (demo_seats(request, campaign) if campaign else {}).items():
        if viewer.seat == wanted:
            return _sit(request, campaign_id, token, _first_place(viewer, screens=screens))
    raise Missing("That seat is not at this table.")


@router.get("/c/{campaign_id}/demo-screens")
def phone_and_display(request: Request, seat: Seated) -> Response:
    """The display's link is the GM's to give, so this needs the GM's seat among the demo's."""
    seats = demo_seats(request, seat.campaign).values()
    if not any(viewer.is_gm for viewer in seats):
        raise Missing("Only whoever opened a demo has this page.")
    return html(
        "lobby/demo_screens.html",
        campaign=CampaignSummary.of(seat.campaign),
        viewer=seat.viewer,
        demo_seats=seats,
        display=f"/display/{seat.campaign.display}/",
    )


def demo_seats(request: Request, campaign: Campaign) -> dict[str, Viewer]:
    """The seats that this browser can change between, by token. Someone who was only invited has none."""
    tokens = _tokens_in(request.cookies[_COOKIE]) if _COOKIE in request.cookies else ()
    return {token: viewer for token in tokens if (viewer := campaign.seats.get(digest(token)))}


def demo_key(demo: OpenDemo) -> str:
    return ".".join(demo.tokens)


def _tokens_in(key: str) -> tuple[str, ...]:
    return tuple(key.split(".")[: 1 + len(PLAYERS)])


def _enter(request: Request, demo: OpenDemo) -> Response:
    response = _sit(request, demo.campaign_id, demo.tokens[0], _GMS_TAB)
    set_cookie(response, request, _COOKIE, demo_key(demo), KEPT_SECONDS, path=f"/c/{demo.campaign_id}/")
    return response


def _first_place(viewer: Viewer, *, screens: bool) -> str:
    if viewer.is_gm:
        return _GMS_TAB
    return "demo-screens" if screens else ""


def _sit(request: Request, campaign_id: str, token: str, place: str) -> Response:
    response = to_table(campaign_id)
    response.headers["Location"] += place
    remember(response, request, campaign_id, token)
    return response
