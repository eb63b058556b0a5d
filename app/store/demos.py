"""Which campaigns are demos, and until when."""

from sqlalchemy import Connection, select

from app.store.schema import demos


def add(db: Connection, campaign_id: str, expires: int) -> None:
    db.execute(demos.insert().values(campaign_id=campaign_id, expires=expires))


def has(db: Connection, campaign_id: str) -> bool:
    return db.scalar(select(demos.c.expires).where(demos.c.campaign_id == campaign_id)) is not None


def expired(db: Connection, now: int, most: int) -> list[str]:
    oldest_first = select(demos.c.campaign_id).where(demos.c.expires <= now).order_by(demos.c.expires)
    return list(db.scalars(oldest_first.limit(most)))


def ids(db: Connection) -> set[str]:
    return set(db.scalars(select(demos.c.campaign_id)))
