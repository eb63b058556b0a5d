"""What is on a page, and where: its words, in runs that stand apart from each other, and its pictures."""

from collections.abc import Callable, Iterator

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from app.exchange.pdf.extracting import bounds_of, page_of
from app.exchange.pdf.layout import Box, around
from app.exchange.pdf.rendering import rendered
from app.exchange.printed.labels import Phrase, Sheet, gap_between, scaled
from app.rules.core.values import MAX_LIST

_WIDEST_SPACE = 0.6  # of a letter's size
_STEPS_A_POINT = 10  # PDFium gives places on a page in whole numbers


def sheet_of(page: pdfium.PdfPage) -> Sheet:
    return Sheet(page.get_width(), page.get_height(), list(_phrases(page)))


def pictures_under(area: Box, page: pdfium.PdfPage, number: int) -> list[bytes]:
    """Those that the area is much of, or that it lies in, each as it was made when the book was read."""
    cut = scaled(area, *page.get_size())
    as_shown = _as_shown(page)
    shapes = enumerate(page.get_objects())
    boxes = {place: as_shown(*bounds_of(it)) for place, it in shapes if it.type == raw.FPDF_PAGEOBJ_IMAGE}
    under = [it for it in page_of(page.pdf, number - 1).illustrations if _overlap_much(boxes[it.place], cut)]
    largest = sorted(under, key=lambda it: -it.box.area)[:MAX_LIST]
    return list(filter(None, (rendered(page.pdf, number, it) for it in largest)))


def _overlap_much(one: Box, other: Box) -> bool:
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(width, 0) * max(height, 0) > min(one.area, other.area) / 2


def _phrases(page: pdfium.PdfPage) -> Iterator[Phrase]:
    text = ""
    boxes: list[Box] = []
    for letter, box in _letters(page):
        if not letter.isspace():
            if boxes and not _follows(box, boxes[-1]):
                yield _phrase(text, boxes)
                text, boxes = "", []
            boxes.append(box)
        text += letter
    if boxes:
        yield _phrase(text, boxes)


def _size_of(letter: Box) -> float:
    return max(letter.width, letter.height)


def _follows(letter: Box, last: Box) -> bool:
    size = _size_of(last)
    is_on_its_side = letter.width > letter.height and last.width > last.height
    drift = letter.left - last.left if is_on_its_side else letter.bottom - last.bottom
    is_drawn_again = gap_between(letter, last) < -0.4 * size
    return abs(drift) < size / 2 and gap_between(letter, last) < _WIDEST_SPACE * size and not is_drawn_again


def _phrase(text: str, letters: list[Box]) -> Phrase:
    return Phrase(" ".join(text.split()), around(letters), _size_of(letters[0]))


def _letters(page: pdfium.PdfPage) -> Iterator[tuple[str, Box]]:
    as_shown = _as_shown(page)
    text = page.get_textpage()
    for at in range(text.count_chars()):
        if letter := text.get_text_range(at, 1):
            yield letter, as_shown(*text.get_charbox(at, loose=True))


def _as_shown(page: pdfium.PdfPage) -> Callable[[float, float, float, float], Box]:
    """From the PDF's own coordinates, allowing for the page's rotation and its crop box."""
    width, height = (round(side * _STEPS_A_POINT) for side in page.get_size())
    conversion = pdfium.PdfPosConv(page, (0, 0, width, height, 0))

    def placed(left: float, bottom: float, right: float, top: float) -> Box:
        xs, ys = zip(conversion.to_bitmap(left, top), conversion.to_bitmap(right, bottom), strict=True)
        return Box(*(side / _STEPS_A_POINT for side in (min(xs), min(ys), max(xs), max(ys))))

    return placed
