"""Reading a campaign's log as one seat."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from app.play.campaign import Campaign, Seat
from app.play.log.entry import Entry
from app.play.log.entry_view import EntryView, entry_view
from app.play.log.headings import session_begun
from app.play.log.naming import handouts_called
from app.play.log.search_index import DEPARTURE, SESSION, THE_GM, Kind, character_tag, handout_tag
from app.play.log.storage import Log, merged
from app.play.log.visibility import readable
from app.rules.core.errors import Missing
from app.rules.core.matching import search_terms
from app.rules.core.values import Id, Line, Value
from app.rules.table.journal.views import journal_of
from app.rules.table.time.clock import Clock
from app.store.database import Database

MAX_ENTRIES_PER_PAGE = 500


class Filter(Value):
    """Which entries to read. An entry must meet all of it."""

    q: Line = ""
    character: Id | None = None
    kind: Kind | None = None
    session: int | None = None

    @property
    def tags(self) -> list[str]:
        return list(filter(None, (self.kind, self.character and character_tag(self.character))))


class LogQuery(Filter):
    """Which part of the log to read. With no cursor, the newest."""

    after: Id | None = None
    before: Id | None = None
    limit: Annotated[int, Field(ge=1, le=MAX_ENTRIES_PER_PAGE)] = 50


@dataclass(frozen=True)
class SeqRange:
    """The entries between two sequence numbers, both left out."""

    after: int
    before: int


@dataclass(frozen=True)
class LogReader:
    database: Database

    def page(self, seat: Seat, page: LogQuery) -> list[EntryView]:
        """The entries that this seat may see, oldest first."""
        span = self.span(seat.campaign, page.session)
        with self.database.read() as db:
            log = Log(db, seat.campaign.id)
            after = max(span.after, _position(log, seat, page.after)) if page.after else span.after
            before = min(span.before, _position(log, seat, page.before)) if page.before else span.before
            found = _find(log, seat, page, SeqRange(after, before), page.limit, newest_first=page.after is None)
        return _views(seat, found if page.after else found[::-1])

    def newest(self, seat: Seat, limit: int) -> list[EntryView]:
        """The newest page, from memory if that holds enough of it. Offers that are in a menu may be left out."""
        known = [entry for entry in seat.campaign.recent if readable(entry, seat.viewer)]
        if len(known) < limit:
            return self.page(seat, LogQuery(limit=limit))
        return _views(seat, known[-limit:], abridged=True)

    def through(
        self, seat: Seat, only: Filter, span: SeqRange, batch: int = MAX_ENTRIES_PER_PAGE
    ) -> Iterator[list[EntryView]]:
        """A whole span, oldest first, in batches. No transaction stays open while a slow reader takes one in."""
        while True:
            with self.database.read() as db:
                found = _find(Log(db, seat.campaign.id), seat, only, span, batch)
            if not found:
                return
            yield _views(seat, found)
            span = SeqRange(found[-1].seq, span.before)

    def entry(self, seat: Seat, entry_id: str) -> EntryView:
        with self.database.read() as db:
            return _views(seat, [_seen(Log(db, seat.campaign.id), seat, entry_id)])[0]

    def sessions(self, campaign: Campaign) -> dict[int, SeqRange]:
        """Each game session, oldest first. If a start is undone, its entries fall back to the session before."""
        end = campaign.seq + 1
        present = campaign.table.one(Clock).session
        if present == 1:
            return {1: SeqRange(0, end)}
        with self.database.read() as db:
            entries = Log(db, campaign.id).search(THE_GM, tags=[SESSION], before=end)
            starts = {number: e.seq for e in entries if e.in_effect and (number := session_begun(e))}
        starts = {min(starts, default=present + 1) - 1: 1, **starts}
        ends = [*starts.values(), end][1:]
        return {number: SeqRange(start - 1, stop) for (number, start), stop in zip(starts.items(), ends, strict=True)}

    def departed(self, seat: Seat) -> dict[str, str]:
        """The names of the characters who have been taken off the table, by id."""
        with self.database.read() as db:
            entries = Log(db, seat.campaign.id).search(seat.viewer, tags=[DEPARTURE], before=seat.campaign.seq + 1)
            changes = [change for entry in entries if entry.in_effect for change in entry.changes]
        return {c.id: c.before["name"] for c in changes if c.kind == "character" and c.before and c.after is None}

    def span(self, campaign: Campaign, session: int | None) -> SeqRange:
        """One game session, or the whole log."""
        if session is None:
            return SeqRange(0, campaign.seq + 1)
        if (span := self.sessions(campaign).get(session)) is None:
            raise Missing("This campaign has had no such session.")
        return span

    def position(self, seat: Seat, entry_id: str) -> int:
        with self.database.read() as db:
            return _position(Log(db, seat.campaign.id), seat, entry_id)

    def entries(self, campaign: Campaign, after: int, limit: int) -> list[Entry]:
        with self.database.read() as db:
            return list(islice(Log(db, campaign.id).scan(after=after, before=campaign.seq + 1), limit))

    def entries_by_id(self, campaign: Campaign, ids: set[str]) -> list[Entry]:
        with self.database.read() as db:
            return list(filter(None, map(Log(db, campaign.id).find, ids)))

    def latest_versions(self, campaign: Campaign, ids: set[str]) -> list[Entry]:
        with self.database.read() as db:
            log = Log(db, campaign.id)
            return [_latest_version(log, entry) for entry in log.among(ids)]


def _latest_version(log: Log, entry: Entry) -> Entry:
    later = log.touching({entry.id}, after=entry.seq) if entry.status == "superseded" else ()
    successor = next((each for each in later if each.supersedes == entry.id and each.in_effect), None)
    return _latest_version(log, successor) if successor else entry


def _find(log: Log, seat: Seat, only: Filter, span: SeqRange, limit: int, *, newest_first: bool = False) -> list[Entry]:
    bounds = {**vars(span), "newest_first": newest_first, "batch": limit}
    terms = search_terms(only.q)
    searches = [log.search(seat.viewer, words=terms, tags=only.tags, **bounds)]
    for handout, other_terms in handouts_called(journal_of(seat.campaign.table, seat.viewer), terms) if terms else ():
        searches.append(log.search(seat.viewer, words=other_terms, tags=[*only.tags, handout_tag(handout)], **bounds))
    return list(islice(merged(searches, newest_first=newest_first), limit))


def _views(seat: Seat, entries: list[Entry], *, abridged: bool = False) -> list[EntryView]:
    campaign = seat.campaign
    views = (
        entry_view(campaign, entry, seat.viewer, campaign.buttons(entry.id, seat.viewer, abridged=abridged))
        for entry in entries
    )
    return list(filter(None, views))


def _seen(log: Log, seat: Seat, entry_id: str) -> Entry:
    entry = log.find(entry_id)
    if entry is None or not readable(entry, seat.viewer):
        raise Missing("That entry is not in the log.")
    return entry


def _position(log: Log, seat: Seat, entry_id: str) -> int:
    return _seen(log, seat, entry_id).seq
