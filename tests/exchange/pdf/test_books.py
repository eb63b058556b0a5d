"""Whole PDFs: those that `books/make.py` sets, and those that must be refused."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

from app.exchange.imports import read_upload, rehearse
from app.exchange.pdf.conversion import MAX_PAGES, Doubt, said_once
from app.exchange.pdf.converting import convert
from app.exchange.pdf.doubts import A_POSTER
from app.rules.core.errors import Malformed
from app.rules.stress.prep.bestiary import DIALECT
from app.rules.table.files.adventures import Source, read_adventure
from app.rules.table.prep.dialect import dialect_at
from app.rules.text.sections import cut_up, key_in, without_key
from tests.exchange.pdf.lost_words import lost_letters
from tests.exchange.uploading import refused, upload

BOOKS = Path(__file__).parent / "books"
BOOK = BOOKS / "chromium-headings.pdf"


def saved(writer):
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["chromium-headings", "chromium-bare-numbers", "typst-run-in"])
def test_a_book_is_read_in_any_layout(name, tmp_path):
    book = convert(BOOKS / f"{name}.pdf", tmp_path)
    rooms = [each for each in book.headings if each.title[0].isdigit()]
    assert [room.title.partition(".")[0] for room in rooms] == [str(number) for number in range(1, 13)]
    for number, text in enumerate(book.markdown.split("\n### ")[-12:], 1):
        assert f"{number + 40} tarnished" in text
    assert rooms[0].page < rooms[-1].page
    assert book.markdown.startswith("# The Saltworks\n\n## Before Play\n\nCrystallised driftwood")
    assert "| 4 | A bell rings under the jetty whenever the tide turns against the wind from" in book.markdown
    assert "| 6 | Nobody was ever paid. |" in book.markdown
    assert "\n> The door swings open" in book.markdown
    assert "- A *rusted* key\n- A **loose** stone" in book.markdown
    assert "Saltworks of Marl" not in book.markdown


@pytest.mark.parametrize(("name", "letters"), [("writer-letters", "AB"), ("writer-numbers-last", ("", ""))])
def test_each_level_has_its_own_rooms_and_they_keep_their_foes(name, letters, tmp_path):
    markdown = convert(BOOKS / f"{name}.pdf", tmp_path).markdown
    rooms = [cut for cut in cut_up(markdown) if key_in(cut.title)]
    assert [room.title.partition(". ")[0] for room in rooms] == [f"{it}{n}" for it in letters for n in range(1, 7)]
    for number, room in enumerate(rooms, 1):
        assert f"{number + 40} tarnished" in room.text
        assert f"A door leads out of the {without_key(room.title)}." in room.text
    adventure = read_adventure([Source("", markdown)], DIALECT, lambda address, folder: None, is_strict=True)
    assert [piece.printed_as for piece in adventure.content] == ["Brine Hound", "Salt Widow", "Stoker", "Rumours"]


@pytest.mark.parametrize("file", sorted(BOOKS.glob("*.pdf")), ids=lambda file: file.stem)
def test_no_word_is_lost_but_running_heads_and_page_numbers(file, tmp_path):
    book = convert(file, tmp_path)
    margins = " ".join(f"Saltworks of Marl {number}" for number in range(1, book.pages + 1))
    assert not lost_letters(file, f"{book.markdown} {margins}")


def test_a_poster_is_said_to_be_one(tmp_path):
    book = convert(BOOKS / "typst-poster.pdf", tmp_path)
    assert (book.doubts, book.unread) == ([Doubt(text=A_POSTER, page=1)], [1])
    assert said_once(book.doubts) == [f"Page 1: {A_POSTER}"]


def test_a_page_on_its_side_is_read_as_any_other(tmp_path):
    writer = PdfWriter(clone_from=BOOKS / "typst-run-in.pdf")
    for page in writer.pages:
        page.rotate(90).transfer_rotation_to_content()
    writer.write(tmp_path / "turned.pdf")
    assert convert(tmp_path / "turned.pdf", tmp_path) == convert(BOOKS / "typst-run-in.pdf", tmp_path)


def test_a_pdf_gives_its_foes_tables_and_pictures(gm):
    reading = read_upload(gm.seat, upload(BOOK.read_bytes(), "saltworks.pdf"))
    report = rehearse(gm.seat, reading).report
    assert report.format == "an adventure called “The Saltworks”"
    found = [each.name for each in report.content if each.kind != "page"]
    assert found == ["Brine Hound", "Salt Widow", "Stoker", "Rumours"]
    (picture,) = reading.illustrations
    assert Image.open(BytesIO(picture.data)).getpixel((5, 5)) == pytest.approx((0, 128, 128), abs=4)


def test_a_locked_pdf_is_refused(gm):
    writer = PdfWriter(clone_from=BOOK)
    writer.encrypt("secret", algorithm="RC4-128")
    assert "locked with a password" in refused(gm, saved(writer))


def test_too_many_pages_are_refused(tmp_path):
    writer = PdfWriter()
    for _ in range(MAX_PAGES + 1):
        writer.add_blank_page(100, 100)
    writer.write(tmp_path / "long.pdf")
    with pytest.raises(Malformed, match=f"the limit is {MAX_PAGES}"):
        convert(tmp_path / "long.pdf", tmp_path)


def test_stats_that_are_another_game_s_or_nobody_s_stay_text(gm):
    text = "# Docks\n\n## 1. Pier\n\n**Ogre** HD 4, AC 5, HP 19, club (d10)\n\n**Rat** 2 HP, bite (d4)\n\n"
    text += "## 2. Shed\n\nSomething is in here, and it bites. 3 HP, bite (d6)"
    text += "\n\n## 3. Slip\n\n**Eel**: HD1 AC6 1d4"
    dialect = dialect_at(gm.seat.campaign.game, gm.seat.campaign.table)
    adventure = read_adventure([Source("", text)], dialect, lambda address, folder: None, is_strict=True)
    assert [piece.printed_as for piece in adventure.content] == ["Rat"]
    assert "stay as text. See “Ogre”, “Shed” and “3. Slip”" in adventure.warnings[-1]


def test_bold_and_italic_are_seen_in_fonts_that_have_no_names(tmp_path):
    markdown = convert(BOOKS / "chromium-type-3.pdf", tmp_path).markdown
    assert "and *something drips behind the panelling* while **the Miller’s Hound** sleeps" in markdown
