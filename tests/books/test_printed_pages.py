"""A book knows its original and each section its printed page, whatever the GM or the publisher does to them."""

import json
import random

import pytest

from app.exchange.packs import export_pack
from app.rules.table.books.documents import Book
from app.rules.table.books.library import library_of
from app.rules.table.books.page_turns import opening_of
from app.rules.table.files.originals import Heading, pages_of
from tests.books.reading import all_known_to, edit, room, text_of

pytestmark = pytest.mark.parametrize("rules", ["stress"])

FIRST, SECOND = "a" * 64, "b" * 64
PICTURE = "c" * 32
ROOMS = {"1. Hall": 2, "2. Study": 2, "3. Crypt": 5}


def bring_pdf(gm, rooms=ROOMS, original=FIRST, book=None, words="Dust", **choices):
    text = "Before any heading.\n\n" + "\n\n".join(f"## {title}\n\n{words} lies in {title[3:]}." for title in rooms)
    headings = [{"title": title, "page": page} for title, page in rooms.items()]
    original = original and {"id": original, "pages": 9, "headings": headings}
    pages = [{"title": "Mill", "text": text, "adventure": "Mill"}]
    return gm.do("import", pages=pages, original=original, book=book, **choices)


def printed(gm):
    return {section.title: section.printed_page for _, section in library_of(gm.seat.campaign.table).everything()}


def originals(gm):
    return [book.original for book in gm.seat.campaign.table.all(Book)]


def test_a_section_keeps_its_page_when_it_is_renamed_or_split(gm):
    bring_pdf(gm)
    assert printed(gm) == {"": 1, **ROOMS}
    edit(gm, room(gm, "3. Crypt"), "## 3. Crypt", "## Stairs\n\nSteep.\n\n## 3. Tomb")
    edit(gm, room(gm, "2. Study"), "lies in", "\n\n## Closet\n\nlies in")
    assert printed(gm) == {"": 1, "1. Hall": 2, "2. Study": 2, "Closet": 2, "Stairs": 5, "3. Tomb": 5}


def test_what_is_split_off_is_on_the_page_that_had_begun_by_then(gm):
    floor, roof, stair = (f"The {part} is thick with dust and with cobwebs." for part in ("floor", "roof", "stair"))
    pages = [{"title": "Mill", "text": f"## 1. Hall\n\n{floor}\n\nA rug.\n\n{roof}\n\n{stair}", "adventure": "Mill"}]
    openings = [opening_of(each) for each in (floor, roof, "", stair)]
    original = {"id": FIRST, "pages": 4, "headings": [{"title": "1. Hall", "page": 1}], "openings": openings}
    book = gm.do("import", pages=pages, original=original).result["book"]
    for title, part in (("Stair", 3), ("Roof", 2), ("Rug", 1)):
        gm.do("section.split", section=room(gm, "1. Hall").section, part=part, title=title)
    assert printed(gm) == {"1. Hall": 1, "Rug": 1, "Roof": 2, "Stair": 4}
    gm.do("import", pages=pages, original=original, book=book)
    assert printed(gm) == {"1. Hall": 1, "Rug": 1, "Roof": 2, "Stair": 4}


def test_a_new_version_brings_its_own_pages_and_an_undo_the_old(gm):
    book = bring_pdf(gm).result["book"]
    edit(gm, room(gm, "2. Study"), "Study.", "Study.\n\n## Closet\n\nThe GM's own.")
    before = printed(gm)
    entry = bring_pdf(gm, {"1. Hall": 3, "2. Study": 4, "3. Crypt": 8}, SECOND, book)
    assert (originals(gm), printed(gm)) == ([SECOND], {"": 1, "1. Hall": 3, "2. Study": 4, "Closet": 4, "3. Crypt": 8})
    gm.do("undo", entry=entry.id)
    assert (originals(gm), printed(gm)) == ([FIRST], before)


def test_a_new_version_that_is_no_pdf_leaves_the_original(gm):
    book = bring_pdf(gm).result["book"]
    bring_pdf(gm, ROOMS | {"4. Well": 9}, None, book)
    assert (originals(gm), printed(gm)) == ([FIRST], {"": 1, **ROOMS, "4. Well": 5})


def test_neither_a_pack_nor_a_player_has_the_original(campaigns, party, gm, ann):
    bring_pdf(gm)
    gm.do("page.show", section=room(gm, "1. Hall").section)
    pack = export_pack(campaigns, gm.seat, with_starter=False).data.decode()
    assert json.loads(pack)["pages"]
    for told in (pack, all_known_to(ann)):
        assert FIRST not in told
        assert "printed_page" not in told


def test_the_gms_picture_outlasts_a_new_version_and_holds_none_of_its_text_back(gm):
    book = bring_pdf(gm).result["book"]
    for title in ("1. Hall", "3. Crypt"):
        gm.do("picture.add", on=room(gm, title).section, picture=PICTURE)
    for words in ("Soot", "Snow"):
        bring_pdf(gm, {"1. Hall": 2}, SECOND, book, words)
        assert text_of(gm, room(gm, "1. Hall")) == f"## 1. Hall\n\n{words} lies in Hall.\n\n![](picture:{PICTURE})"
    assert list(printed(gm)) == ["", "1. Hall", "3. Crypt"]


def test_pages_are_found_whichever_sections_are_renamed_or_left_out(rules):
    rng = random.Random(1)
    headings = [Heading(title=f"Room {number}", page=number) for number in range(1, 30)]
    for _ in range(50):
        kept = sorted(rng.sample(headings, 20), key=lambda each: each.page)
        assert pages_of([each.title for each in kept], headings) == [each.page for each in kept]
        renamed = [rng.choice([each.title, "Renamed"]) for each in headings]
        assert pages_of(renamed, headings) == [each.page for each in headings]
