"""What the routes of the pages and of the API both depend on. They differ only in where a seat's token comes from."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Header, Request, params

from app.play.analysis.search import Rulebook
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.rates import REQUESTS, Rate


def campaigns_of(request: Request) -> Campaigns:
    campaigns: Campaigns = request.app.state.campaigns
    return campaigns


async def _campaigns(request: Request) -> Campaigns:
    """Async, or FastAPI would call it on a thread."""
    return campaigns_of(request)


Play = Annotated[Campaigns, Depends(_campaigns)]


async def _rulebook(request: Request) -> Rulebook:
    rulebook: Rulebook = request.app.state.rulebook
    return rulebook


Rules = Annotated[Rulebook, Depends(_rulebook)]


RequestKey = Annotated[str | None, Header()]  # for a parameter that is called `idempotency_key`


def seat_for_request(campaigns: Campaigns, token: str, campaign_id: str) -> Seat:
    seat = campaigns.seat(token, campaign_id)
    campaigns.limiter.spend(REQUESTS, seat.key)
    return seat


def seat_rate_limit(find_seat: Callable[..., Seat], rate: Rate) -> params.Depends:
    """For the `dependencies` of a route that costs more than most."""

    async def spend(seat: Annotated[Seat, Depends(find_seat)], campaigns: Play) -> None:
        campaigns.limiter.spend(rate, seat.key)

    return params.Depends(spend)
