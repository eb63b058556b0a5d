"""One stream for each open page, carrying just the HTML that has changed for it."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial

from anyio.to_thread import run_sync
from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.routing import Route

from app.dependencies import campaigns_of
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.live.follow import follow
from app.play.live.watchers import Displaced, Stopping
from app.rules.core.errors import Forbidden, validated
from app.rules.table.figures import Figure
from app.web.assets import asset
from app.web.live.browser import Browser
from app.web.live.compression import accepts_gzip
from app.web.live.events import Message, PageEvents
from app.web.live.polling import Polls
from app.web.screen import ONLY_CLAIMS, Screen
from app.web.seats import public_url, seat_in

_FEW_FIGURES = 24  # with more, drawing a page could hold up the event loop, and every other table with it


class OpenPage(BaseModel):
    page: str = "table"
    sheet: str = ""
    held: str = ""
    after: str = ""
    gm: bool | None = None


async def stream(request: Request) -> Response:
    campaigns = campaigns_of(request)
    asked = validated(OpenPage, dict(request.query_params))
    seat = await run_sync(seat_in, request.path_params["campaign_id"], request, campaigns)
    if asked.gm not in (None, seat.viewer.is_gm):
        raise Forbidden("This page was drawn before your role changed.")
    screen = Screen(asked.page, asked.sheet, public_url(request), asked.held)
    if asked.page != ONLY_CLAIMS:
        screen.check(seat.viewer)
    return await send_updates(request, seat, partial(page_updates, campaigns, seat, screen, asked.after))


# A plain Starlette route: FastAPI would hold its dependencies and exit stacks for as long as the stream lasts.
route = Route("/c/{campaign_id}/stream", stream)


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
                    if update.is_a_heartbeat:
                        yield Message("heartbeat")
        except Stopping:
            return
        except Displaced:
            yield Message("displaced")
            return
        # The seat is gone, or has another role. Either way, this page is no longer its page.
        yield Message("reload")

    return messages()


async def send_updates(request: Request, seat: Seat, updates: Callable[[], AsyncGenerator[Message]]) -> Response:
    """As server-sent events or, to a page whose connection holds those back, by long polling."""
    # Scripts from before an upgrade could not work with what is drawn now. A page that is refused loads itself again.
    if request.query_params.get("scripts") not in (None, asset("js/live.js").fingerprint):
        raise Forbidden("This page was drawn by another version of Tableside.")
    if (poll := request.query_params.get("poll")) is None:
        return PageEvents(await run_sync(updates), in_gzip=accepts_gzip(request))
    polls: Polls = request.app.state.polls
    return JSONResponse(await polls.next(seat.key, poll or polls.open(seat.key, await run_sync(updates))))
