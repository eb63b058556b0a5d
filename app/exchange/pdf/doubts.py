"""What the GM should check against the printed page."""

from collections.abc import Iterator

from app.exchange.pdf.conversion import Doubt
from app.exchange.pdf.layout import Page
from app.exchange.pdf.letters import UNKNOWN

A_POSTER = "The words are scattered, as on a poster or a map, and may be out of order. Read the printed page."


def doubts_about(pages: list[Page]) -> Iterator[Doubt]:
    for page in pages:
        if page.illustrations and not page.lines:
            yield Doubt(text="There is no text to read. Any words there are part of a picture.", page=page.number)
        if page.is_a_poster:
            yield Doubt(text=A_POSTER, page=page.number)
        if any(UNKNOWN in line.text for line in page.lines):
            yield Doubt(text=f"Some signs could not be read, and show as {UNKNOWN}.", page=page.number)
