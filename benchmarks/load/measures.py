"""The ways of driving a server, and what is read off it."""

import asyncio
import os
import random
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from benchmarks.load.tables import Table, Tap
from tests.servers import Server

Choice = Callable[[Table], Tap]


@dataclass(frozen=True)
class Pace:
    a_second: float
    cpu_ms: float  # of the server, for each action


@asynccontextmanager
async def seated(tables: Sequence[Table]) -> AsyncIterator[Sequence[Table]]:
    for table in tables:
        await table.sit_down()
    try:
        yield tables
    finally:
        for table in tables:
            table.leave()


async def flat_out(server: Server, tables: Sequence[Table], choose: Choice, seconds: float) -> Pace:
    """Each table taps again as soon as its last tap is on all six screens."""
    began, cpu, taps = perf_counter(), cpu_seconds(server), sum(table.taps for table in tables)

    async def play(table: Table) -> None:
        while perf_counter() < began + seconds:
            await table.tap(choose)

    await asyncio.gather(*map(play, tables))
    taps = sum(table.taps for table in tables) - taps
    return Pace(taps / (perf_counter() - began), 1000 * (cpu_seconds(server) - cpu) / taps)


async def steadily(tables: Sequence[Table], choose: Choice, a_second: int, seconds: float) -> list[float]:
    """Taps at random moments. A tap that finds its table still busy is timed from when it was due."""
    began, chance = perf_counter(), random.Random(0)

    async def play(table: Table) -> list[float]:
        delays, due = [], began
        while (due := due + chance.expovariate(a_second / len(tables))) < began + seconds:
            late = max(0.0, perf_counter() - due)
            await asyncio.sleep(due - perf_counter())
            delays.append(late + await table.tap(choose))
        return delays

    return [delay for delays in await asyncio.gather(*map(play, tables)) for delay in delays]


async def sheet_cpu_ms(server: Server, tables: Sequence[Table]) -> float:
    before = cpu_seconds(server)
    for table in tables:
        await table.load_sheet()
    return 1000 * (cpu_seconds(server) - before) / len(tables)


def p95_ms(seconds: Sequence[float]) -> float:
    return 1000 * sorted(seconds)[int(0.95 * len(seconds))]


def cpu_seconds(server: Server) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in _processes(server))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(server: Server) -> float:
    pages = (int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in _processes(server))
    return sum(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _processes(server: Server) -> list[int]:
    pid = server.process.pid
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
