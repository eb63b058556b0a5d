"""Handouts and journal cards in the log. An entry holds their ids, and each reader gets the names they now know."""

from collections.abc import Iterable, Iterator

from app.rules.core.events import Event, Part, Reference, Speech
from app.rules.table.journal.views import Journal


def may_name_a_handout(events: Iterable[Event]) -> bool:
    return any(type(part) in (Reference, Speech) for event in events for part in event.parts)


def handouts_in(events: Iterable[Event]) -> Iterator[str]:
    """The ids of those that are named, and of the cards that speak."""
    for part in (part for event in events for part in event.parts):
        if type(part) is Reference:
            yield part.handout
        elif type(part) is Speech and part.card:
            yield part.card


def as_known(event: Event, journal: Journal) -> Event:
    return event.model_copy(update={"parts": tuple(_as_known(part, journal) for part in event.parts)})


def _as_known(part: Part, journal: Journal) -> Part:
    if type(part) is Reference:
        title = journal.title_of(part.handout)
        return Reference(handout=part.handout, words=title) if title else part.words
    if type(part) is Speech:
        card = part.card if part.card in journal.contents else ""
        return part.model_copy(update={"card": card, "links": journal.names.links_in(part.words)})
    return part
