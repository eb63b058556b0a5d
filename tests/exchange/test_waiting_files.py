"""A file that is sent once from the Import page: its progress, its fixes, its import, and what it leaves behind."""

import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from pypdf import PdfWriter

from app.exchange import receiving, waiting
from app.play.campaigns import originals
from app.rules.table.books.documents import Book
from tests.books.reading import whole_text

PDF = (Path(__file__).parent / "pdf" / "books" / "chromium-headings.pdf").read_bytes()
MILL = b"# Mill\n\n## 1. Loft\n\nDust.\n\n**2. Race.** Water.\n\n## Advert\n\nBuy more.\n"


class ImportPage:
    def __init__(self, app, person, key="first-file"):
        campaign = person.seat.campaign.id
        headers = {"Cookie": f"seat-{campaign}={person.token}", "Sec-Fetch-Site": "same-origin", "HX-Request": "true"}
        self.client = TestClient(app, f"http://testserver/c/{campaign}/", headers=headers)
        self.key = key

    def send(self, data, name="mill.md"):
        return self.client.post(f"import/{self.key}/file", params={"filename": name}, content=data)

    def get(self, what):
        return self.client.get(f"import/{self.key}/{what}")

    def post(self, what):
        return self.client.post(f"import/{self.key}/{what}")

    def do(self, what, **fields):
        return self.client.post(f"do/import/{self.key}/{what}", data=fields)


@pytest.fixture
def page(app, gm):
    return ImportPage(app, gm)


@pytest.fixture
def workers(monkeypatch):
    started = []

    class Noted(subprocess.Popen):
        def __enter__(self):
            started.append(self)
            return self

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return started


def files_left(gm):
    return [each.name for each in gm.campaigns.database.originals.folder.rglob("*") if each.is_file()]


def test_a_pdf_is_sent_and_converted_once_and_its_original_is_kept(gm, page, workers):
    assert "Brine Hound" in page.send(PDF, "saltworks.pdf").text
    assert "Brine Hound" in page.get("preview").text
    assert page.get("progress").text == ""
    assert not gm.view.prep.books

    assert "Open 1. " in page.post("confirm").text
    assert "Imported" in page.post("confirm").text  # as after a lost reply
    assert len(workers) == 1
    assert [entry.action for entry in gm.log()].count("import") == 1
    (book,) = gm.seat.campaign.table.all(Book)
    path, name = originals.find(gm.campaigns, gm.seat, book.original)
    assert (path.read_bytes(), name) == (PDF, "saltworks.pdf")
    assert [name for name in files_left(gm) if name.endswith(".pdf")] == [path.name]


def test_the_api_imports_a_pdf_in_one_request(gm, client):
    url = f"/api/v1/campaigns/{gm.seat.campaign.id}/imports?filename=saltworks.pdf"
    headers = {"Authorization": f"Bearer {gm.token}"}
    assert client.post(url, content=PDF[:20_000], headers=headers).status_code == 422
    assert client.post(url, content=PDF, headers=headers).json()["book"] == gm.view.prep.books[0].id
    assert files_left(gm) == [f"{sha256(PDF).hexdigest()}.pdf"]


def test_cancelling_ends_the_worker_and_leaves_nothing(app, gm, page, workers):
    writer, file = PdfWriter(clone_from=BytesIO(PDF)), BytesIO()
    for _ in range(500):
        writer.add_page(writer.pages[1])
    writer.write(file)
    with ThreadPoolExecutor() as meanwhile:
        sent = meanwhile.submit(ImportPage(app, gm).send, file.getvalue())
        while not (sent.done() or re.fullmatch(r"Reading page \d+ of 50\d", page.get("progress").text)):
            time.sleep(0.05)
        page.post("cancel")
        assert sent.result().status_code == 404
    assert [worker.returncode != 0 for worker in workers] == [True]
    assert files_left(gm) == []


def test_no_worker_starts_for_a_player_half_a_file_or_one_too_large(app, gm, ann, page, workers, monkeypatch):
    assert "Only the GM" in ImportPage(app, ann).send(PDF).text
    assert "ends before it is complete" in page.send(PDF[:20_000]).text
    asked_first = page.client.post("import/opening", params={"size": 2**30}, content=PDF[:4096])
    assert "That PDF is too large: the limit is 200 MB" in asked_first.text
    monkeypatch.setattr(receiving, "MAX_PDF_BYTES", 10_000)
    assert page.send(PDF).status_code == page.send(iter([PDF])).status_code == 413
    assert (workers, files_left(gm)) == ([], [])


def test_fixes_are_taken_back_or_imported_as_one_entry(gm, page):
    page.send(MILL)
    for _ in range(2):  # as after a lost reply
        assert page.do("fix/section.split?after=0", section="section-2", part=1).status_code == 204
    assert "cannot be split" in page.do("fix/section.split?after=1", section="section-2", part=9).text
    page.do("fix/section.rename?after=1", section="fix-1", title="2. Mill Race")
    page.do("fix/section.remove?after=2", section="section-2")
    page.do("take-back?leaving=2")
    page.do("fix/section.remove?after=2", section="section-3")
    assert "Advert</button>" not in page.get("preview").text
    before = len(gm.log())

    page.post("confirm")
    assert whole_text(gm) == "# Mill\n\n## 1. Loft\n\nDust.\n\n## 2. Mill Race\n\nWater."
    assert len(gm.log()) == before + 1
    gm.do("undo", entry=gm.log()[-1].id)
    assert not gm.view.prep.pages


def test_abandoned_files_are_cleared_away(app, gm, database):
    pages = [ImportPage(app, gm, f"file-number-{number}") for number in range(waiting.MOST_FOR_A_SEAT + 1)]
    for page in pages:
        page.send(MILL)
    assert [page.get("progress").status_code for page in pages].count(404) == 1

    long_ago = time.time() - waiting.KEPT_SECONDS - 1
    for each in database.originals.folder.rglob("*"):
        os.utime(each, (long_ago, long_ago))
    pages[-1].get("progress")  # its page is still open
    waiting.clear_abandoned(database)
    assert len(list(database.originals.folder.iterdir())) == 1
    assert pages[-1].get("preview").status_code == 200
    assert "Choose it again" in pages[-2].post("confirm").text
