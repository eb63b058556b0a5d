"""Entries in and out of the store."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import merge
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, Row

from app.play.log.entry import Entry
from app.play.log.search_index import listings, readers_for
from app.rules.core.audience import Viewer
from app.store import log as rows
from app.store.batch import Batch

_LARGE = 50_000  # characters


def append(batch: Batch, entry: Entry, request_key: str | None = None) -> None:
    batch.add_entry(seq=entry.seq, id=entry.id, request_key=request_key, status=entry.status, **_contents(entry))
    _list(batch, entry)
    for mark in entry.marks:
        batch.set_status(mark.entry, mark.after)


def rewrite(batch: Batch, entry: Entry) -> None:
    """Only for an upgrade, which changes nothing that the entry says. It may be found in new ways."""
    batch.update_entry(entry.id, **_contents(entry))
    batch.delete_listings(entry.seq)
    _list(batch, entry)


def _list(batch: Batch, entry: Entry) -> None:
    for reader, listing in listings(entry).items():
        batch.add_listing(entry.seq, reader, listing.words, listing.tags)


def _contents(entry: Entry) -> dict[str, str]:
    return {"touches": " ".join(entry.touches), "body": entry.model_dump_json(exclude_defaults=True)}


@dataclass(frozen=True)
class Log:
    db: Connection
    campaign_id: str

    def find(self, entry_id: str) -> Entry | None:
        row = rows.by_id(self.db, self.campaign_id, entry_id)
        return _entry(row) if row else None

    def scan(self, **bounds: Any) -> Iterator[Entry]:
        return map(_entry, rows.scan(self.db, self.campaign_id, **bounds))

    def newest(self, count: int, then: Entry | None = None) -> list[Entry]:
        """Oldest first. `then` is one that is not stored yet, and the statuses are as it will leave them."""
        found = islice(rows.scan(self.db, self.campaign_id, newest_first=True, batch=count), count)
        stored = [_recent_entry(row) for row in found][::-1]
        if then is None:
            return stored
        statuses = {mark.entry: mark.after for mark in then.marks}
        return [*(e.model_copy(update={"status": statuses[e.id]}) if e.id in statuses else e for e in stored), then]

    def search(self, viewer: Viewer, **terms: Any) -> Iterator[Entry]:
        """The entries that a seat may see, found only by what that seat may read of them."""
        return map(_entry, rows.search(self.db, self.campaign_id, readers_for(viewer), **terms))

    def among(self, ids: Collection[str], **bounds: Any) -> Iterator[Entry]:
        """As `scan`, but only the entries with these ids."""
        return map(_entry, rows.scan(self.db, self.campaign_id, ids=ids, **bounds)) if ids else iter(())

    def touching(self, ids: set[str], after: int) -> Iterator[Entry]:
        """Later entries that touch any of these ids. The caller may add to the set as it reads."""
        for row in rows.scan(self.db, self.campaign_id, after=after):
            if not ids.isdisjoint(row.touches.split()):
                yield _entry(row)


def _entry(row: Row[Any]) -> Entry:
    return _read(row.body, row.status)


def _recent_entry(row: Row[Any]) -> Entry:
    """Each undo looks through the same few dozen. An import's is too large to keep."""
    return (_read_lately if len(row.body) < _LARGE else _read)(row.body, row.status)


def _read(body: str, status: str) -> Entry:
    return Entry.model_validate_json(body).model_copy(update={"status": status})


_read_lately = lru_cache(maxsize=64)(_read)


def merged(searches: Iterable[Iterable[Entry]], *, newest_first: bool) -> Iterator[Entry]:
    """Several searches as one, in the order that each is in, with no entry twice."""
    in_order = merge(*searches, key=lambda entry: entry.seq, reverse=newest_first)
    return (next(alike) for _, alike in groupby(in_order, lambda entry: entry.seq))
