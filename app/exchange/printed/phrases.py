"""The words on a page, in runs that stand apart from each other."""

from collections.abc import Iterator

import pypdfium2 as pdfium

from app.exchange.pdf.extracting import turned_upright
from app.exchange.pdf.layout import Box, around
from app.exchange.printed.labels import Phrase, Sheet, gap_between

_WIDEST_SPACE = 0.6  # of a letter's size
_STEPS_A_POINT = 10  # PDFium gives places on a page in whole numbers


def sheet_of(document: pdfium.PdfDocument, index: int) -> Sheet:
    page, text, turns_to_show = turned_upright(document, index)
    return Sheet(page.get_width(), page.get_height(), list(_phrases(_letters(page, text))), turns_to_show)


def _phrases(letters: Iterator[tuple[str, Box]]) -> Iterator[Phrase]:
    text = ""
    boxes: list[Box] = []
    for letter, box in letters:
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


def _letters(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> Iterator[tuple[str, Box]]:
    width, height = (round(side * _STEPS_A_POINT) for side in page.get_size())
    as_shown = pdfium.PdfPosConv(page, (0, 0, width, height, 0))  # which allows for rotation and the crop box
    for at in range(text.count_chars()):
        if letter := text.get_text_range(at, 1):
            left, bottom, right, top = text.get_charbox(at, loose=True)
            xs, ys = zip(as_shown.to_bitmap(left, top), as_shown.to_bitmap(right, bottom), strict=True)
            yield letter, Box(*(side / _STEPS_A_POINT for side in (min(xs), min(ys), max(xs), max(ys))))
