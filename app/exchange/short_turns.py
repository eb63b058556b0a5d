"""Letting other tables play while a thread works through a long book."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# Python takes the interpreter from a busy thread only after 5 ms, and an action has to win it back dozens of times.
SHORT_TURN_SECONDS = 0.0005

_USUAL_TURN_SECONDS = sys.getswitchinterval()
_lock = Lock()
_jobs = 0


@contextmanager
def short_turns() -> Iterator[None]:
    """For work that cannot stop to give way, such as the rules'. The setting is the whole process's."""
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _jobs
    with _lock:
        _jobs += change
        sys.setswitchinterval(SHORT_TURN_SECONDS if _jobs else _USUAL_TURN_SECONDS)
