"""A browser that stops reading its stream, as a phone in a pocket may."""

import random
import re
import socket
import sys
from dataclasses import replace

import httpx2

from tests.faults.remote import PATIENCE, Remote
from tests.servers import Server

# The real command, with less patience, and with small buffers that a few entries will fill.
IMPATIENT = """
import socket
from app.cli import cli, serve
from app.web.live import heartbeat

def listen(host, port, usual=serve._listen):
    listener = usual(host, port)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return listener

serve._listen, heartbeat.HEARTBEAT_SECONDS = listen, 1
cli()
"""


def test_it_holds_up_nobody_is_dropped_with_little_kept_for_it_and_catches_up_later(tmp_path, http):
    small_buffer = httpx2.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 32768)])
    with (
        Server(tmp_path, command=(sys.executable, "-c", IMPATIENT)) as server,
        httpx2.Client(transport=small_buffer, timeout=PATIENCE) as phone,
    ):
        gm = Remote.gm(http, server)
        ann = replace(gm.player("Ann"), http=phone)
        with ann.page() as unread, gm.page(page="seats") as seats, gm.entries() as arriving:
            assert any(">here<" in line for line in seats)
            said = []
            for nth in range(150):
                said.append(gm.do("say", text=noise(nth))["id"])
                assert next(arriving)["id"] == said[-1]
            assert any(">away<" in line for line in seats)
            assert "event: heartbeat" in seats
            had = entries_in(unread)

        assert 0 < len(had) < 60
        with ann.page(after=had[-1]) as lines:
            assert had + entries_in(lines, until=said[-1]) == said
        assert server.errors.read_text() == ""


def noise(seed):
    """5 KB, however it is compressed."""
    chance = random.Random(seed)
    return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(2_000))


def entries_in(lines, until=None):
    found = []
    try:
        while until not in found:
            found += re.findall(r'id="entry-(\w+)"', next(lines))
    except (StopIteration, httpx2.RemoteProtocolError):
        assert until is None
    return found
