"""What PDFium says is on a page: its letters, frames and pictures, and the book's bookmarks."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from app.exchange.pdf.layout import Bookmark, Box, Illustration, Page, Style
from app.exchange.pdf.letters import Letter, labels_of, lines_of, spelled, with_bullet
from app.exchange.pdf.nameless_fonts import Look, font_at, looks_of

MOST_BOOKMARKS = 5_000

_BOLD = re.compile(r"bold|black|heavy|demi|[-,]med|[-,](?:bd|sb|blk)|^(?:cm|sf)(?:ss)?bx|[a-z]T?(?-i:BI?)$", re.I)
_PLAIN = re.compile(r"regular|roma|book|light|ital", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|(?-i:It)(?:MT)?$|^(?:cm|sf)(?:bx)?ti", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
_MOST_SEGMENTS = 64  # of a frame, which may have round corners, or of a bullet

_Placing = Callable[[float, float, float, float], Box]


def bookmarks_of(document: pdfium.PdfDocument) -> Iterator[Bookmark]:
    for mark in islice(document.get_toc(), MOST_BOOKMARKS):
        destination = mark.get_dest()
        index = destination.get_index() if destination else None
        if index is not None:
            yield Bookmark(mark.get_title(), mark.level, index + 1)


def turned_upright(document: pdfium.PdfDocument, index: int) -> tuple[pdfium.PdfPage, pdfium.PdfTextPage, int]:
    """A page and its text, the way up that they are read, and the quarter turns with the clock that show it again."""
    source = document[index]
    text = source.get_textpage()
    turns = _usual_turns(text)
    turns_to_show = (source.get_rotation() // 90 - turns) % 4
    if turns_to_show:  # PDFium orders a line's pieces as the page is shown
        source.set_rotation(90 * turns)
        source.close()
        source = document[index]
        text = source.get_textpage()
    return source, text, turns_to_show


def page_of(document: pdfium.PdfDocument, index: int) -> Page:
    source, text, turns_to_show = turned_upright(document, index)
    turns = source.get_rotation() // 90
    placed = _placing(source.get_bbox(), turns)
    sheet = placed(*source.get_bbox())
    upright: list[Letter] = []
    slanted: list[Letter] = []
    for letter, its_turns in _letters(text, placed):
        if letter.text == " ":
            upright.append(letter)
            slanted.append(letter)
        elif its_turns != turns:
            slanted.append(letter)
        elif letter.right >= -1 and letter.left <= sheet.width and 0 <= letter.baseline <= sheet.height + 1:
            upright.append(letter)
    page = Page(index + 1, sheet.width, sheet.height, lines_of(upright), label=document.get_page_label(index))
    page.turns_to_show = turns_to_show
    page.labels += labels_of(slanted)
    _add_shapes(page, source, placed)
    source.close()
    return page


def _placing(sheet: tuple[float, float, float, float], turns: int) -> _Placing:
    west, south, east, north = sheet

    def placed(left: float, bottom: float, right: float, top: float) -> Box:
        if turns == 1:
            return Box(bottom - south, left - west, top - south, right - west)
        if turns == 2:
            return Box(east - right, bottom - south, east - left, top - south)
        if turns == 3:
            return Box(north - top, east - right, north - bottom, east - left)
        return Box(left - west, north - top, right - west, north - bottom)

    return placed


def _turns(matrix: raw.FS_MATRIX) -> int | None:
    """Quarter turns against the clock. None for text at a slant."""
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.04 else None


def _matrix(text: pdfium.PdfTextPage, at: int) -> raw.FS_MATRIX:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, at, matrix)
    return matrix


def _usual_turns(text: pdfium.PdfTextPage) -> int:
    sampled = (at for at in range(0, text.count_chars(), 7) if not raw.FPDFText_IsGenerated(text, at))
    counts = Counter(_turns(_matrix(text, at)) for at in sampled)
    return max(range(4), key=lambda turns: counts[turns])


def _letters(text: pdfium.PdfTextPage, placed: _Placing) -> Iterator[tuple[Letter, int | None]]:
    handle = text.raw
    rectangle = raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    known: dict[bytes, tuple[Style, int | None]] = {}
    looks = cache(lambda: looks_of(text, _samples_of_nameless_fonts(text)))
    look = Look(is_bold=False, is_italic=False)
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, at)
        if code in (10, 13) and raw.FPDFText_IsGenerated(handle, at):
            continue
        characters = "-" if code == 2 and raw.FPDFText_IsHyphen(handle, at) else spelled(code)
        if characters == " ":
            yield Letter(" ", Style(0), 0, 0, 0), None
        elif characters:
            owner = bytes(raw.FPDFText_GetTextObject(handle, at))
            if owner not in known:
                style = _style(text, at)
                if not style.font:
                    look = looks().get(font_at(text, at), look)  # a font of only signs goes by the one before
                    style = style._replace(is_bold=look.is_bold, is_italic=look.is_italic)
                known[owner] = style, _turns(_matrix(text, at))
            style, turns = known[owner]
            if characters.isascii() and _is_of_ornaments(style.font):
                characters = "•"
            raw.FPDFText_GetLooseCharBox(handle, at, rectangle)
            raw.FPDFText_GetCharOrigin(handle, at, x, y)
            box = placed(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
            origin = placed(x.value, y.value, x.value, y.value)
            yield Letter(characters, style, origin.left, max(box.right, origin.left), origin.top), turns


def _samples_of_nameless_fonts(text: pdfium.PdfTextPage) -> Iterator[tuple[int, float]]:
    """The first letter of each level piece of text in a font with no name, and the size of its type."""
    seen = set()
    for at in range(text.count_chars()):
        owner = bytes(raw.FPDFText_GetTextObject(text, at))
        if owner not in seen and spelled(raw.FPDFText_GetUnicode(text, at)).isalnum():
            seen.add(owner)
            style = _style(text, at)
            if not style.font and _turns(_matrix(text, at)) == 0:
                yield at, style.size


@cache
def _is_of_ornaments(font: str) -> bool:
    """Whose signs may give themselves out as letters."""
    return bool(re.search(r"dingbat|[gb]dings|ornament|bbding", font, re.IGNORECASE))


def _style(text: pdfium.PdfTextPage, at: int) -> Style:
    """A font's name says more than its weight, which is often a guess."""
    buffer = ctypes.create_string_buffer(256)
    flags = ctypes.c_int()
    raw.FPDFText_GetFontInfo(text, at, buffer, len(buffer), flags)
    name = buffer.value.decode(errors="replace").rpartition("+")[2]
    matrix = _matrix(text, at)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = max(round(abs(raw.FPDFText_GetFontSize(text, at)) * scale, 1), 1)
    is_heavy = raw.FPDFText_GetFontWeight(text, at) >= 700 and not _PLAIN.search(name)
    is_italic = bool(_ITALIC.search(name) or flags.value & _ITALIC_FLAG)
    return Style(size, name, bool(_BOLD.search(name)) or is_heavy, is_italic)


def _add_shapes(page: Page, source: pdfium.PdfPage, placed: _Placing) -> None:
    dots = []
    for place, shape in enumerate(source.get_objects()):
        if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
            stored_bytes = raw.FPDFImageObj_GetImageDataRaw(shape, None, 0)
            page.illustrations.append(Illustration(placed(*_bounds(shape)), place, shape.get_px_size(), stored_bytes))
        elif shape.type == raw.FPDF_PAGEOBJ_PATH and 3 < raw.FPDFPath_CountSegments(shape) <= _MOST_SEGMENTS:
            box = placed(*_bounds(shape))
            if box.width > 80 and box.height > 18 and box.area < 0.35 * page.width * page.height and _shows(shape):
                page.frames.append(box)
            elif 2 < box.width < 6 and abs(box.width - box.height) < 0.5:
                dots.append(box)
    if len(dots) <= len(page.lines):  # with more, they are a drawing's
        page.lines = [with_bullet(line, dots) for line in page.lines]


def _bounds(shape: pdfium.PdfObject) -> tuple[float, float, float, float]:
    left, bottom, right, top = shape.get_bounds()
    while shape := shape.container:
        left, bottom, right, top = shape.get_matrix().on_rect(left, bottom, right, top)
    return left, bottom, right, top


def _shows(path: pdfium.PdfObject) -> bool:
    """Word processors paint white behind plain paragraphs."""
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    is_tinted = alpha.value > 0 and min(red.value, green.value, blue.value) < 252
    return bool(is_stroked.value or (is_filled.value and is_tinted))
