"""Taking in and handing out pictures: portraits, and those of pages and foes."""

from app.exchange.pictures import Picture
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.pictures import keep
from app.play.log.entry_view import EntryView
from app.play.writing.request import Request, RequestWithPictures
from app.rules.core.errors import Forbidden, Missing
from app.rules.table.books.pictures import add_picture, pictures_for
from app.rules.table.journal.keeping import edit_card
from app.rules.table.sheets.portraits import picture_of, set_portrait
from app.store import pictures as rows

# A picture's address names its bytes, so a browser never needs to ask again. No shared cache may keep it.
HEADERS = {"Cache-Control": "private, max-age=31536000, immutable"}


def require_own(seat: Seat, character_id: str) -> None:
    """To be asked before an upload is read."""
    character = next((each for each in seat.view().characters if each.id == character_id), None)
    if character is None:
        raise Missing("That character is not at this table.")
    if not character.yours:
        raise Forbidden("That character is not yours.")


def upload(campaigns: Campaigns, seat: Seat, character_id: str, file: bytes, key: str | None = None) -> EntryView:
    picture = Picture.from_file(file)
    keep(campaigns, seat.campaign.id, [picture.data])
    params = {"character": character_id, "picture": picture.id}
    return campaigns.act(
        seat, RequestWithPictures(action=set_portrait.name, params=params, pictures=(picture.id,)), key
    )


def illustrate(campaigns: Campaigns, seat: Seat, holder_id: str, file: bytes, key: str | None = None) -> EntryView:
    picture = Picture.from_file(file, keeps_shape=True)
    keep(campaigns, seat.campaign.id, [picture.data])
    params = {"on": holder_id, "picture": picture.id}
    return campaigns.act(seat, Request(action=add_picture.name, params=params), key)


def give_a_face(campaigns: Campaigns, seat: Seat, card_id: str, file: bytes, key: str | None = None) -> EntryView:
    picture = Picture.from_file(file)
    keep(campaigns, seat.campaign.id, [picture.data])
    return campaigns.act(seat, Request(action=edit_card.name, params={"card": card_id, "face": picture.id}), key)


def of_character(campaigns: Campaigns, seat: Seat, character_id: str) -> Picture | None:
    picture_id = picture_of(seat.campaign.table, character_id)
    return find(campaigns, seat, picture_id) if picture_id else None


def shown(campaigns: Campaigns, seat: Seat, picture_id: str) -> Picture:
    """Only a picture that this seat can see now: one that was taken down is not to be fetched again."""
    may_see = picture_id in pictures_for(seat.campaign.table, seat.viewer)
    if not may_see or (picture := find(campaigns, seat, picture_id)) is None:
        raise Missing("That picture is not at this table.")
    return picture


def find(campaigns: Campaigns, seat: Seat, picture_id: str) -> Picture | None:
    with campaigns.database.read() as db:
        data = rows.get(db, seat.campaign.id, picture_id)
    return Picture(data) if data else None
