"""The worker processes, which start when the first forecast is asked for.

Not a ProcessPoolExecutor: its workers import the whole server before their first fight, print tracebacks on
Ctrl-C, and outlive a server that is killed. These import only the rules, and end when their pipe closes.
"""

import asyncio
import atexit
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from app.play.analysis.forecast.worker import FightBatch
from app.rules.core.errors import Refusal
from app.rules.table.forecast.tally import Tally

MAX_WORKERS = 4


class Worker:
    def __init__(self) -> None:
        # In a process group of its own, so that Ctrl-C is the server's alone to handle.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "app.play.analysis.forecast"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def play(self, batch: FightBatch) -> Tally:
        assert self.process.stdin
        assert self.process.stdout
        try:
            pickle.dump(batch, self.process.stdin)
            self.process.stdin.flush()
            reply: Tally | Refusal = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise Refusal("The forecast broke off. Try it again.") from None
        if isinstance(reply, Refusal):
            raise Refusal(f"This fight cannot be played out. {reply}")
        return reply

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()  # it holds nothing that needs saving


class WorkerPool:
    """One thread waits on each process, and the threads' queue serves forecasts in turn."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.workers: dict[int, Worker] = {}  # by thread
        self._threads = ThreadPoolExecutor(size, "forecast")

    def play(self, batch: FightBatch) -> asyncio.Future[Tally]:
        return asyncio.wrap_future(self._threads.submit(self._play, batch))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for worker in self.workers.values():
            worker.close()

    def _play(self, batch: FightBatch) -> Tally:
        thread = threading.get_ident()
        if thread not in self.workers or self.workers[thread].process.poll() is not None:
            self.workers[thread] = Worker()
        return self.workers[thread].play(batch)


# One for the process, since it is the cores that are being shared.
POOL = WorkerPool(min(os.cpu_count() or 1, MAX_WORKERS))
atexit.register(POOL.close)
