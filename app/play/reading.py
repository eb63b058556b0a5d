"""Reading a campaign's log as one seat."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from app.play.campaign import Campaign, Seat
from app.play.entry import Entry
from app.play.entry_view import EntryView, entry_view, readable
from app.play.log import Log
from app.rules.core.errors import Missing
from app.rules.core.values import Id, Line, Value
from app.store.database import Database


class Page(Value):
    """Which part of the log to read. With no cursor, the newest."""

    after: Id | None = None
    before: Id | None = None
    limit: Annotated[int, Field(ge=1, le=500)] = 50
    q: Line = ""


@dataclass(frozen=True)
class LogReader:
    database: Database

    def page(self, seat: Seat, page: Page) -> list[EntryView]:
        """The entries that this seat may see, oldest first."""
        sought = page.q.casefold()
        with self.database.read() as db:
            log = Log(db, seat.campaign.id)
            entries = log.scan(
                after=_position(log, seat, page.after) if page.after else 0,
                before=_position(log, seat, page.before) if page.before else seat.campaign.seq + 1,
                newest_first=page.after is None,
                containing=sought,
            )
            views = (entry_view(seat.campaign, entry, seat.viewer) for entry in entries)
            # Matched again, because the store also matched the lines that this seat may not read.
            found = list(islice((view for view in views if view and sought in view.text.casefold()), page.limit))
        return found if page.after else found[::-1]

    def position(self, seat: Seat, entry_id: str) -> int:
        with self.database.read() as db:
            return _position(Log(db, seat.campaign.id), seat, entry_id)

    def entries(self, campaign: Campaign, after: int, limit: int) -> list[Entry]:
        with self.database.read() as db:
            return list(islice(Log(db, campaign.id).scan(after=after, before=campaign.seq + 1), limit))

    def entries_by_id(self, campaign: Campaign, ids: set[str]) -> list[Entry]:
        with self.database.read() as db:
            return list(filter(None, map(Log(db, campaign.id).find, ids)))


def _position(log: Log, seat: Seat, entry_id: str) -> int:
    entry = log.find(entry_id)
    if entry is None or not readable(entry, seat.viewer):
        raise Missing("That entry is not in the log.")
    return entry.seq
