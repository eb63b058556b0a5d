"""A campaign's room for pictures."""

from collections.abc import Iterable
from hashlib import sha256

from sqlalchemy import Connection

from app.play.campaign import Campaign, Seat
from app.play.campaigns import originals
from app.play.campaigns.service import Campaigns
from app.play.log.entry_view import EntryView
from app.play.writing.request import RequestWithPictures
from app.rules.core.audience import require_gm
from app.rules.core.errors import Refusal
from app.rules.core.values import Json
from app.rules.table.books.pictures import pictures_for
from app.store import pictures as rows
from app.store.originals import clear_released

MAX_PICTURES = 1_500
MAX_MEGABYTES = 150


def id_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def keep(campaigns: Campaigns, campaign_id: str, pictures: Iterable[bytes]) -> None:
    """Store pictures for an action to name. Those that go out of use stay, so that an undo can bring them back."""
    given = {id_of(data): data for data in pictures}

    def write(db: Connection, campaign: Campaign) -> None:
        sizes = rows.sizes(db, campaign.id)
        new = {picture_id: data for picture_id, data in given.items() if picture_id not in sizes}
        total = sum(sizes.values()) + sum(map(len, new.values()))
        if new and (len(sizes) + len(new) > MAX_PICTURES or total > MAX_MEGABYTES * 2**20):
            raise Refusal(
                f"A campaign holds at most {MAX_PICTURES:,} portraits and pictures, and {MAX_MEGABYTES} MB of them. "
                "The GM can delete those that are no longer used, under Import and export."
            )
        for picture_id, data in new.items():
            rows.add(db, campaign.id, picture_id, campaign.seq + 1, data)

    if given:
        campaigns.write_metadata(campaign_id, write)


def act_with(campaigns: Campaigns, seat: Seat, picture: bytes, action: str, params: Json, key: str | None) -> EntryView:
    """Store a picture, and do an action that takes its id as `picture`."""
    keep(campaigns, seat.campaign.id, [picture])
    picture_id = id_of(picture)
    request = RequestWithPictures(action=action, params=params | {"picture": picture_id}, pictures=(picture_id,))
    return campaigns.act(seat, request, key)


def count_unused(campaigns: Campaigns, campaign: Campaign) -> int:
    with campaigns.database.read() as db:
        return len(_unused(db, campaign))


def delete_unused(campaigns: Campaigns, seat: Seat) -> None:
    """For good, and unused PDFs with them: an undo that would bring one back leaves a gap."""

    def write(db: Connection, campaign: Campaign) -> None:
        require_gm(seat.within(campaign).viewer)
        rows.delete(db, campaign.id, _unused(db, campaign))
        originals.release_unused(db, campaign)

    campaigns.write_metadata(seat.campaign.id, write)
    clear_released(campaigns.database)


def _unused(db: Connection, campaign: Campaign) -> set[str]:
    return set(rows.ids(db, campaign.id)) - pictures_for(campaign.table)
