"""A file on its way in. Its opening says how large it may be, and a PDF goes straight to disk."""

import re
from collections.abc import AsyncIterator
from hashlib import sha256
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.exchange.documents.reading import MAX_DOCUMENT_BYTES, may_be_large
from app.exchange.files import PdfUpload, Upload, arriving
from app.exchange.other_kinds import refuse_other_kinds
from app.exchange.pdf.conversion import MAX_PDF_BYTES
from app.exchange.pdf.reader import is_pdf
from app.exchange.readers import refuse_campaign
from app.play.campaign import Seat
from app.rules.core.errors import Forbidden

MAX_IMPORT_BYTES = 5 * 2**20
MAX_ILLUSTRATED_BYTES = 240 * 2**20  # a zip or a pack, which may hold a campaign's worth of pictures
OPENING = 4096  # bytes, by which a file is known

_MAY_HOLD_PICTURES = re.compile(rb'\APK\x03\x04|"format"\s*:\s*"tableside.pack"')


async def receive_upload(request: Request, seat: Seat, filename: str, pdf_path: Path) -> Upload | PdfUpload:
    body = arriving(request, most_bytes=2**62)  # until its opening has said what it is
    data = bytearray()
    while len(data) < OPENING and (chunk := await anext(body, None)) is not None:
        data += chunk
    opening = Upload(bytes(data[:OPENING]), filename)
    declared = int(request.headers.get("content-length", 0))
    require_room_for(seat, opening, max(declared, len(data)))
    request.state.body_limit = _most_bytes(seat, opening)
    if is_pdf(opening.data):
        return PdfUpload(pdf_path, await _saved(pdf_path, data, body), filename)
    try:
        async for chunk in body:
            data += chunk
    except HTTPException:  # too large, though it had not said so
        require_room_for(seat, opening, request.state.body_limit + 1)
        raise
    return Upload(bytes(data), filename)


def require_room_for(seat: Seat, opening: Upload, size: int) -> None:
    """Refuse a file for its opening and its size, before the rest of it is sent."""
    if is_pdf(opening.data) and not seat.viewer.is_gm:
        raise Forbidden("That is a PDF, which becomes a book. Only the GM can import one.")
    if size <= (most := _most_bytes(seat, opening)):
        return
    if is_pdf(opening.data):
        raise HTTPException(413, f"That PDF is too large: the limit is {most // 2**20} MB. Import it in parts.")
    refuse_campaign(opening.data)  # which may well be too large, as may a video
    refuse_other_kinds(opening)
    raise HTTPException(413, f"That is too much to send at once: the limit is {most // 2**20} MB.")


def _most_bytes(seat: Seat, opening: Upload) -> int:
    if not seat.viewer.is_gm:
        return MAX_IMPORT_BYTES
    if is_pdf(opening.data):
        return MAX_PDF_BYTES
    if _MAY_HOLD_PICTURES.search(opening.data):
        return MAX_ILLUSTRATED_BYTES
    return MAX_DOCUMENT_BYTES if may_be_large(opening.data, opening.name) else MAX_IMPORT_BYTES


async def _saved(path: Path, first: bytearray, rest: AsyncIterator[bytes]) -> str:
    """Gives its hash."""
    digest = sha256(first)
    with path.open("wb") as file:
        file.write(first)
        async for chunk in rest:
            file.write(chunk)
            digest.update(chunk)
    return digest.hexdigest()
