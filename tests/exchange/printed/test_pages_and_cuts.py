"""Printed pages, the pictures that are cut from them, and books that are nothing else."""

import json
from io import BytesIO
from threading import BoundedSemaphore

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import RectangleObject

from app.exchange import portraits
from app.exchange.pdf.converting import convert
from app.exchange.pdf.layout import Box, turned
from app.exchange.printed import jobs, pages
from app.exchange.printed.cuts import PageCut, cut_out
from app.rules.core.errors import Refusal, validated
from app.rules.table.books.picture_sources import Area
from tests import originals
from tests.books.reading import ask, bring, room, sections
from tests.exchange.printed.books import GULL_POINT, scan

AQUA, RED, BLUE = (0, 255, 255), (255, 0, 0), (0, 0, 255)

one_game = pytest.mark.parametrize("rules", ["stress"])


def colour_of(picture, x=0.1, y=0.1):
    image = Image.open(BytesIO(picture)).convert("RGB")
    return pytest.approx(image.getpixel((int(x * image.width), int(y * image.height))), abs=8)


@pytest.mark.parametrize("turns", range(4))
def test_a_cut_and_its_labels_allow_for_rotation_and_the_crop_box(turns, tmp_path):
    writer = PdfWriter(clone_from=GULL_POINT)
    page = writer.pages[2].rotate(90 * turns)
    _, _, width, height = page.mediabox
    page.cropbox = RectangleObject((0.05 * width, 0.3 * height, 0.55 * width, 0.8 * height))
    writer.write(file := tmp_path / "turned.pdf")
    inside_room_two = turned(Box(0.34, 0.16, 0.5, 0.4), turns)
    picture = jobs.cut_picture(file, 3, inside_room_two)
    assert [colour_of(picture, x, y) for x in (0.02, 0.98) for y in (0.02, 0.98)] == [AQUA] * 4
    assert max(Image.open(BytesIO(picture)).size) > 390
    middle = pytest.approx(0.5, abs=0.03)
    assert json.loads(jobs.cut_map(file, 3, inside_room_two))["labels"] == [["2", "", middle, middle]]


@one_game
def test_a_scan_is_a_book_of_pages_from_which_the_gm_cuts_and_shows(campaigns, party, gm, ann):
    report = bring(gm, scan("red", "blue"), "old-keep.pdf")
    assert "probably a scan" in report.warnings[0]
    assert [(it.title, it.unread[0].page) for it in sections(gm)] == [("Page 1", 1), ("Page 2", 2)]
    first = room(gm, "Page 1")
    assert colour_of(pages.page_of(campaigns, gm.seat, first.printed.original, 1)) == RED

    entry = cut_out(campaigns, gm.seat, PageCut(section=first.section, area=Area(page=2, right=0.5)))
    (picture,) = room(gm, "Page 1").blocks[-1].pictures
    shown = gm.do("page.show", picture=picture)
    assert colour_of(portraits.shown(campaigns, ann.seat, picture).data) == BLUE
    for each in (shown, entry):
        gm.do("undo", entry=each.id)
    assert room(gm, "Page 1") == first

    other = bring(gm, scan("blue", "red"), "old-keep-two.pdf")
    assert other.book != report.book
    assert not other.namesakes


def test_a_scanned_page_in_a_book_gets_a_section_but_its_cover_and_blank_pages_do_not(tmp_path):
    writer = PdfWriter(clone_from=GULL_POINT)
    writer.merge(2, BytesIO(scan("blue")))
    writer.merge(0, BytesIO(scan("red")))
    writer.add_blank_page()
    writer.add_outline_item(title="The *Wreck*", page_number=3)
    writer.write(tmp_path / "mixed.pdf")
    book = convert(tmp_path / "mixed.pdf", tmp_path)
    assert book.unread == [4]
    assert [(it.title, it.page) for it in book.headings[-2:]] == [("Pages as printed", 4), ("Page 4: The *Wreck*", 4)]
    assert "### Page 4: The \\*Wreck\\*\n" in book.markdown


@one_game
def test_whatever_cannot_be_drawn_gets_a_sentence(campaigns, gm, monkeypatch):
    bring(gm, "# Mill\n\nIt turns.\n\nAnd turns.")
    with pytest.raises(Refusal, match="no printed pages"):
        cut_out(campaigns, gm.seat, PageCut(section=ask(gm, "section").section.section, area=Area(page=1)))
    with pytest.raises(Refusal, match="larger part"):
        validated(Area, {"page": 1, "left": 0.6, "right": 0.5})
    with pytest.raises(Refusal, match="ends at page 3"):
        jobs.page_picture(GULL_POINT, 4)
    with pytest.raises(Refusal, match="no longer here"):
        jobs.page_picture(GULL_POINT.with_name("gone.pdf"), 1)
    original = originals.keep(gm, b"%PDF-1.7 and no more")
    with pytest.raises(Refusal, match="damaged"):
        pages.page_of(campaigns, gm.seat, original, 1)
    monkeypatch.setattr(pages.WORKERS, "_queue", BoundedSemaphore(0))
    with pytest.raises(Refusal, match="busy"):
        pages.page_of(campaigns, gm.seat, original, 1)
    campaigns.database.originals.delete(original)
    with pytest.raises(Refusal, match="not here"):
        pages.page_of(campaigns, gm.seat, original, 1)
