"""A seat's journal: one card or handout, or all of it as a file."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from app.api.description import sends
from app.api.seats import Seated, rate_limit
from app.dependencies import Play
from app.exchange.vault import download_journal
from app.play.analysis.journal_story import OpenedWithStory, open_in_journal
from app.play.rates import DOWNLOADS

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.get(
    "/journal.zip",
    dependencies=[rate_limit(DOWNLOADS)],
    response_class=StreamingResponse,
    responses=sends("A file.", "application/zip"),
)
def whole_journal(seat: Seated, campaigns: Play, zone: str = "UTC") -> StreamingResponse:
    """This seat's journal as linked Markdown and pictures, which open in Obsidian."""
    return download_journal(campaigns, seat, zone)


@router.get("/journal/{handout_id}")
def journal_card(handout_id: str, seat: Seated, campaigns: Play) -> OpenedWithStory:
    """A card with its notes and its story, or a handout, as this seat knows it."""
    return open_in_journal(campaigns.log, seat, handout_id)
