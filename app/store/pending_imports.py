"""Campaigns that are being imported. One whose time has run out can never be renewed or opened, only cleared."""

from typing import Any, cast

from sqlalchemy import Connection, Row, select

from app.store.schema import arrivals, campaigns, entries, listings


def add(db: Connection, campaign_id: str, ticket_hash: str, expires: int) -> None:
    db.execute(arrivals.insert().values(campaign_id=campaign_id, ticket_hash=ticket_hash, expires=expires))


def renew(db: Connection, campaign_id: str, now: int, **columns: object) -> bool:
    update = arrivals.update().where(arrivals.c.campaign_id == campaign_id, arrivals.c.expires > now)
    return db.execute(update.values(**columns)).rowcount == 1


def take(db: Connection, ticket_hash: str, now: int) -> Row[Any, Any] | None:
    """A whole one, which from now on is a campaign like any other."""
    waiting = arrivals.c.ticket_hash == ticket_hash, arrivals.c.expires > now, arrivals.c.seats.is_not(None)
    return db.execute(arrivals.delete().where(*waiting).returning(arrivals.c.campaign_id, arrivals.c.seats)).first()


def give_up(db: Connection, ticket_hash: str) -> str | None:
    update = arrivals.update().where(arrivals.c.ticket_hash == ticket_hash).values(expires=0)
    return cast("str | None", db.scalar(update.returning(arrivals.c.campaign_id)))


def expired(db: Connection, now: int) -> list[str]:
    return list(db.scalars(select(arrivals.c.campaign_id).where(arrivals.c.expires <= now)))


def clear_some(db: Connection, campaign_id: str, now: int, most_entries: int) -> bool:
    """Delete an expired one's oldest entries or, with few left, all the rest. Returns whether there is more to do."""
    # An update and not a query, so that it waits for any other process that is just renewing or opening it.
    claim = arrivals.update().where(arrivals.c.campaign_id == campaign_id, arrivals.c.expires <= now)
    if not db.execute(claim.values(expires=0)).rowcount:
        return False
    its_entries = select(entries.c.seq).where(entries.c.campaign_id == campaign_id).order_by(entries.c.seq)
    first_spared = db.scalar(its_entries.offset(most_entries).limit(1))
    if first_spared is None:
        db.execute(campaigns.delete().where(campaigns.c.id == campaign_id))
        return False
    for table in (listings, entries):
        db.execute(table.delete().where(table.c.campaign_id == campaign_id, table.c.seq < first_spared))
    return True
