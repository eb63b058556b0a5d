"""Where the party is, and when each seat first got a card."""

from collections.abc import Iterable

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Refusal
from app.rules.core.words import excerpt
from app.rules.table.books.handouts import PLAYERS, give, reference_to
from app.rules.table.journal.cards import ForCard, JournalCard, Meeting, has_room, new_card
from app.rules.table.journal.names import card_called
from app.rules.table.time.clock import Clock


def last_place(cards: Iterable[JournalCard]) -> JournalCard | None:
    return max((card for card in cards if card.arrival), key=lambda card: card.arrival, default=None)


def hand_out(act: Act, card: JournalCard, seats: list[str], *, quietly: bool = False) -> None:
    give(act, card, seats, quietly=quietly)
    clock = act.before.one(Clock)
    place = last_place(act.before.all(JournalCard))
    where = place.id if place and not place.left and card.card_kind != "place" else None
    have_met = {meeting.seat for meeting in card.meetings}
    newcomers = [] if PLAYERS in have_met else [seat for seat in seats if seat not in have_met]
    card.meetings += tuple(Meeting(seat=seat, session=clock.session, day=clock.day, place=where) for seat in newcomers)


def move_the_party(act: Act, place: JournalCard) -> None:
    last = last_place(act.before.all(JournalCard))
    if last is None or last.id != place.id:
        place.arrival = last.arrival + 1 if last else 1
    place.left = False


def come_to(act: Act, name: str, on_map: str, section: str | None = None) -> None:
    """For a pin or a map. A full journal never keeps the party out of a room."""
    cards = act.before.all(JournalCard)
    made_for_it = (card for card in cards if card.on_map == on_map and card.card_kind == "place")
    known = next(made_for_it, None) or card_called(act.before, act.actor, "place", name)
    if known and known is last_place(cards) and not known.left:
        return
    if not (known or has_room(act)):
        leave_for_somewhere_nameless(act)
        return
    place = act.get(JournalCard, known.id) if known else new_card(act, "place", excerpt(name, 80))
    place.on_map = place.on_map or on_map
    place.section = place.section or section
    hand_out(act, place, [PLAYERS], quietly=True)
    move_the_party(act, place)


def leave_for_somewhere_nameless(act: Act) -> None:
    if last := last_place(act.before.all(JournalCard)):
        act.get(JournalCard, last.id).left = True


@action("journal.arrive", Who.GM)
def arrive(act: Act, params: ForCard) -> None:
    """Say that the party is now at a place. Every player gets its card."""
    place = act.get(JournalCard, params.card)
    if place.card_kind != "place":
        raise Refusal(f"{place.title} is not a place.")
    hand_out(act, place, [PLAYERS], quietly=True)
    move_the_party(act, place)
    act.announce("The party comes to", reference_to(place))
