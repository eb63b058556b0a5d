"""A cut as a map: the keys that are text place their own pins, and other numbers place none."""

from io import BytesIO

import pytest
from pypdf import PdfWriter, Transformation

from app.exchange.pdf.layout import Box
from app.exchange.printed.cuts import PageCut, cut_out, use_as_a_map
from app.exchange.printed.jobs import WHOLE_PAGE
from app.exchange.printed.labels import Phrase, Sheet, labels_in
from app.rules.table.books.documents import Book
from app.rules.table.books.library import library_of
from app.rules.table.books.picture_sources import Area, PictureSource
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.maps.printed_keys import PrintedKey, pins_for
from tests.books.reading import bring, room
from tests.books.test_printed_pages import bring_pdf
from tests.exchange.printed.books import GULL_POINT, ROOMS, scan

one_game = pytest.mark.parametrize("rules", ["stress"])

PROSE = "The wind gets in under the shutters."


def with_two_pictures():
    """On the caves' page, which is shown on its side: one under rooms 1 and 2, and one beside the text."""
    writer = PdfWriter(clone_from=GULL_POINT)
    pictures = PdfWriter(clone_from=BytesIO(scan("red", "blue"))).pages
    places = (Transformation().scale(1.6, 1).translate(40, 220), Transformation().scale(0.5).translate(450, 5))
    for picture, place in zip(pictures, places, strict=True):
        writer.pages[2].merge_transformed_page(picture, place, over=False)
    writer.pages[2].rotate(90)
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


@one_game
def test_a_cut_or_a_picture_becomes_its_books_map_with_that_levels_pins_in_one_step(campaigns, gm):
    def held(kind):
        return gm.seat.campaign.table.all(kind)

    book = bring(gm, with_two_pictures(), "gull-point.pdf").book
    _, under_the_rooms = (it.picture for it in sorted(held(PictureSource), key=lambda it: it.area.size))
    cut = PageCut(section=room(gm, "1. Porch").section, area=Area(page=3, bottom=0.5), as_a_map=True)
    entry = cut_out(campaigns, gm.seat, cut)
    assert [(it.book, it.name, it.lookalikes) for it in held(Map)] == [
        (book, "The Sea Caves, 1 to 4", (under_the_rooms,))
    ]
    assert [pin.room for pin in held(Pin)] == ["1. Landing", "2. Smugglers’ Nook", "3. Tide Pool", "4. Chimney"]
    for pin in held(Pin):
        assert (pin.y / 2, 1 - pin.x) == pytest.approx(ROOMS[pin.room[0]], abs=0.01)
    gm.do("undo", entry=entry.id)
    assert [*held(Map), *held(Pin)] == []

    use_as_a_map(campaigns, gm.seat, under_the_rooms)
    assert [pin.room for pin in held(Pin)] == ["1. Landing", "2. Smugglers’ Nook"]
    campaigns.database.originals.delete(held(Book)[0].original)
    use_as_a_map(campaigns, gm.seat, under_the_rooms)
    assert [it.pictures.index(under_the_rooms) for it in held(Map)] == [1, 0]
    gm.do("book.remove", book=book)
    assert [*held(PictureSource)] == []


def sheet(*phrases):
    return Sheet(600, 800, [Phrase(text, Box(x, y, x + 5 * len(text), y + 10), 10) for text, x, y in phrases])


@pytest.mark.parametrize(
    "others",
    [
        [("0", 100, 500), ("10", 140, 500), ("20", 180, 500)],
        [("7", 300, 770)],
        [("3", 400, 100), (PROSE, 420, 100)],
        [(PROSE, 400, 100), ("4.", 400, 112)],
        [("5. Cellar", 400, 100), (PROSE, 400, 120)],
        [("5. Cellar", 400, 100), ("6. Well", 400, 112)],
        [(text, x, 100 + 30 * row) for row in range(3) for text, x in ((str(row + 3), 400), ("Rats", 440))],
        [("9", 100, 400), ("9", 200, 450)],
        [("d6", 100, 400)],
    ],
    ids=["scale", "page number", "hanging", "last line", "heading", "legend", "table", "twice", "die"],
)
def test_other_numbers_are_no_keys(others):
    page = sheet(("1", 100, 100), ("Porch", 90, 112), ("B2 Hall", 200, 200), *others)
    found = labels_in(WHOLE_PAGE, page, beside=[sheet(("8", 300, 770))])
    assert [(each.key, each.name) for each in found] == [("1", ""), ("B2", "Hall")]


@one_game
def test_keys_that_restart_mean_the_level_that_fits_and_then_the_nearest(gm):
    tower = {"1. Porch": 2, "2. Stair": 2, "2 Gulls": 2, "3. Lamp": 3}
    caves = {"1. Landing": 5, "2. Nook": 5, "3. Pool": 5, "4. Chimney": 6, "5. Grotto": 6}
    bring_pdf(gm, tower | caves)

    def pinned(reading, page, keys):
        table = gm.seat.campaign.table
        cut_from = room(gm, reading).printed.model_copy(update={"page": page})
        pins = pins_for(table, cut_from, [PrintedKey(key, "", 0.5, 0.5) for key in keys])
        return [library_of(table).section(pin.section).title[3:] for pin in pins]

    assert pinned("1. Landing", 1, "123") == ["Porch", "Stair", "Lamp"]
    assert pinned("1. Porch", 6, "12") == ["Landing", "Nook"]
    assert pinned("1. Porch", 1, "12345")[0] == "Landing"
    assert pinned("1. Porch", 9, "12") == ["Porch", "Stair"]
    assert pinned("1. Porch", 2, "19") == []
