"""What is measured. Things that are compared take turns, so that a slow spell of the machine falls on them all."""

import asyncio
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load.measures import Choice, Pace, flat_out, megabytes, p95_ms, seated, sheet_cpu_ms, steadily
from benchmarks.load.tables import PLAYERS, Table, attack_or_defend, declare, next_turn, roll
from tests.postgres import Postgres
from tests.servers import ROOT, Server

TABLES, ROUNDS, A_SECOND = 100, 15, 100
Drive = tuple[Server, Sequence[Table], Choice]


async def on_sqlite(seconds: float) -> None:
    print(f"SQLite, {TABLES} tables")
    with _tableside() as server, _bare() as bare:
        tables = await _lay(server, TABLES)
        async with seated(tables), seated([Table(bare.port) for _ in tables]) as bare_tables:
            print(f"  memory with every stream open: {megabytes(server):.0f} MB")
            drives: dict[str, Drive] = {
                "bare stack": (bare, bare_tables, roll),
                "rolls": (server, tables, roll),
                "attacks and defences": (server, tables, attack_or_defend),
                "next turn": (server, tables, next_turn),
            }
            _compare(await _in_turn(drives, seconds), "bare stack")
            await _delays(drives, 4 * seconds)
            pages = [await table.load_sheet() for table in tables * 5]
            print(f"  sheet page: median {1000 * median(pages):.1f} ms, p95 {p95_ms(pages):.1f} ms")
            print(f"  memory after all that: {megabytes(server):.0f} MB")


async def on_postgres(seconds: float) -> None:
    with Postgres(durable=True) as postgres:
        for workers in (1, 2):
            print(f"PostgreSQL, {TABLES} tables, {workers} worker{'s' * (workers > 1)}")
            with _tableside(postgres.new_database(), workers) as server, _bare() as bare:
                tables = await _lay(server, TABLES)
                async with seated(tables), seated([Table(bare.port) for _ in tables]) as bare_tables:
                    drives: dict[str, Drive] = {
                        "rolls": (server, tables, roll),
                        "attacks and defences": (server, tables, attack_or_defend),
                    }
                    paces = await _in_turn({"bare stack": (bare, bare_tables, roll)} | drives, seconds / 2)
                    _compare(paces, "bare stack")
                    await _delays(drives, 2 * seconds)
                    print(f"  memory, without PostgreSQL's own: {megabytes(server):.0f} MB")


async def growth(seconds: float) -> None:
    print("Attacks and defences at one table, as it and its server grow")
    with _tableside() as server, _tableside() as crowded:
        for each, campaigns in ((server, 100), (crowded, 1_000)):
            await Table(each.port).start_others(campaigns)
        cases = {
            "1,000 entries, 5 characters, 100 campaigns": (server, await Table(server.port).lay(), 1_000),
            "10,000 entries": (server, await Table(server.port).lay(), 10_000),
            "50 characters": (server, await Table(server.port).lay(onlookers=9 * PLAYERS), 1_000),
            "1,000 campaigns": (crowded, await Table(crowded.port).lay(), 1_000),
        }
        for _, table, entries in cases.values():
            await table.fill_log(entries)
        async with seated([table for _, table, _ in cases.values()]):
            drives = {name: (its, [table], attack_or_defend) for name, (its, table, _) in cases.items()}
            paces = await _in_turn(drives, seconds / 5)
    usual = next(iter(paces.values()))
    for name, pace in paces.items():
        print(f"  {name}: {1000 / pace.a_second:.2f} ms, {usual.a_second / pace.a_second:.2f} times the first")


async def side_by_side(other: Path, seconds: float) -> None:
    """This checkout and another, such as the last release."""
    with _tableside() as ours, _tableside(checkout=other) as theirs, _bare() as bare:
        servers = {"this": ours, "other": theirs}
        tables = {name: await _lay(server, TABLES) for name, server in servers.items()}
        bare_tables = [Table(bare.port) for _ in range(TABLES)]
        async with seated([*tables["this"], *tables["other"], *bare_tables]):
            drives: dict[str, Drive] = {"bare stack": (bare, bare_tables, roll)}
            print(f"  bare stack: {megabytes(bare):.0f} MB with every stream open")
            for name, server in servers.items():
                print(f"  {name}: {megabytes(server):.0f} MB with every stream open")
            for choose in (roll, attack_or_defend, next_turn):
                for name, server in servers.items():
                    drives[f"{name}, {choose.__name__}"] = (server, tables[name], choose)
            _compare(await _in_turn(drives, seconds), "bare stack")
            for choose in (roll, attack_or_defend, next_turn):
                share = await _at_once([(servers[name], tables[name], choose) for name in servers], seconds)
                print(f"  {choose.__name__}, both at once: this takes {share:.2f} of the other’s CPU")
            rounds = [[await sheet_cpu_ms(servers[name], tables[name]) for name in servers] for _ in range(ROUNDS)]
            for name, times in zip(servers, zip(*rounds, strict=True), strict=True):
                print(f"  {name}: {median(times):.1f} ms of CPU for a sheet page, {megabytes(servers[name]):.0f} MB")
        await _crowds(servers, seconds / 2)


async def _crowds(servers: Mapping[str, Server], seconds: float) -> None:
    drives: dict[str, Drive] = {}
    for name, server in servers.items():
        for times in (1, 10):
            drives[f"{name}, {times}"] = (server, [await Table(server.port).lay_sides(times)], declare)
    async with seated([table for _, (table,), _ in drives.values()]):
        paces = await _in_turn(drives, seconds)
    for name in servers:
        usual, crowded = (paces[f"{name}, {times}"].cpu_ms for times in (1, 10))
        figures = f"{usual:.1f} ms of CPU; with ten times the figures {crowded:.1f} ms, {crowded / usual:.1f} times"
        print(f"  {name}, a Stress & Fallout declaration: {figures}")


async def _in_turn(drives: Mapping[str, Drive], seconds: float) -> dict[str, Pace]:
    """The median of each one's rounds, after a round to warm up."""
    rounds = [[await flat_out(*drive, seconds) for drive in drives.values()] for _ in range(1 + ROUNDS)][1:]
    return {
        name: Pace(median(pace.a_second for pace in paces), median(pace.cpu_ms for pace in paces))
        for name, paces in zip(drives, zip(*rounds, strict=True), strict=True)
    }


async def _at_once(pair: Sequence[Drive], seconds: float) -> float:
    """The first's CPU as a share of the second's. A machine's speed wanders, and this way it does so for both."""
    rounds = [await asyncio.gather(*(flat_out(*drive, seconds) for drive in pair)) for _ in range(ROUNDS)]
    return sum(first.cpu_ms for first, _ in rounds) / sum(second.cpu_ms for _, second in rounds)


def _compare(paces: Mapping[str, Pace], with_the: str) -> None:
    for name, pace in paces.items():
        share = pace.a_second / paces[with_the].a_second
        print(f"  {name}: {pace.a_second:,.0f} a second, a share of {share:.2f}; {pace.cpu_ms:.2f} ms of CPU each")


async def _delays(drives: Mapping[str, Drive], seconds: float) -> None:
    for name, (_, tables, choose) in drives.items():
        delays = await steadily(tables, choose, A_SECOND, seconds)
        figures = f"median {1000 * median(delays):.1f} ms, p95 {p95_ms(delays):.1f} ms"
        print(f"  {name}, tap to six screens at {A_SECOND} a second: {figures}")


async def _lay(server: Server, tables: int) -> list[Table]:
    return [await Table(server.port).lay() for _ in range(tables)]


@contextmanager
def _tableside(url: str | None = None, workers: int = 1, checkout: Path = ROOT) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        url = url or f"sqlite:///{folder}/tableside.db"
        command = (sys.executable, "-m", "app")
        server = Server(Path(folder), "--workers", str(workers), command=command, cwd=checkout, url=url)
        server.start().stop()  # which migrates, so that it is measured as at every start but the first
        server.start()
        try:
            yield server
        finally:
            server.stop()
            print(server.errors.read_text(), end="", file=sys.stderr)


@contextmanager
def _bare() -> Iterator[Server]:
    command = (sys.executable, "-m", "benchmarks.load.bare")
    with TemporaryDirectory() as folder, Server(Path(folder), command=command) as server:
        yield server
