"""How soon a forecast of 4 characters against 6 foes comes, and what it costs a roll at another table.

Run it with `python -m benchmarks.forecast`. It starts a server of its own on loopback.
"""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from sys import executable
from time import perf_counter, process_time, sleep

import httpx2

from app.play.analysis.forecast.running import USUAL_TRIALS
from app.play.analysis.forecast.worker import FightBatch
from app.play.campaigns import Campaigns
from app.rules.table.forecast.stage import Lineup, set_stage
from app.store.database import Database
from tests.servers import Server

RUNS = 3
CHARACTERS = {
    "luck": {
        "hp": 7,
        "armor": 1,
        "abilities": {"str": 1, "agi": 1},
        "skills": {"fight": 1},
        "weapons": [{"name": "Axe", "dice": "d6"}],
    },
    "stress": {
        "hp": 4,
        "armor": 1,
        "abilities": {"str": 11, "dex": 11, "ctrl": 11},
        "items": [{"name": "Axe", "dice": "d8"}, {"name": "Rope"}, {"name": "Lamp"}],
    },
}
FOE = {"name": "Cultist", "hp": 5, "attacks": [{"name": "Club", "dice": "d6"}]}


class Table:
    def __init__(self, server: Server, rules: str) -> None:
        made = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Benchmark", "rules": rules}).json()
        self.id, self.token = made["id"], made["token"]
        headers = {"Authorization": f"Bearer {self.token}", "Cookie": f"seat-{self.id}={self.token}"}
        self.web = httpx2.Client(base_url=server.url, headers=headers, timeout=120)
        for name in ("Vera", "Tom", "Ida", "Sam"):
            self.do("character.create", sheet={"name": name, **CHARACTERS[rules]})
        self.do("foe.create", sheet=FOE, count=6)

    def do(self, action: str, **params: object) -> None:
        request = {"action": action, "params": params}
        self.web.post(f"/api/v1/campaigns/{self.id}/actions", json=request).raise_for_status()

    def time_forecast(self) -> tuple[float, float]:
        """Seconds until the page has its first figures, and its last."""
        start = perf_counter()
        with self.web.stream("GET", f"/c/{self.id}/forecast") as stream:
            lines = [(line, perf_counter() - start) for line in stream.iter_lines()]
        assert any(f"From {USUAL_TRIALS:,} fights" in line for line, _ in lines)
        return next(seconds for line, seconds in lines if line == "event: figures"), lines[-1][1]

    def time_roll(self) -> float:
        sleep(0.02)
        start = perf_counter()
        self.do("roll", expression="d20")
        return 1000 * (perf_counter() - start)


def cpu_per_fight(server: Server, table: Table, fights: int = 300) -> tuple[float, float]:
    """Milliseconds of CPU time in this process, which other programs disturb far less, and the mean rounds."""
    database = Database(server.environment["TABLESIDE_DATABASE_URL"])
    campaign = Campaigns(database).seat(table.token).campaign
    database.close()
    game = campaign.game
    batch = FightBatch(
        type(game), game.tactics, set_stage(game, game.tactics, campaign.table, Lineup()), 0, range(fights)
    )
    start = process_time()
    tally = batch.play(clock=lambda: 0)
    return 1000 * (process_time() - start) / fights, tally.mean_rounds


def spread(milliseconds: list[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, 95th percentile {quantiles(milliseconds, n=20)[-1]:.1f} ms"


def measure(server: Server, rules: str) -> None:
    table, other = Table(server, rules), Table(server, rules)
    print(f"{rules}: first figures, starting the workers: {table.time_forecast()[0]:.2f} s")
    firsts, lasts = zip(*(table.time_forecast() for _ in range(RUNS)), strict=True)
    print(f"  first figures after that: {median(firsts):.2f} s; {USUAL_TRIALS:,} fights: {median(lasts):.2f} s")
    print("  CPU time for a fight: {:.2f} ms ({:.1f} rounds)".format(*cpu_per_fight(server, table)))

    print(f"  a roll at another table, at rest: {spread([other.time_roll() for _ in range(60)])}")
    with ThreadPoolExecutor(1) as thread:
        forecast, rolls = thread.submit(table.time_forecast), []
        while not forecast.done():
            rolls.append(other.time_roll())
    print(f"  the same, during a forecast: {spread(rolls)}")


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores")
    for game_key in CHARACTERS:
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder), command=(executable, "-m", "app")) as served:
            measure(served, game_key)
