"""Importing a file into a campaign. Reading it takes no lock; only the action that follows does."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import SerializeAsAny
from starlette.exceptions import HTTPException
from starlette.requests import Request as HttpRequest

from app.exchange.files import Upload, chunks, lower_limit
from app.exchange.readers import read, refuse_campaign
from app.exchange.reading import ParsedFile
from app.play import tokens
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.pictures import keep
from app.play.writing.capacity import require_room_on_table
from app.play.writing.request import Request
from app.rules.core.act import Act
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.events import spoken
from app.rules.core.tape import Tape
from app.rules.core.values import Value
from app.rules.core.words import label, plural
from app.rules.table.adventure.outline import sections_of
from app.rules.table.content import Content
from app.rules.table.figures import Figure
from app.rules.table.importing import content_from, import_all
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.notebook import Page
from app.rules.table.prep.packed import change_of, own_pages
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.views import FigureView

MAX_IMPORT_BYTES = 5 * 2**20
MAX_ILLUSTRATED_BYTES = 80 * 2**20  # a zip or a pack, which may hold a campaign's worth of pictures

_OPENING = 4096  # bytes, by which a file is known
_MAY_HOLD_PICTURES = re.compile(rb'\APK\x03\x04|"format"\s*:\s*"tableside.pack"')


class PieceView(Value):
    kind: str
    name: str
    change: Literal["new", "updated", "unchanged"]
    fields: tuple[str, ...] = ()  # those that an update changes
    sheet: SerializeAsAny[Value] | None = None  # a creature's
    detail: str = ""
    doubts: tuple[str, ...] = ()  # those of the report's warnings that are about it

    @property
    def is_sure(self) -> bool:
        return not self.doubts


class Report(Value):
    format: str
    character: SerializeAsAny[FigureView] | None  # as the importer will see it
    content: tuple[PieceView, ...]
    warnings: tuple[str, ...]
    created: tuple[str, ...] = ()  # the ids of the new characters and content; none in a preview
    entry: str | None = None  # the one to undo
    to_the_game: tuple[str, ...] = ()  # what a preset changes in its names, rule tables and house rules

    @property
    def changes_anything(self) -> bool:
        return bool(self.character or self.to_the_game) or any(piece.change != "unchanged" for piece in self.content)


async def receive_upload(request: HttpRequest, seat: Seat, filename: str) -> Upload:
    data = bytearray()
    try:
        async for chunk in chunks(request, MAX_ILLUSTRATED_BYTES):
            data += chunk
            if len(data) >= _OPENING and not (seat.viewer.is_gm and _MAY_HOLD_PICTURES.search(data[:_OPENING])):
                lower_limit(request, MAX_IMPORT_BYTES, len(data))
    except HTTPException:  # too large, which a campaign file well may be
        refuse_campaign(bytes(data))
        raise
    return Upload(bytes(data), filename)


def preview_import(seat: Seat, upload: Upload) -> Report:
    return _rehearse(seat, read(upload, seat.campaign.game, seat.campaign.table))


def perform_import(campaigns: Campaigns, seat: Seat, upload: Upload, request_key: str | None = None) -> Report:
    reading = read(upload, seat.campaign.game, seat.campaign.table)
    report = _rehearse(seat, reading)
    pictures = filter(None, (reading.picture, *reading.illustrations))
    keep(campaigns, seat.campaign.id, [picture.data for picture in pictures])
    entry = campaigns.act(seat, _request(reading), request_key)
    created = entry.created
    character = report.character
    if character:  # its notes, saved rolls and prompts are not things of their own to the importer
        created, character = created[:1], character.model_copy(update={"id": created[0]})
    return report.model_copy(update={"created": created, "character": character, "entry": entry.id})


def _request(reading: ParsedFile) -> Request:
    return Request(action=import_all.name, params=reading.params)


def _rehearse(seat: Seat, reading: ParsedFile) -> Report:
    """The real action, run on a copy of the table, so a preview cannot promise what the import would not do."""
    game = seat.campaign.game
    before = seat.campaign.table
    act = Act(game, before, seat.viewer, Tape(tokens.fair_die), tokens.new_id())
    import_all(act, _request(reading).params)
    after = apply(before, act.outcome().changes, game.kinds)
    require_room_on_table(before, after)
    told = [event for event in act.outcome().events if not event.headline]
    keys = [content_from(act, piece).key for piece in reading.content]
    keys += [(Encounter.kind, encounter.name.casefold()) for encounter in reading.encounters]
    pieces = (*_pages(reading, before), *_pieces(keys, before, after))
    character = after.find(Figure, act.created[0]) if reading.character else None
    warnings = (*reading.warnings, *_lost_edits(reading, before))
    return Report(
        format=reading.format,
        character=game.character_view(after, character, seat.viewer) if character else None,
        content=tuple(_with_doubts(piece, warnings) for piece in pieces),
        warnings=(*warnings, *_namesakes(character, before)),
        to_the_game=() if character else tuple(spoken(event.parts) for event in told if event.audience is None),
    )


def _with_doubts(piece: PieceView, warnings: tuple[str, ...]) -> PieceView:
    return piece.model_copy(update={"doubts": tuple(each for each in warnings if each.startswith(f"{piece.name}: "))})


def _pages(reading: ParsedFile, before: Table) -> Iterator[PieceView]:
    known = own_pages(before)
    for page in reading.pages:
        detail = plural(len(sections_of(page.text)), "section")
        yield PieceView(kind=Page.kind, name=page.title, change=change_of(page, known.get(page.key)), detail=detail)


def _lost_edits(reading: ParsedFile, before: Table) -> Iterator[str]:
    known = own_pages(before)
    for page in reading.pages:
        if (old := known.get(page.key)) and old.revision and old.text != page.text:
            yield f"{page.title}: this replaces the page that is here, with any edits that you made to it."


def _namesakes(new: Figure | None, table: Table) -> Iterator[str]:
    if new and any(old.is_character and old.name.casefold() == new.name.casefold() for old in table.all(Figure)):
        yield f"{new.name} is in the party already. This adds a second, and leaves the first as they are."


def _pieces(keys: list[tuple[str, str]], before: Table, after: Table) -> Iterator[PieceView]:
    now = {content.key: content for content in after.all(Content)}
    for new in map(now.__getitem__, keys):
        old = before.find(Content, new.id)
        fields = tuple(map(label, _differences(old, new))) if old else ()
        yield PieceView(
            kind=new.kind,
            name=new.name,
            change="new" if old is None else "updated" if fields else "unchanged",
            fields=fields,
            sheet=new.sheet if isinstance(new, Creature) else None,
            detail=f"{new.dice}, {plural(len(new.rows), 'row')}" if isinstance(new, RandomTable) else "",
        )


def _differences(old: Content, new: Content) -> Iterable[str]:
    if isinstance(old, Creature) and isinstance(new, Creature):
        changed = [name for name, value in vars(new.sheet).items() if value != vars(old.sheet)[name]]
        return changed + ["picture"] * (old.picture != new.picture)
    return old.differences(new)
