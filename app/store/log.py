"""A campaign's log. Rows are only ever added; their status alone can change."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, Select, select

from app.store.schema import entries

_BATCH = 200
_INSERT = entries.insert()


def append(db: Connection, campaign_id: str, **entry: object) -> None:
    db.execute(_INSERT, {"campaign_id": campaign_id, **entry})


def set_status(db: Connection, campaign_id: str, entry_id: str, status: str) -> None:
    the_entry = (entries.c.campaign_id == campaign_id) & (entries.c.id == entry_id)
    db.execute(entries.update().where(the_entry).values(status=status))


def by_id(db: Connection, campaign_id: str, entry_id: str) -> Row[Any] | None:
    return db.execute(_of(campaign_id).where(entries.c.id == entry_id)).first()


def by_request_key(db: Connection, campaign_id: str, request_key: str) -> Row[Any] | None:
    return db.execute(_of(campaign_id).where(entries.c.request_key == request_key)).first()


def scan(
    db: Connection,
    campaign_id: str,
    *,
    after: int = 0,
    before: int | None = None,
    newest_first: bool = False,
    containing: str = "",
) -> Iterator[Row[Any]]:
    """The entries between two sequence numbers, fetched in batches for as long as the caller reads on."""
    query = _of(campaign_id).order_by(entries.c.seq.desc() if newest_first else entries.c.seq).limit(_BATCH)
    if containing:
        query = query.where(entries.c.words.contains(containing, autoescape=True))
    while True:
        within = query.where(entries.c.seq > after)
        rows = db.execute(within if before is None else within.where(entries.c.seq < before)).all()
        yield from rows
        if len(rows) < _BATCH:
            return
        after, before = (after, rows[-1].seq) if newest_first else (rows[-1].seq, before)


def _of(campaign_id: str) -> Select[Any]:
    columns = entries.c.seq, entries.c.status, entries.c.touches, entries.c.body
    return select(*columns).where(entries.c.campaign_id == campaign_id)
