"""Jobs for `test_workers.py`."""

import os
import time

from app.exchange.worker_main import tell_progress


def surroundings():
    return " ".join([str(os.getpid()), *os.environ]).encode()


def refuse():
    from app.rules.core.errors import Malformed

    raise Malformed("Locked.")


def crash():
    os.abort()


def hoard():
    return bytes(2**30)


def linger():
    tell_progress(str(os.getpid()))
    time.sleep(60)
