"""A page of a PDF, or a part of one, as pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from app.exchange.pdf.layout import Box
from app.rules.core.errors import Malformed


class Resolution(NamedTuple):
    pixels_a_point: float
    longest_side: int


TO_READ = Resolution(3, 3_200)  # a little over 200 pixels to the inch
TO_SHOW = Resolution(8, 2_560)  # so that a small part still fills a screen
FOR_A_MAP = Resolution(12, 4_000)  # and one room of it


@contextmanager
def opened_at(file: Path, number: int) -> Iterator[pdfium.PdfPage]:
    try:
        with pdfium.PdfDocument(file) as document:
            if not 1 <= number <= len(document):
                raise Malformed(f"That PDF ends at page {len(document)}.")
            yield document[number - 1]
    except FileNotFoundError:  # its preview has ended meanwhile
        raise Malformed("That PDF is no longer here.") from None
    except pdfium.PdfiumError:
        raise Malformed("That page of the PDF is damaged, and cannot be drawn.") from None


def drawn(page: pdfium.PdfPage, area: Box, resolution: Resolution, file_format: str, **options: int) -> bytes:
    """`area` is in shares of the page as it is shown. PDFium has allowed for its rotation and its crop box."""
    width, height = page.get_size()
    longest_side = max(area.width * width, area.height * height)
    scale = min(resolution.pixels_a_point, (resolution.longest_side - 1) / longest_side)  # PDFium rounds up
    margins = (area.left * width, (1 - area.bottom) * height, (1 - area.right) * width, area.top * height)
    file = BytesIO()
    page.render(scale=scale, crop=margins).to_pil().save(file, file_format, **options)
    return file.getvalue()
