"""Putting a card in players' hands, with no more on it than each of them was told."""

from app.rules.core.act import Act
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout, give, new_handout, write_on
from app.rules.table.journal.cards import JournalCard, Meeting, last_place
from app.rules.table.time.clock import Clock

FOR_SOME = "For your eyes"  # the title of a handout that is read as part of a card


def hand_out(act: Act, card: JournalCard, seats: list[str], *, quietly: bool = False) -> None:
    if not reaches(seats_of(card), seats):
        _keep_for_its_holders(act, card)
    give(act, card, seats, quietly=quietly)
    clock = act.before.one(Clock)
    place = last_place(act.before.all(JournalCard))
    where = place.id if place and not place.left and card.card_kind != "place" else None
    have_met = {meeting.seat for meeting in card.meetings}
    newcomers = [] if PLAYERS in have_met else [seat for seat in seats if seat not in have_met]
    card.meetings += tuple(Meeting(seat=seat, session=clock.session, day=clock.day, place=where) for seat in newcomers)


def seats_of(card: JournalCard) -> list[str]:
    return [showing.seat for showing in card.showings if showing.seat != DISPLAY]


def reaches(seats: list[str], others: list[str]) -> bool:
    return PLAYERS in seats or set(others) <= set(seats)


def _keep_for_its_holders(act: Act, card: JournalCard) -> None:
    """Those who meet someone later do not learn what another player was told of them."""
    if card.text:
        tell_aside(act, card, card.text, seats_of(card))
        write_on(act, card, "")
    card.giver = None


def tell_aside(act: Act, card: JournalCard, text: str, seats: list[str]) -> None:
    earlier = next((it for it in act.before.all(Handout) if (it.about, it.text) == (card.id, text)), None)
    aside = act.get(Handout, earlier.id) if earlier else new_handout(act, FOR_SOME, text)
    aside.about = card.id
    give(act, aside, seats, quietly=True)
