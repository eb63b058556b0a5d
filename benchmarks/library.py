"""A year's campaign against one book: python -m benchmarks.library

Both are on one server, and are asked in turn. The server's CPU time is read from /proc, so this runs on Linux.
"""

import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import httpx2

from benchmarks.neighbours import Table
from tests.servers import Server

CHAPTERS, ROOMS, FOES, TABLES, HANDOUTS = 30, 4, 30, 12, 50  # of each book
ROUNDS, REQUESTS = 5, 30
WORDS = ("damp", "stone", "lantern", "rope", "silver", "crow", "ash", "bell", "moss", "iron", "salt", "door", "stair")


def book(number: int) -> str:
    chance = random.Random(number)

    def prose(sentences: int) -> str:
        return " ".join(" ".join(chance.choices(WORDS, k=12)).capitalize() + "." for _ in range(sentences))

    def room(key: int) -> str:
        doings = f"DEX save or take d6 damage. Here wait 2 Beast{chr(97 + key % 26)}s, and 30 gp. On to Room {key + 1}."
        return f"### {key}. {chance.choice(WORDS).title()} room\n\n> {prose(2)}\n\n{prose(6)} {doings}\n\n"

    rooms = ("".join(room(at * ROOMS + nth + 1) for nth in range(ROOMS)) for at in range(CHAPTERS - 2))
    foes = (f"### Beast{chr(97 + n % 26) * (1 + n // 26)}\n\n{n + 1} HP, 10 STR, bite (d6)\n\n" for n in range(FOES))
    tables = (f"### Omens {n}\n\n| d2 | Omen |\n|-|-|\n| 1 | {prose(1)} |\n| 2 | Ash |\n\n" for n in range(TABLES))
    chapters = "".join(f"## Level {at}\n\n{text}" for at, text in enumerate(rooms))
    return f"# Book {number}\n\n{chapters}## Foes\n\n{''.join(foes)}## Tables\n\n{''.join(tables)}"


class Library(Table):
    def __init__(self, url: str, books: int) -> None:
        super().__init__(url, "stress")
        for number in reversed(range(books)):  # so that both have the same book open
            self.bring_in(book(number))
            self.room = self.preview("section")
            for _ in range(HANDOUTS):
                self.do("page.show", section=self.room["section"])
                self.room = self.preview("section", section=self.room["next"]["section"])

    def preview(self, name: str, **params: str) -> Any:
        return self.client.post(f"{self.api}/previews/{name}", json=params).raise_for_status().json()[name]

    def get(self, address: str) -> httpx2.Response:
        return self.client.get(f"{self.web}/{address.format_map(self.room)}").raise_for_status()

    def paragraph(self, sentences: int) -> Iterator[Callable[[], object]]:
        """A new text each time, so that nothing about it is remembered."""
        for nth in range(ROUNDS):
            text = "DEX save or take d6 damage. " * sentences + str(nth)
            (page,) = self.do("page.add", title="Long", text=text)["created"]
            yield partial(self.get, f"preview/section?page={page}")


CASES = {
    "Opening a section": "preview/section?section={section}",
    "Its outline": "preview/outline?page={page}",
    "Searching for a common word": "search?page={page}&q=lantern",
    "Searching for a word that is nowhere": "search?page={page}&q=zebra",
    "Library: books": "library",
    "Library: bestiary": "bestiary",
    "Library: tables": "tables",
    "Journal": "journal",
}


def cpu_ms(pid: int, request: Callable[[], object], times: int) -> float:
    def spent() -> int:
        return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = spent()
    for _ in range(times):
        request()
    return (spent() - before) / times / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        pid = server.process.pid
        one, year = Library(server.url, 1), Library(server.url, 10)
        print(f"{'':38}{'CPU ms: one':>12}{'year':>7}{'ratio':>7}{'KB: one':>10}{'year':>7}{'ratio':>7}")
        for name, address in CASES.items():
            small, large = (len(each.get(address).content) / 1000 for each in (one, year))
            rounds = [[cpu_ms(pid, partial(it.get, address), REQUESTS) for it in (one, year)] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            print(f"{name:38}{few:12.1f}{many:7.1f}{many / few:7.2f}{small:10.1f}{large:7.1f}{large / small:7.2f}")
        for name, address in list(CASES.items())[:3]:
            ticked = []
            for each in (one, year):
                costs = []
                for nth in range(2 * ROUNDS):
                    each.do("section.visit", section=each.room["section"], visited=nth % 2 == 0)
                    costs.append(cpu_ms(pid, partial(each.get, address), 1))
                ticked.append(median(costs))
            print(f"{name + ', after a tick':46}{ticked[0]:4.1f}{ticked[1]:7.1f}{ticked[1] / ticked[0]:7.2f}")
        for sentences in (50, 500, 5_000):
            cost = median(cpu_ms(pid, request, 1) for request in one.paragraph(sentences))
            print(f"A paragraph of {sentences:,} saves, first opened: {cost:.0f} ms")


if __name__ == "__main__":
    main()
