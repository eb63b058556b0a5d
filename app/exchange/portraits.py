"""Keeping and fetching the pictures that portraits name."""

from sqlalchemy import Connection

from app.exchange.pictures import MEDIA_TYPE, Picture
from app.play.campaign import Campaign, Seat
from app.play.campaigns import Campaigns
from app.play.log.entry_view import EntryView
from app.play.writing.request import Request
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.rules.table.portraits import Portrait, picture_of, set_portrait
from app.store import pictures as rows

MAX_PICTURES = 300

# A picture's address names its bytes, so a browser never needs to ask again. No shared cache may keep it.
HEADERS = {"Content-Type": MEDIA_TYPE, "Cache-Control": "private, max-age=31536000, immutable"}


def require_own(seat: Seat, character_id: str) -> None:
    """To be asked before an upload is read."""
    character = next((each for each in seat.view().characters if each.id == character_id), None)
    if character is None:
        raise Missing("That character is not at this table.")
    if not character.yours:
        raise Forbidden("That character is not yours.")


def upload(campaigns: Campaigns, seat: Seat, character_id: str, file: bytes, key: str | None = None) -> EntryView:
    picture = Picture.from_file(file)
    keep(campaigns, seat, picture)
    params = {"character": character_id, "picture": picture.id}
    return campaigns.act(seat, Request(action=set_portrait.name, params=params), key)


def keep(campaigns: Campaigns, seat: Seat, picture: Picture) -> None:
    """Store a picture for an action to name. Replaced ones stay, for undo, until their room is needed."""

    def write(db: Connection, campaign: Campaign) -> None:
        others = [kept for kept in rows.ids(db, campaign.id) if kept != picture.id]
        in_use = {portrait.picture for portrait in campaign.table.all(Portrait)}
        spare = [kept for kept in others if kept not in in_use]
        excess = max(len(others) + 1 - MAX_PICTURES, 0)
        if excess > len(spare):
            raise Refusal(f"A campaign holds at most {MAX_PICTURES} portraits. Remove one first.")
        rows.delete(db, campaign.id, [picture.id, *spare[:excess]])
        rows.add(db, campaign.id, picture.id, campaign.seq + 1, picture.data)

    campaigns.write_metadata(seat.campaign.id, write)


def of_character(campaigns: Campaigns, seat: Seat, character_id: str) -> Picture | None:
    picture_id = picture_of(seat.campaign.table, character_id)
    return _find(campaigns, seat, picture_id) if picture_id else None


def shown(campaigns: Campaigns, seat: Seat, picture_id: str) -> Picture:
    """Only a picture that is on a sheet now: one that was taken down is not to be fetched again."""
    in_use = any(portrait.picture == picture_id for portrait in seat.campaign.table.all(Portrait))
    if not in_use or (picture := _find(campaigns, seat, picture_id)) is None:
        raise Missing("That picture is not at this table.")
    return picture


def _find(campaigns: Campaigns, seat: Seat, picture_id: str) -> Picture | None:
    with campaigns.database.read() as db:
        data = rows.get(db, seat.campaign.id, picture_id)
    return Picture(data) if data else None
