"""The log, as pages, as files, summed up and as a stream."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.description import sends
from app.api.seats import Seated, rate_limit
from app.dependencies import Play
from app.play.analysis.card_stats import CardCount, card_counts
from app.play.analysis.dice_stats import PlayerDice, tallies
from app.play.analysis.recap import Recap, recap
from app.play.live.follow import follow
from app.play.live.watchers import Displaced, Stopping
from app.play.log.download import Form, download
from app.play.log.entry_view import EntryView, entry_view
from app.play.log.reader import Filter, LogQuery
from app.play.log.search_index import Kind
from app.play.rates import DOWNLOADS, SEARCHES
from app.rules.core.errors import validated

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")

_EVENTS = "Each event's `data` is an `EntryView` as JSON, and its `id` is that entry's. Comments keep the line open."


class Entries(BaseModel):
    entries: list[EntryView]


class Statistics(BaseModel):
    players: list[PlayerDice]
    cards: list[CardCount] = []


def _filter(
    q: Annotated[str, Query(description="Words in any order and case, and any quoted phrase.")] = "",
    character: Annotated[str, Query(description="A character's id, for their history.")] = "",
    kind: Annotated[Kind | None, Query(description="A `moment` is an entry that is marked for a recap.")] = None,
    session: Annotated[int | None, Query(description="A game session's number.")] = None,
) -> Filter:
    return validated(Filter, {"q": q, "character": character or None, "kind": kind, "session": session})


Filtered = Annotated[Filter, Depends(_filter)]


@router.get("/log")
def read_log(
    seat: Seated,
    campaigns: Play,
    only: Filtered,
    after: str = "",
    before: str = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> Entries:
    """Entries, oldest first. `after` and `before` are entries' ids; with neither, the newest page."""
    if only != Filter():
        campaigns.limiter.spend(SEARCHES, seat.key)
    page = validated(LogQuery, {**vars(only), "after": after or None, "before": before or None, "limit": limit})
    return Entries(entries=campaigns.log.page(seat, page))


@router.get(
    "/log.{form}",
    dependencies=[rate_limit(DOWNLOADS)],
    response_class=StreamingResponse,
    responses=sends("A file.", "text/markdown", "text/csv"),
)
def download_log(form: Form, seat: Seated, campaigns: Play, only: Filtered, zone: str = "UTC") -> StreamingResponse:
    """All that this seat may see of the log, as Markdown or CSV.

    `zone` is a name such as Europe/Oslo. If it is unknown, times are in UTC.
    Markdown has its markup escaped. CSV is UTF-8, with a `'` wherever a cell could begin a formula.
    """
    file = download(campaigns.log, seat, only, form, zone)
    return StreamingResponse(file.chunks, headers=file.headers)


@router.get("/recap", dependencies=[rate_limit(SEARCHES)])
def read_recap(seat: Seated, campaigns: Play, session: int | None = None, before: str = "") -> Recap:
    """The story of a game session, and its notable moments: the present one, unless another is named."""
    return recap(campaigns.log, seat, session, before or None)


@router.get("/statistics", dependencies=[rate_limit(SEARCHES)])
def read_statistics(seat: Seated, campaigns: Play, session: int | None = None) -> Statistics:
    """How often each player's d20s have shown each face, or each card was used, in one game session or in all."""
    return Statistics(players=tallies(campaigns.log, seat, session), cards=card_counts(campaigns.log, seat, session))


@router.get("/events", response_class=EventSourceResponse, responses=sends(_EVENTS, "text/event-stream"))
def stream_entries(
    seat: Seated, campaigns: Play, last_event_id: Annotated[str | None, Header()] = None
) -> EventSourceResponse:
    """Server-sent events, each holding one entry. Resumes after `Last-Event-ID`."""
    after = campaigns.log.position(seat, last_event_id) if last_event_id else seat.campaign.seq

    async def events() -> AsyncIterator[ServerSentEvent]:
        with suppress(Displaced, Stopping):
            async with aclosing(follow(campaigns, seat, after)) as updates:
                async for update in updates:
                    for entry in update.new:
                        if view := entry_view(update.seat.campaign, entry, update.seat.viewer):
                            yield ServerSentEvent(view.model_dump_json(), id=view.id)

    return EventSourceResponse(events())
