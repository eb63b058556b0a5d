"""The log's own pages and fragments."""

from typing import Any

from fastapi import APIRouter, Response

from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.reading import Page
from app.rules.core.errors import validated
from app.web.rendering import html
from app.web.seats import Play, Seated

router = APIRouter(prefix="/c/{campaign_id}")

LOG_PAGE = 30


@router.get("/log")
def older_entries(before: str, seat: Seated, campaigns: Play) -> Response:
    entries = campaigns.log.page(seat, validated(Page, {"before": before, "limit": LOG_PAGE}))
    return html("log_page.html", entries=entries, more=len(entries) == LOG_PAGE)


def newest_entries(seat: Seat, campaigns: Campaigns) -> dict[str, Any]:
    """What the table page shows of the log when it opens."""
    entries = campaigns.log.page(seat, Page(limit=LOG_PAGE))
    return {"entries": entries, "more": len(entries) == LOG_PAGE}
