"""A page of a PDF, or a part of one, as pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from app.exchange.pdf.layout import Box
from app.rules.core.errors import Malformed


@contextmanager
def opened_at(file: Path, number: int) -> Iterator[pdfium.PdfPage]:
    try:
        with pdfium.PdfDocument(file) as document:
            if not 1 <= number <= len(document):
                raise Malformed(f"That PDF ends at page {len(document)}.")
            yield document[number - 1]
    except pdfium.PdfiumError:
        raise Malformed("That page of the PDF is damaged, and cannot be drawn.") from None


def drawn(page: pdfium.PdfPage, area: Box, pixels_a_point: float, longest_side: int) -> Image.Image:
    """`area` is in shares of the page as it is shown. PDFium has allowed for its rotation and its crop box."""
    width, height = page.get_size()
    scale = min(pixels_a_point, (longest_side - 1) / max(area.width * width, area.height * height))  # it rounds up
    margins = (area.left * width, (1 - area.bottom) * height, (1 - area.right) * width, area.top * height)
    image: Image.Image = page.render(scale=scale, crop=margins).to_pil()
    return image
