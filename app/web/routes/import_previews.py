"""A file that is sent from the Import page, once. It waits while it is previewed and put right, and is imported."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from app.dependencies import Play
from app.exchange.book_preview import BookPreview, book_preview
from app.exchange.files import PdfUpload, Upload, receive
from app.exchange.imports import as_chosen, import_reading, read_upload, rehearse
from app.exchange.printed import pages
from app.exchange.reading import ParsedFile
from app.exchange.receiving import OPENING, receive_upload, require_room_for
from app.exchange.report import Report
from app.exchange.short_turns import short_turns
from app.exchange.waiting import WaitingFile
from app.play.campaign import Seat
from app.play.campaigns import originals
from app.play.rates import PRINTED_PAGES, REHEARSALS, UPLOADS
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.values import Json
from app.rules.table.books.outline import first_room
from app.rules.table.files.books import earlier_version_of
from app.rules.table.files.fixes import MOST_FIXES, Fix
from app.web.forms import nest
from app.web.screen import CampaignSummary
from app.web.seats import Form, Seated, rate_limit
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}")

Key = Annotated[str, Path(pattern=r"^[\w-]+$", min_length=8, max_length=64)]
FixCount = Annotated[int, Query(ge=0)]


async def _waiting(seat: Seated, campaigns: Play, file_key: Key) -> WaitingFile:
    return WaitingFile.of(campaigns.database, seat, file_key)


Waiting = Annotated[WaitingFile, Depends(_waiting)]


@router.post("/import/opening", status_code=204)
async def check_opening(request: Request, seat: Seated, size: int, filename: str = "") -> None:
    """A browser hears no refusal until it has sent all of a file, so it asks first about a large one."""
    require_room_for(seat, Upload(await receive(request, OPENING), filename), size)


@router.post("/import/{file_key}/file", dependencies=[rate_limit(UPLOADS)])
async def send_file(
    request: Request,
    seat: Seated,
    campaigns: Play,
    waiting: Waiting,
    file_key: Key,
    filename: str = "",
    book: str | None = None,
) -> Response:
    """The reply is its preview."""

    def read(upload: Upload | PdfUpload) -> Response:
        waiting.tell_progress("")
        if isinstance(upload, PdfUpload):
            originals.require_room(campaigns, seat.campaign.id, upload.sha256, upload.path.stat().st_size)
        reading = read_upload(seat, upload, waiting.tell_progress)
        page = _preview(seat, file_key, reading, book)
        waiting.keep(reading)
        return page

    with waiting.arriving():
        return await run_in_threadpool(read, await receive_upload(request, seat, filename, waiting.pdf))


@router.get("/import/{file_key}/progress")
def progress(waiting: Waiting) -> Response:
    """Empty, once there is a preview."""
    return PlainTextResponse(waiting.progress() or "")


@router.post("/import/{file_key}/cancel", status_code=204)
def cancel(waiting: Waiting) -> None:
    waiting.discard()


@router.get("/import/{file_key}/preview", dependencies=[rate_limit(REHEARSALS)])
def preview(
    seat: Seated, waiting: Waiting, file_key: Key, book: str | None = None, section: str = "", page: int | None = None
) -> Response:
    if report := waiting.report():
        return _page(seat, report, chosen_book=book)
    return _preview(seat, file_key, waiting.reading(), book, section, page)


@router.get("/import/{file_key}/pages/{number}", dependencies=[rate_limit(PRINTED_PAGES)])
def printed_page(waiting: Waiting, number: int) -> Response:
    reading = waiting.reading()
    if not (reading.pdf and reading.original):
        raise Missing("That file has no printed pages.")
    return Response(pages.drawn_page(reading.pdf, reading.original.id, number), headers=pages.HEADERS)


@router.post("/do/import/{file_key}/fix/{fix_action}", status_code=204, dependencies=[rate_limit(REHEARSALS)])
def add_fix(seat: Seated, waiting: Waiting, fix_action: str, after: FixCount, fields: Form) -> None:
    """`after` is how many fixes the page showed, so one that is sent twice counts once."""
    fix = validated(Fix, {"action": fix_action, "params": nest(fields)})
    reading = waiting.reading()
    if fix in reading.fixes[after:]:
        return
    if len(reading.fixes) >= MOST_FIXES:
        raise Refusal(f"A preview takes {MOST_FIXES} changes. Import the book, and go on in its reader.")
    fixes = (*reading.fixes, fix)
    rehearse(seat, replace(reading, fixes=fixes))
    waiting.keep_fixes(fixes)


@router.post("/do/import/{file_key}/take-back", status_code=204)
def take_back(waiting: Waiting, leaving: FixCount) -> None:
    waiting.keep_fixes(waiting.reading().fixes[:leaving])


@router.post("/import/{file_key}/confirm", dependencies=[rate_limit(UPLOADS)])
def confirm(
    seat: Seated,
    campaigns: Play,
    waiting: Waiting,
    file_key: Key,
    book: str = "",
    replace: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    report = waiting.report()
    if report is None:
        report = import_reading(
            campaigns, seat, as_chosen(waiting.reading(with_pictures=True), replace, book), file_key
        )
        waiting.finish(report)
    return _page(seat.within(campaigns.current(seat.campaign.id) or seat.campaign), report, chosen_book=book)


@short_turns()
def _preview(
    seat: Seat, key: str, reading: ParsedFile, chosen: str | None, section: str = "", page: int | None = None
) -> Response:
    """Until the GM has `chosen` a book, or none, a file that is plainly a new version is shown as one."""
    rehearsal = rehearse(seat, as_chosen(reading, book=chosen))
    is_undecided = chosen is None and rehearsal.report.is_a_new_book
    if is_undecided and (earlier := earlier_version_of(seat.campaign.table, reading.pages)):
        rehearsal = rehearse(seat, as_chosen(reading, book=earlier.id))
    book = rehearsal.fixed and book_preview(rehearsal, rehearsal.fixed, seat.viewer, section)
    return _page(seat, rehearsal.report, book, key=key, chosen_book=rehearsal.reading.book, printed_page=page)


def _page(seat: Seat, report: Report, book: BookPreview | None = None, **choices: Any) -> Response:
    context: Json = {"viewer": seat.viewer, "table": seat.view(), "campaign": CampaignSummary.of(seat.campaign)}
    room = first_room(seat.campaign.table, report.book) if report.entry and report.book else None
    return html("exchange/report.html", **context, **choices, report=report, book=book, first_room=room)
