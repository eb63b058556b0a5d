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
from app.rules.table.journal.cards import CardKind, JournalCard
from app.rules.table.journal.giving import reaches
from app.rules.table.journal.introducing import introduce
from app.rules.table.journal.merging import merge
from app.rules.table.journal.views import CardName, Journal, JournalCardView, journal_of
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.maps.naming import ENTERED, name_in, number_of, title_of
from app.rules.text.secrets import for_players

_FIRST_NEWS: dict[CardKind, Kind] = {"person": "met", "place": "heard_of", "faction": "heard_of", "lead": "lead_opened"}


def from_the_journal(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    if entry.action == merge.name:
        return
    yield from _maps_shown(seat, entry)
    for change in entry.changes:
        handout = seat.campaign.table.find(Handout, change.id)
        if handout and handout.visible_to(seat.viewer) and (isinstance(handout, JournalCard) or not handout.about):
            yield from _of_a_handout(seat, entry, change, handout)
    yield from _room_entered(seat, entry, events)


def mention_of(card: CardName) -> Mention:
    return Mention(name=card.name, id=card.id, kind=card.kind)


def giver_of(lead: JournalCardView, journal: Journal) -> Mention | None:
    """A recap is read aloud, so a lead that everyone has is not put down to someone whom only some have met."""
    if lead.giver is None or (journal.cards[lead.giver.id].is_private and not lead.is_private):
        return None
    return mention_of(lead.giver)


def _of_a_handout(seat: Seat, entry: Entry, change: Change, handout: Handout) -> Iterator[Happening]:
    given_to = _given_to(change)
    is_given = _is_among(seat.viewer, given_to)
    witnesses = _names_of(seat, given_to) if is_given and PLAYERS not in given_to else ()
    is_for_some = not handout.visible_to(ANY_PLAYER) or bool(witnesses)
    if not isinstance(handout, JournalCard):
        if is_given:
            mention = Mention(name=handout.title, id=handout.id, kind="handout")
            yield Happening("shown", entry, (mention,), is_for_some=is_for_some, witnesses=witnesses)
    elif kind := _what_befell(handout, entry, change, seat.viewer):
        journal = journal_of(seat.campaign.table, seat.viewer)
        if card := journal.cards.get(journal.card_for(handout.id)):
            giver = giver_of(card, journal) if kind == "lead_opened" else None
            yield Happening(kind, entry, (mention_of(card),), is_for_some=is_for_some, giver=giver, witnesses=witnesses)


def _names_of(seat: Seat, players: set[str]) -> tuple[str, ...]:
    seats = seat.campaign.seats_by_id
    return tuple(sorted(seats[player].name if player in seats else "Someone" for player in players))


def _what_befell(card: JournalCard, entry: Entry, change: Change, viewer: Viewer) -> Kind | None:
    if _after(change, "done") and card.done:
        return "lead_closed"
    if not _is_among(viewer, _given_to(change)):
        return None
    if _is_an_arrival(change):
        return "entered"
    if not _was_known(change, viewer):
        return _FIRST_NEWS[card.card_kind]
    return "heard_more" if entry.action == introduce.name and card.card_kind != "lead" else None


def _was_known(change: Change, viewer: Viewer) -> bool:
    """To those who were given it. A player cannot tell whether another had it in secret."""
    given_to = _given_to(change)
    newcomers = list(given_to) if viewer.is_gm or PLAYERS in given_to else [viewer.seat]
    return reaches([showing["seat"] for showing in _before(change, "showings")], newcomers)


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
            name = for_players(map_.public_name)
            mention = Mention(name=f"a map of {name}" if name else "a map", id=map_.id)
            yield Happening("shown", entry, (mention,), is_a_map=True)


def _room_entered(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    """One that has no card. The GM too gets the name that players know, if any, so that it can be read aloud."""
    arrivals = [event for event in events if event.moment == ENTERED]
    table = seat.campaign.table
    if not arrivals or (pin := table.find(Pin, str(entry.result.get("pin")))) is None:
        return
    places = (table.find(JournalCard, change.id) for change in entry.changes if _is_an_arrival(change))
    if any(place is None or place.on_map != pin.map for place in places):  # a card for the whole map names no room
        return
    map_ = table.find(Map, pin.map)
    is_public = map_ and map_.shown and pin.shown and entry.is_public and arrivals[-1].audience is None
    number = number_of(table, pin)
    if is_public and (public_name := for_players(pin.public_name)):
        yield Happening("entered", entry, (Mention(name=public_name),))
    elif is_public and number:
        yield Happening("entered", entry, (Mention(name=f"area {number}"),), area=number)
    elif seat.viewer.is_gm and (title := title_of(table, pin)):
        yield Happening("entered", entry, (Mention(name=name_in(title) or title),), is_for_some=True)
