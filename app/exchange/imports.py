"""Importing a file into a campaign. Reading it takes no lock; only the action that follows does."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import SerializeAsAny
from starlette.exceptions import HTTPException
from starlette.requests import Request as HttpRequest

from app.exchange import portraits
from app.exchange.files import Upload, chunks
from app.exchange.readers import read, refuse_campaign
from app.exchange.reading import ParsedFile
from app.play import tokens
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.writing.capacity import require_room_on_table
from app.play.writing.request import Request
from app.rules.core.act import Act
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.tape import Tape
from app.rules.core.values import Value
from app.rules.core.words import label
from app.rules.table.content import Content
from app.rules.table.figures import Figure
from app.rules.table.importing import content_from, import_all
from app.rules.table.prep.bestiary import Creature
from app.rules.table.views import FigureView

MAX_IMPORT_BYTES = 5 * 2**20


class PieceView(Value):
    kind: str
    name: str
    change: Literal["new", "updated", "unchanged"]
    fields: tuple[str, ...] = ()  # those that an update changes
    sheet: SerializeAsAny[Value] | None = None  # a creature's


class Report(Value):
    format: str
    character: SerializeAsAny[FigureView] | None  # as the importer will see it
    content: tuple[PieceView, ...]
    warnings: tuple[str, ...]
    created: tuple[str, ...] = ()  # the ids of the new characters and content; none in a preview
    entry: str | None = None  # the one to undo

    @property
    def changes_anything(self) -> bool:
        return self.character is not None or any(piece.change != "unchanged" for piece in self.content)


async def receive_upload(request: HttpRequest, filename: str = "") -> Upload:
    data = bytearray()
    try:
        async for chunk in chunks(request, MAX_IMPORT_BYTES):
            data += chunk
    except HTTPException:  # too large, which a campaign file well may be
        refuse_campaign(bytes(data))
        raise
    return Upload(bytes(data), filename)


def preview_import(seat: Seat, upload: Upload) -> Report:
    return _rehearse(seat, read(upload, seat.campaign.game))


def perform_import(campaigns: Campaigns, seat: Seat, upload: Upload, request_key: str | None = None) -> Report:
    reading = read(upload, seat.campaign.game)
    report = _rehearse(seat, reading)
    if reading.picture:
        portraits.keep(campaigns, seat, reading.picture)
    entry = campaigns.act(seat, _request(reading), request_key)
    created = entry.created
    character = report.character
    if character:  # its notes, saved rolls and prompts are not things of their own to the importer
        created, character = created[:1], character.model_copy(update={"id": created[0]})
    return report.model_copy(update={"created": created, "character": character, "entry": entry.id})


def _request(reading: ParsedFile) -> Request:
    return Request(action=import_all.name, params={"character": reading.character, "content": reading.content})


def _rehearse(seat: Seat, reading: ParsedFile) -> Report:
    """The real action, run on a copy of the table, so a preview cannot promise what the import would not do."""
    game = seat.campaign.game
    before = seat.campaign.table
    act = Act(game, before, seat.viewer, Tape(tokens.fair_die), tokens.new_id())
    import_all(act, _request(reading).params)
    after = apply(before, act.outcome().changes, game.kinds)
    require_room_on_table(before, after)
    keys = [content_from(act, piece).key for piece in reading.content]
    character = after.find(Figure, act.created[0]) if reading.character else None
    return Report(
        format=reading.format,
        character=game.character_view(after, character, seat.viewer) if character else None,
        content=tuple(_pieces(keys, before, after)),
        warnings=(*reading.warnings, *_namesakes(character, before)),
    )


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
        )


def _differences(old: Content, new: Content) -> Iterable[str]:
    if isinstance(old, Creature) and isinstance(new, Creature):
        return (name for name, value in vars(new.sheet).items() if value != vars(old.sheet)[name])
    return old.differences(new)
