"""The `tableside` command in a process of its own, forked from one that has spent the seconds that imports take.

Tests of how the command is installed, imported or ended start it afresh, with a plain `Server`.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys

from tests import loaded_server
from tests.servers import Server


class Forked:
    """As much of a `Popen` as a `Server` uses."""

    def __init__(self, arguments, environment, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        reading, writing = context.Pipe(duplex=False)
        with reading, writing:
            self._process = context.Process(target=_run, args=(arguments, environment, writing, errors), daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()), encoding="utf-8")
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("tableside", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, environment, output, errors):
    gc.freeze()  # a collection would copy every page that it shares with its parent
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8")
    sys.stderr = os.fdopen(2, "w", encoding="utf-8", errors="backslashreplace", buffering=1)
    loaded_server.main(arguments)


class ForkedServer(Server):
    def launch(self, *arguments):
        if sys.platform != "linux":  # Windows cannot fork, and macOS cannot do so safely
            return super().launch(*arguments)
        return Forked([*self.arguments, *arguments], self.environment, self.errors)
