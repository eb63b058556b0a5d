"""What an entry tells of cards, handouts and maps. Only of those that the reader still holds, by today's names."""

from collections.abc import Iterator
from typing import Any

from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.story import is_a_map_shown
from app.rules.core.audience import ANY_PLAYER, Viewer
from app.rules.core.changes import Change
from app.rules.core.events import Event
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout
from app.rules.table.journal.cards import JournalCard
from app.rules.table.journal.views import CardName, journal_of
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.maps.entering import ENTERED
from app.rules.table.maps.naming import number_of, public_name_of, title_of
from app.rules.text.secrets import for_players


def from_the_journal(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    yield from _maps_shown(seat, entry)
    if not any(map(_is_an_arrival, entry.changes)):
        yield from _room_entered(seat, entry, events)
    for change in entry.changes:
        handout = seat.campaign.table.find(Handout, change.id)
        if handout and handout.visible_to(seat.viewer) and not handout.about:
            yield from _of_a_handout(seat, entry, change, handout)


def mention_of(card: CardName) -> Mention:
    return Mention(name=card.name, id=card.id, kind=card.kind)


def _of_a_handout(seat: Seat, entry: Entry, change: Change, handout: Handout) -> Iterator[Happening]:
    given_to = _given_to(change)
    is_given = _is_among(seat.viewer, given_to)
    is_public = entry.visibility == "public" and handout.visible_to(ANY_PLAYER)
    secret = not is_public or (is_given and PLAYERS not in given_to)
    if not isinstance(handout, JournalCard):
        if is_given:
            yield Happening(
                "shown", entry, (Mention(name=handout.title, id=handout.id, kind="handout"),), secret=secret
            )
    elif kind := _what_befell(handout, change, seat.viewer, is_given=is_given):
        cards = journal_of(seat.campaign.table, seat.viewer).contents
        giver = mention_of(cards[handout.giver]) if handout.giver in cards else None
        yield Happening(kind, entry, (mention_of(cards[handout.id]),), secret=secret, giver=giver)


def _what_befell(card: JournalCard, change: Change, viewer: Viewer, *, is_given: bool) -> Kind | None:
    if card.card_kind == "lead":
        if _after(change, "done") and card.done:
            return "lead_closed"
        had_it = not viewer.is_gm and _is_among(viewer, {each["seat"] for each in _before(change, "showings")})
        return "lead_opened" if is_given and not had_it else None
    if not is_given:
        return None
    if _is_an_arrival(change):
        return "entered"
    return "met" if card.card_kind == "person" else "heard_of"


def _given_to(change: Change) -> set[str]:
    if _after(change, "shared"):  # a page that someone began is not a thing that the party was shown
        return {PLAYERS} if _after(change, "source") else set()
    earlier = {showing["id"] for showing in _before(change, "showings")}
    return {showing["seat"] for showing in _after(change, "showings") if showing["id"] not in earlier} - {DISPLAY}


def _is_among(viewer: Viewer, seats: set[str]) -> bool:
    return bool(seats) if viewer.is_gm else PLAYERS in seats or viewer.seat in seats


def _is_an_arrival(change: Change) -> bool:
    return change.kind == JournalCard.kind and bool(
        change.after and (_after(change, "arrival") or _before(change, "left"))
    )


def _before(change: Change, field: str) -> Any:
    """Empty if the change does not have it."""
    return (change.before or {}).get(field, ())


def _after(change: Change, field: str) -> Any:
    return (change.after or {}).get(field, ())


def _maps_shown(seat: Seat, entry: Entry) -> Iterator[Happening]:
    for change in filter(is_a_map_shown, entry.changes):
        if (map_ := seat.campaign.table.find(Map, change.id)) and map_.shown:
            mention = Mention(name=public_name_of(map_), id=map_.id)
            yield Happening("shown", entry, (mention,), secret=entry.visibility != "public")


def _room_entered(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    """One that has no card. The GM too gets the name that players know, so that it can be read aloud."""
    arrivals = [event for event in events if event.moment == ENTERED]
    table = seat.campaign.table
    if not arrivals or (pin := table.find(Pin, str(entry.result.get("pin")))) is None:
        return
    map_ = table.find(Map, pin.map)
    if map_ and map_.shown and pin.shown and entry.visibility == "public" and arrivals[-1].audience is None:
        number = number_of(table, pin)
        if name := for_players(pin.public_name) or (number and f"area {number}"):
            yield Happening("entered", entry, (Mention(name=name),))
    elif seat.viewer.is_gm and (name := title_of(table, pin)):
        yield Happening("entered", entry, (Mention(name=name),), secret=True)
