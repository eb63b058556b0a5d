"""The parts of a campaign file, and its limits."""

from typing import Annotated

from pydantic import AwareDatetime, StringConstraints

from app.play.campaigns import MAX_SEATS
from app.play.campaigns.bookmarks import SavedBookmark
from app.play.campaigns.originals import MAX_ORIGINALS
from app.play.campaigns.pictures import MAX_PICTURES
from app.play.writing.capacity import MAX_DOCUMENTS
from app.rules.core.audience import Viewer
from app.rules.core.errors import Malformed
from app.rules.core.values import Json, Line, Name, Value
from app.rules.table.books.documents import OriginalId
from app.rules.table.sheets.portraits import PictureId

FORMAT = "tableside.campaign"

JSON_IN_A_ZIP = "campaign.tableside.json"
PDF_IN_A_ZIP = "originals/{id}.pdf"

MAX_CAMPAIGN_BYTES = 5 * 2**30  # all the PDFs and pictures that a campaign may hold, and over 1 GB of log
# The file's lists, in the order that they are written, with the most items that each can have.
LISTS = {
    "seats": MAX_SEATS,
    "documents": MAX_DOCUMENTS,
    "pictures": MAX_PICTURES,
    "originals": MAX_ORIGINALS,
    "entries": 500_000,
}

TOO_LARGE = f"That file is too large: the limit for a campaign is {MAX_CAMPAIGN_BYTES // 2**30} GB."
NOT_A_CAMPAIGN = "That is not a Tableside campaign file. A GM can download one from their Import and export page."

SeatId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]


def damaged(place: str, fault: str) -> Malformed:
    return Malformed(f"That campaign file is damaged at {place[:120]}. {fault}")


class About(Value):
    name: Name
    rules: Line
    invite_open: bool = True
    archived: bool = False
    exported_at: AwareDatetime
    exported_by: SeatId  # whoever imports the file takes this seat


class SeatRecord(Value):
    id: SeatId
    name: Name
    is_gm: bool = False
    bookmark: SavedBookmark | None = None  # a GM's place in their books

    @property
    def viewer(self) -> Viewer:
        return Viewer(seat=self.id, name=self.name, is_gm=self.is_gm)


class DocumentRecord(Value, extra="ignore"):  # older files have a `version` too
    kind: Line
    fields: Json


class PictureRecord(Value):
    id: PictureId
    data: str


class OriginalRecord(Value):
    id: OriginalId
    name: Line
