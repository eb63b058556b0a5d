"""The costliest requests that are accepted, while another table rolls: python -m benchmarks.neighbours

The server's peak memory is read from /proc, so this runs on Linux.
"""

import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Event
from typing import Any

import httpx2
from PIL import Image

from tests.servers import ROOT, Server

ROLL_EVERY_SECONDS = 0.02
CAP_MEGABYTES, MOST_DELAY_MS = 512, 250


class Table:
    def __init__(self, url: str, rules: str = "luck") -> None:
        made = httpx2.post(f"{url}/api/v1/campaigns", json={"name": "Bench", "rules": rules}, timeout=60).json()
        headers = {"Authorization": f"Bearer {made['token']}", "Cookie": f"seat-{made['id']}={made['token']}"}
        self.client = httpx2.Client(base_url=url, headers=headers, timeout=300)
        self.api, self.web = f"/api/v1/campaigns/{made['id']}", f"/c/{made['id']}"

    def do(self, action: str, **params: Any) -> Any:
        return (
            self.client.post(f"{self.api}/actions", json={"action": action, "params": params}).raise_for_status().json()
        )

    def open(self, page: str) -> None:
        """The page, and the first message of its stream."""
        self.client.get(f"{self.web}/{page}").raise_for_status()
        self.client.get(f"{self.web}/stream", params={"page": page, "poll": ""}).raise_for_status()

    def send_picture(self, character: str, data: bytes) -> None:
        self.client.put(f"{self.api}/characters/{character}/portrait", content=data).raise_for_status()

    def play_on_map(self, data: bytes) -> None:
        map_id = self.client.post(f"{self.api}/maps", content=data).raise_for_status().json()["id"]
        self.do("map.reveal", map=map_id, points=[[0, 0], [1, 0], [1, 1]])
        self.client.get(f"{self.api}/maps/{map_id}/picture?as=players").raise_for_status()

    def bring_in(self, text: str) -> None:
        self.client.post(f"{self.api}/imports?filename=long.md", content=text.encode()).raise_for_status()

    def move(self) -> None:
        file = self.client.get(f"{self.api}/export").raise_for_status().content
        self.client.post("/api/v1/imports", content=file).raise_for_status()


def picture(mode: str, side: int, **options: Any) -> bytes:
    file = BytesIO()
    Image.new(mode, (side, side)).save(file, **options)
    return file.getvalue()


def long_adventure() -> str:
    """Our own, over and over, with foes and tables that differ each time."""
    text = (ROOT / "packs" / "luck-adventure.md").read_text(encoding="utf-8").partition("\n")[2]
    copies = (re.sub(r"^(##+ .*)", rf"\1 {n}", text, flags=re.MULTILINE) for n in range(300_000 // len(text) + 1))
    return "# A long night\n" + "".join(copies)


def cases(url: str) -> Iterator[tuple[str, Callable[[], object]]]:
    notes = Table(url)
    for name, text in {
        "a table of 5,000 cells": "a|" * 50 + "\n" + "-|" * 50 + "\n" + "a\n" * 98,
        "3,000 brackets": "[" * 3_000 + "a " * 8_000,
        "3,000 stars": "*a " * 3_000,
    }.items():
        (page,) = notes.do("page.add", title="Note", text=text)["created"]
        yield f"A note with {name}", partial(notes.open, "journal")
        notes.do("page.remove", page=page)
    for n in range(100):
        notes.do("page.add", title="Note", text=f"{n} " + "Some **bold** words and more of them. " * 520)
    yield "100 long notes", partial(notes.open, "journal")

    yield "Importing an adventure of 300 KB", partial(Table(url).bring_in, long_adventure())

    crowd = Table(url)
    heroes = [crowd.do("character.random")["created"][0] for _ in range(8)]
    foes = [
        foe for _ in range(5) for foe in crowd.do("foe.create", sheet={"name": "Rat", "hp": 999}, count=30)["created"]
    ]
    yield "2,000 dice on 100 foes", partial(crowd.do, "several", targets=foes[:100], effect="harm", amount="20d6")
    yield "The GM’s page with 150 foes", partial(crowd.open, "table")
    for name, data in {
        "A JPEG of 64 megapixels": picture("RGB", 8_000, format="JPEG"),
        "A progressive JPEG of 25": picture("CMYK", 5_000, format="JPEG", progressive=True),
        "A PNG of 16": picture("RGBA", 4_000, format="PNG"),
        "A WebP of 9": picture("RGBA", 3_000, format="WEBP", method=0),
    }.items():
        crowd.do("character.remove", character=heroes.pop())
        yield name, partial(crowd.send_picture, heroes[-1], data)
    yield "Exporting and importing that campaign", crowd.move
    for name, data in {
        "A map: a JPEG of 64 megapixels": picture("RGB", 8_000, format="JPEG"),
        "A map: a PNG of 36": picture("RGBA", 6_000, format="PNG"),
        "A map: a progressive JPEG of 36": picture("RGB", 6_000, format="JPEG", progressive=True),
        "A map: a WebP of 17": picture("RGBA", 4_100, format="WEBP", method=0),
    }.items():
        yield name, partial(crowd.play_on_map, data)


def slowest_roll(table: Table, until: Event) -> float:
    slowest = 0.0
    while not until.wait(ROLL_EVERY_SECONDS):
        began = time.perf_counter()
        table.do("roll", expression="d20")
        slowest = max(slowest, time.perf_counter() - began)
    return 1000 * slowest


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, ThreadPoolExecutor() as meanwhile:
        neighbour, status = Table(server.url), Path(f"/proc/{server.process.pid}/status")
        neighbour.open("table")
        for name, request in cases(server.url):
            status.with_name("clear_refs").write_text("5")  # starts the peak afresh
            done = Event()
            delay = meanwhile.submit(slowest_roll, neighbour, done)
            began = time.perf_counter()
            try:
                request()
                took = time.perf_counter() - began
                time.sleep(0.1)
            finally:
                done.set()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) // 1024
            verdict = "" if peak <= CAP_MEGABYTES and delay.result() <= MOST_DELAY_MS else "  OVER"
            print(f"{name:40} {took:5.1f} s {delay.result():5.0f} ms {peak:5} MB{verdict}")


if __name__ == "__main__":
    main()
