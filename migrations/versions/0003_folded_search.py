"""Folded search, and a tag on each character's departure"""

import sqlalchemy as sa
from alembic import op

from app.rules.core.matching import folded

revision = "0003"
down_revision = "0002"

ROWS_AT_ONCE = 2_000

listings = sa.table("listings", *map(sa.column, ("campaign_id", "seq", "reader", "tags", "words")))
entries = sa.table("entries", *map(sa.column, ("campaign_id", "seq", "body")))


def upgrade() -> None:
    _fold_words()
    departures = sa.select(entries.c.campaign_id, entries.c.seq).where(
        entries.c.body.like('%"action":"character.remove"%')
    )
    its_listings = sa.tuple_(listings.c.campaign_id, listings.c.seq).in_(departures)
    op.execute(listings.update().where(its_listings).values(tags=listings.c.tags.concat("departure ")))


def _fold_words() -> None:
    db, key = op.get_bind(), (listings.c.campaign_id, listings.c.seq, listings.c.reader)
    page = sa.select(*key, listings.c.words).order_by(*key).limit(ROWS_AT_ONCE)
    update = listings.update().where(*(column == sa.bindparam(f"its_{column.name}") for column in key))
    rows = db.execute(page).all()
    while rows:
        changed = [
            {"its_campaign_id": campaign, "its_seq": seq, "its_reader": reader, "words": folded(words)}
            for campaign, seq, reader, words in rows
            if folded(words) != words
        ]
        if changed:
            db.execute(update, changed)
        rows = db.execute(page.where(sa.tuple_(*key) > sa.tuple_(*rows[-1][:3]))).all()
