"""How a fight is likely to go: a stream of figures that sharpen as the fights are played."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.dependencies import Play
from app.play.analysis.forecast.running import Forecasting, ForecastRequest
from app.play.rates import FORECASTS
from app.rules.core.errors import Refusal, validated
from app.rules.dice.wording import percent
from app.web.forms import nest
from app.web.seats import Seated
from app.web.templating.rendering import render

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/forecast")
def forecast(request: Request, seat: Seated, campaigns: Play) -> EventSourceResponse:
    """Each event's name is the part of the panel that it fills. An EventSource cannot read an error's body."""

    async def parts() -> AsyncIterator[ServerSentEvent]:
        try:
            campaigns.limiter.spend(FORECASTS, seat.key)
            forecasting = Forecasting(seat, validated(ForecastRequest, nest(request.query_params.multi_items())))
            yield ServerSentEvent(render("forecast/lineup.html", stage=forecasting.stage), event="lineup")
            async with aclosing(forecasting.progress()) as progress:
                async for figures in progress:
                    shown = {"forecast": figures, "asked": forecasting.trials, "percent": percent}
                    yield ServerSentEvent(render("forecast/figures.html", **shown, done=False), event="figures")
            yield ServerSentEvent(render("forecast/figures.html", **shown, done=True), event="end")
        except Refusal as refusal:
            yield ServerSentEvent(render("forecast/refusal.html", sentence=str(refusal)), event="end")

    return EventSourceResponse(parts())
