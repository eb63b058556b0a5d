"""Requests to have a seat back."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row

from app.store.schema import claims


def of(db: Connection, campaign_id: str) -> Sequence[Row[Any]]:
    return db.execute(claims.select().where(claims.c.campaign_id == campaign_id).order_by(claims.c.expires)).all()


def add(db: Connection, campaign_id: str, **claim: object) -> None:
    db.execute(claims.insert().values(campaign_id=campaign_id, **claim))


def delete(db: Connection, campaign_id: str, token_hashes: Iterable[str]) -> None:
    db.execute(claims.delete().where(claims.c.campaign_id == campaign_id, claims.c.token_hash.in_(list(token_hashes))))
