"""A campaign's log. Rows are only ever added; their status alone can change."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Table, bindparam, func, select

from app.store.schema import entries, listings

_BATCH = 200
_END = 2**31 - 1  # past any sequence number
_ENTRIES: Select[Any] = select(entries.c.seq, entries.c.status, entries.c.touches, entries.c.body)
_BY_REQUEST_KEYS = select(entries.c.request_key, entries.c.id).where(
    entries.c.campaign_id.in_(bindparam("campaigns", expanding=True)),
    entries.c.request_key.in_(bindparam("keys", expanding=True)),
)


def by_id(db: Connection, campaign_id: str, entry_id: str) -> Row[Any] | None:
    return db.execute(_of(campaign_id).where(entries.c.id == entry_id)).first()


def ids_by_request_key(db: Connection, campaign_ids: Sequence[str], keys: Sequence[str]) -> dict[str, str]:
    found = db.execute(_BY_REQUEST_KEYS, {"campaigns": campaign_ids, "keys": keys}) if keys else ()
    return {row.request_key: row.id for row in found}


def scan(
    db: Connection,
    campaign_id: str,
    *,
    ids: Collection[str] | None = None,
    after: int = 0,
    before: int = _END,
    newest_first: bool = False,
    batch: int = _BATCH,
) -> Iterator[Row[Any]]:
    """The entries between two sequence numbers, fetched in batches for as long as the caller reads on."""
    query = _of(campaign_id).order_by(_order(entries, newest_first)).limit(batch)
    if ids is not None:
        query = query.where(entries.c.id.in_(ids))
    return _batches(db, query.where(*_within(entries)), after, before, newest_first, batch)


def search(
    db: Connection,
    campaign_id: str,
    readers: Iterable[str],
    *,
    words: Iterable[str] = (),
    tags: Iterable[str] = (),
    after: int = 0,
    before: int = _END,
    newest_first: bool = False,
    batch: int = _BATCH,
) -> Iterator[Row[Any]]:
    """As `scan`, but only the entries that are listed for one of these readers with these words and tags."""
    sought = [(listings.c.words, term) for term in words]
    sought += [(listings.c.tags, f" {tag} ") for tag in tags]
    position = func.instr if db.dialect.name == "sqlite" else func.strpos
    found = (
        select(listings.c.seq)
        .distinct()
        .where(listings.c.campaign_id == campaign_id, listings.c.reader.in_(readers), *_within(listings))
        .where(*(position(column, text) > 0 for column, text in sought if text))
        .order_by(_order(listings, newest_first))
        .limit(batch)
    )
    query = _of(campaign_id).where(entries.c.seq.in_(found)).order_by(_order(entries, newest_first))
    return _batches(db, query, after, before, newest_first, batch)


def _batches(
    db: Connection, query: Select[Any], after: int, before: int, newest_first: bool, batch: int
) -> Iterator[Row[Any]]:
    while True:
        rows = db.execute(query, {"after": after, "before": before}).all()
        yield from rows
        if len(rows) < batch:
            return
        after, before = (after, rows[-1].seq) if newest_first else (rows[-1].seq, before)


def _within(table: Table) -> tuple[ColumnElement[bool], ...]:
    return table.c.seq > bindparam("after"), table.c.seq < bindparam("before")


def _order(table: Table, newest_first: bool) -> ColumnElement[int]:
    return table.c.seq.desc() if newest_first else table.c.seq


def _of(campaign_id: str) -> Select[Any]:
    return _ENTRIES.where(entries.c.campaign_id == campaign_id)
