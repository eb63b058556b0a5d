"""What a seat may read of an entry."""

from app.play.log.entry import Entry
from app.rules.core.audience import Viewer, includes
from app.rules.core.events import Event
from app.rules.core.tape import Die

_BLIND = Event(parts=("You roll blind. Only the GM sees how it went.",))


def readable(entry: Entry, viewer: Viewer) -> list[Event]:
    if includes(entry.audience, viewer):
        return [event for event in entry.events if includes(event.audience, viewer)]
    return [_BLIND] if viewer.seat == entry.roller else []


def in_reading_order(events: list[Event]) -> list[Event]:
    """The first headline, then the lines. Other headlines are versions for those who may read less."""
    headline = next((event for event in events if event.headline), events[0])
    return [headline, *(event for event in events if not event.headline and event is not headline)]


def dice_in(events: list[Event]) -> tuple[Die, ...]:
    return tuple({part.key: part for event in events for part in event.parts if type(part) is Die}.values())
