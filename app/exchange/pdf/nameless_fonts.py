"""Whether a font with no name is bold or italic, by the look of its letters.

PDFium says nothing of Type 3 fonts, which is how browsers store every variable font and many others.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

_EM = 100  # pixels, as the samples are drawn
_BOLD_STROKE = 12  # pixels. Those of text faces have 6 to 11, and of bold ones 11 to 19
_ITALIC_SLANT = 0.2
_SAMPLES = 10  # pieces of text in each font
_WIDEST_SAMPLE = 100  # ems
_INK = re.compile(rb"[\x80-\xff]+")


class Look(NamedTuple):
    is_bold: bool
    is_italic: bool


def looks_of(text: pdfium.PdfTextPage, letters: Iterable[tuple[int, float]]) -> dict[bytes, Look]:
    """By `font_at`. Each letter is given by its place in the text and the size of its type."""
    samples: dict[bytes, dict[bytes, Image.Image | None]] = defaultdict(dict)
    for at, size in letters:
        its_samples, piece = samples[font_at(text, at)], bytes(raw.FPDFText_GetTextObject(text, at))
        if len(its_samples) < _SAMPLES and piece not in its_samples:
            its_samples[piece] = _drawn(text, at, size)
    return {font: _look(drawn) for font, each in samples.items() if (drawn := list(filter(None, each.values())))}


def font_at(text: pdfium.PdfTextPage, at: int) -> bytes:
    return bytes(raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(text, at)))


def _drawn(text: pdfium.PdfTextPage, at: int, size: float) -> Image.Image | None:
    """The ink of the piece of text that this letter is in."""
    if (piece := text.get_textobj(at)) is None:
        return None
    left, bottom, right, top = piece.get_bounds()
    if right - left > _WIDEST_SAMPLE * size or top - bottom > 2 * size:
        return None
    bitmap = raw.FPDFTextObj_GetRenderedBitmap(text.page.pdf, text.page, piece, _EM / size)
    return pdfium.PdfBitmap.from_raw(bitmap).to_pil().getchannel("A") if bitmap else None


def _look(samples: list[Image.Image]) -> Look:
    strokes = [len(run) for sample in samples for run in _INK.findall(sample.tobytes())]
    upright, slanted = (sum(_sharpness(each, slant) for each in samples) for slant in (0, _ITALIC_SLANT))
    return Look(is_bold=median(strokes or [0]) >= _BOLD_STROKE, is_italic=slanted > upright)


def _sharpness(sample: Image.Image, slant: float) -> int:
    """It is greatest at the slant of the stems, when their ink falls into the fewest columns."""
    size = sample.width + _EM, sample.height
    stood_up = sample.transform(size, Image.Transform.AFFINE, (1, -slant, 0, 0, 1, 0))
    return sum(ink**2 for ink in stood_up.resize((size[0], 1), Image.Resampling.BOX).tobytes())
