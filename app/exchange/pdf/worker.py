"""Converting in a worker process. PDFium is imported only there."""

import os
from pathlib import Path

from app.exchange.pdf.conversion import DAMAGED, MAX_MEMORY, MAX_SECONDS, TOO_HEAVY, Conversion
from app.exchange.workers import Watcher, Workers
from app.rules.core.errors import Malformed

WORKERS = Workers(
    at_once=2,
    seconds=MAX_SECONDS,
    memory=MAX_MEMORY,
    too_slow=f"That PDF took more than {MAX_SECONDS} seconds to read. Import it in parts.",
    too_heavy=TOO_HEAVY,
    crashed=TOO_HEAVY,
)

_ENDING = 2**16  # bytes, in which the mark of a PDF's end must be


def converted(file: Path, folder: Path, watch: Watcher) -> Conversion:
    """Its pictures are written into `folder`."""
    if not _is_whole(file):  # PDFium would read what there is, and say nothing of the rest
        raise Malformed(DAMAGED)
    return Conversion.model_validate_json(WORKERS.run(_convert, file, folder, watch=watch))


def _is_whole(file: Path) -> bool:
    with file.open("rb") as opened:
        opened.seek(-min(_ENDING, file.stat().st_size), os.SEEK_END)
        return b"%%EOF" in opened.read()


def _convert(file: Path, folder: Path) -> bytes:
    from pypdfium2 import PdfiumError

    from app.exchange.pdf.converting import convert

    try:
        return convert(file, folder).model_dump_json().encode()
    except PdfiumError:
        raise Malformed(DAMAGED) from None
