"""On which printed page a text begins, when it has no heading there to be found by."""

import re

from app.rules.core.matching import folded
from app.rules.table.books.documents import Book, Section

LETTERS_OF_AN_OPENING = 30


def letters_of(text: str) -> str:
    """The same for a paragraph as it is printed and as Markdown."""
    return "".join(re.findall(r"[^\W_]+", folded(text)))


def opening_of(paragraph: str) -> str:
    """Empty if it is too short to be known by."""
    letters = letters_of(paragraph)
    return letters[:LETTERS_OF_AN_OPENING] if len(letters) >= LETTERS_OF_AN_OPENING else ""


def page_after(book: Book | None, before: Section, section: Section) -> int | None:
    """That of the section before it, or the last of the following pages that have begun by then."""
    page = before.printed_page
    if book is None or page is None:
        return page
    letters = letters_of(before.text + section.text)
    start = len(letters_of(before.text + section.title))
    for number, opening in enumerate(book.openings[page:], page + 1):
        if opening and not 0 <= letters.find(opening) <= start:
            break
        page = number if opening else page
    return page
