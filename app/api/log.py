"""The log, as pages and as a stream."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Header, Query
from pydantic import BaseModel
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.seats import Play, Seated
from app.play.entry_view import EntryView, entry_view
from app.play.follow import follow
from app.play.reading import Page
from app.rules.core.errors import validated

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")


class Entries(BaseModel):
    entries: list[EntryView]


@router.get("/log")
def read_log(
    seat: Seated,
    campaigns: Play,
    after: str = "",
    before: str = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    q: str = "",
) -> Entries:
    """Entries, oldest first. With no cursor, the newest page."""
    page = validated(Page, {"after": after or None, "before": before or None, "limit": limit, "q": q})
    return Entries(entries=campaigns.log.page(seat, page))


@router.get("/events", response_class=EventSourceResponse)
def stream_entries(
    seat: Seated, campaigns: Play, last_event_id: Annotated[str | None, Header()] = None
) -> EventSourceResponse:
    """Server-sent events, each holding one entry. Resumes after `Last-Event-ID`."""
    after = campaigns.log.position(seat, last_event_id) if last_event_id else seat.campaign.seq

    async def events() -> AsyncIterator[ServerSentEvent]:
        async with aclosing(follow(campaigns, seat, after)) as updates:
            async for update in updates:
                for entry in update.new:
                    if view := entry_view(update.seat.campaign, entry, update.seat.viewer):
                        yield ServerSentEvent(view.model_dump_json(), id=view.id)

    return EventSourceResponse(events(), send_timeout=30)
