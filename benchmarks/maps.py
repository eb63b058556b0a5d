"""Lifting fog on a 4,000-pixel map before six screens, while another table rolls: python -m benchmarks.maps

The server's CPU time and peak memory are read from /proc, so this runs on Linux.
"""

import argparse
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from threading import Event

import httpx2
from PIL import Image, ImageChops

from benchmarks.neighbours import Table, slowest_roll
from tests.servers import ROOT, Server

SIZE = (4_000, 4_000)
SCREENS = 6
REVEALS = 200
SAMPLE = 10  # reveals at each end, whose medians are compared


def drawing(kind: str) -> bytes:
    """Our own maps, tiled, with a paper's grain in the formats that are lossy."""
    picture = Image.new("RGB", SIZE)
    tile = Image.open(ROOT / "packs" / "stress" / "cairn-plan.webp")
    for left in range(0, SIZE[0], tile.width):
        for top in range(0, SIZE[1], tile.height):
            picture.paste(tile, (left, top))
    if kind == "PNG":
        picture = picture.quantize(64, Image.Quantize.FASTOCTREE)
    else:
        picture = ImageChops.add(picture, Image.effect_noise(SIZE, 4).convert("RGB"), offset=-128)
    file = BytesIO()
    picture.save(file, kind, quality=85, method=0)
    return file.getvalue()


class Screen:
    """A player's open page, which waits for a message and then fetches the picture, as a browser does."""

    def __init__(self, url: str, table: Table, invite: str, map_id: str) -> None:
        seat = httpx2.post(f"{url}/api/v1/invites/{invite}", json={"name": "Ann"}).json()
        cookie = {"Cookie": f"seat-{seat['campaign']}={seat['token']}"}
        self._client = httpx2.Client(base_url=url + table.web, headers=cookie, timeout=60)
        self._picture = f"/maps/{map_id}/picture"
        self._poll = ""

    def hear(self, version: str) -> None:
        deadline = time.monotonic() + 15
        while True:
            message = self._client.get("/stream", params={"poll": self._poll}).json()
            assert time.monotonic() < deadline, "the page was not told of the new fog"
            self._poll = message["poll"]
            if version in message["markup"]:
                return

    def look(self) -> bytes:
        return self._client.get(self._picture).raise_for_status().content


class Run:
    def __init__(self, server: Server, threads: ThreadPoolExecutor) -> None:
        self.server, self.threads = server, threads
        self.table = Table(server.url)
        self.table.open("table")  # a server's first page compiles the templates
        self.map = ""
        self.screens: list[Screen] = []

    def upload(self, file: bytes) -> None:
        self.map = self.table.client.post(f"{self.table.api}/maps", content=file).raise_for_status().json()["id"]
        self.table.client.get(f"{self.table.api}/maps/{self.map}/picture?as=players").raise_for_status()

    def seat_players(self) -> None:
        self.table.do("map.show", map=self.map)
        invite = self.table.client.get(self.table.api).json()["invite"]
        self.screens = [Screen(self.server.url, self.table, invite, self.map) for _ in range(SCREENS)]
        self.show_to(self.screens)

    def reveal(self, nth: int) -> None:
        """Rooms in rows, so that the map is wholly revealed by the end."""
        left, top = nth % 14 / 15, nth // 14 / 15
        corners = ((0, 0), (0.1, 0), (0.12, 0.03), (0.1, 0.066), (0, 0.066))
        self.table.do("map.reveal", map=self.map, points=[[left + x, top + y] for x, y in corners])

    def show_to(self, screens: list[Screen]) -> int:
        """The picture's size in bytes."""
        version = self.table.client.get(self.table.api).json()["maps"][0]["version"]
        (picture,) = set(self.threads.map(lambda screen: screen.hear(version) or screen.look(), screens))
        return len(picture)

    def cpu_ms(self) -> float:
        fields = Path(f"/proc/{self.server.process.pid}/stat").read_text().split()
        return 1000 * (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def measure(self, name: str, reveals: range, screens: int = SCREENS) -> None:
        times, cpu = [], self.cpu_ms()
        for nth in reveals:
            began = time.perf_counter()
            self.reveal(nth)
            size = self.show_to(self.screens[:screens])
            times.append(1000 * (time.perf_counter() - began))
        each = (self.cpu_ms() - cpu) / len(reveals)
        print(f"  {name:34} {median(times):4.0f} ms, at worst {max(times):4.0f}; CPU {each:4.0f} ms; {size // 1000} KB")


@contextmanager
def another_table_rolling(server: Server, threads: ThreadPoolExecutor) -> Iterator[Callable[[], float]]:
    done = Event()
    neighbour = Table(server.url)
    neighbour.do("roll", expression="d20")
    slowest = threads.submit(slowest_roll, neighbour, done)
    try:
        yield slowest.result
    finally:
        done.set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["JPEG", "PNG", "WEBP"])
    for kind in parser.parse_args().kinds:
        file = drawing(kind)
        print(f"{kind}, {len(file) / 10**6:.1f} MB")
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, ThreadPoolExecutor(9) as threads:
            run, rolling = Run(server, threads), partial(another_table_rolling, server, threads)
            with rolling() as while_uploading:
                run.upload(file)
            run.seat_players()
            run.measure("The first reveals, to six screens", range(SAMPLE))
            for nth in range(SAMPLE, REVEALS - SAMPLE):
                run.reveal(nth)
            run.show_to(run.screens)
            run.measure("The last of 200, to six screens", range(REVEALS - SAMPLE, REVEALS))
            run.measure("More, to one screen", range(REVEALS, REVEALS + 5), screens=1)
            with rolling() as while_revealing:
                run.measure("More, while another table rolls", range(REVEALS + 5, REVEALS + 10))
            peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0])
            print(f"  Its slowest roll: {while_revealing():.0f} ms, and {while_uploading():.0f} ms during the upload")
            print(f"  Peak memory: {peak // 1024} MB")


if __name__ == "__main__":
    main()
