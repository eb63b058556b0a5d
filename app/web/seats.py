"""A browser's seats: one cookie for each campaign, holding that seat's token."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response, params
from fastapi.responses import RedirectResponse

from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.rates import REQUESTS, Rate
from app.rules.core.errors import Malformed, Refusal
from app.web.forms import Fields

MOST_FIELDS = 2_000
_PREFIX = "seat-"
_MOST_COOKIES = 200  # more than a browser keeps for a site; each costs a query
_LONGEST_URL = 300  # a host name has at most 253 characters, and a link must fit in a QR code
_LONGEST_LIFE = 400 * 24 * 60 * 60  # browsers keep no cookie longer; each visit renews it


def campaigns_of(request: Request) -> Campaigns:
    campaigns: Campaigns = request.app.state.campaigns
    return campaigns


async def _campaigns(request: Request) -> Campaigns:
    return campaigns_of(request)


Play = Annotated[Campaigns, Depends(_campaigns)]


def token_for(request: Request, campaign_id: str) -> str:
    return request.cookies.get(_PREFIX + campaign_id, "")


def seat_in(campaign_id: str, request: Request, campaigns: Play) -> Seat:
    seat = campaigns.seat(token_for(request, campaign_id), campaign_id)
    campaigns.limiter.spend(REQUESTS, seat.key)
    return seat


Seated = Annotated[Seat, Depends(seat_in)]


def paced(rate: Rate) -> params.Depends:
    """For the `dependencies` of a route that costs more than most."""

    async def spend(seat: Seated, campaigns: Play) -> None:
        campaigns.limiter.spend(rate, seat.key)

    return params.Depends(spend)


async def form_fields(request: Request) -> Fields:
    # Kept, so that a refusal can offer to send the same form again.
    request.state.fields = fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    if len(fields) > MOST_FIELDS:
        raise Malformed(f"A form can have at most {MOST_FIELDS:,} fields.")
    return list(fields)


Form = Annotated[Fields, Depends(form_fields)]


def held_seat(request: Request, campaigns: Campaigns, campaign_id: str) -> Seat | None:
    with suppress(Refusal):
        return campaigns.seat(token_for(request, campaign_id), campaign_id)
    return None


def held_seats(request: Request, campaigns: Campaigns) -> Iterator[Seat]:
    for name in islice(request.cookies, _MOST_COOKIES):
        if name.startswith(_PREFIX) and (seat := held_seat(request, campaigns, name.removeprefix(_PREFIX))):
            yield seat


def remember(response: Response, request: Request, campaign_id: str, token: str) -> None:
    secure = request.url.scheme == "https"  # phones on the GM's Wi-Fi use plain HTTP
    response.set_cookie(_PREFIX + campaign_id, token, _LONGEST_LIFE, httponly=True, samesite="lax", secure=secure)


def to_table(campaign_id: str) -> RedirectResponse:
    return RedirectResponse(f"/c/{campaign_id}/", 303)


def public_url(request: Request) -> str:
    """Where other devices can reach this server."""
    url = str(request.app.state.settings.public_url or request.base_url).rstrip("/")
    if len(url) > _LONGEST_URL:
        raise Malformed("That is no address of this server.")
    return url
