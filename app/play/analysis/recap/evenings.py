"""Reading back through the log for what a recap tells, and parting it into evenings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from app.play.analysis.recap.from_the_log import happenings
from app.play.analysis.recap.happenings import Happening
from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.entry_view import with_known_names
from app.play.log.reader import SeqRange
from app.play.log.search_index import STORY
from app.play.log.storage import Log, merged
from app.play.log.visibility import in_reading_order, readable
from app.rules.core.audience import includes
from app.rules.core.events import Event
from app.rules.table.chat.recaps import Star, entries_left_out, entry_of_star

# Many tables never start a new session. A break this long parts one evening from the next all the same.
BREAK = timedelta(hours=6)
MOST_ENTRIES = 100  # in one recap, counting only those that it tells of
_BATCH = 55


@dataclass(frozen=True)
class Told:
    """An entry that has a place in one seat's recap, as part of the story or as one of the highlights."""

    entry: Entry
    events: Sequence[Event]  # as the seat reads them
    happenings: Sequence[Happening]


def read_back(log: Log, seat: Seat, span: SeqRange, *, with_left_out: bool = False) -> Iterator[Told]:
    """Newest first. What was undone did not happen, and what was superseded is told by the entry in its place."""
    left_out = set() if with_left_out else entries_left_out(seat.campaign.table)
    for entry in _candidates(log, seat, span):
        events = readable(entry, seat.viewer) if includes(entry.audience, seat.viewer) else []  # not one's blind roll
        if events and entry.status == "live" and entry.first_version not in left_out:
            events = with_known_names(seat.campaign, events, seat.viewer)
            told = Told(entry, in_reading_order(events), happenings(seat, entry, events))
            if told.happenings or any(event.moment for event in told.events):
                yield told


def _candidates(log: Log, seat: Seat, span: SeqRange) -> Iterator[Entry]:
    bounds = {**vars(span), "newest_first": True, "batch": _BATCH}
    listed = log.search(seat.viewer, tags=[STORY], **bounds)
    starred = log.among([entry_of_star(star.id) for star in seat.campaign.table.all(Star)], **bounds)
    return merged([listed, starred], newest_first=True)


def latest(newest_first: Iterator[Told]) -> tuple[list[list[Told]], bool]:
    """The last evenings that fit in one recap, oldest first, and whether there is more before them."""
    found = list(islice(newest_first, MOST_ENTRIES + 1))
    has_more = len(found) > MOST_ENTRIES
    evenings = in_evenings(found[:MOST_ENTRIES][::-1])
    begins_halfway = has_more and len(evenings) > 1 and not _is_a_break(found[-1], found[-2])
    return (evenings[1:] if begins_halfway else evenings), has_more


def in_evenings(oldest_first: Sequence[Told]) -> list[list[Told]]:
    evenings: list[list[Told]] = []
    for told in oldest_first:
        if not evenings or _is_a_break(evenings[-1][-1], told):
            evenings.append([])
        evenings[-1].append(told)
    return evenings


def _is_a_break(earlier: Told, later: Told) -> bool:
    return later.entry.at - earlier.entry.at >= BREAK
