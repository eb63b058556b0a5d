"""A card or a handout of the journal. It opens in a menu, over whichever page names it. And the whole, as a file."""

from fastapi import APIRouter, Response

from app.dependencies import Play
from app.exchange.vault import download_journal
from app.play.analysis.journal_story import open_in_journal
from app.play.rates import DOWNLOADS
from app.web.fogged_pictures import with_current_fog
from app.web.seats import Seated, rate_limit
from app.web.templating.rendering import render

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/journal.zip", dependencies=[rate_limit(DOWNLOADS)])
def download(seat: Seated, campaigns: Play, zone: str = "") -> Response:
    return download_journal(campaigns, seat, zone)


@router.get("/journal/{handout_id}")
def open_card(handout_id: str, seat: Seated, campaigns: Play) -> Response:
    page = open_in_journal(campaigns.log, seat, handout_id)
    template = "journal/card.html" if page.card else "journal/handout.html"
    return with_current_fog(render(template, opened=page, viewer=seat.viewer, seats=seat.campaign.seats_by_id), seat)
