"""Campaigns, their seats and their documents."""

from collections.abc import Sequence
from typing import Any, cast

from sqlalchemy import Connection, Row, bindparam, select

from app.store.schema import arrivals, campaigns, documents, seats

Rows = Sequence[Row[Any]]

# Statements on the path of every action are built once.
_ID_FOR_TOKEN = select(seats.c.campaign_id).where(seats.c.token_hash == bindparam("token_hash"))
_SEQ = select(campaigns.c.seq).where(campaigns.c.id == bindparam("campaign"))
_SEQS = select(campaigns.c.id, campaigns.c.seq).where(campaigns.c.id.in_(bindparam("campaigns", expanding=True)))
_LOCK = _SEQS.order_by(campaigns.c.id).with_for_update()  # always in one order, so two writers cannot deadlock


def add(db: Connection, campaign_id: str, name: str, rules: str, invite: str, display: str, version: int) -> None:
    row = {"id": campaign_id, "name": name, "rules": rules, "invite": invite, "display": display, "version": version}
    db.execute(campaigns.insert().values(**row, invite_open=True, archived=False, seq=0))


def update(db: Connection, campaign_id: str, **columns: object) -> None:
    db.execute(campaigns.update().where(campaigns.c.id == campaign_id).values(**columns))


def delete(db: Connection, campaign_id: str) -> None:
    db.execute(campaigns.delete().where(campaigns.c.id == campaign_id))


def names(db: Connection) -> dict[str, str]:
    whole = select(campaigns.c.id, campaigns.c.name).where(campaigns.c.id.not_in(select(arrivals.c.campaign_id)))
    return {row.id: row.name for row in db.execute(whole.order_by(campaigns.c.name))}


def older_than(db: Connection, version: int, games: Sequence[str]) -> list[str]:
    return list(db.scalars(select(campaigns.c.id).where(campaigns.c.version < version, campaigns.c.rules.in_(games))))


def get(db: Connection, campaign_id: str) -> Row[Any]:
    return db.execute(campaigns.select().where(campaigns.c.id == campaign_id)).one()


def id_for_invite(db: Connection, invite: str) -> str | None:
    return cast("str | None", db.scalar(select(campaigns.c.id).where(campaigns.c.invite == invite)))


def id_for_display(db: Connection, code: str) -> str | None:
    return cast("str | None", db.scalar(select(campaigns.c.id).where(campaigns.c.display == code)))


def id_for_token(db: Connection, token_hash: str) -> str | None:
    return cast("str | None", db.scalar(_ID_FOR_TOKEN, {"token_hash": token_hash}))


def seq(db: Connection, campaign_id: str) -> int | None:
    return cast("int | None", db.scalar(_SEQ, {"campaign": campaign_id}))


def seqs(db: Connection, campaign_ids: Sequence[str]) -> dict[str, int]:
    return {row.id: row.seq for row in db.execute(_SEQS, {"campaigns": campaign_ids})}


def lock(db: Connection, campaign_ids: Sequence[str]) -> dict[str, int]:
    """As `seqs`, and every other writer of these campaigns waits until this transaction ends."""
    return {row.id: row.seq for row in db.execute(_LOCK, {"campaigns": campaign_ids})}


def add_seat(db: Connection, campaign_id: str, **seat: object) -> None:
    db.execute(seats.insert().values(campaign_id=campaign_id, **seat))


def update_seat(db: Connection, campaign_id: str, seat_id: str, **columns: object) -> None:
    db.execute(seats.update().where(seats.c.campaign_id == campaign_id, seats.c.id == seat_id).values(**columns))


def bookmarks_in(db: Connection, campaign_id: str) -> dict[str, str]:
    """By seat."""
    query = select(seats.c.id, seats.c.bookmark).where(seats.c.campaign_id == campaign_id)
    return {seat_id: bookmark for seat_id, bookmark in db.execute(query) if bookmark}


def delete_seat(db: Connection, campaign_id: str, seat_id: str) -> None:
    db.execute(seats.delete().where(seats.c.campaign_id == campaign_id, seats.c.id == seat_id))


def seats_of(db: Connection, campaign_id: str) -> Rows:
    return db.execute(seats.select().where(seats.c.campaign_id == campaign_id).order_by(seats.c.seq)).all()


def documents_of(db: Connection, campaign_id: str) -> Rows:
    query = documents.select().where(documents.c.campaign_id == campaign_id).order_by(documents.c.position)
    return db.execute(query).all()
