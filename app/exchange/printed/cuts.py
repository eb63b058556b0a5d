"""Part of a printed page, drawn afresh from the PDF, as a picture for a section or as a map."""

from typing import Annotated, Self

from pydantic import Base64Bytes, Field, model_validator

from app.exchange.pdf.layout import Box
from app.exchange.pictures import Picture
from app.exchange.printed.jobs import cut_map, cut_picture
from app.exchange.printed.pages import in_a_worker
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, originals
from app.play.campaigns.pictures import id_of, keep
from app.play.log.entry_view import EntryView
from app.play.writing.request import RequestWithPictures
from app.rules.core.documents import Table
from app.rules.core.values import Id, Json, Value
from app.rules.table.books.documents import PageNumber
from app.rules.table.books.library import library_of
from app.rules.table.books.pictures import add_picture
from app.rules.table.books.printed_pages import PrintedPage, find_printed_page
from app.rules.table.maps.keeping import add_map
from app.rules.table.maps.printed_keys import PrintedKey, name_for, pins_for

LEAST_SIDE = 0.01  # of the page

Share = Annotated[float, Field(ge=0, le=1, description="A share of the page, from its top left.")]


class PageCut(Value):
    section: Id
    page: Annotated[PageNumber | None, Field(description="Unless given, the one that the section begins on.")] = None
    left: Share = 0
    top: Share = 0
    right: Share = 1
    bottom: Share = 1
    as_a_map: Annotated[bool, Field(description="Make a map of it, with pins for the keys that are text.")] = False

    @property
    def area(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    @model_validator(mode="after")
    def _is_large_enough(self) -> Self:
        if min(self.area.width, self.area.height) < LEAST_SIDE:
            raise ValueError("Mark a larger part of the page.")
        return self


class DrawnMap(Value):
    picture: Base64Bytes
    labels: tuple[PrintedKey, ...]
    lookalikes: tuple[Base64Bytes, ...]  # the book may hold these already, and they would give the map away


def cut_out(campaigns: Campaigns, seat: Seat, cut: PageCut, key: str | None = None) -> EntryView:
    printed = find_printed_page(seat.campaign.table, seat.viewer, cut.section)
    printed = printed.model_copy(update={"page": cut.page or printed.page})
    file = originals.path_of(campaigns, seat, printed.original)
    if cut.as_a_map:
        drawn = DrawnMap.model_validate_json(in_a_worker(cut_map, file, printed.page, cut.area))
        picture = Picture(drawn.picture)
        action, params = add_map, _new_map(seat.campaign.table, printed, drawn)
    else:
        picture = Picture(in_a_worker(cut_picture, file, printed.page, cut.area))
        action, params = add_picture, {"on": cut.section}
    keep(campaigns, seat.campaign.id, [picture.data])
    request = RequestWithPictures(action=action.name, params=params | {"picture": picture.id}, pictures=(picture.id,))
    return campaigns.act(seat, request, key)


def _new_map(table: Table, printed: PrintedPage, drawn: DrawnMap) -> Json:
    pins = pins_for(table, printed, drawn.labels)
    return {
        "name": name_for(table, printed, pins),
        "book": printed.book,
        "pins": [pin.model_dump(exclude_defaults=True) for pin in pins],
        "lookalikes": sorted(library_of(table).pictures.intersection(map(id_of, drawn.lookalikes))),
    }
