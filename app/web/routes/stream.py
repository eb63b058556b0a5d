"""One stream for each open page, carrying just the HTML that has changed for it."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial

from anyio.to_thread import run_sync
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.dependencies import Play
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.live.follow import follow
from app.play.live.watchers import Displaced
from app.rules.core.errors import Forbidden
from app.rules.table.figures import Figure
from app.web.live.browser import Browser
from app.web.live.compression import GZIP_HEADER, GzipEvent, gzip_block
from app.web.live.polling import HEARTBEAT_SECONDS, Message, Polls
from app.web.screen import ONLY_CLAIMS, Screen
from app.web.seats import public_url, seat_in

router = APIRouter(prefix="/c/{campaign_id}")

_FEW_FIGURES = 24  # with more, drawing a page could hold up the event loop, and every other table with it
_LARGE = 10_000  # bytes
_COMMENT = b":\n\n"


@router.get("/stream")
async def stream(
    request: Request,
    campaign_id: str,
    campaigns: Play,
    page: str = "table",
    sheet: str = "",
    held: str = "",
    after: str = "",
    gm: bool | None = None,
) -> Response:
    # Not as a dependency, which FastAPI would hold, with this moment of the campaign, for as long as the stream lasts.
    seat = await run_sync(seat_in, campaign_id, request, campaigns)
    if gm not in (None, seat.viewer.is_gm):
        raise Forbidden("This page was drawn before your role changed.")
    screen = Screen(page, sheet, public_url(request), held)
    if page != ONLY_CLAIMS:
        screen.check(seat.viewer)
    return await send_updates(request, seat, partial(page_updates, campaigns, seat, screen, after))


def page_updates(campaigns: Campaigns, seat: Seat, screen: Screen, after: str) -> AsyncGenerator[Message]:
    start = seat.campaign.seq if not screen.has_log else campaigns.log.position(seat, after) if after else 0
    updates = follow(campaigns, seat, start)
    browser = Browser(screen)
    is_gm = seat.viewer.is_gm

    async def messages() -> AsyncGenerator[Message]:
        try:
            async with aclosing(updates):
                async for update in updates:
                    if update.seat.viewer.is_gm != is_gm:
                        break
                    # Silence when nothing visible changed, or the message itself would give a secret away.
                    connected = campaigns.live.connected(update.seat.campaign.id)
                    draw = partial(browser.bring_up_to_date, update, connected)
                    is_crowded = len(update.seat.campaign.table.all(Figure)) > _FEW_FIGURES
                    if markup := await run_sync(draw) if is_crowded else draw():
                        yield Message("message", markup, browser.last_entry)
                        markup = ""  # or it would stay in memory until there is another
                    for pointer in update.pointers:
                        yield Message("point", pointer.model_dump_json())
        except Displaced:
            yield Message("displaced")
            return
        # The seat is gone, or has another role. Either way, this page is no longer its page.
        yield Message("reload")

    return messages()


async def send_updates(request: Request, seat: Seat, updates: Callable[[], AsyncGenerator[Message]]) -> Response:
    """As server-sent events or, to a page whose connection holds those back, by long polling."""
    if (poll := request.query_params.get("poll")) is None:
        return _event_stream(await run_sync(updates), in_gzip="gzip" in request.headers.get("accept-encoding", ""))
    polls: Polls = request.app.state.polls
    return JSONResponse(await polls.next(seat.key, poll or polls.open(seat.key, await run_sync(updates))))


def _event_stream(messages: AsyncGenerator[Message], *, in_gzip: bool) -> Response:
    packed: Callable[[bytes], bytes] = gzip_block if in_gzip else bytes

    async def events() -> AsyncIterator[bytes]:
        async with aclosing(messages):
            if in_gzip:
                yield GZIP_HEADER
            async for message in messages:
                yield packed(_written(message))
                if len(message.markup) > _LARGE:
                    del message
                    yield packed(_COMMENT)  # the last thing that was sent stays in memory until there is another

    return EventSourceResponse(
        events(),
        headers={"Content-Encoding": "gzip"} if in_gzip else None,
        ping=HEARTBEAT_SECONDS,
        ping_message_factory=partial(GzipEvent if in_gzip else ServerSentEvent, "", event="heartbeat"),
        send_timeout=2 * HEARTBEAT_SECONDS,
    )


def _written(message: Message) -> bytes:
    """Markup is written as ServerSentEvent would write it, in a fraction of the time."""
    if message.event != "message":
        return ServerSentEvent(message.markup, event=message.event).encode()
    lines = message.markup.replace("\r", "&#13;").replace("\n", "\ndata: ")
    return (f"id: {message.last_entry}\ndata: {lines}\n\n" if message.last_entry else f"data: {lines}\n\n").encode()
