"""Who is calling: a seat's token, sent as a bearer token."""

from typing import Annotated

from fastapi import Depends, Request, params
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.play.campaign import Seat, Unseated
from app.play.campaigns import Campaigns
from app.play.rates import REQUESTS, Rate, address_of


async def _campaigns(request: Request) -> Campaigns:
    campaigns: Campaigns = request.app.state.campaigns
    return campaigns


async def _address(request: Request) -> str:
    return address_of(request)


Play = Annotated[Campaigns, Depends(_campaigns)]
Address = Annotated[str, Depends(_address)]
_SCHEME = HTTPBearer(scheme_name="seat", description="A seat's token.", auto_error=False)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_SCHEME)]


def token_in(bearer: Bearer) -> str:
    # Never a cookie, so no other site can make a browser call the API as its user.
    if bearer is None:
        raise Unseated("Send your seat’s token as “Authorization: Bearer <token>”.")
    return bearer.credentials


def _seat(campaign_id: str, campaigns: Play, bearer: Bearer) -> Seat:
    seat = campaigns.seat(token_in(bearer), campaign_id)
    campaigns.limiter.spend(REQUESTS, seat.key)
    return seat


async def _seat_to_act(campaign_id: str, campaigns: Play, bearer: Bearer) -> Seat:
    return await campaigns.seat_to_act(token_in(bearer), campaign_id)


Seated = Annotated[Seat, Depends(_seat)]
Acting = Annotated[Seat, Depends(_seat_to_act)]


def paced(rate: Rate) -> params.Depends:
    """For the `dependencies` of a route that costs more than most."""

    async def spend(seat: Seated, campaigns: Play) -> None:
        campaigns.limiter.spend(rate, seat.key)

    return params.Depends(spend)
