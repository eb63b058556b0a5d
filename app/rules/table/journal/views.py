"""All that one seat may know of its journal. Pages, search and downloads start from `journal_of`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from app.rules.core.audience import ANY_PLAYER, Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import fingerprint
from app.rules.core.values import Value
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout
from app.rules.table.books.views import PageView, handout_view
from app.rules.table.journal.cards import CardKind, JournalCard, JournalNote, last_place
from app.rules.table.journal.names import KnownNames


class CardName(Value):
    id: str
    kind: CardKind
    name: str


class Met(Value):
    session: int
    day: int
    place: CardName | None


class NoteView(Value):
    id: str
    author: str  # a seat
    text: str
    private: bool
    is_for_some: bool  # it was shared before everyone had the card
    yours: bool


class JournalCardView(CardName):
    text: str  # all that this seat was told
    pictures: tuple[str, ...]  # those in the text
    face: str | None
    emblem: str
    done: bool
    giver: CardName | None
    met: Met | None
    notes: tuple[NoteView, ...]
    is_private: bool  # not every player holds it
    yours: bool  # this seat may edit it


class Journal:
    """What the seat does not hold is dropped first, so nothing that is worked out here can depend on it."""

    def __init__(self, viewer: Viewer, handouts: Sequence[Handout], notes: Sequence[JournalNote]) -> None:
        self._viewer = viewer
        self._notes = notes
        self._links: dict[str, dict[str, str]] = {}
        held = [each for each in handouts if each.visible_to(viewer)]
        self._held = {each.id: each for each in sorted(held, key=self._shown_at)[::-1]}
        cards = [each for each in self._held.values() if type(each) is JournalCard]
        self._cards = {each.id: each for each in cards if not each.about}
        self._merged = {each.id: each for each in cards if each.about in self._cards}

    def card_for(self, card_id: str) -> str:
        """The same id, or that of the card that it was merged into."""
        merged = self._merged.get(card_id)
        return (merged and merged.about) or card_id

    def ids_of(self, card_id: str) -> list[str]:
        """With those of the cards that were merged into it."""
        return [card_id, *(each.id for each in self._merged.values() if each.about == card_id)]

    def _name_of(self, card_id: str | None) -> CardName | None:
        return self.contents.get(self.card_for(card_id or ""))

    def _shown_at(self, handout: Handout) -> int:
        showings = handout.showings if self._viewer.is_gm else filter(None, [handout.showing_to(self._viewer)])
        return max((showing.nth for showing in showings), default=0)

    @cached_property
    def titles(self) -> dict[str, str]:
        """Of the cards and handouts that this seat holds, by id."""
        return {each.id: each.title for each in self._held.values()}

    def links_in(self, page: PageView) -> dict[str, str]:
        """The words of its text that name another card. They are remembered, since an open page asks at each roll."""
        if page.id not in self._links:
            self._links[page.id] = {words: it for words, it in self.names.links_in(page.text).items() if it != page.id}
        return self._links[page.id]

    @cached_property
    def contents(self) -> dict[str, CardName]:
        """By id, the latest to be shown first."""
        return {card.id: CardName(id=card.id, kind=card.card_kind, name=card.title) for card in self._cards.values()}

    @cached_property
    def cards(self) -> dict[str, JournalCardView]:
        """The same, in full."""
        asides = defaultdict(list)
        for handout in reversed(self._held.values()):
            asides[handout.about].append(handout)
        notes = defaultdict(list)
        for note in self._notes:
            if note.visible_to(self._viewer):
                notes[self.card_for(note.card)].append(note)
        return {card.id: self._view(card, asides[card.id], notes[card.id]) for card in self._cards.values()}

    @cached_property
    def handouts(self) -> dict[str, PageView]:
        """Those that are not cards, by id: shared pages, and then the latest to be shown."""
        pages = sorted((each for each in self._held.values() if not each.card_id), key=lambda each: not each.shared)
        return {page.id: handout_view(page, self._viewer) for page in pages}

    @cached_property
    def here(self) -> JournalCardView | None:
        place = last_place(self._cards.values())
        return self.cards[place.id] if place and not place.left else None

    @cached_property
    def open_leads(self) -> list[JournalCardView]:
        return [card for card in self.cards.values() if card.kind == "lead" and not card.done]

    @cached_property
    def names(self) -> KnownNames:
        return KnownNames([*self._cards.values(), *self._merged.values()])

    @cached_property
    def fingerprint(self) -> str:
        views = (*self.cards.values(), *self.handouts.values(), *filter(None, [self.here]))
        return fingerprint([view.model_dump_json() for view in views])

    def _view(self, card: JournalCard, asides: list[Handout], notes: list[JournalNote]) -> JournalCardView:
        viewer = self._viewer
        told = (card, *asides)
        pictures = tuple(dict.fromkeys(picture for each in told for picture in each.pictures))
        meeting = card.meeting_of(viewer)
        return JournalCardView(
            **vars(self.contents[card.id]),
            text="\n\n".join(dict.fromkeys(each.text for each in told if each.text)),
            pictures=pictures,
            face=card.face or (None if card.emblem else next(iter(pictures), None)),
            emblem=card.shown_emblem,
            done=card.done,
            giver=self._name_of(card.giver),
            met=meeting and Met(session=meeting.session, day=meeting.day, place=self._name_of(meeting.place)),
            notes=tuple(_note_view(note, viewer) for note in notes),
            is_private=all(showing.seat != PLAYERS for showing in card.showings),
            yours=card.may_be_edited_by(viewer),
        )


def _note_view(note: JournalNote, viewer: Viewer) -> NoteView:
    return NoteView(
        id=note.id,
        author=note.author,
        text=note.text,
        private=note.private,
        is_for_some=note.shared_with is not None,
        yours=note.belongs_to(viewer),
    )


def journal_of(table: Table, viewer: Viewer) -> Journal:
    """It is kept until a handout, a card or a note changes. The display knows what every player does."""
    return table.worked_out_for(ANY_PLAYER if viewer.seat == DISPLAY else viewer, Journal, Handout, JournalNote)


def journal_contents(table: Table, viewer: Viewer) -> tuple[CardName, ...]:
    return tuple(journal_of(table, viewer).contents.values())
