"""What a worker does with a PDF. The server imports this to name a job, so each job imports PDFium for itself."""

import base64
import json
from pathlib import Path

from app.exchange.pdf.layout import Box

WHOLE_PAGE = Box(0, 0, 1, 1)


def page_picture(file: Path, number: int) -> bytes:
    """A WebP file, encoded for speed."""
    from app.exchange.printed.drawing import TO_READ, drawn, opened_at

    with opened_at(file, number) as page:
        return drawn(page, WHOLE_PAGE, TO_READ, "WEBP", quality=75, method=1)


def cut_picture(file: Path, number: int, area: Box) -> bytes:
    """As a campaign stores its pictures."""
    from app.exchange.printed.drawing import TO_SHOW, drawn, opened_at
    from app.exchange.resizing import resized

    with opened_at(file, number) as page:
        picture = resized(drawn(page, area, TO_SHOW, "PNG", compress_level=3), keeps_shape=True)
    assert picture
    return picture


def cut_map(file: Path, number: int, area: Box) -> bytes:
    """The JSON of a `DrawnMap`."""
    from app.exchange.printed.drawing import FOR_A_MAP, drawn, opened_at
    from app.exchange.printed.labels import labels_in
    from app.exchange.printed.phrases import sheet_of
    from app.exchange.resizing import kept_sharp

    with opened_at(file, number) as page:
        picture = kept_sharp(drawn(page, area, FOR_A_MAP, "PNG", compress_level=4))
        beside = [sheet_of(page.pdf, index) for index in (number - 2, number) if 0 <= index < len(page.pdf)]
        labels = labels_in(area, sheet_of(page.pdf, number - 1), beside)
    assert picture
    answer = {"picture": base64.b64encode(picture).decode(), "labels": labels}
    return json.dumps(answer).encode()
