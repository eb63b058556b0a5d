"""One card or handout, opened: what it is tied to, and for the GM its other side."""

from itertools import islice

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Value
from app.rules.table.books.handouts import Handout
from app.rules.table.books.haystacks import searchable
from app.rules.table.books.library import Place, library_of
from app.rules.table.books.views import PageView, handout_view
from app.rules.table.books.writing import revision_of
from app.rules.table.counters.views import CounterView, counter_views
from app.rules.table.journal.cards import JournalCard
from app.rules.table.journal.views import CardName, Journal, JournalCardView, journal_of
from app.rules.table.prep.bestiary import Creature

MOST_RELATED = 12  # of each list


class Title(Value):
    id: str
    title: str


class GmSide(Value):
    text: str  # what all its holders were told
    face: str | None
    shown_to: tuple[str, ...]
    asides: tuple[PageView, ...]  # what only some of them were told
    section: Place | None
    creature: Title | None


class Opened(Value):
    """Either a card or a handout."""

    card: JournalCardView | None = None
    handout: PageView | None = None
    links: dict[str, str]  # words of its text and its notes, each with the card that they name
    revision: int = 0  # of a card's text, for `journal.edit`
    is_here: bool = False  # of a place
    clock: CounterView | None = None
    leads: tuple[JournalCardView, ...] = ()  # that came from it
    met_there: tuple[CardName, ...] = ()
    named_in: tuple[Title, ...] = ()  # handouts and other cards, the latest first
    gm_side: GmSide | None = None


def opened(table: Table, viewer: Viewer, handout_id: str) -> Opened:
    journal = journal_of(table, viewer)
    if handout := journal.handouts.get(handout_id):
        return Opened(handout=handout, links=journal.links_in(handout))
    stored = table.find(JournalCard, journal.card_for(handout_id))
    if stored is None or (card := journal.cards.get(stored.id)) is None:
        raise Missing("That is not in your journal.")
    written = "\n".join((card.text, *(note.text for note in card.notes)))
    others = journal.cards.values()
    leads = sorted((it for it in others if it.giver and it.giver.id == card.id), key=lambda lead: lead.done)
    met_there = [it.id for it in others if it.kind != "lead" and it.met and it.met.place == journal.contents[card.id]]
    return Opened(
        card=card,
        links={words: named for words, named in journal.names.links_in(written).items() if named != card.id},
        revision=revision_of(stored.text) if card.yours else 0,  # it would show that a part is an aside
        is_here=card is journal.here,
        clock=next((it for it in counter_views(table, viewer, None) if it.id == stored.clock), None),
        leads=tuple(leads[:MOST_RELATED]),
        met_there=tuple(journal.contents[each] for each in met_there[:MOST_RELATED]),
        named_in=_named_in(journal, card.id, but_not={card.id, *(lead.id for lead in leads)}),
        gm_side=_gm_side(table, viewer, stored) if viewer.is_gm else None,
    )


def _named_in(journal: Journal, card_id: str, but_not: set[str]) -> tuple[Title, ...]:
    """By their words alone. That two came from one section is the GM's secret."""
    pages = [(it.id, it.title, it.text) for it in journal.handouts.values()]
    pages += [(it.id, it.name, it.text) for it in journal.cards.values() if it.id not in but_not]
    needles = {searchable(max(key, key=len)) for key in journal.names.keys_of(card_id)}
    found = (
        Title(id=page_id, title=title)
        for page_id, title, text in pages
        if any(needle in searchable(each) for needle in needles for each in (title, text))
        and journal.names.is_in(f"{title}\n{text}", card_id)
    )
    return tuple(islice(found, MOST_RELATED))


def _gm_side(table: Table, viewer: Viewer, card: JournalCard) -> GmSide:
    creature = table.find(Creature, card.creature)
    asides = (each for each in table.all(Handout) if each.about == card.id and each.kind == Handout.kind)
    return GmSide(
        text=card.text,
        face=card.face,
        shown_to=tuple(showing.seat for showing in card.showings),
        asides=tuple(handout_view(each, viewer) for each in asides),
        section=library_of(table).place(card.section),
        creature=Title(id=creature.id, title=creature.name) if creature else None,
    )
