"""Pages that cannot be read, such as scans. Each gets a section, in which the reader shows it as it is printed."""

from collections.abc import Collection, Sequence

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from app.exchange.documents.escaping import escaped, visible
from app.exchange.pdf.conversion import Conversion, Doubt, PrintedHeading
from app.exchange.pdf.layout import Bookmark, Page
from app.exchange.pdf.letters import UNKNOWN
from app.rules.core.words import excerpt
from app.rules.table.books.folios import folio

A_SCAN = (
    "This PDF has no text that can be read, so it is probably a scan. You can read its pages and cut pictures out of "
    "them. To get its rooms, foes and tables, run it through text recognition (OCR) and import the result."
)
_APPENDIX = "Pages as printed"


def has_text(pages: Sequence[Page]) -> bool:
    text = "".join(line.text for page in pages for line in page.lines)
    return sum(map(str.isalpha, text)) > text.count(UNKNOWN)


def unread_pages(document: pdfium.PdfDocument, pages: Sequence[Page], illustrated: Collection[int]) -> list[int]:
    """Posters, and those with no text that are not blank. A cover is left out if its picture is in the book."""
    covers = {1, len(pages)}.intersection(illustrated)
    textless = (page for page in pages if page.number not in covers and not has_text([page]))
    scans = [page.number for page in textless if page.lines or _has_a_drawing(document[page.number - 1])]
    return sorted({*scans, *(page.number for page in pages if page.is_a_poster)})


def _has_a_drawing(page: pdfium.PdfPage) -> bool:
    return any(shape.type != raw.FPDF_PAGEOBJ_TEXT for shape in page.get_objects())


def as_a_scan(page_count: int, bookmarks: Sequence[Bookmark]) -> Conversion:
    nothing_read = Conversion(pages=page_count, unread=list(range(1, page_count + 1)), doubts=[Doubt(text=A_SCAN)])
    return with_unread_pages(nothing_read, bookmarks)


def with_unread_pages(conversion: Conversion, bookmarks: Sequence[Bookmark]) -> Conversion:
    """They end the book, so that none of them parts a room from the rest of its text."""
    with_a_section = {heading.page for heading in conversion.headings}
    numbers = [number for number in conversion.unread if number not in with_a_section]
    names = {bookmark.page: " ".join(visible(bookmark.title).split()) for bookmark in reversed(bookmarks)}
    texts = [conversion.markdown.rstrip()] if conversion.markdown else []
    headings = [*conversion.headings]

    def add_heading(title: str, level: int, number: int) -> None:
        texts.append(f"{'#' * level} {escaped(title)}")
        headings.append(PrintedHeading(title=title, level=level, page=number))

    if numbers and conversion.markdown:
        add_heading(_APPENDIX, 2, numbers[0])
    for number in numbers:
        page = f"Page {folio(number, conversion.front_pages)}"
        title = f"{page}: {excerpt(name, 60)}" if (name := names.get(number)) else page
        add_heading(title, 3 if conversion.markdown else 2, number)
        texts.append("*This page could not be read as text.*")
    return conversion.model_copy(update={"markdown": "\n\n".join(texts) + "\n", "headings": headings})
