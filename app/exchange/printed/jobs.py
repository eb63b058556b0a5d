"""What a worker does with a PDF. The server imports this to name a job, so each job imports PDFium for itself."""

import json
from io import BytesIO
from pathlib import Path

from app.exchange.pdf.layout import Box

WHOLE_PAGE = Box(0, 0, 1, 1)

_TO_READ = 3  # pixels to a point, which is a little over 200 to the inch
_LONGEST_SIDE_OF_A_PAGE = 3_200
_TO_CUT = 8  # so that a small part still fills a screen


def page_picture(file: Path, number: int) -> bytes:
    """A WebP file, encoded for speed."""
    from app.exchange.printed.drawing import drawn, opened_at

    picture = BytesIO()
    with opened_at(file, number) as page:
        drawn(page, WHOLE_PAGE, _TO_READ, _LONGEST_SIDE_OF_A_PAGE).save(picture, "WEBP", quality=75, method=1)
    return picture.getvalue()


def cut_picture(file: Path, number: int, area: Box) -> bytes:
    """As a campaign stores its pictures."""
    from app.exchange.printed.drawing import drawn, opened_at
    from app.exchange.resizing import LONGEST_SIDE, as_large_picture

    with opened_at(file, number) as page:
        return as_large_picture(drawn(page, area, _TO_CUT, LONGEST_SIDE))


def map_labels(file: Path, number: int, area: Box) -> bytes:
    """A JSON list of `Label`s."""
    from app.exchange.printed.drawing import opened_at
    from app.exchange.printed.labels import labels_in
    from app.exchange.printed.phrases import sheet_of

    with opened_at(file, number) as page:
        beside = [sheet_of(page.pdf[index]) for index in (number - 2, number) if 0 <= index < len(page.pdf)]
        return json.dumps(labels_in(area, sheet_of(page), beside)).encode()
