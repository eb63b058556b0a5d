"""What the worker hands back, and the limits that it works within."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from app.exchange.pdf.layout import Box
from app.rules.core.words import listed_in_part

MAX_PDF_BYTES = 200 * 2**20
MAX_PAGES = 600
MAX_CHARACTERS = 2_000_000
MAX_SECONDS = 150
MAX_MEMORY = 1536 * 2**20
MAX_PICTURES_BYTES = 48 * 2**20

DAMAGED = "That PDF is damaged or ends before it is complete. Download it again."
TOO_HEAVY = "That PDF is damaged, or needs more memory than one file is allowed. Save it again, or import it in parts."


class PrintedHeading(BaseModel):
    title: str
    level: int
    page: int  # its place in the file, from 1


class Doubt(BaseModel):
    text: str
    page: int | None = None  # its place in the file, unless the doubt is about the whole book


class Conversion(BaseModel):
    markdown: str = ""
    headings: list[PrintedHeading] = []  # all of the Markdown's, in order
    openings: list[str] = []  # of each page's first paragraph
    pictures: list[str] = []  # names of WebP files, as the Markdown gives them
    areas: dict[str, tuple[int, Box]] = {}  # the page of each, and its part of that
    pages: int = 0
    front_pages: int = 0  # before the one that is printed as 1
    unread: list[int] = []  # scans and posters, which are shown as they are printed
    doubts: list[Doubt] = []


def pages_by_doubt(doubts: Iterable[Doubt]) -> dict[str, list[int]]:
    pages: dict[str, list[int]] = defaultdict(list)
    for doubt in doubts:
        pages[doubt.text] += [doubt.page] if doubt.page else []
    return pages


def said_once(doubts: Iterable[Doubt]) -> list[str]:
    """Each with all of its pages."""
    return [_after_its_pages(text, pages) for text, pages in pages_by_doubt(doubts).items()]


def _after_its_pages(text: str, pages: Sequence[int]) -> str:
    if not pages:
        return text
    noun = "Pages" if len(pages) > 1 else "Page"
    return f"{noun} {listed_in_part([str(page) for page in pages])}: {text}"
