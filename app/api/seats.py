"""Who is calling: a seat's token, sent as a bearer token."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.dependencies import Play, seat_for_request, seat_rate_limit
from app.play.campaign import Seat, Unseated
from app.play.rates import address_of


async def _address(request: Request) -> str:
    return address_of(request)


Address = Annotated[str, Depends(_address)]
_SCHEME = HTTPBearer(scheme_name="seat", description="A seat's token.", auto_error=False)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_SCHEME)]


def token_in(bearer: Bearer) -> str:
    # Never a cookie, so no other site can make a browser call the API as its user.
    if bearer is None:
        raise Unseated("Send your seat’s token as “Authorization: Bearer <token>”.")
    return bearer.credentials


def _seat(campaign_id: str, campaigns: Play, bearer: Bearer) -> Seat:
    return seat_for_request(campaigns, token_in(bearer), campaign_id)


async def _seat_to_act(campaign_id: str, campaigns: Play, bearer: Bearer) -> Seat:
    return await campaigns.seat_to_act(token_in(bearer), campaign_id)


Seated = Annotated[Seat, Depends(_seat)]
Acting = Annotated[Seat, Depends(_seat_to_act)]
rate_limit = partial(seat_rate_limit, _seat)
