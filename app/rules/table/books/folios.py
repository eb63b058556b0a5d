"""What a PDF's pages call themselves. Its covers and front pages come before the one that is printed as 1."""

from typing import Annotated

from pydantic import Field

from app.rules.core.values import Whole

MOST_FRONT_PAGES = 39
MOST_MISSING_PAGES = 999  # before an excerpt

FrontPages = Annotated[
    Whole,
    Field(
        ge=-MOST_MISSING_PAGES,
        le=MOST_FRONT_PAGES,
        description="How many come before the one that is printed as 1. An excerpt has fewer than none.",
    ),
]

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def folio(page: int, front_pages: int) -> str:
    """Of the page with this place in the file."""
    return str(page - front_pages) if page > front_pages else "x" * (page // 10) + _ROMAN_UNITS[page % 10]
