"""A throwaway PostgreSQL server, from whatever binaries are installed."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

MISSING = "POSTGRESQL IS NOT INSTALLED, SO NOTHING WAS TESTED ON IT. On Debian and Ubuntu: apt install postgresql"


def binaries():
    """The folder that holds them. Debian keeps it off the path."""
    found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)]
    return next((Path(file).resolve().parent for file in found if file), None)


class Postgres:
    def __init__(self, *, durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="tableside-postgres-"))
        self.user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # it will not run as root
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.options = f"-h 127.0.0.1 -p {self.port} -k '' {'' if durable else '-c fsync=off'}"
        self.databases = 0

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=tableside", "--auth=trust", "--encoding=utf8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", self.options)

    def stop(self):
        """As a crash would: no connection is told, and the next start recovers."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        """The URL of an empty one."""
        self.databases += 1
        server = f"postgresql://tableside@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE tables{self.databases}")
        return f"{server}/tables{self.databases}"

    def _run(self, program, *arguments):
        command = [binaries() / program, "--pgdata", self.folder / "data", *arguments]
        ended = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stderr
