"""A session's recap: its page, the GM's editor, and the card on which the next evening opens."""

from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response

from app.dependencies import Play
from app.play.analysis.recap import choices, for_the_display, previously, recap
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.rates import SEARCHES
from app.rules.core.errors import validated
from app.rules.core.values import Id, Value
from app.rules.table.chat.recaps import edits_of
from app.rules.table.time.clock import Clock
from app.web.routes.log import log_page
from app.web.seats import Seated, rate_limit
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}", dependencies=[rate_limit(SEARCHES)])


class Which(Value):
    session: int
    before: Id | None = None  # an entry, in a session that is too long for one recap


def _which(request: Request, seat: Seat) -> Which:
    asked = {name: value for name in Which.model_fields if (value := request.query_params.get(name))}
    return validated(Which, {"session": seat.campaign.table.one(Clock).session, **asked})


@router.get("/recap")
def session_recap(request: Request, seat: Seated, campaigns: Play) -> Response:
    """With no session named, the last one stands in for one that has only just begun."""
    which = _which(request, seat)
    told = recap(campaigns.log, seat, which.session, which.before)
    if told.is_empty and which.session > 1 and not request.query_params.get("session"):
        which = Which(session=which.session - 1)
        told = recap(campaigns.log, seat, which.session)
    return log_page("recap", request, seat, recap=told, which=which)


@router.get("/recap-editor")
def recap_editor(request: Request, seat: Seated, campaigns: Play) -> Response:
    which = _which(request, seat)
    found = choices(campaigns.log, seat, which.session, which.before)
    edits = edits_of(seat.campaign.table, which.session)
    return html("recap/editor.html", session=which.session, edits=edits, choices=found)


@router.get("/previously")
def last_evenings(seat: Seated, campaigns: Play, since: str = "", in_journal: bool = False) -> Response:
    recaps = previously(campaigns.log, seat, datetime.now(UTC), since)
    if not recaps:
        return Response(status_code=204)
    if in_journal:
        return html("recap/in_journal.html", recap=recaps[-1])
    return html("recap/previously.html", recaps=recaps, viewer=seat.viewer, table=seat.view())


def previously_on_display(campaigns: Campaigns, onlooker: Seat) -> Response:
    campaigns.limiter.spend(SEARCHES, onlooker.key)
    found = for_the_display(campaigns.log, onlooker, datetime.now(UTC))
    if not found:
        return Response(status_code=204)
    return html("recap/display.html", recap=found, clock=onlooker.view().clock)
