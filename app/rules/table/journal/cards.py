"""The card of a person, place, faction or lead, and the notes on it."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from app.rules.core.act import Act
from app.rules.core.audience import ANY_PLAYER, EVERYONE, Audience, Viewer, includes
from app.rules.core.documents import Document
from app.rules.core.errors import Refusal
from app.rules.core.values import Id, Paragraph, Value
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout
from app.rules.table.books.ties import TiedToSection
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.emblems.suiting import suiting
from app.rules.table.sheets.portraits import PictureId
from app.rules.text.secrets import for_players

MOST_CARDS = 2_000  # of the GM's
MOST_OF_A_PLAYER = 100  # counted apart, so that a player cannot count what others were shown

CardKind = Literal["person", "place", "faction", "lead"]


class Meeting(Value):
    """When a seat first got a card. Each has its own, since an earlier one would tell of another player's secret."""

    seat: str
    session: int
    day: int
    place: Id | None = None  # its card


class JournalCard(Handout, TiedToSection):
    """Its text is what all its holders were told. What only some were told is a handout `about` it.

    A card that is itself `about` another was merged into it, and remains only as an earlier name.
    """

    kind: ClassVar[str] = "journal_card"

    card_kind: CardKind
    face: PictureId | None = None
    emblem: EmblemName | None = None  # if one has been chosen
    meetings: tuple[Meeting, ...] = ()
    giver: Id | None = None  # of a lead, the card of whoever it came from
    done: bool = False  # a lead that has been ticked
    arrival: int = 0  # of a place. The party is at the highest
    left: bool = False  # it has gone on from there, to somewhere that has no name
    # The GM's side, with its section.
    creature: Id | None = None  # in the bestiary
    clock: Id | None = None  # a counter
    on_map: Id | None = None  # the pin or the map that it was made for

    @property
    def card_id(self) -> str:
        return self.id

    @property
    def noun(self) -> str:
        return "someone" if self.card_kind == "person" else f"a {self.card_kind}"

    @property
    def shown_emblem(self) -> str:
        """Never from the GM's side, which may tie an innkeeper to a vampire."""
        return self.emblem or suiting(self.card_kind, self.title)

    @property
    def every_picture(self) -> tuple[str, ...]:
        return (*self.pictures, self.face) if self.face else self.pictures

    def replace_picture(self, old: str, new: str | None) -> None:
        super().replace_picture(old, new)
        if self.face == old:
            self.face = new

    def visible_to(self, viewer: Viewer) -> bool:
        """The display may draw the face of someone whom the whole table has met."""
        return super().visible_to(viewer) or (viewer.seat == DISPLAY and super().visible_to(ANY_PLAYER))

    def meeting_of(self, viewer: Viewer) -> Meeting | None:
        return next((each for each in self.meetings if viewer.is_gm or each.seat in (PLAYERS, viewer.seat)), None)

    def may_be_edited_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.author == viewer.seat


class JournalNote(Document):
    kind: ClassVar[str] = "journal_note"

    card: Id
    author: str  # a seat
    text: Paragraph
    private: bool = False  # from the GM too
    shared_with: Audience = EVERYONE  # those who held the card then. Whoever gets it later does not read their secret

    def visible_to(self, viewer: Viewer) -> bool:
        return self.author == viewer.seat or (not self.private and includes(self.shared_with, viewer))

    def belongs_to(self, viewer: Viewer) -> bool:
        return self.author == viewer.seat


class ForCard(Value):
    card: Id


def get_card(act: Act, card_id: str) -> JournalCard:
    card = act.get(JournalCard, card_id)
    if card.about:
        raise Refusal(f"{card.title} has been merged into another card.")
    return card


def last_place(cards: Iterable[JournalCard]) -> JournalCard | None:
    return max((card for card in cards if card.arrival), key=lambda card: card.arrival, default=None)


def _most_cards(act: Act) -> int:
    return MOST_CARDS if act.actor.is_gm else MOST_OF_A_PLAYER


def has_room(act: Act) -> bool:
    return sum(card.author == act.actor.seat for card in act.before.all(JournalCard)) < _most_cards(act)


def new_card(act: Act, card_kind: CardKind, name: str) -> JournalCard:
    if not has_room(act):
        raise Refusal(f"You can add at most {_most_cards(act):,} cards to the journal. Remove one first.")
    return act.add(JournalCard(id=act.new_id(), card_kind=card_kind, title=name, author=act.actor.seat))


def openly(act: Act, text: str) -> str:
    """What the actor wrote, as players may read it. A player's own “100%% sure” hides nothing."""
    return for_players(text) if act.actor.is_gm else text.strip()


def open_name(act: Act, name: str) -> str:
    if shown := openly(act, name):
        return shown
    raise Refusal("All of that name is secret. Write the one that the players know.")
