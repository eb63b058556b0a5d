"""Each seat's one search."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.api.seats import Seated, rate_limit
from app.dependencies import Play, Rules
from app.play.analysis.search import Findings, Search, search
from app.play.rates import LOOKUPS
from app.rules.core.errors import validated

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.get("/search", dependencies=[rate_limit(LOOKUPS)])
def search_everything(
    seat: Seated,
    campaigns: Play,
    rulebook: Rules,
    q: Annotated[str, Query(description="Words in any order and case, and any quoted phrase.")] = "",
) -> Findings:
    """The best few of each kind of thing that this seat may see."""
    return search(campaigns, rulebook, seat, validated(Search, {"q": q}))
