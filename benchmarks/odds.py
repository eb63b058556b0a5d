"""How long odds take, and what they cost other tables. From the project's folder: python -m benchmarks.odds"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import httpx2

ROLLS = ("2d6+1", "4d6!kh3", "100d6", "100d100", "1000d10000", "100d6kh50", "d100!>10")
ABILITIES = ("str", "agi", "pre", "tgh")
SKILLS = ("fight", "force", "move", "shoot", "notice", "talk", "grit", "nerve")


@contextmanager
def server() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"TABLESIDE_DATABASE_URL": f"sqlite:///{Path(folder) / 'odds.db'}", "TABLESIDE_RATE_LIMITS": "off"}
        command = [sys.executable, "-m", "app", "serve", "--port", "0"]
        with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                yield next(word for line in process.stdout for word in line.split() if word.startswith("http://127."))
            finally:
                process.terminate()


class Table:
    def __init__(self, url: str) -> None:
        created = httpx2.post(f"{url}/api/v1/campaigns", json={"name": "Bench", "rules": "luck"}, timeout=30).json()
        self.api, self.page = f"{url}/api/v1/campaigns/{created['id']}", f"{url}/c/{created['id']}"
        headers = {"Authorization": f"Bearer {created['token']}", "Origin": url}
        self.client = httpx2.Client(headers=headers, cookies={f"seat-{created['id']}": created["token"]}, timeout=30)

    def post(self, route: str, action: str, **params: Any) -> Any:
        reply = self.client.post(f"{self.api}/{route}", json={"action": action, "params": params})
        return reply.raise_for_status().json()

    def caption(self, buttons: list[dict[str, Any]]) -> None:
        self.client.post(f"{self.page}/dice/odds", json={"buttons": buttons}).raise_for_status()


def report(name: str, work: Callable[[], object], times: int = 9, before: Callable[[], object] = tuple) -> None:
    taken = []
    for _ in range(times):
        before()
        start = time.perf_counter()
        work()
        taken.append(1000 * (time.perf_counter() - start))
    print(f"{name:<52} median {statistics.median(taken):6.1f} ms, worst {max(taken):6.1f} ms")


def buttons(table: Table) -> None:
    sheet = {"name": "Vera", "weapons": [{"name": "Sword", "dice": "d8"}]}
    (vera,) = table.post("actions", "character.create", sheet=sheet)["created"]
    (foe,) = table.post("actions", "foe.create", sheet={"name": "Ghoul", "hp": 9, "armor": 2})["created"]
    levels = count(2)

    def change_sheet() -> None:
        table.post("actions", "character.edit", character=vera, sheet={"level": next(levels)})

    def presses(*options: tuple[str, str]) -> list[dict[str, Any]]:
        choices = [*(("ability", name) for name in ABILITIES), *(("skill", name) for name in SKILLS)]
        return [{"action": "test", "fields": [("character", vera), choice, *options]} for choice in choices]

    plain, lucky = partial(table.caption, presses()), partial(table.caption, presses(("advantage", "true")))
    for shown in (False, True):
        table.post("actions", "house_rules.set", odds=shown)
        page = partial(table.client.get, f"{table.page}/?sheet={vera}")
        report(f"The page with a sheet, odds {'on' if shown else 'off'}", page, 50)
    report("12 buttons, after the sheet changed", plain, before=change_sheet)
    report("12 buttons, after anything else changed", plain)
    report("12 buttons with Advantage, after the sheet changed", lucky, before=change_sheet)
    attack = partial(table.post, "odds", "attack", character=vera, weapon="Sword", target=foe, advantage=True)
    report("An attack with Advantage, in full", attack, before=change_sheet)


def neighbours(url: str) -> None:
    roll, done = partial(Table(url).post, "actions", "roll", expression="2d6"), Event()

    def keep_asking(table: Table) -> None:
        while not done.is_set():
            for expression in ROLLS[3:]:
                table.post("odds", "roll", expression=expression)

    report("A roll on a quiet server", roll, 200)
    with ThreadPoolExecutor() as threads:
        asking = [threads.submit(keep_asking, Table(url)) for _ in range(3)]
        try:
            report("A roll while 3 tables ask for costly odds", roll, 200)
        finally:
            done.set()
        for thread in asking:
            thread.result()


if __name__ == "__main__":
    with server() as url:
        table = Table(url)
        for expression in ROLLS:
            ask = partial(table.post, "odds", "roll", expression=expression)
            report(f"{expression} ({'exact' if ask()['exact'] else 'sampled'})", ask, 5)
        buttons(table)
        neighbours(url)
