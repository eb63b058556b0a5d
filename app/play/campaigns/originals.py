"""A campaign's room for the PDFs that its books were read from. They are for its GMs alone."""

from pathlib import Path

from sqlalchemy import Connection

from app.play.campaign import Campaign, Seat
from app.play.campaigns.service import Campaigns
from app.rules.core.errors import Missing, Refusal
from app.rules.table.books.documents import Book
from app.store import demos
from app.store import originals as rows
from app.store.original_files import id_of
from app.store.originals import Held

MAX_ORIGINALS = 200
MAX_MEGABYTES = 3_000
MAX_MEGABYTES_IN_A_DEMO = 200
MAX_NAME_LENGTH = 200


def require_room(campaigns: Campaigns, campaign_id: str, original_id: str, size: int) -> None:
    """To refuse before a long conversion what `keep` would refuse after it."""
    with campaigns.database.read() as db:
        if original_id not in rows.held_by(db, campaign_id):
            _require_room(db, campaign_id, size)


def keep(campaigns: Campaigns, campaign_id: str, file: Path, name: str) -> str:
    """Store a PDF for an action to name, by the id that is returned. It outlasts its book, so that undo works."""
    database = campaigns.database
    printable = "".join(filter(str.isprintable, name))
    original = Held(id_of(file), file.stat().st_size, printable[:MAX_NAME_LENGTH])

    def write(db: Connection, campaign: Campaign) -> None:
        if original.id not in rows.held_by(db, campaign.id):
            _require_room(db, campaign.id, original.size)
            rows.add(database, db, campaign.id, original)

    campaigns.write_metadata(campaign_id, write)
    database.originals.put(original.id, file)
    return original.id


def find(campaigns: Campaigns, seat: Seat, original_id: str) -> tuple[Path, str]:
    """Its path, and the name that it came with. Nobody else learns even whether the server has it."""
    with campaigns.database.read() as db:
        original = rows.held_by(db, seat.campaign.id).get(original_id)
    if seat.viewer.is_gm and original and (path := campaigns.database.originals.find(original.id)):
        return path, original.name
    raise Missing("That PDF is not here. The GM can bring it again, as a new version of its book.")


def path_of(campaigns: Campaigns, seat: Seat, original_id: str) -> Path:
    return find(campaigns, seat, original_id)[0]


def count_unused(campaigns: Campaigns, campaign: Campaign) -> int:
    with campaigns.database.read() as db:
        return len(_unused(db, campaign))


def release_unused(db: Connection, campaign: Campaign) -> None:
    """An undo then brings a book back without its printed pages."""
    rows.release(db, campaign.id, _unused(db, campaign))


def _unused(db: Connection, campaign: Campaign) -> set[str]:
    return rows.held_by(db, campaign.id).keys() - {book.original for book in campaign.table.all(Book)}


def _require_room(db: Connection, campaign_id: str, size: int) -> None:
    held = rows.held_by(db, campaign_id).values()
    what, megabytes = ("demo", MAX_MEGABYTES_IN_A_DEMO) if demos.has(db, campaign_id) else ("campaign", MAX_MEGABYTES)
    if len(held) >= MAX_ORIGINALS or size + sum(each.size for each in held) > megabytes * 2**20:
        raise Refusal(
            f"A {what} holds at most {MAX_ORIGINALS} PDFs, and {megabytes:,} MB of them. "
            "Remove a book, and then delete what is no longer used, under Import and export."
        )
