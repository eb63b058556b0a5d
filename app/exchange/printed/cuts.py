"""Part of a printed page, drawn afresh from the PDF, as a picture for a section or as a map."""

from contextlib import suppress
from typing import Annotated

from pydantic import Base64Bytes, Field

from app.exchange.pdf.layout import Box
from app.exchange.printed.jobs import cut_map, cut_picture
from app.exchange.printed.pages import WORKERS
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, originals
from app.play.campaigns.pictures import act_with
from app.play.log.entry_view import EntryView
from app.play.writing.request import Request
from app.rules.core.audience import require_gm
from app.rules.core.errors import Missing
from app.rules.core.values import MAX_LIST, Id, Json, Value
from app.rules.table.books.library import library_of
from app.rules.table.books.picture_sources import Area, pictures_of, source_of
from app.rules.table.books.pictures import add_picture
from app.rules.table.books.printed_pages import find_printed_page
from app.rules.table.maps.keeping import add_map
from app.rules.table.maps.printed_keys import PrintedKey, name_for, pins_for


class PageCut(Value):
    section: Id
    area: Area
    as_a_map: Annotated[bool, Field(description="Make a map of it, with pins for the keys that are text.")] = False


class DrawnMap(Value):
    picture: Base64Bytes
    labels: tuple[PrintedKey, ...]


def cut_out(campaigns: Campaigns, seat: Seat, cut: PageCut, key: str | None = None) -> EntryView:
    table, area = seat.campaign.table, cut.area
    reading = find_printed_page(table, seat.viewer, cut.section)
    file = originals.path_of(campaigns, seat, reading.original)
    job = cut_map if cut.as_a_map else cut_picture
    answer = WORKERS.run(job, file, area.page, Box(area.left, area.top, area.right, area.bottom))
    if not cut.as_a_map:
        params: Json = {"on": cut.section, "cut_from": area.model_dump()}
        return act_with(campaigns, seat, answer, add_picture.name, params, key)
    drawn = DrawnMap.model_validate_json(answer)
    cut_from = reading.model_copy(update={"page": area.page})
    pins = pins_for(table, cut_from, drawn.labels)
    params = {
        "secret_name": name_for(table, cut_from, pins),
        "book": reading.book,
        "pins": [pin.model_dump(exclude_defaults=True) for pin in pins],
        "lookalikes": sorted(set(pictures_of(table, reading.book, area)))[:MAX_LIST],
    }
    return act_with(campaigns, seat, drawn.picture, add_map.name, params, key)


def use_as_a_map(campaigns: Campaigns, seat: Seat, picture: str, key: str | None = None) -> EntryView:
    """One that came from a PDF is drawn again, larger and with whatever is printed over it."""
    require_gm(seat.viewer)
    table = seat.campaign.table
    source = source_of(table, picture)
    sections = library_of(table).sections_in(source.book) if source else ()
    if source and (holder := next((it for it in sections if picture in it.text), None)):
        with suppress(Missing):  # its PDF has been lost
            return cut_out(campaigns, seat, PageCut(section=holder.id, area=source.area, as_a_map=True), key)
    return campaigns.act(seat, Request(action=add_map.name, params={"picture": picture}), key)
