"""Seats, and the campaign itself. All of it is the GM's."""

from fastapi import APIRouter
from pydantic import BaseModel

from app.api.seats import Seated
from app.dependencies import Play
from app.play.campaigns.seating import CampaignChanges, SeatChanges, Seating

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


@router.patch("", status_code=204)
def change_campaign(changes: CampaignChanges, gm: Seated, campaigns: Play) -> None:
    """Rename or archive the campaign, close or renew its invite, or renew the table display's link."""
    Seating(campaigns, gm).change_campaign(changes)


@router.delete("", status_code=204)
def delete_campaign(name: str, gm: Seated, campaigns: Play) -> None:
    """Delete the campaign for good. `name` must be its name."""
    Seating(campaigns, gm).delete_campaign(name)


@router.patch("/seats/{seat_id}", status_code=204)
def change_seat(seat_id: str, changes: SeatChanges, gm: Seated, campaigns: Play) -> None:
    """Rename a seat, or make it a GM's or a player's."""
    Seating(campaigns, gm).change_seat(seat_id, changes)


@router.delete("/seats/{seat_id}", status_code=204)
def remove_seat(seat_id: str, gm: Seated, campaigns: Play) -> None:
    """Remove a seat. Its streams end at once, and its characters stay."""
    Seating(campaigns, gm).remove_seat(seat_id)


class SeatToken(BaseModel):
    token: str


@router.post("/seats/{seat_id}/token")
def renew_token(seat_id: str, gm: Seated, campaigns: Play) -> SeatToken:
    """Give a seat a new token. The old one stops working."""
    return SeatToken(token=Seating(campaigns, gm).renew_link(seat_id))
