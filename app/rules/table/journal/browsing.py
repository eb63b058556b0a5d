"""The Journal's page: a first screen for someone who has been away, and then a list for each kind."""

from typing import Literal, get_args

from app.rules.core.action import preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.table.books.screenfuls import Browsing, Screenful, screenful_of
from app.rules.table.books.views import PageView
from app.rules.table.journal.cards import CardKind
from app.rules.table.journal.views import Journal, JournalCardView, journal_of

LATEST = 4  # of each kind, on the first screen
MOST_LEADS = 8  # the same
CARDS_AT_ONCE = 40


class Leafing(Browsing):
    kind: CardKind | Literal["handout"] | None = None


class JournalPage(Screenful):
    asked: Leafing
    counts: dict[str, int]  # by kind
    cards: tuple[JournalCardView, ...] = ()
    handouts: tuple[PageView, ...] = ()
    # Of the first screen.
    here: JournalCardView | None = None
    open_leads: int = 0


@preview("journal")
def leaf_through(table: Table, viewer: Viewer, params: Leafing) -> JournalPage:
    """This seat's cards or handouts of one `kind`. Without one: where the party is, what is open, and the latest."""
    journal = journal_of(table, viewer)
    by_kind = {kind: [card for card in journal.cards.values() if card.kind == kind] for kind in get_args(CardKind)}
    counts = {kind: len(cards) for kind, cards in by_kind.items()} | {"handout": len(journal.handouts)}
    if params.kind is None:
        return _first_screen(journal, by_kind, counts)
    if params.kind == "handout":
        handouts, screenful = screenful_of(journal.handouts.values(), params)
        return JournalPage(counts=counts, handouts=tuple(handouts), **screenful)
    in_order = sorted(by_kind[params.kind], key=lambda card: card.done if card.kind == "lead" else folded(card.name))
    cards, screenful = screenful_of(in_order, params, CARDS_AT_ONCE)
    return JournalPage(counts=counts, cards=tuple(cards), **screenful)


def _first_screen(journal: Journal, by_kind: dict[str, list[JournalCardView]], counts: dict[str, int]) -> JournalPage:
    places = [card for card in by_kind["place"] if card is not journal.here]
    latest = (*by_kind["person"][:LATEST], *places[:LATEST], *by_kind["faction"][:LATEST])
    return JournalPage(
        asked=Leafing(),
        total=sum(counts.values()),
        counts=counts,
        cards=(*journal.open_leads[:MOST_LEADS], *latest),
        handouts=tuple(journal.handouts.values())[:LATEST],
        here=journal.here,
        open_leads=len(journal.open_leads),
    )
