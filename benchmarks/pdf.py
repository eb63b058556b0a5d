"""PDFs on their way to a book, while another table rolls: python -m benchmarks.pdf [book.pdf ...]

With no path, it makes books of its own. The server's memory is read from /proc, so this runs on Linux.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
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


def steps(table: Table, path: Path) -> dict[str, Callable[[], object]]:
    """As the Import page does them."""
    table.client.headers["Sec-Fetch-Site"] = "same-origin"
    waiting = f"{table.web}/import/benchmark"

    def send() -> None:
        with path.open("rb") as file:
            table.client.post(f"{waiting}/file", params={"filename": path.name}, content=file).raise_for_status()

    def fix() -> None:
        url = f"{table.web}/do/import/benchmark/fix/section.rename?after=0"
        table.client.post(url, data={"section": "section-1", "title": "Renamed"}).raise_for_status()
        table.client.get(f"{waiting}/preview").raise_for_status()

    return {"preview": send, "a fix": fix, "import": lambda: table.client.post(f"{waiting}/confirm").raise_for_status()}


def megabytes(process: Path, field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", (process / "status").read_text())[0]) // 1024


def worker_seconds(process: Path) -> float:
    """The CPU time of its children that have ended."""
    fields = (process / "stat").read_text().rpartition(")")[2].split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def measure(path: Path) -> None:
    """On a server of its own, so that no earlier book has made room in its memory."""
    pages = len(pdfium.PdfDocument(path))
    print(f"{path.name}: {pages} pages, {path.stat().st_size / 2**20:.1f} MB")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, ThreadPoolExecutor() as meanwhile:
        neighbour, table = Table(server.url), Table(server.url, "stress")
        neighbour.open("table")
        neighbour.do("roll", expression="d20")
        process = Path(f"/proc/{server.process.pid}")
        (process / "clear_refs").write_text("5")  # starts the peak afresh
        before = megabytes(process, "VmRSS")
        for name, step in steps(table, path).items():
            done = Event()
            delay = meanwhile.submit(slowest_roll, neighbour, done)
            began = time.perf_counter()
            try:
                step()
            finally:
                done.set()
            took, gain = time.perf_counter() - began, megabytes(process, "VmHWM") - before
            verdict = "" if gain < MOST_GAIN_MEGABYTES and delay.result() <= MOST_DELAY_MS else "  OVER"
            print(f"  {name:8} {took:5.1f} s, slowest roll {delay.result():4.0f} ms, memory +{gain} MB{verdict}")
        spent = worker_seconds(process)
        print(f"  the worker's CPU: {spent:.1f} s, or {1000 * spent / pages:.0f} ms a page", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        made = (book(Path(name), *size) for size in ((50,), (100,), (200,), (200, 100)))
        for path in [Path(each) for each in sys.argv[1:]] or made:
            measure(path)


if __name__ == "__main__":
    main()
