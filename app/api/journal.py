"""A card or a handout of a seat's journal."""

from fastapi import APIRouter

from app.api.seats import Seated
from app.dependencies import Play
from app.play.analysis.journal_story import OpenedWithStory, open_in_journal

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.get("/journal/{handout_id}")
def journal_card(handout_id: str, seat: Seated, campaigns: Play) -> OpenedWithStory:
    """A card with its notes and its story, or a handout, as this seat knows it."""
    return open_in_journal(campaigns.log, seat, handout_id)
