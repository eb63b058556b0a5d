"""One stream for each open page, carrying just the HTML that has changed for it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing
from typing import Any

from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.play.answers import latest_answers
from app.play.campaign import Campaign, Seat
from app.play.campaigns import Campaigns
from app.play.entry import UNDO
from app.play.entry_view import EntryView, entry_view
from app.play.follow import Update, follow
from app.web.rendering import render
from app.web.screen import Screen
from app.web.seats import Play, Seated, public_url

router = APIRouter(prefix="/c/{campaign_id}")

HEARTBEAT_SECONDS = 15  # static/js/live.js reconnects after missing two


@router.get("/stream")
def stream(
    request: Request, seat: Seated, campaigns: Play, page: str = "table", sheet: str = "", after: str = ""
) -> EventSourceResponse:
    screen = Screen(page, sheet, public_url(request))
    screen.check(seat.viewer)
    return page_stream(campaigns, seat, screen, after)


def page_stream(campaigns: Campaigns, seat: Seat, screen: Screen, after: str) -> EventSourceResponse:
    start = seat.campaign.seq if not screen.has_log else campaigns.log.position(seat, after) if after else 0

    async def messages() -> AsyncIterator[ServerSentEvent]:
        browser = Browser(screen)
        async with aclosing(follow(campaigns, seat, start)) as updates:
            async for update in updates:
                if update.seat.viewer.is_gm != seat.viewer.is_gm:
                    break
                # Silence when nothing visible changed, or the message itself would give a secret away.
                if changed := browser.bring_up_to_date(update, campaigns.live.connected(seat.campaign.id)):
                    yield ServerSentEvent(changed, id=browser.last_entry)
        # The seat is gone, or has another role. Either way, this page is no longer its page.
        yield ServerSentEvent("", event="reload")

    return EventSourceResponse(
        messages(),
        ping=HEARTBEAT_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="heartbeat"),
        send_timeout=2 * HEARTBEAT_SECONDS,
    )


class Browser:
    """What a page is showing, as far as its stream knows."""

    def __init__(self, screen: Screen) -> None:
        self.last_entry: str | None = None
        self._screen = screen
        self._drawn_from: tuple[object, ...] = ()
        self._context: dict[str, Any] = {}
        self._regions: dict[str, str] = {}
        self._changeable: dict[str, EntryView] | None = None  # entries whose buttons may yet come or go
        self._latest: EntryView | None = None

    def bring_up_to_date(self, update: Update, connected: frozenset[str]) -> str:
        swaps = list(self._changed_regions(update, connected))
        if self._screen.has_log:
            swaps += self._changed_log(update)
        return "".join(swaps)

    def _changed_regions(self, update: Update, connected: frozenset[str]) -> Iterator[str]:
        campaign = update.seat.campaign
        drawn_from = (campaign.table, campaign.seats, connected, latest_answers(campaign))
        if drawn_from == self._drawn_from:
            return
        self._drawn_from, context = drawn_from, self._screen.context(update.seat, connected)
        if context == self._context:
            return
        self._context = context
        for name, markup in self._screen.regions(context).items():
            if self._regions.get(name) != markup:
                self._regions[name] = markup
                yield _swap(name, "innerMorph", markup)

    def _changed_log(self, update: Update) -> Iterator[str]:
        campaign, viewer = update.seat.campaign, update.seat.viewer
        changeable = _changeable(campaign)
        # A page that has just connected may hold stale buttons on any recent entry.
        watched = {entry.id for entry in campaign.recent} if self._changeable is None else {*self._changeable}
        candidates = [entry for entry in campaign.recent if entry.id in watched | changeable]
        new = {entry.id for entry in update.new}
        entries = {entry.id: entry for entry in (*update.restated, *candidates) if entry.id not in new}
        views = (entry_view(campaign, entry, viewer) for entry in (*entries.values(), *update.new))

        shown, self._changeable = self._changeable or {}, {}
        for view in filter(None, views):
            if view.id in new:
                self.last_entry = view.id
                yield _swap("entries", "beforeend", render("entry.html", entry=view, arrived=True))
            elif view != shown.get(view.id):
                yield _swap(f"entry-{view.id}", "outerMorph", render("entry.html", entry=view, arrived=False))
            if view.id in changeable:
                self._changeable[view.id] = view

        newest_first = (entry_view(campaign, entry, viewer) for entry in reversed(campaign.recent))
        latest = next(filter(None, newest_first), None)
        if latest and latest != self._latest:
            self._latest = latest
            yield _swap("latest", "innerMorph", render("latest.html", entry=latest))


def _changeable(campaign: Campaign) -> set[str]:
    return {*campaign.open_offers, *(entry.id for entry in campaign.recent[-1:] if entry.action == UNDO)}


def _swap(target: str, how: str, markup: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{markup}</hx-partial>'
