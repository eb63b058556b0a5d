"""Putting a vault's notes and pictures in a zip."""

from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from anyio import from_thread
from starlette.responses import StreamingResponse

from app.exchange.files import leaving
from app.exchange.maps.serving import as_seen_by
from app.exchange.vault.names import FileNames
from app.exchange.vault.notes import Vault
from app.play.analysis.journal_story import what_they_said
from app.play.analysis.recap import every_recap
from app.play.attachments import attachment
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.log.download import zone_called

_READABLE_FILE = 0o644 << 16


def download_journal(campaigns: Campaigns, seat: Seat, zone_name: str) -> StreamingResponse:
    """For a route's thread. The zip is made on disk, one picture at a time, so its size costs no memory."""
    file = TemporaryFile()  # noqa: SIM115  # the response closes it
    recaps = list(every_recap(campaigns.log, seat))
    _pack(file, campaigns, seat, Vault(seat, recaps, what_they_said(campaigns.log, seat), zone_called(zone_name)))
    headers = {
        "Content-Disposition": attachment(f"{seat.campaign.name} journal", "zip"),
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(leaving(file), headers=headers, media_type="application/zip")


def _pack(file: IO[bytes], campaigns: Campaigns, seat: Seat, vault: Vault) -> None:
    folder = FileNames().new(seat.campaign.name)
    with ZipFile(file, "w") as archive:

        def add(path: str, data: str | bytes, compression: int) -> None:
            info = ZipInfo(f"{folder}/{path}")
            info.external_attr = _READABLE_FILE
            archive.writestr(info, data, compression)

        for picture_id, title in vault.pictures_wanted():
            if picture := from_thread.run(as_seen_by, campaigns, seat, picture_id):
                add(vault.add_picture(picture_id, title, picture.media_type), picture.data, ZIP_STORED)
        for path, text in vault.notes():
            add(path, text, ZIP_DEFLATED)
