"""How a fight is likely to go."""

from contextlib import aclosing

from fastapi import APIRouter, Request
from sse_starlette.sse import AppStatus

from app.api.seats import Seated, rate_limit
from app.play.analysis.forecast.running import Forecasting, ForecastRequest
from app.play.rates import FORECASTS
from app.rules.table.forecast.report import Forecast

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.post("/forecast", dependencies=[rate_limit(FORECASTS)])
async def forecast(question: ForecastRequest, seat: Seated, request: Request) -> Forecast:
    """Play a fight out many times, and say how it went. For the GM alone. It changes nothing.

    It takes up to 20 `characters` and 60 `foes`. Left out, they are those in the fight, or else at the table.
    If any of the foes is in the fight in progress, that fight goes on.

    The same table and `seed` give the same figures. After 60 seconds it reports the fights so far.
    """
    async with aclosing(Forecasting(seat, question).progress()) as progress:
        async for figures in progress:
            latest = figures
            # On Ctrl-C, answer with the fights so far rather than keep the server from stopping.
            if AppStatus.should_exit or await request.is_disconnected():
                break
    return latest
