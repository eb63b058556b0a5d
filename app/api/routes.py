"""The JSON API: another door to the actions that the pages use."""

from asyncio import wrap_future
from typing import Annotated

from fastapi import APIRouter, Body
from fastapi import Request as HttpRequest
from pydantic import BaseModel

from app.api.seats import Acting, Address, Seated
from app.dependencies import Play, RequestKey
from app.host_key import require_key
from app.play.campaigns import NewCampaign, NewPlayer
from app.play.campaigns.previews import ask
from app.play.log.entry_view import EntryView
from app.play.writing.request import Request
from app.rules.core.audience import Viewer
from app.rules.core.values import Json
from app.rules.table.views import TableView

router = APIRouter(prefix="/api/v1")


class Created(BaseModel):
    id: str
    token: str
    invite: str


@router.post("/campaigns")
def create_campaign(new: NewCampaign, request: HttpRequest, campaigns: Play, address: Address) -> Created:
    """Start a campaign. The token is the GM's, and is shown only this once."""
    require_key(request, new.password)
    seated = campaigns.create(new, address)
    return Created(id=seated.campaign.id, token=seated.token, invite=seated.campaign.invite)


class Joined(BaseModel):
    campaign: str
    token: str


@router.post("/invites/{invite}")
def join_campaign(invite: str, player: NewPlayer, campaigns: Play, address: Address) -> Joined:
    """Take a player's seat."""
    seated = campaigns.join(invite, player, address)
    return Joined(campaign=seated.campaign.id, token=seated.token)


class CampaignView(TableView):
    id: str
    name: str
    rules: str
    you: Viewer
    seats: tuple[Viewer, ...]
    archived: bool
    invite: str | None  # for the GM, while it is open
    display: str | None  # for the GM


@router.get("/campaigns/{campaign_id}")
def read_campaign(seat: Seated) -> CampaignView:
    """All that this seat may know of the table."""
    campaign = seat.campaign
    return CampaignView(
        **vars(seat.view()),
        id=campaign.id,
        name=campaign.name,
        rules=campaign.game.key,
        you=seat.viewer,
        seats=tuple(campaign.seats.values()),
        archived=campaign.archived,
        invite=campaign.invite if seat.viewer.is_gm and campaign.invite_open else None,
        display=campaign.display if seat.viewer.is_gm else None,
    )


@router.post("/campaigns/{campaign_id}/actions")
async def perform_action(
    request: Request, seat: Acting, campaigns: Play, idempotency_key: RequestKey = None
) -> EntryView:
    """Do something at the table. `GET /rules` lists each game's actions."""
    return (await wrap_future(campaigns.submit(seat, request, idempotency_key))).view()


@router.post("/campaigns/{campaign_id}/previews/{name}")
def preview(name: str, params: Annotated[Json, Body()], seat: Seated, campaigns: Play) -> Json:
    """Ask the rules a question that changes nothing."""
    return ask(campaigns, seat, name, params).model_dump(mode="json")
