"""Drives real servers on loopback: `python -m benchmarks.load [sqlite] [growth] [postgres]`. Linux only."""

import argparse
import asyncio
import resource
from pathlib import Path

import uvloop

from benchmarks.load.runs import growth, on_postgres, on_sqlite, side_by_side

RUNS = {"sqlite": on_sqlite, "growth": growth, "postgres": on_postgres}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("runs", nargs="*", metavar="run", help=f"{', '.join(RUNS)}; all of them if none is named")
parser.add_argument("--seconds", type=float, default=2, help="how long each round of driving lasts")
parser.add_argument("--against", type=Path, help="another checkout, to measure side by side with this one")
arguments = parser.parse_args()
if unknown := set(arguments.runs) - set(RUNS):
    parser.error(f"there is no run called {unknown.pop()}")

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a socket for each stream
with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
    if arguments.against:
        runner.run(side_by_side(arguments.against, arguments.seconds))
    for name in arguments.runs or ([] if arguments.against else RUNS):
        runner.run(RUNS[name](arguments.seconds))
