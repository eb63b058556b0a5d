"""One stream for each open page, carrying just the HTML that has changed for it."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.follow import follow
from app.play.live import Displaced
from app.rules.core.errors import Forbidden
from app.web.browser import Browser
from app.web.screen import Screen
from app.web.seats import Play, public_url, seat_in

router = APIRouter(prefix="/c/{campaign_id}")

HEARTBEAT_SECONDS = 15  # static/js/live.js reconnects after missing two
_LARGE = 10_000  # bytes
_COMMENT = b":\n\n"


@router.get("/stream")
def stream(
    request: Request,
    campaign_id: str,
    campaigns: Play,
    page: str = "table",
    sheet: str = "",
    held: str = "",
    after: str = "",
    gm: bool | None = None,
) -> EventSourceResponse:
    # Not as a dependency, which FastAPI would hold, with this moment of the campaign, for as long as the stream lasts.
    seat = seat_in(campaign_id, request, campaigns)
    if gm not in (None, seat.viewer.is_gm):
        raise Forbidden("This page was drawn before your role changed.")
    screen = Screen(page, sheet, public_url(request), held)
    screen.check(seat.viewer)
    return page_stream(campaigns, seat, screen, after)


def page_stream(campaigns: Campaigns, seat: Seat, screen: Screen, after: str) -> EventSourceResponse:
    start = seat.campaign.seq if not screen.has_log else campaigns.log.position(seat, after) if after else 0
    updates, browser, is_gm = follow(campaigns, seat, start), Browser(screen, seat.campaign.game.key), seat.viewer.is_gm

    async def messages() -> AsyncIterator[ServerSentEvent | bytes]:
        try:
            async with aclosing(updates):
                async for update in updates:
                    if update.seat.viewer.is_gm != is_gm:
                        break
                    # Silence when nothing visible changed, or the message itself would give a secret away.
                    connected = campaigns.live.connected(update.seat.campaign.id)
                    if message := _message(browser.bring_up_to_date(update, connected), browser.last_entry):
                        yield message
                    if len(message) > _LARGE:
                        # The last message stays in memory until there is another.
                        yield (message := _COMMENT)
        except Displaced:
            yield ServerSentEvent("", event="displaced")
            return
        # The seat is gone, or has another role. Either way, this page is no longer its page.
        yield ServerSentEvent("", event="reload")

    return EventSourceResponse(
        messages(),
        ping=HEARTBEAT_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="heartbeat"),
        send_timeout=2 * HEARTBEAT_SECONDS,
    )


def _message(markup: str, last_entry: str | None) -> bytes:
    """As ServerSentEvent would write it, in a fraction of the time."""
    if not markup:
        return b""
    lines = markup.replace("\r", "&#13;").replace("\n", "\ndata: ")
    return (f"id: {last_entry}\ndata: {lines}\n\n" if last_entry else f"data: {lines}\n\n").encode()
