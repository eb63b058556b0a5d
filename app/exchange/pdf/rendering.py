"""A picture of a page as a WebP file."""

from io import BytesIO
from itertools import islice

import pypdfium2 as pdfium
from PIL import Image

from app.exchange.pdf.layout import Illustration
from app.exchange.resizing import LONGEST_SIDE, resized

_PIXELS_A_POINT = 3  # a little over 200 to the inch


def rendered(document: pdfium.PdfDocument, page_number: int, picture: Illustration) -> bytes | None:
    """None if it cannot be read."""
    page = document[page_number - 1]
    try:
        shape = next(islice(page.get_objects(), picture.place, None))
        left, bottom, right, top = shape.get_bounds()
        side = min(max(picture.pixels), _PIXELS_A_POINT * max(picture.box.width, picture.box.height), LONGEST_SIDE)
        scale = side / max(right - left, top - bottom)
        shape.transform(pdfium.PdfMatrix().scale(scale, scale))  # it is drawn at a pixel to the point
        drawn = shape.get_bitmap(render=True, scale_to_original=False).to_pil().convert("RGBA")
    except (pdfium.PdfiumError, ZeroDivisionError):
        return None
    finally:
        page.close()
    paper = Image.new("RGB", drawn.size, "white")  # line art would vanish on a dark screen
    paper.paste(drawn, mask=drawn)
    file = BytesIO()
    paper.save(file, "WEBP", quality=82, method=2)  # to be a map, it is drawn afresh
    return resized(file.getvalue(), keeps_shape=True)
