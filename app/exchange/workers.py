"""Reading a stranger's file in a process of its own, so that a crash or a file without end harms nobody."""

import logging
import math
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import BoundedSemaphore

from app.exchange import worker_main
from app.rules.core.errors import Malformed, Refusal

MAX_WAIT_SECONDS = 60  # for a place
MOST_WAITING = 8  # each holds one of the threads that all tables share

_BUSY = "The server is busy reading other files. Try again in a minute."
_WATCH_SECONDS = 0.2
_log = logging.getLogger(__name__)

# It is called several times a second with the last that the job told, if anything. To end the job, it raises.
Watcher = Callable[[str], None]


def unwatched(progress: str) -> None:
    """For a job that nobody follows."""


@dataclass
class Workers:
    """Processes for one kind of job: their limits, and what a person is told when one is passed."""

    at_once: int
    seconds: float
    memory: int
    too_slow: str
    too_heavy: str
    crashed: str

    def __post_init__(self) -> None:
        self._places = BoundedSemaphore(self.at_once)
        self._queue = BoundedSemaphore(self.at_once + MOST_WAITING)

    def run(self, job: Callable[..., bytes], *arguments: object, watch: Watcher = unwatched) -> bytes:
        """What `job(*arguments)` returns there. A `Malformed` that it raises there is raised here.

        The job is a function at the top of its module. It may call `worker_main.tell_progress`.
        """
        with self.queued() as run:
            return run(job, *arguments, watch=watch)

    @contextmanager
    def queued(self) -> Iterator[Callable[..., bytes]]:
        """Gives what `run` does, to a caller that may first have to wait for someone else's job."""
        if not self._queue.acquire(blocking=False):
            raise Refusal(_BUSY)
        try:
            yield self._run
        finally:
            self._queue.release()

    def _run(self, job: Callable[..., bytes], *arguments: object, watch: Watcher = unwatched) -> bytes:
        with self._place(watch), TemporaryDirectory(prefix="tableside-worker-") as name:
            folder = Path(name)
            (folder / worker_main.JOB).write_bytes(pickle.dumps(partial(job, *arguments)))
            status = self._run_in(folder, watch)
            if status == worker_main.OUT_OF_MEMORY:
                raise Malformed(self.too_heavy)
            if status == worker_main.REFUSED:
                raise Malformed((folder / worker_main.ANSWER).read_text(encoding="utf-8"))
            if status:
                last_words = (folder / worker_main.ERRORS).read_bytes()[-2_000:].decode(errors="replace")
                _log.warning("A worker for %s ended with %s: %s", job.__name__, status, last_words)
                raise Malformed(self.crashed)
            return (folder / worker_main.ANSWER).read_bytes()

    @contextmanager
    def _place(self, watch: Watcher) -> Iterator[None]:
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        while not self._places.acquire(timeout=_WATCH_SECONDS):
            watch("Waiting while other files are read")
            if time.monotonic() > deadline:
                raise Refusal(_BUSY)
        try:
            yield
        finally:
            self._places.release()

    def _run_in(self, folder: Path, watch: Watcher) -> int:
        deadline = time.monotonic() + self.seconds
        limits = (str(math.ceil(self.seconds) + 1), str(self.memory))
        command = [sys.executable, "-P", "-m", worker_main.__name__, str(folder), *limits]
        progress = folder / worker_main.PROGRESS
        progress.touch()
        with (
            (folder / worker_main.ERRORS).open("wb") as errors,
            subprocess.Popen(command, env=_environment(), stdin=subprocess.DEVNULL, stdout=errors, stderr=errors) as it,
        ):
            try:
                while (status := _status_of(it)) is None:
                    if time.monotonic() > deadline:
                        raise Malformed(self.too_slow)
                    watch(_last_line(progress))
                return status
            finally:
                it.kill()


def _status_of(process: subprocess.Popen[bytes]) -> int | None:
    try:
        return process.wait(_WATCH_SECONDS)
    except subprocess.TimeoutExpired:
        return None


def _last_line(file: Path) -> str:
    *whole, _unfinished = file.read_text(encoding="utf-8", errors="replace").split("\n")
    return whole[-1] if whole else ""


def _environment() -> dict[str, str]:
    """It finds the code that the server runs, and none of the server's settings."""
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])}
