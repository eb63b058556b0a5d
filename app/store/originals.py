"""Which campaigns hold which original PDFs.

A row is written before its file, and outlasts its campaign until the file has gone. So wherever a server is killed, no
file is forgotten. And since only a row can condemn a file, a database that is new or has been put back deletes none.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.store.database import Database
from app.store.schema import originals

_RELEASED = originals.c.campaign_id.is_(None)


class Held(NamedTuple):
    id: str
    size: int
    name: str  # of the file that the GM brought


def held_by(db: Connection, campaign_id: str) -> dict[str, Held]:
    """Oldest first."""
    query = select(originals.c.id, originals.c.size, originals.c.name).where(originals.c.campaign_id == campaign_id)
    return {row.id: Held(*row) for row in db.execute(query.order_by(originals.c.position))}


def add(database: Database, db: Connection, campaign_id: str, original: Held) -> None:
    """Put its file in place once this has been committed, even if one is there now."""
    database.backend.lock_originals(db)
    db.execute(originals.insert().values(campaign_id=campaign_id, **original._asdict()))


def release(db: Connection, campaign_id: str, original_ids: Collection[str]) -> None:
    """Deleting a campaign does this to all of its own."""
    among = originals.c.campaign_id == campaign_id, originals.c.id.in_(original_ids)
    db.execute(originals.update().where(*among).values(campaign_id=None))


def clear_released(database: Database) -> None:
    """Delete the files that their last campaign has let go of."""
    with database.read() as db:
        released = set(db.scalars(select(originals.c.id).where(_RELEASED)))
    for original_id in released:
        # Windows cannot delete a file that is being read. Its row then stays for the next time.
        with suppress(OSError), database.write() as db:
            database.backend.lock_originals(db)
            db.execute(originals.delete().where(originals.c.id == original_id, _RELEASED))
            if db.scalar(select(originals.c.id).where(originals.c.id == original_id).limit(1)) is None:
                database.originals.delete(original_id)
