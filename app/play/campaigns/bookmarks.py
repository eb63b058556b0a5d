"""A GM's place in the adventure, for next week's address or another device. Turning a page is no part of the log."""

from app.play.campaign import Seat
from app.play.campaigns.service import Campaigns
from app.rules.core.audience import require_gm
from app.rules.core.values import Line
from app.rules.table.books.library import library_of
from app.rules.table.books.playing import Bookmark
from app.rules.table.maps.documents import Party
from app.store import campaigns as rows


class SavedBookmark(Bookmark):
    after: Line = ""  # the party's newest arrival in a room when the GM turned to this place


def save_bookmark(campaigns: Campaigns, seat: Seat, place: Bookmark) -> None:
    require_gm(seat.viewer)
    party = seat.campaign.table.find(Party, Party.kind)
    saved = SavedBookmark(**vars(place), after=party.arrival if party else "")
    with campaigns.database.write() as db:
        rows.update_seat(db, seat.campaign.id, seat.viewer.seat, bookmark=saved.model_dump_json())


def bookmark_of(campaigns: Campaigns, seat: Seat) -> Bookmark:
    """The room that the party is in, if it has moved since the GM last turned a page."""
    with campaigns.database.read() as db:
        saved = SavedBookmark.model_validate_json(rows.bookmarks_in(db, seat.campaign.id).get(seat.viewer.seat, "{}"))
    table = seat.campaign.table
    party = table.find(Party, Party.kind) if seat.viewer.is_gm else None
    moved_to = library_of(table).place(party.section) if party and party.arrival != saved.after else None
    place = moved_to or saved
    return Bookmark(page=place.page, section=place.section)
