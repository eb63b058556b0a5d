"""A campaign's pictures. Each is named by a hash of its bytes, so it never changes."""

from collections.abc import Collection
from typing import cast

from sqlalchemy import ColumnElement, Connection, func, select

from app.store.schema import pictures


def add(db: Connection, campaign_id: str, picture_id: str, seq: int, data: bytes) -> None:
    db.execute(pictures.insert(), {"campaign_id": campaign_id, "id": picture_id, "seq": seq, "data": data})


def get(db: Connection, campaign_id: str, picture_id: str) -> bytes | None:
    return cast("bytes | None", db.scalar(select(pictures.c.data).where(_among(campaign_id, [picture_id]))))


def ids(db: Connection, campaign_id: str) -> list[str]:
    """Oldest first."""
    query = select(pictures.c.id).where(pictures.c.campaign_id == campaign_id).order_by(pictures.c.seq)
    return list(db.scalars(query))


def sizes(db: Connection, campaign_id: str) -> dict[str, int]:
    """In bytes, oldest first."""
    query = select(pictures.c.id, func.length(pictures.c.data)).where(pictures.c.campaign_id == campaign_id)
    return {row[0]: row[1] for row in db.execute(query.order_by(pictures.c.seq))}


def delete(db: Connection, campaign_id: str, picture_ids: Collection[str]) -> None:
    db.execute(pictures.delete().where(_among(campaign_id, picture_ids)))


def _among(campaign_id: str, picture_ids: Collection[str]) -> ColumnElement[bool]:
    return (pictures.c.campaign_id == campaign_id) & pictures.c.id.in_(picture_ids)
