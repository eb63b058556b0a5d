"""Handouts and journal cards in the log. An entry holds their ids, and each reader gets the names they now know."""

from collections.abc import Iterable, Iterator, Sequence

from app.rules.core.events import Event, Part, Reference, Speech
from app.rules.core.matching import folded
from app.rules.table.journal.views import Journal

MOST_SOUGHT = 10  # handouts, in one search of the log


def may_name_a_handout(events: Iterable[Event]) -> bool:
    kinds = {type(part) for event in events for part in event.parts}
    return Reference in kinds or Speech in kinds


def handouts_in(events: Iterable[Event]) -> Iterator[str]:
    """The ids of those that are named, and of the cards that speak."""
    for part in (part for event in events for part in event.parts):
        if type(part) is Reference:
            yield part.handout
        elif type(part) is Speech and part.card:
            yield part.card


def handouts_called(journal: Journal, terms: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The log has no titles to search. These are the handouts whose own have most of the terms, each with the rest."""
    titles = {handout: folded(title) for handout, title in journal.titles.items()}
    lacking = {handout: [term for term in terms if term not in title] for handout, title in titles.items()}
    called = [(handout, rest) for handout, rest in lacking.items() if len(rest) < len(terms)]
    return sorted(called, key=lambda pair: len(pair[1]))[:MOST_SOUGHT]


def as_known(event: Event, journal: Journal) -> Event:
    return event.model_copy(update={"parts": tuple(_as_known(part, journal) for part in event.parts)})


def _as_known(part: Part, journal: Journal) -> Part:
    if type(part) is Reference:
        title = journal.titles.get(part.handout)
        return Reference(handout=part.handout, words=title) if title else part.words
    if type(part) is Speech:
        card = journal.card_for(part.card) if part.card in journal.titles else ""
        return part.model_copy(update={"card": card, "links": journal.names.links_in(part.words)})
    return part
