"""Pages as a printer would get them."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from app.web.forms import flatten

LONG_NAME = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff 山田太郎 Жанна ليلى"
FULL_PACKS = {
    "Luck & Nerve": {"gear": ["Coil of tarred rope"] * 30, "weapons": [{"name": "Двуручный меч"}] * 6},
    "Stress & Fallout": {"items": [{"name": "Двуручный меч", "dice": "d8", "text": "Heavy and old. " * 6}] * 10},
    "Commit & Burn": {},
}
POKER_POINTS = 2.5 * 72, 3.5 * 72


def do(gm, action, **params):
    origin = gm.page.url.partition("/c/")[0]
    assert gm.page.request.post(f"{gm.page.url}do/{action}", form=dict(flatten(params)), headers={"Origin": origin}).ok


def show(gm, label):
    with gm.page.expect_navigation():
        gm.page.get_by_label("What to print").select_option(label=label)


def pages(gm, paper):
    gm.page.wait_for_selector("[data-fitted]")
    return PdfReader(BytesIO(gm.page.pdf(format=paper))).pages


def places_of(word, page):
    """Where each of these words starts, in points."""
    found = set()

    def note(text, matrix, text_matrix, *_):
        if text.strip().startswith(word):
            found.add((matrix[0] * text_matrix[4] + matrix[4], matrix[3] * text_matrix[5] + matrix[5]))

    page.extract_text(visitor_text=note)
    return found


def test_a_crowded_sheet_and_a_blank_one_each_take_one_page(browsers):
    for game, pack in FULL_PACKS.items():
        gm = browsers.gm(game)
        do(gm, "character.create", sheet={"name": LONG_NAME, **pack})
        gm.page.locator("#party").get_by_role("link", name=LONG_NAME).click()
        gm.fill("Notes", "We went down to the harbour and heard the bell. " * 30 + "Amen.")
        gm.tap("Save notes")
        gm.page.get_by_role("link", name="Print this sheet").click()
        (page,) = pages(gm, "Letter")  # the shorter paper
        assert "Amen." in page.extract_text().replace(" ", "")
        show(gm, "A blank sheet")
        assert len(pages(gm, "A4")) == 1
        gm.page.close()


def test_cards_come_nine_to_a_page_at_poker_size(browsers):
    gm = browsers.gm("Commit & Burn")
    gm.go("Print")
    show(gm, "A starter deck")
    cards = gm.page.locator(".face").count()
    for paper in ("A4", "Letter"):
        printed = pages(gm, paper)
        assert len(printed) == -(-cards // 9) > 1
        strips = places_of("MIG", printed[0])
        assert len(strips) == 9
        for along, size in zip(zip(*strips, strict=True), POKER_POINTS, strict=True):
            assert max(along) - min(along) == pytest.approx(2 * size, abs=1)
    gm.look("print-cards")
