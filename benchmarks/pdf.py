"""PDFs on their way to a book, while another table rolls: python -m benchmarks.pdf [book.pdf ...]

With no path, it makes books of its own. The server's memory is read from /proc, so this runs on Linux.
"""

import re
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from random import Random
from threading import Event

import pypdfium2 as pdfium
from PIL import Image

from benchmarks.neighbours import MOST_DELAY_MS, Table, slowest_roll
from tests.servers import ROOT, Server

SAMPLE = ROOT / "tests" / "exchange" / "pdf" / "books" / "chromium-headings.pdf"
MOST_GAIN_MEGABYTES = 100
HEAD = f"{'':24} pages     MB  preview   a page  a fix  import  slowest roll  memory gained"


def book(folder: Path, pages: int, megabytes: int = 0) -> Path:
    """The sample's pages over and over, with plates of noise to make up its weight."""
    sample, made = pdfium.PdfDocument(SAMPLE), pdfium.PdfDocument.new()
    made.import_pages(sample, [at % len(sample) for at in range(pages)])
    weight = 0
    for at in range(pages):
        if weight < megabytes * 2**20:
            weight += _add_plate(made, made[at], Random(at))
    path = folder / f"{'illustrated' if megabytes else 'plain'}-{pages}.pdf"
    made.save(path)
    return path


def _add_plate(document: pdfium.PdfDocument, page: pdfium.PdfPage, chance: Random) -> int:
    file = BytesIO()
    Image.frombytes("RGB", (1_200, 1_200), chance.randbytes(3 * 1_200**2)).save(file, "JPEG", quality=95)
    size = file.tell()
    plate = pdfium.PdfImage.new(document)
    plate.load_jpeg(BytesIO(file.getvalue()), inline=True)
    plate.set_matrix(pdfium.PdfMatrix().scale(200, 200).translate(60 + chance.randrange(200), 40))
    page.insert_obj(plate)
    page.gen_content()
    return size


def steps(table: Table, path: Path) -> Iterator[float]:
    """The seconds that each takes, as the Import page does them."""
    table.client.headers["Sec-Fetch-Site"] = "same-origin"
    waiting = f"{table.web}/import/benchmark"
    fix = f"{table.web}/do/import/benchmark/fix/section.rename?after=0"
    began = time.perf_counter()
    with path.open("rb") as file:
        table.client.post(f"{waiting}/file", params={"filename": path.name}, content=file).raise_for_status()
    yield (previewed := time.perf_counter()) - began
    table.client.post(fix, data={"section": "section-1", "title": "Renamed"}).raise_for_status()
    table.client.get(f"{waiting}/preview").raise_for_status()
    yield (fixed := time.perf_counter()) - previewed
    table.client.post(f"{waiting}/confirm").raise_for_status()
    yield time.perf_counter() - fixed


def megabytes(status: Path, field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", status.read_text())[0]) // 1024


def measured(path: Path) -> str:
    """On a server of its own, so that no earlier book has made room in its memory."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, ThreadPoolExecutor() as meanwhile:
        neighbour, table = Table(server.url), Table(server.url, "stress")
        neighbour.open("table")
        neighbour.do("roll", expression="d20")
        status = Path(f"/proc/{server.process.pid}/status")
        status.with_name("clear_refs").write_text("5")  # starts the peak afresh
        before = megabytes(status, "VmRSS")
        done = Event()
        delay = meanwhile.submit(slowest_roll, neighbour, done)
        try:
            preview, fix, importing = steps(table, path)
        finally:
            done.set()
        gain, slowest = megabytes(status, "VmHWM") - before, delay.result()
    pages = len(pdfium.PdfDocument(path))
    verdict = "" if gain < MOST_GAIN_MEGABYTES and slowest <= MOST_DELAY_MS else "  OVER"
    size = f"{path.name[:24]:24} {pages:5} {path.stat().st_size / 2**20:6.1f}"
    times = f"{preview:6.1f} s {1000 * preview / pages:5.0f} ms {fix:4.1f} s {importing:5.1f} s"
    return f"{size} {times} {slowest:10.0f} ms {gain:11} MB{verdict}"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        made = (book(Path(name), *size) for size in ((50,), (100,), (200,), (200, 100)))
        print(HEAD)
        for path in [Path(each) for each in sys.argv[1:]] or made:
            print(measured(path), flush=True)


if __name__ == "__main__":
    main()
