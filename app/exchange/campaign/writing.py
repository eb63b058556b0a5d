"""Exporting. Each record has a line of its own, so that ordinary tools can search and compare the files."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from sqlalchemy import Connection
from starlette.responses import StreamingResponse
from zipstream import ZipStream

from app.exchange.campaign.format import (
    FORMAT,
    JSON_IN_A_ZIP,
    PDF_IN_A_ZIP,
    About,
    DocumentRecord,
    OriginalRecord,
    PictureRecord,
    SeatRecord,
)
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.spool import room_on_disk
from app.exchange.files import leaving
from app.exchange.pictures import Picture
from app.play.attachments import attachment
from app.play.campaign import Campaign, Seat
from app.play.campaigns.bookmarks import SavedBookmark
from app.rules.core.errors import Forbidden, Missing
from app.rules.core.upgrades import VERSION
from app.store import campaigns, log, originals, pictures
from app.store.database import Database


def download(database: Database, seat: Seat) -> StreamingResponse:
    """The JSON goes to disk first, so that no transaction waits for a slow connection and the length is known."""
    with room_on_disk():
        file = database.originals.scratch()  # it is closed once it has been sent
        try:
            original_ids = export(database, seat, file)
        except BaseException:
            file.close()
            raise
    title = f"{seat.campaign.name} {datetime.now(UTC):%Y-%m-%d}"
    # One that has gone from the disk is left out, and the import says so.
    loan = ExitStack()
    pdfs = loan.enter_context(database.originals.lent(original_ids))
    if not pdfs:
        loan.close()
        return _response(title, "json", leaving(file), file.tell())
    archive = ZipStream(sized=True)
    archive.add(leaving(file), JSON_IN_A_ZIP, size=file.tell())
    for original_id, path in pdfs.items():
        archive.add(_chunks_at(path), PDF_IN_A_ZIP.format(id=original_id), size=path.stat().st_size)
    return _response(title, "zip", _returning(loan, archive), len(archive))


def _returning(loan: ExitStack, body: Iterable[bytes]) -> Iterator[bytes]:
    with loan:
        yield from body


def _response(title: str, kind: str, body: Iterable[bytes], length: int) -> StreamingResponse:
    headers = {
        "Content-Disposition": attachment(title, f"tableside.{kind}"),
        "Content-Length": str(length),
        "Content-Encoding": "identity",  # compressing it on the way would hide its length
    }
    return StreamingResponse(body, headers=headers, media_type=f"application/{kind}")


def export(database: Database, seat: Seat, file: IO[bytes]) -> list[str]:
    """The campaign as the seat found it, but for its originals, whose ids are returned.

    Entries never change, so play can go on meanwhile.
    """
    if not seat.viewer.is_gm:
        raise Forbidden("Only the GM can export the whole campaign, because it holds every secret.")
    campaign = seat.campaign
    progress = Progress()
    about = About(
        name=campaign.name,
        rules=campaign.game.key,
        invite_open=campaign.invite_open,
        archived=campaign.archived,
        exported_at=datetime.now(UTC).replace(microsecond=0),
        exported_by=seat.viewer.seat,
    )
    with database.read() as db:
        if campaigns.seq(db, campaign.id) is None:
            raise Missing("That campaign has been deleted.")
        held = originals.held_by(db, campaign.id)
        lists: dict[str, Iterable[str]] = {
            "seats": _seats(db, campaign),
            "documents": _documents(campaign),
            "pictures": _pictures(db, campaign),
        }
        if held:
            lists["originals"] = (
                OriginalRecord(id=each.id, name=each.name).model_dump_json() for each in held.values()
            )
        lists["entries"] = (row.body for row in log.scan(db, campaign.id, before=campaign.seq + 1))
        file.write(f'{{"format":"{FORMAT}","version":{VERSION},\n"campaign":{about.model_dump_json()}'.encode())
        for name, records in lists.items():
            file.write(f",\n{json.dumps(name)}:[".encode())
            for count, record in enumerate(records):
                file.write(f"{',' if count else ''}\n{record}".encode())
                progress.give_way()
            file.write(b"\n]")
        file.write(b"}\n")
    return list(held)


def _seats(db: Connection, campaign: Campaign) -> Iterable[str]:
    bookmarks = campaigns.bookmarks_in(db, campaign.id)
    for viewer in campaign.seats.values():
        bookmark = SavedBookmark.model_validate_json(bookmarks[viewer.seat]) if viewer.seat in bookmarks else None
        record = SeatRecord(id=viewer.seat, name=viewer.name, is_gm=viewer.is_gm, bookmark=bookmark)
        yield record.model_dump_json(exclude_none=True)


def _documents(campaign: Campaign) -> Iterable[str]:
    for document in campaign.table:
        fields = document.model_dump(mode="json")
        yield DocumentRecord(kind=document.kind, fields=fields).model_dump_json()


def _pictures(db: Connection, campaign: Campaign) -> Iterable[str]:
    for picture_id in pictures.ids(db, campaign.id):
        if data := pictures.get(db, campaign.id, picture_id):
            yield PictureRecord(id=picture_id, data=Picture(data).text).model_dump_json()


def _chunks_at(path: Path) -> Iterator[bytes]:
    """It is not opened until its turn comes."""
    yield from leaving(path.open("rb"))
