"""A printed page as a picture, and the whole PDF as a download. Both are for the GM alone."""

from collections.abc import Callable
from pathlib import Path
from threading import Condition

from cachetools import LRUCache, cached
from starlette.responses import FileResponse

from app.exchange import portraits
from app.exchange.printed.jobs import page_picture
from app.exchange.workers import Workers
from app.play.attachments import attachment
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, originals

REMEMBERED_BYTES = 12 * 2**20
HEADERS = portraits.HEADERS | {"Content-Type": "image/webp"}  # a page's address names its PDF's bytes

_TOO_INTRICATE = "That page is damaged, or too intricate to be drawn here. Download the PDF to see it."
WORKERS = Workers(
    at_once=2,
    seconds=30,
    memory=1024 * 2**20,
    too_slow=_TOO_INTRICATE,
    too_heavy=_TOO_INTRICATE,
    crashed=_TOO_INTRICATE,
)


def page_of(campaigns: Campaigns, seat: Seat, original_id: str, number: int) -> bytes:
    return drawn_page(originals.path_of(campaigns, seat, original_id), original_id, number)


def drawn_page(file: Path, file_hash: str, number: int) -> bytes:
    """As WebP. The file may be one that is only being previewed."""
    with WORKERS.queued() as run:
        return _remembered(run, file, file_hash, number)


def download(campaigns: Campaigns, seat: Seat, original_id: str) -> FileResponse:
    file, name = originals.find(campaigns, seat, original_id)
    title = name[: -len(".pdf")] if name.lower().endswith(".pdf") else name
    headers = {"Content-Disposition": attachment(title or "book", "pdf"), "Cache-Control": "no-store"}
    return FileResponse(file, headers=headers, media_type="application/pdf")


@cached(
    LRUCache[tuple[str, int], bytes](REMEMBERED_BYTES, getsizeof=len),
    key=lambda run, file, file_hash, number: (file_hash, number),
    condition=Condition(),  # whoever turns to a page that is being drawn ahead waits for that drawing
)
def _remembered(run: Callable[..., bytes], file: Path, file_hash: str, number: int) -> bytes:
    return run(page_picture, file, number)
