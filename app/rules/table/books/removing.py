"""Deleting pages and books, with what they own."""

from collections.abc import Sequence

from app.rules.core.act import Act
from app.rules.table.books.documents import Book, Page, Section
from app.rules.table.books.picture_sources import forget_sources
from app.rules.table.prep.encounters import foes_needed
from app.rules.table.prep.printed import CAMPAIGN, Printed


def remove_pages(act: Act, pages: Sequence[Page]) -> None:
    """A book goes with its last page."""
    for page in pages:
        act.remove(act.get(Page, page.id))
        for section in page.sections:
            act.remove(act.get(Section, section))
    still_owners = {page.owner for page in act.before.all(Page) if not act.is_removed(page.id)}
    for owner in dict.fromkeys(page.owner for page in pages):
        if owner not in still_owners:
            _remove_owner(act, owner)


def _remove_owner(act: Act, owner: str) -> None:
    if book := act.find(Book, owner):
        act.remove(book)
        forget_sources(act, book.id)
    for piece in act.before.all(Printed):
        if piece.book == owner:
            let_go(act, act.get(Printed, piece.id))


def let_go(act: Act, piece: Printed) -> None:
    """A foe that one of the GM's encounters needs becomes the campaign's."""
    if piece.id in foes_needed(act.before):
        piece.book, piece.sections, piece.printed_as = CAMPAIGN, (), ""
    else:
        act.remove(piece)
