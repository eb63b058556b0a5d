"""Each seat's one search: its box, and the results as they type."""

from fastapi import APIRouter, Request, Response

from app.dependencies import Play, Rules
from app.play.analysis.search import Search, search
from app.play.rates import LOOKUPS
from app.rules.core.errors import validated
from app.web.forms import nest
from app.web.screen import CampaignSummary
from app.web.seats import Form, Seated, rate_limit
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}", dependencies=[rate_limit(LOOKUPS)])


@router.post("/search")
def results(seat: Seated, campaigns: Play, rulebook: Rules, fields: Form, at_table: bool = False) -> Response:
    asked = validated(Search, nest(fields))
    return html(
        "search.html",
        asked=asked,
        results=search(campaigns, rulebook, seat, asked).results,
        at_table=at_table,
        viewer=seat.viewer,
        table=seat.view(),
        campaign=CampaignSummary.of(seat.campaign),
    )


@router.get("/search")
def box(request: Request, seat: Seated, campaigns: Play, rulebook: Rules, at_table: bool = False) -> Response:
    """As its menu opens."""
    fields = [(name, value) for name, value in request.query_params.items() if name in Search.model_fields]
    return results(seat, campaigns, rulebook, fields, at_table)
