"""A campaign's room for pictures."""

from collections.abc import Iterable
from hashlib import sha256

from sqlalchemy import Connection

from app.play.campaign import Campaign
from app.play.campaigns.service import Campaigns
from app.rules.core.errors import Refusal
from app.rules.table.prep.pictures import pictures_for
from app.store import pictures as rows

MAX_PICTURES = 300
MAX_MEGABYTES = 40


def id_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def keep(campaigns: Campaigns, campaign_id: str, pictures: Iterable[bytes]) -> None:
    """Store pictures for an action to name. Those no longer in use stay, for undo, until their room is needed."""
    new = {id_of(data): data for data in pictures}

    def write(db: Connection, campaign: Campaign) -> None:
        sizes = rows.sizes(db, campaign.id) | {picture_id: len(data) for picture_id, data in new.items()}
        needed = pictures_for(campaign.table) | new.keys()
        spare = [picture_id for picture_id in sizes if picture_id not in needed]
        dropped = []
        while len(sizes) > MAX_PICTURES or sum(sizes.values()) > MAX_MEGABYTES * 2**20:
            if not spare:
                raise Refusal(
                    f"A campaign holds at most {MAX_PICTURES} portraits and pictures, "
                    f"and {MAX_MEGABYTES} MB of them. Remove some first."
                )
            dropped.append(spare.pop(0))
            del sizes[dropped[-1]]
        rows.delete(db, campaign.id, [*new, *dropped])
        for picture_id, data in new.items():
            rows.add(db, campaign.id, picture_id, campaign.seq + 1, data)

    if new:
        campaigns.write_metadata(campaign_id, write)
