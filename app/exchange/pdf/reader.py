"""A PDF takes the books' one path, once it is Markdown and pictures."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from app.exchange.adventures import as_parsed, spaced
from app.exchange.files import PdfUpload
from app.exchange.pdf.conversion import Conversion
from app.exchange.pdf.worker import converted
from app.exchange.pictures import Picture
from app.exchange.reading import ParsedFile
from app.exchange.workers import Watcher
from app.rules.core.words import excerpt
from app.rules.table.books.picture_sources import LEAST_SIDE, Area
from app.rules.table.files.adventures import Source, read_adventure
from app.rules.table.files.originals import MOST_PICTURES, Heading, Original
from app.rules.text.chapters import tidied
from app.rules.text.statblocks import Dialect

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}%PDF-")


def is_pdf(data: bytes | bytearray) -> bool:
    return bool(_OPENING.match(data))


def read_pdf(upload: PdfUpload, dialect: Dialect, watch: Watcher) -> ParsedFile:
    with TemporaryDirectory(prefix="tableside-pdf-") as folder:
        conversion = converted(upload.path, Path(folder), watch)
        pictures = {name: Picture(Path(folder, Path(name).name).read_bytes()) for name in conversion.pictures}
    watch("Finding its foes and tables")
    ids = {name: picture.id for name, picture in pictures.items()}
    source = Source(spaced(PurePosixPath(upload.name).stem), conversion.markdown)
    adventure = read_adventure([source], dialect, lambda address, folder: ids.get(address), is_strict=True)
    parsed = as_parsed(adventure, tuple(dict.fromkeys(pictures.values())))
    original = original_of(conversion, upload.sha256, ids)
    return replace(parsed, doubts=tuple(conversion.doubts), original=original, pdf=upload.path)


def original_of(conversion: Conversion, original_id: str, picture_ids: dict[str, str]) -> Original:
    headings = tuple(Heading(title=excerpt(tidied(it.title), 80), page=it.page) for it in conversion.headings)
    areas = {
        picture_ids[name]: Area(page=page, **box._asdict())
        for name, (page, box) in islice(conversion.areas.items(), MOST_PICTURES)
        if min(box.width, box.height) >= LEAST_SIDE
    }
    return Original(
        id=original_id,
        pages=conversion.pages,
        front_pages=conversion.front_pages,
        unread=tuple(conversion.unread),
        headings=headings,
        openings=tuple(conversion.openings),
        pictures=areas,
    )
