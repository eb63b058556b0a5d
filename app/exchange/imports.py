"""Importing a file into a campaign. Reading it takes no lock; only the action that follows does."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from app.exchange.files import PdfUpload, Upload
from app.exchange.pdf.conversion import said_once
from app.exchange.pdf.reader import read_pdf
from app.exchange.readers import read
from app.exchange.reading import ParsedFile
from app.exchange.report import PieceView, Report, piece_view
from app.exchange.short_turns import short_turns
from app.exchange.workers import Watcher, unwatched
from app.play import tokens
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, originals
from app.play.campaigns.pictures import keep
from app.play.writing.capacity import require_room_on_table
from app.play.writing.request import RequestWithPictures
from app.rules.core.act import Act
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.errors import validated
from app.rules.core.events import spoken
from app.rules.core.matching import same_name
from app.rules.core.tape import Tape
from app.rules.table.books.documents import Book, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.views import BookTitle
from app.rules.table.figures import Figure
from app.rules.table.files.books import namesakes_of
from app.rules.table.files.fixes import Fixed, put_right
from app.rules.table.files.importing import Import, bring_in, import_all, with_the_gms_edits
from app.rules.table.files.outcomes import Outcome, may_replace
from app.rules.table.prep.dialect import dialect_at
from app.rules.table.table_view import figure_view
from app.rules.table.variant.preset import Preset


@dataclass(frozen=True)
class Rehearsal:
    reading: ParsedFile
    report: Report
    outcomes: list[Outcome]
    after: Table
    fixed: Fixed | None  # if the file holds one new book


def preview_import(
    seat: Seat, upload: Upload | PdfUpload, replace: tuple[str, ...] = (), book: str | None = None
) -> Report:
    return rehearse(seat, as_chosen(read_upload(seat, upload), replace, book)).report


def perform_import(
    campaigns: Campaigns,
    seat: Seat,
    upload: Upload | PdfUpload,
    request_key: str | None = None,
    replace: tuple[str, ...] = (),
    book: str | None = None,
) -> Report:
    return import_reading(campaigns, seat, as_chosen(read_upload(seat, upload), replace, book), request_key)


@short_turns()
def read_upload(seat: Seat, upload: Upload | PdfUpload, watch: Watcher = unwatched) -> ParsedFile:
    game, table = seat.campaign.game, seat.campaign.table
    if isinstance(upload, PdfUpload):
        reading = read_pdf(upload, dialect_at(game, table), watch)
    else:
        reading = read(upload, game, table, is_gm=seat.viewer.is_gm)
    return dataclasses.replace(reading, filename=upload.name)


def as_chosen(reading: ParsedFile, replace: tuple[str, ...] = (), book: str | None = None) -> ParsedFile:
    """`replace` and `book` are as in the action `import`."""
    return dataclasses.replace(reading, replace=replace, book=book or None)


def import_reading(campaigns: Campaigns, seat: Seat, reading: ParsedFile, request_key: str | None) -> Report:
    report = rehearse(seat, reading).report
    if reading.pdf and reading.original:  # before any picture is kept
        originals.require_room(campaigns, seat.campaign.id, reading.original.id, reading.pdf.stat().st_size)
    pictures = filter(None, (reading.picture, *reading.illustrations))
    keep(campaigns, seat.campaign.id, [picture.data for picture in pictures])
    if reading.pdf:
        originals.keep(campaigns, seat.campaign.id, reading.pdf, reading.filename)
    entry = campaigns.act(seat, _request(reading), request_key)
    created = entry.created
    character = report.character
    if character:  # its notes, saved rolls and prompts are not things of their own to the importer
        created, character = created[:1], character.model_copy(update={"id": created[0]})
    done = {"created": created, "character": character, "entry": entry.id, "book": entry.result.get("book")}
    return report.model_copy(update=done)


def _request(reading: ParsedFile) -> RequestWithPictures:
    sent = [reading.picture.id] if reading.picture else []
    return RequestWithPictures(action=import_all.name, params=reading.params, pictures=sent)


@short_turns()
def rehearse(seat: Seat, reading: ParsedFile) -> Rehearsal:
    """The real action, run on a copy of the table, so a preview cannot promise what the import would not do."""
    game = seat.campaign.game
    before = seat.campaign.table
    request = _request(reading)
    act = Act(game, before, seat.viewer, Tape(tokens.fair_die), tokens.new_id(), uploads=request.pictures)
    params = validated(Import, request.params, act.words)
    kept_edits = _edits_to_the_game(act, params)
    outcomes = bring_in(act, params)
    fixed = put_right(act, params.fixes)
    done = act.outcome()
    after = apply(before, done.changes, game.kinds)
    require_room_on_table(before, after)
    told = [event for event in done.events if not event.headline]
    character = after.find(Figure, act.created[0]) if reading.character else None
    book = before.find(Book, act.result.get("book"))
    namesakes = () if book else tuple(BookTitle(id=it.id, title=it.title) for it in namesakes_of(before, params.pages))
    warnings = (*reading.warnings, *_about_namesakes(character, namesakes, before), *_about_losses(book, before, after))
    doubts = (f"{each.name}: {doubt}" for each in outcomes for doubt in each.doubts)
    report = Report(
        format=reading.format,
        character=figure_view(after, game, character.id, seat.viewer) if character else None,
        content=(*kept_edits, *(piece_view(each, act.words, fixed.book if fixed else None) for each in outcomes)),
        warnings=(*said_once(reading.doubts), *doubts, *warnings),
        book=book.id if book else None,
        namesakes=namesakes,
        holds_a_book="book" in act.result,
        to_the_game=() if character else tuple(spoken(event.parts) for event in told if event.audience is None),
        other_warnings=warnings if fixed else (*said_once(reading.doubts), *warnings),
        filename=reading.filename,
        is_a_new_book=fixed is not None,
    )
    return Rehearsal(reading, report, outcomes, after, fixed)


def _edits_to_the_game(act: Act, params: Import) -> list[PieceView]:
    if may_replace(params.replace, Preset.kind) or with_the_gms_edits(act, params) == params:
        return []
    return [PieceView(kind=Preset.kind, id=Preset.kind, name="Your edits to the game and its rules", change="kept")]


def _about_losses(book: Book | None, before: Table, after: Table) -> Iterator[str]:
    """The wrong book is easily picked from the list."""
    sections = list(library_of(before).sections_in(book.id)) if book else []
    lost = sum(after.find(Section, each.id) is None for each in sections)
    if book and lost > max(len(sections) / 2, 2):
        yield f"This would remove {lost} of the {len(sections)} sections of “{book.title}”. Is that the right book?"


def _about_namesakes(new: Figure | None, books: tuple[BookTitle, ...], table: Table) -> Iterator[str]:
    if new and any(old.is_character and same_name(old.name, new.name) for old in table.all(Figure)):
        yield f"{new.name} is in the party already. This adds a second, and leaves the first as they are."
    for book in books:
        yield f"You have “{book.title}” already. This is a second book, unless you call it a new version of that."
