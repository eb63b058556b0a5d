"""The log's own pages and fragments."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from app.dependencies import Play
from app.play.analysis.card_stats import card_counts
from app.play.analysis.dice_stats import ENOUGH_TO_JUDGE, tallies
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.log.download import Form, download
from app.play.log.reader import Filter, LogQuery
from app.play.rates import DOWNLOADS, SEARCHES
from app.rules.core.errors import validated
from app.web.screen import Screen
from app.web.seats import Seated, public_url, rate_limit
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}")

LOG_PAGE = 30
AT_FIRST = 10  # the rest loads as it comes into sight


def _filter(request: Request) -> Filter:
    """A form sends the fields that were left empty too."""
    return validated(Filter, {k: v for k, v in request.query_params.items() if v and k in Filter.model_fields})


Filtered = Annotated[Filter, Depends(_filter)]


def newest_entries(seat: Seat, campaigns: Campaigns) -> dict[str, Any]:
    """What the table page shows of the log when it opens."""
    found = campaigns.log.newest(seat, AT_FIRST + 1)
    more = len(found) > AT_FIRST
    ends = {"more": more, "more_after": False, "from_the_start": not more}
    return {"entries": found[-AT_FIRST:], **ends, "query": "", "at_table": True}


@router.get("/log", dependencies=[rate_limit(SEARCHES)])
def whole_log(request: Request, seat: Seated, campaigns: Play, only: Filtered, entry: str = "") -> Response:
    """It opens at the newest entry, or at the one that a link names."""
    stretch = _around(seat, campaigns, only, entry) if entry else _stretch(seat, campaigns, only)
    return log_page(
        "search",
        request,
        seat,
        **stretch,
        only=only,
        departed=campaigns.log.departed(seat),
        linked=entry,
        at_table=False,
    )


@router.get("/log-entries", dependencies=[rate_limit(SEARCHES)])
def more_entries(
    seat: Seated, campaigns: Play, only: Filtered, before: str = "", after: str = "", at_table: bool = False
) -> Response:
    return html("log_page.html", **_stretch(seat, campaigns, only, before=before, after=after), at_table=at_table)


@router.get("/log.{form}", dependencies=[rate_limit(DOWNLOADS)])
def download_log(form: Form, seat: Seated, campaigns: Play, only: Filtered, zone: str = "") -> Response:
    file = download(campaigns.log, seat, only, form, zone)
    return StreamingResponse(file.chunks, headers=file.headers)


@router.get("/statistics", dependencies=[rate_limit(SEARCHES)])
def dice_statistics(request: Request, seat: Seated, campaigns: Play, only: Filtered) -> Response:
    if deeds := seat.campaign.game.tallied:
        cards = card_counts(campaigns.log, seat, only.session)
        return log_page("cards", request, seat, cards=cards, deeds=deeds, only=only)
    found = tallies(campaigns.log, seat, only.session)
    return log_page("statistics", request, seat, tallies=found, only=only, enough=ENOUGH_TO_JUDGE)


@router.get("/offers/{entry_id}")
def offers_menu(entry_id: str, seat: Seated, campaigns: Play) -> Response:
    """Fetched on opening: every seat has its own, and most are never looked at."""
    return html("log/offers.html", entry=campaigns.log.entry(seat, entry_id))


@router.get("/speakers")
def speakers(seat: Seated) -> Response:
    """One region of the table page, alone."""
    return html("regions/speakers.html", table=seat.view(), viewer=seat.viewer)


def log_page(name: str, request: Request, seat: Seat, **context: Any) -> Response:
    frame = Screen(name, "", public_url(request)).context(seat, frozenset())
    return html(f"log/{name}.html", **frame, regions={}, **context)


def _stretch(seat: Seat, campaigns: Campaigns, only: Filter, before: str = "", after: str = "") -> dict[str, Any]:
    """A page of entries, and whether it goes on in the direction of reading."""
    page = validated(LogQuery, {**vars(only), "before": before or None, "after": after or None, "limit": LOG_PAGE + 1})
    found = campaigns.log.page(seat, page)
    goes_on = len(found) > LOG_PAGE
    query = urlencode(only.model_dump(exclude_defaults=True))
    return {
        "entries": found[:LOG_PAGE] if after else found[-LOG_PAGE:],
        "more": goes_on and not after,
        "more_after": goes_on and bool(after),
        "from_the_start": not (goes_on or after or query),
        "query": query,
    }


def _around(seat: Seat, campaigns: Campaigns, only: Filter, entry_id: str) -> dict[str, Any]:
    entry = campaigns.log.entry(seat, entry_id)
    earlier = _stretch(seat, campaigns, only, before=entry.id)
    later = _stretch(seat, campaigns, only, after=entry.id)
    return {**earlier, "entries": [*earlier["entries"], entry, *later["entries"]], "more_after": later["more_after"]}
