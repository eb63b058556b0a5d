"""Part of a printed page, drawn afresh from the PDF and put into a section."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.exchange.pdf.layout import Box
from app.exchange.pictures import Picture
from app.exchange.printed.jobs import cut_picture
from app.exchange.printed.pages import in_a_worker
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, originals
from app.play.campaigns.pictures import keep
from app.play.log.entry_view import EntryView
from app.play.writing.request import Request
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import PageNumber
from app.rules.table.books.pictures import add_picture
from app.rules.table.books.printed_pages import find_printed_page

LEAST_SIDE = 0.01  # of the page

Share = Annotated[float, Field(ge=0, le=1, description="A share of the page, from its top left.")]


class PageCut(Value):
    section: Id
    page: Annotated[PageNumber | None, Field(description="Unless given, the one that the section begins on.")] = None
    left: Share = 0
    top: Share = 0
    right: Share = 1
    bottom: Share = 1

    @property
    def area(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    @model_validator(mode="after")
    def _is_large_enough(self) -> Self:
        if min(self.area.width, self.area.height) < LEAST_SIDE:
            raise ValueError("Mark a larger part of the page.")
        return self


def cut_out(campaigns: Campaigns, seat: Seat, cut: PageCut, key: str | None = None) -> EntryView:
    file, number = _source_of(campaigns, seat, cut)
    picture = Picture(in_a_worker(cut_picture, file, number, cut.area))
    keep(campaigns, seat.campaign.id, [picture.data])
    return campaigns.act(seat, Request(action=add_picture.name, params={"on": cut.section, "picture": picture.id}), key)


def _source_of(campaigns: Campaigns, seat: Seat, cut: PageCut) -> tuple[Path, int]:
    printed = find_printed_page(seat.campaign.table, seat.viewer, cut.section)
    return originals.path_of(campaigns, seat, printed.original), cut.page or printed.page
