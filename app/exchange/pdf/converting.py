"""The stages, in order. This runs native code on a stranger's file, so only the worker calls it."""

import time
from collections.abc import Iterator
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from app.exchange.pdf.bullets import mend_bullets
from app.exchange.pdf.columns import in_reading_order
from app.exchange.pdf.conversion import (
    DAMAGED,
    MAX_CHARACTERS,
    MAX_PAGES,
    MAX_PICTURES_BYTES,
    MAX_SECONDS,
    Conversion,
    Doubt,
    PrintedHeading,
)
from app.exchange.pdf.doubts import doubts_about
from app.exchange.pdf.extracting import bookmarks_of, page_of
from app.exchange.pdf.grids import with_grids
from app.exchange.pdf.headings import mark_headings
from app.exchange.pdf.hyphens import words_in
from app.exchange.pdf.illustrations import as_shown, with_asides, worth_keeping
from app.exchange.pdf.keys import with_keyed_rooms
from app.exchange.pdf.layout import Block, Bookmark, Box, Grid, Line, Page, Style, body_style
from app.exchange.pdf.margins import drop_running_heads, drop_tabs, front_pages, without_labels
from app.exchange.pdf.markdown import levels_of, markdown_of, title_of
from app.exchange.pdf.paragraphs import blocks_of
from app.exchange.pdf.posters import demote_captions, is_a_poster
from app.exchange.pdf.rejoining import with_tables_rejoined
from app.exchange.pdf.rendering import rendered
from app.exchange.pdf.rooms import with_rooms_whole
from app.exchange.pdf.unread import as_a_scan, has_text, unread_pages, with_unread_pages
from app.exchange.worker_main import tell_progress
from app.rules.core.errors import Malformed
from app.rules.core.words import plural
from app.rules.table.books.page_turns import opening_of


def convert(file: Path, folder: Path) -> Conversion:
    """Its pictures are written into `folder`."""
    deadline = time.monotonic() + 0.6 * MAX_SECONDS  # for pictures: the text is worth having without them
    with _opened(file) as document:
        pages = list(_pages(document))
        bookmarks = list(bookmarks_of(document))
        blocks = _blocks(pages, bookmarks) if has_text(pages) else []
        if not has_text(pages):  # asked again, since a scan may have had only a shop's stamp on each page
            return as_a_scan(len(pages), bookmarks)
        doubts = doubts_about(pages, blocks)
        pictures, left_out = _saved_pictures(document, pages, folder, deadline)
        unread = unread_pages(document, pages, illustrated={page.number for page, _, _ in pictures})
    if left_out:
        doubts.append(Doubt(text=f"Left out as unreadable, or too much for one book: {plural(left_out, 'picture')}."))
    blocks = with_asides(blocks, pages, pictures)
    headings = [
        PrintedHeading(title=title_of(it), level=level, page=it.page) for it, level in levels_of(blocks).items()
    ]
    names = [name for _, _, name in pictures]
    conversion = Conversion(
        markdown=markdown_of(blocks),
        headings=headings,
        openings=_openings(blocks, len(pages)),
        pictures=names,
        areas={name: (page.number, as_shown(page, box)) for page, box, name in pictures},
        pages=len(pages),
        front_pages=front_pages(pages),
        unread=unread,
        doubts=doubts,
    )
    return with_unread_pages(conversion, bookmarks)


def _openings(blocks: list[Block], pages: int) -> list[str]:
    openings = [""] * pages
    for block in blocks:
        if block.kind == "paragraph" and not openings[block.page - 1]:
            openings[block.page - 1] = opening_of(block.text)
    return openings


def _opened(file: Path) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Malformed("That PDF is locked with a password. Save a copy without one, and import that.") from None
        raise Malformed(DAMAGED) from None
    if len(document) > MAX_PAGES:
        raise Malformed(f"That PDF has {len(document):,} pages, and the limit is {MAX_PAGES}. Import it in parts.")
    return document


def _pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    length = 0
    for index in range(len(document)):
        tell_progress(f"Reading page {index + 1} of {len(document)}")
        page = page_of(document, index)
        length += sum(len(line.text) for line in page.lines)
        if length > MAX_CHARACTERS:
            raise Malformed(f"That PDF has more than {MAX_CHARACTERS:,} characters. Import it in parts.")
        yield page


def _blocks(pages: list[Page], bookmarks: list[Bookmark]) -> list[Block]:
    body = body_style(span for page in pages for line in page.lines for span in line.spans)
    drop_running_heads(pages, body)
    drop_tabs(pages)
    mend_bullets(pages)
    words = words_in(line for page in pages for line in page.lines)
    ordered = [(page, _items_of(page, body)) for page in pages]
    blocks = with_tables_rejoined(blocks_of(ordered, words))
    mark_headings(blocks, bookmarks, body)
    demote_captions(blocks, {page.number for page in pages if page.is_a_poster})
    return with_rooms_whole(with_keyed_rooms(blocks, body))


def _items_of(page: Page, body: Style) -> list[Line | Grid]:
    drawn = without_labels(page, with_grids(page.lines), body)
    ordered = in_reading_order(drawn)
    page.is_a_poster = is_a_poster(ordered)
    return drawn if page.is_a_poster else ordered  # the file's order at least keeps each piece whole


def _saved_pictures(
    document: pdfium.PdfDocument, pages: list[Page], folder: Path, deadline: float
) -> tuple[list[tuple[Page, Box, str]], int]:
    """And how many were left out."""
    saved = []
    room = MAX_PICTURES_BYTES
    wanted = list(worth_keeping(pages))
    for number, (page, picture) in enumerate(wanted, 1):
        tell_progress(f"Saving picture {number} of {len(wanted)}")
        data = rendered(document, page.number, picture) if time.monotonic() < deadline else None
        if data and len(data) <= room:
            room -= len(data)
            name = f"page-{page.number}-{picture.place}.webp"
            (folder / name).write_bytes(data)
            saved.append((page, picture.box, name))
    return saved, len(wanted) - len(saved)
