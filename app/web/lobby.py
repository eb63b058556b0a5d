"""Getting a seat. Opening a link changes nothing, because chat apps fetch links to preview them."""

from fastapi import APIRouter, Request, Response

from app.play.campaign import WrongLink
from app.play.campaigns import Campaigns, NewCampaign, NewPlayer
from app.play.rates import TooFast, address_of
from app.play.tokens import TOKEN_LENGTH, digest
from app.rules.core.errors import Forbidden, Malformed, Refusal, validated
from app.rules.registry import GAMES
from app.web.rendering import html
from app.web.screen import Heading
from app.web.seats import Form, Play, held_seat, held_seats, remember, to_table

router = APIRouter()


@router.get("/")
def home(request: Request, campaigns: Play) -> Response:
    return home_page(request, campaigns)


@router.post("/")
def start_campaign(request: Request, campaigns: Play, fields: Form) -> Response:
    typed = dict(fields)
    token = _token_from(typed)
    try:
        seated = campaigns.create(validated(NewCampaign, typed), address_of(request), token)
    except (Malformed, Forbidden) as refusal:
        return home_page(request, campaigns, typed, refusal, refused="start")
    return _take_seat(request, seated.campaign.id, seated.token)


@router.get("/join/{invite}")
def invitation(invite: str, request: Request, campaigns: Play) -> Response:
    campaign = campaigns.invited_to(invite)
    if held_seat(request, campaigns, campaign.id):
        return to_table(campaign.id)
    return html("lobby/join.html", campaign=Heading.of(campaign), is_open=campaign.is_open, name="", refusal=None)


@router.post("/join/{invite}")
def join(invite: str, request: Request, campaigns: Play, fields: Form) -> Response:
    campaign, typed = campaigns.invited_to(invite), dict(fields)
    name, token = typed.get("name", ""), _token_from(typed, campaign.id)
    if held_seat(request, campaigns, campaign.id):
        return to_table(campaign.id)
    try:
        seated = campaigns.join(invite, validated(NewPlayer, {"name": name}), address_of(request), token)
    except TooFast:
        raise
    except Refusal as refusal:
        shown = {"campaign": Heading.of(campaign), "is_open": campaign.is_open}
        return html("lobby/join.html", 422, **shown, name=name, refusal=refusal)
    return _take_seat(request, campaign.id, seated.token)


@router.get("/seat/{token}")
def seat_link(token: str, request: Request, campaigns: Play) -> Response:
    try:
        seat = campaigns.seat(token)
    except Refusal:
        raise WrongLink("That link is not for any seat here. Check that all of it was copied.") from None
    held = held_seat(request, campaigns, seat.campaign.id)
    if held and held.viewer == seat.viewer:
        return to_table(seat.campaign.id)
    replacing = held.viewer if held else None
    return html("lobby/seat.html", campaign=Heading.of(seat.campaign), viewer=seat.viewer, replacing=replacing)


@router.post("/seat/{token}")
def move_seat(token: str, request: Request, campaigns: Play) -> Response:
    return _take_seat(request, campaigns.seat(token).campaign.id, token)


def home_page(
    request: Request,
    campaigns: Campaigns,
    typed: dict[str, str] | None = None,
    refusal: Refusal | None = None,
    refused: str = "",
) -> Response:
    """`refused` is the form that the refusal is about."""
    return html(
        "lobby/home.html",
        200 if refusal is None else 403 if isinstance(refusal, Forbidden) else 422,
        seats=[(Heading.of(seat.campaign), seat.viewer) for seat in held_seats(request, campaigns)],
        games=GAMES.values(),
        needs_password=campaigns.needs_password,
        typed=typed or {},
        refusal=refusal,
        refused=refused,
    )


def _token_from(typed: dict[str, str], campaign_id: str = "") -> str | None:
    """Takes the form's random key out of its fields. Sent twice, a form asks for the same seat twice."""
    key = typed.pop("form_key", "")
    if len(key) < TOKEN_LENGTH:
        return None
    return digest(repr((key, campaign_id, typed)))[:TOKEN_LENGTH]


def _take_seat(request: Request, campaign_id: str, token: str) -> Response:
    response = to_table(campaign_id)
    remember(response, request, campaign_id, token)
    return response
