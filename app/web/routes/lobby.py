"""Getting a seat. Opening a link changes nothing, because chat apps fetch links to preview them."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from app.dependencies import Play
from app.exchange.files import Upload
from app.exchange.packs import start_from_preset
from app.exchange.receiving import MAX_ILLUSTRATED_BYTES
from app.play.campaign import Campaign, CannotOpen, WrongLink
from app.play.campaigns import Campaigns, NewCampaign, NewPlayer, claims
from app.play.campaigns.demos import demos, game_and_preset
from app.play.campaigns.starter import choices
from app.play.rates import TooFast, address_of
from app.play.tokens import TOKEN_LENGTH, digest, new_token
from app.rules.core.errors import Forbidden, Malformed, Refusal, validated
from app.rules.core.matching import same_name
from app.rules.core.words import listed_in_part
from app.web import assets
from app.web.routes.key import remember_key_if_typed, require_typed_or_held_key, secret_to_ask_for
from app.web.screen import CampaignSummary
from app.web.seats import Form, held_seat, held_seats, remember, to_table, token_for
from app.web.templating.rendering import html

router = APIRouter()

# Whatever the address before it: a link from last week's network opens on this week's.
_LINK = re.compile(r"/(?:seat|join|demo|key)/[\w-]+|/(?:c|display)/\w+/", re.ASCII)


@router.get("/")
def home(request: Request, campaigns: Play) -> Response:
    return home_page(request, campaigns)


@router.post("/")
def start_campaign(request: Request, campaigns: Play, fields: Form, importing: bool = False) -> Response:
    """With `importing`, the browser holds a file for the new campaign's Import page."""
    typed = dict(fields)
    token = _token_from(typed)
    password = typed.get("password", "")
    try:
        require_typed_or_held_key(request, password)
        new = validated(NewCampaign, typed | game_and_preset(typed.get("rules", "")))
        seated = campaigns.create(new, address_of(request), token)
    except (Malformed, Forbidden) as refusal:
        return home_page(request, campaigns, typed, refusal, refused="start")
    response = _take_seat(request, seated.campaign.id, seated.token)
    if importing:
        response.headers["Location"] += "import?brought"
    return remember_key_if_typed(response, request, password)


async def _preset_form(request: Request) -> tuple[dict[str, str], Upload]:
    request.state.body_limit = MAX_ILLUSTRATED_BYTES
    async with request.form(max_files=1, max_fields=8) as form:
        file = form.get("file")
        upload = Upload(await file.read() if isinstance(file, UploadFile) else b"")
        return {name: value for name, value in form.items() if isinstance(value, str)}, upload


@router.post("/preset")
def start_with_a_preset(
    request: Request, campaigns: Play, sent: Annotated[tuple[dict[str, str], Upload], Depends(_preset_form)]
) -> Response:
    typed, upload = sent
    token = _token_from(typed)
    password = typed.get("password", "")
    try:
        require_typed_or_held_key(request, password)
        seated = start_from_preset(campaigns, upload, typed, address_of(request), token)
    except TooFast:
        raise
    except Refusal as refusal:
        return home_page(request, campaigns, typed, refusal, refused="preset")
    return remember_key_if_typed(_take_seat(request, seated.campaign.id, seated.token), request, password)


@router.get("/join/{invite}")
def invitation(invite: str, request: Request, campaigns: Play) -> Response:
    campaign = campaigns.invited_to(invite)
    if held_seat(request, campaigns, campaign.id):
        return to_table(campaign.id)
    return _join_page(campaign)


@router.post("/join/{invite}")
def join(invite: str, request: Request, campaigns: Play, fields: Form) -> Response:
    campaign = campaigns.invited_to(invite)
    typed = dict(fields)
    name = typed.get("name", "")
    token = _token_from(typed, campaign.id)
    if held_seat(request, campaigns, campaign.id):
        return to_table(campaign.id)
    is_first_try = token and digest(token) not in campaign.seats and "another" not in typed
    if is_first_try and any(same_name(name, seat.name) for seat in campaign.claimable_seats):
        return _join_page(campaign, name, has_namesake=True)
    try:
        seated = campaigns.join(invite, validated(NewPlayer, {"name": name}), address_of(request), token)
    except TooFast:
        raise
    except Refusal as refusal:
        return _join_page(campaign, name, refusal)
    return _take_seat(request, campaign.id, seated.token)


@router.post("/join/{invite}/claim")
def claim_seat(invite: str, request: Request, campaigns: Play, fields: Form) -> Response:
    campaign = campaigns.invited_to(invite)
    typed = dict(fields)
    if held_seat(request, campaigns, campaign.id):
        return to_table(campaign.id)
    token = _token_from(typed, campaign.id) or new_token()
    claims.ask(campaigns, invite, typed.get("seat", ""), token, address_of(request), token_for(request, campaign.id))
    response = RedirectResponse(f"/join/{campaign.invite}/claim?campaign_id={campaign.id}", 303)
    remember(response, request, campaign.id, token)
    return response


@router.get("/join/{invite}/claim")
def await_the_gm(invite: str, request: Request, campaigns: Play, campaign_id: str = "") -> Response:
    """The claim's own token opens this page, so it outlasts the invite. It never tells of a newer invite."""
    campaign_id = campaign_id or campaigns.invited_to(invite).id
    if held_seat(request, campaigns, campaign_id):
        return to_table(campaign_id)
    token = token_for(request, campaign_id)
    campaign = campaigns.current(campaign_id) if token else None
    claim = claims.claim_of(campaign, token) if campaign else None
    if not (campaign and claim):
        try:
            campaign = campaigns.invited_to(invite)
        except WrongLink:
            raise WrongLink("That request was turned down or has expired. Ask the GM for the new invite.") from None
    seat = next((seat for seat in campaign.seats.values() if claim and seat.seat == claim.seat_id), None)
    return html("lobby/claim.html", campaign=CampaignSummary.of(campaign), invite=invite, claim=claim, seat=seat)


@router.post("/open")
def open_pasted_link(fields: Form) -> Response:
    """For a home-screen app or a chat app's browser, which have no address bar."""
    pasted = dict(fields).get("link", "").strip()
    if found := _LINK.search(pasted):
        return RedirectResponse(found[0], 303)
    if re.fullmatch(r"[\w-]+", pasted, re.ASCII):  # only the last part of one
        return RedirectResponse(f"/{'seat' if len(pasted) == TOKEN_LENGTH else 'join'}/{pasted[:64]}", 303)
    raise Malformed("That is not a Tableside link. Paste an invite, or the link to your seat.")


@router.get("/seat/{token}")
def seat_link(token: str, request: Request, campaigns: Play) -> Response:
    try:
        seat = campaigns.seat(token)
    except CannotOpen:
        raise
    except Refusal:
        raise WrongLink("That link is not for any seat here. Check that all of it was copied.") from None
    held = held_seat(request, campaigns, seat.campaign.id)
    if held and held.viewer == seat.viewer:
        return to_table(seat.campaign.id)
    replacing = held.viewer if held else None
    return html("lobby/seat.html", campaign=CampaignSummary.of(seat.campaign), viewer=seat.viewer, replacing=replacing)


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
    seats, missing = held_seats(request, campaigns)
    return html(
        "lobby/home.html",
        200 if refusal is None else 403 if isinstance(refusal, Forbidden) else 422,
        seats=[(CampaignSummary.of(seat.campaign), seat.viewer) for seat in seats],
        missing=missing,
        games=choices(),
        demos=demos(),
        covers=_covers(),
        secret=secret_to_ask_for(request),
        typed=typed or {},
        refusal=refusal,
        refused=refused,
    )


def _covers() -> dict[str, str]:
    """The address of each demo's picture, if it has one."""
    names = {key: f"pictures/demo-{key.rpartition('/')[2]}.webp" for key in demos()}
    return {key: assets.static_url(name) for key, name in names.items() if assets.exists(name)}


def _join_page(
    campaign: Campaign, name: str = "", refusal: Refusal | None = None, *, has_namesake: bool = False
) -> Response:
    """Someone who types a name that is taken has most likely come back on a new device, so they are asked."""
    players = [seat.name for seat in campaign.claimable_seats if not seat.is_gm]
    return html(
        "lobby/join.html",
        422 if refusal else 200,
        campaign=CampaignSummary.of(campaign),
        invite=campaign.invite,
        is_open=campaign.is_open,
        seats=[seat for seat in campaign.claimable_seats if not has_namesake or same_name(name, seat.name)],
        players=players,
        company=listed_in_part(players),
        has_namesake=has_namesake,
        name=name,
        refusal=refusal,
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
