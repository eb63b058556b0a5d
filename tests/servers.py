"""Real server processes for tests, on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


class Server:
    """The real command, by default with dice that a test can load."""

    def __init__(self, folder, *arguments, command=(sys.executable, "-m", "tests.loaded_server"), cwd=ROOT, url=None):
        self.command, self.arguments, self.cwd, self.port = command, arguments, cwd, 0
        self.faces, self.errors = folder / "faces.json", folder / "errors.txt"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TABLESIDE_")}
        self.environment = inherited | {
            "TABLESIDE_DATABASE_URL": url or f"sqlite:///{folder / 'data' / 'tableside.db'}",
            "TABLESIDE_ORIGINALS_FOLDER": str(folder / "originals"),
            "TABLESIDE_RATE_LIMITS": "off",
            "TABLESIDE_DAILY_BACKUPS": "0",
            "LOADED_FACES": str(self.faces),
            "PYTHONUTF8": "1",
        }
        self.process = None

    def start(self):
        """Start, or start again on the same port. Connections wait in the socket's queue until it serves."""
        self.process = self.launch("--port", str(self.port))
        return self.await_greeting()

    def launch(self, *arguments):
        with self.errors.open("a") as errors:
            return subprocess.Popen(
                [*self.command, *self.arguments, *arguments],
                cwd=self.cwd,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )

    def await_greeting(self):
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        assert found, self.errors.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def stop(self):
        """As Ctrl-C would. Returns the exit code."""
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        try:
            return self.process.wait(timeout=20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def load(self, **faces):
        """The faces of the next dice, as in `d20=[20], d6=[4]`."""
        self.faces.write_text(json.dumps(faces))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
