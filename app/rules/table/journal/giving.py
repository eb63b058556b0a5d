"""Putting a card in players' hands, with no more on it than each of them was told."""

from app.rules.core.act import Act
from app.rules.core.matching import folded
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
        _tell_aside(act, card, card.text, seats_of(card))
        write_on(act, card, "")
    card.giver = None


def add_to_text(act: Act, card: JournalCard, text: str, seats: list[str]) -> bool:
    """For these seats to read. Whether that is all who hold the card."""
    news = _news(text, card.text)
    is_for_all = reaches(seats, [showing.seat for showing in card.showings])  # the display too, which everyone reads
    if is_for_all:
        write_on(act, card, f"{card.text}\n\n{news}".strip())
    elif news:
        _tell_aside(act, card, news, seats)
    return is_for_all


def _news(text: str, known: str) -> str:
    """The paragraphs that the card does not have yet."""
    old = {folded(paragraph.strip()) for paragraph in known.split("\n\n")}
    return "\n\n".join(paragraph for paragraph in text.split("\n\n") if folded(paragraph.strip()) not in old).strip()


def _tell_aside(act: Act, card: JournalCard, text: str, seats: list[str]) -> None:
    earlier = next((it for it in act.before.all(Handout) if (it.about, it.text) == (card.id, text)), None)
    aside = act.get(Handout, earlier.id) if earlier else new_handout(act, FOR_SOME, text)
    aside.about = card.id
    give(act, aside, seats, quietly=True)
