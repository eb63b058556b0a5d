"""A campaign's pages. They all live in one folder of addresses, so their links and forms are relative."""

from io import BytesIO

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.dependencies import Play
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.bookmarks import save_bookmark
from app.play.campaigns.previews import ask
from app.rules.core.errors import Forbidden, Missing, validated
from app.rules.core.values import Value
from app.rules.table.books.playing import Bookmark
from app.web.forms import nest
from app.web.routes.demo import demo_seats
from app.web.routes.log import newest_entries
from app.web.screen import LISTS, CampaignSummary, Screen
from app.web.seats import Form, Seated, public_url, remember, token_for
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}")
table_router = APIRouter(prefix="/c/{campaign_id}")  # apart, so that it can be tried first


@router.get("/invite.svg")
def invite_code(request: Request, seat: Seated) -> Response:
    if not seat.viewer.is_gm:
        raise Forbidden("Only the GM can invite people.")
    return _qr_code(f"{public_url(request)}/join/{seat.campaign.invite}")


@router.get("/seat.svg")
def seat_code(request: Request, seat: Seated) -> Response:
    return _qr_code(_seat_link(request, seat.campaign.id))


@router.get("/foes/{foe_id}")
def foe_editor(foe_id: str, seat: Seated) -> Response:
    """The form in a foe's ⋯ menu, alone."""
    table = seat.view()
    foe = next((foe for foe in table.foes if foe.id == foe_id and foe.yours), None)
    if foe is None:
        raise Missing("That foe is not at this table.")
    return html("foe_editor.html", foe=foe, table=table, campaign=CampaignSummary.of(seat.campaign))


@router.get("/menus/{menu_id:path}")
def menu(
    menu_id: str, request: Request, seat: Seated, campaigns: Play, page: str = "table", sheet: str = ""
) -> Response:
    screen = Screen(page, sheet, public_url(request))
    screen.check(seat.viewer)
    context = screen.context(seat, campaigns.live.connected(seat.campaign.id))
    return HTMLResponse(screen.menu(menu_id, context))


@router.post("/bookmark", status_code=204)
def keep_the_place(seat: Seated, campaigns: Play, fields: Form) -> None:
    save_bookmark(campaigns, seat, validated(Bookmark, nest(fields)))


@table_router.get("/")
def table(request: Request, seat: Seated, campaigns: Play, sheet: str = "") -> Response:
    return show_page("table", request, seat, campaigns, sheet)


@router.get("/{page}")
def show_page(page: str, request: Request, seat: Seated, campaigns: Play, sheet: str = "") -> Response:
    campaign_id = seat.campaign.id
    screen = Screen(page, sheet, public_url(request))
    screen.check(seat.viewer)
    context = screen.context(seat, campaigns.live.connected(campaign_id))
    regions = screen.regions(context)
    response = html(
        f"pages/{page}.html",
        **context,
        regions=regions,
        **(newest_entries(seat, campaigns) if page == "table" else {"entries": []}),
        demo_seats=demo_seats(request, seat.campaign).values(),
        preview=_list_on(page, request, seat, campaigns),
        seat_link=_seat_link(request, campaign_id) if page == "seat" else None,
    )
    regions.clear()  # or Jinja's reference cycles would keep all that text until the next collection
    remember(response, request, campaign_id, token_for(request, campaign_id))
    return response


def _list_on(page: str, request: Request, seat: Seat, campaigns: Campaigns) -> Value | None:
    names = ("kind",) if page == "journal" else ("q", "book")
    asked = {name: value for name in names if (value := request.query_params.get(name))}
    return ask(campaigns, seat, LISTS[page], asked) if page in LISTS else None


def _seat_link(request: Request, campaign_id: str) -> str:
    return f"{public_url(request)}/seat/{token_for(request, campaign_id)}"


def _qr_code(url: str) -> Response:
    image = BytesIO()
    segno.make_qr(url).save(image, kind="svg", light="white", border=3, omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
