"""A Word document as HTML. It is measured first, and mammoth reads it in a process with limited time and memory."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from app.exchange.archives import UNREADABLE_ZIP, lists_too_many
from app.exchange.files import ZIP
from app.exchange.workers import Workers
from app.rules.core.errors import Malformed

MAX_ZIP_ENTRIES = 1_000
MAX_UNPACKED_BYTES = 60 * 2**20
MAX_XML_BYTES = 20 * 2**20
MAX_XML_TAGS = 600_000  # counting their attributes
MAX_HTML_LENGTH = 90 * 2**20  # with its pictures, each as often as it is shown
MAX_SECONDS = 30

_DAMAGED = "That is not a whole Word document. Save it again as .docx."
_TOO_LARGE = "That Word document is too large once unpacked. Import it in parts, or make its pictures smaller."
# What mammoth passes over, by the mark that it leaves in the XML.
_NOTICES = {
    b"<w:commentReference": "Its comments were left out.",
    b"<w:headerReference": "The headers and footers of its pages were left out.",
    b"<w:footerReference": "The headers and footers of its pages were left out.",
    b"<m:oMath>": "Its equations were left out.",
    b"<w:altChunk": "A document that was inserted into it was left out. Save it again in Word to bring that in.",
}
WORKERS = Workers(
    at_once=1,
    seconds=MAX_SECONDS,
    memory=2**30,
    too_slow=f"That Word document took over {MAX_SECONDS} seconds to read. Import it in parts.",
    too_heavy=_TOO_LARGE,
    crashed=_DAMAGED,
)


def is_word(data: bytes) -> bool:
    if not data.startswith(ZIP) or b"word/document" not in data:
        return False
    if lists_too_many(data):  # for which any zip is refused
        return False
    try:
        names = ZipFile(BytesIO(data)).namelist()
    except UNREADABLE_ZIP:
        raise Malformed(_DAMAGED) from None
    return any(name.startswith("word/document") for name in names)


def html_of(data: bytes) -> tuple[str, list[str]]:
    """With its warnings."""
    try:
        warnings = _measure(data)
    except Malformed:
        raise
    except UNREADABLE_ZIP:
        raise Malformed(_DAMAGED) from None
    from app.exchange.documents.word_html import html_and_messages  # only now: most servers never need mammoth

    answer = json.loads(WORKERS.run(html_and_messages, data, MAX_HTML_LENGTH))
    if answer["html"] is None:
        raise Malformed(_TOO_LARGE)
    if any("external image" in message for message in answer["messages"]):
        warnings.append("Pictures that it only links to were left out: none is fetched.")
    return answer["html"], warnings


def _measure(data: bytes) -> list[str]:
    """Refuse what is too large, and say what will not be read."""
    notices: dict[str, None] = {}
    tags = length = 0
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > MAX_ZIP_ENTRIES or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Malformed(_TOO_LARGE)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("only these can be unpacked a little at a time")
            with archive.open(part) as file:
                xml = file.read(part.file_size).replace(b"\0", b"")  # in whichever encoding
            # By its look and not its name, since any part may be named as the document.
            if not xml.lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"<"):
                continue
            if b"<!ENTITY" in xml:  # they can grow without bound
                raise Malformed(_DAMAGED)
            tags += xml.count(b"<") + xml.count(b"=")
            length += len(xml)
            if tags > MAX_XML_TAGS or length > MAX_XML_BYTES:
                raise Malformed(_TOO_LARGE)
            if part.filename.startswith("word/document"):
                notices |= {notice: None for mark, notice in _NOTICES.items() if mark in xml}
    return list(notices)
