"""The real command, started again whenever it dies. Forking spares each start the seconds that imports take."""

import os
import signal
import socket
import sys
from contextlib import suppress

from tests.servers import Server


class RestartingServer(Server):
    def __init__(self, folder):
        super().__init__(folder, command=(sys.executable, "-m", __name__))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def crash(self):
        """Returns once it is dead."""
        os.kill(self._serving, signal.SIGKILL)
        assert self.process.stdout.readline() == "It died.\n"

    def come_back(self):
        self.process.send_signal(signal.SIGUSR1)
        self.await_greeting()

    def kill(self):
        with suppress(ProcessLookupError):
            os.kill(self._serving, signal.SIGKILL)
        super().kill()

    @property
    def _serving(self):
        return int(self.greeting.split()[0])


if __name__ == "__main__":
    from app.cli import cli

    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    while os.fork():
        os.wait()
        print("It died.", flush=True)
        signal.sigwait([signal.SIGUSR1])
    print(os.getpid())
    cli()
