"""A database that will not take a write, for a while."""

import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.faults.remote import Remote
from tests.forked import ForkedServer
from tests.postgres import MISSING, Postgres, binaries


def file_of(server):
    return Path(server.environment["TABLESIDE_DATABASE_URL"].removeprefix("sqlite:///"))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process")
def test_a_full_disk_gets_a_clear_error_changes_nothing_and_play_goes_on_once_there_is_room(sqlite_server, http):
    gm, pid = Remote.gm(http, sqlite_server), sqlite_server.process.pid
    foe = gm.foe(hp=9)
    room = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (Path(f"{file_of(sqlite_server)}-wal").stat().st_size, room[1]))
    refused = gm.send("harm", target=foe, amount=2, key="hit")
    assert (refused.status_code, gm.sees(foe)["hp"]) == (503, 9)
    assert "disk is full" in refused.json()["detail"]

    resource.prlimit(pid, resource.RLIMIT_FSIZE, room)
    gm.do("harm", target=foe, amount=2, key="hit")
    assert (gm.sees(foe)["hp"], [entry["action"] for entry in gm.log()]) == (7, ["foe.create", "harm"])


def test_a_locked_database_gets_a_clear_error_can_still_be_read_and_recovers(sqlite_server, http):
    gm = Remote.gm(http, sqlite_server)
    foe = gm.foe(hp=9)
    with closing(sqlite3.connect(file_of(sqlite_server))) as other_program, ThreadPoolExecutor(3) as pool:
        other_program.execute("BEGIN IMMEDIATE")
        replies = list(pool.map(lambda _: gm.send("harm", target=foe, amount=2), range(3)))
        assert [(reply.status_code, "locked" in reply.json()["detail"]) for reply in replies] == [(503, True)] * 3
        assert gm.sees(foe)["hp"] == 9
    gm.do("harm", target=foe, amount=2)
    assert gm.sees(foe)["hp"] == 7


@pytest.mark.skipif(not binaries(), reason=MISSING)
def test_postgresql_restarts_mid_game_and_play_resumes_on_the_streams_that_were_open(tmp_path, http):
    with Postgres() as postgres, ForkedServer(tmp_path, url=postgres.new_database()) as server:
        gm = Remote.gm(http, server)
        foe = gm.foe(hp=9)
        with gm.player("Ann").entries() as arriving:
            before = gm.do("harm", target=foe, amount=1)
            assert next(arriving)["id"] == before["id"]

            postgres.stop()
            refused = gm.send("harm", target=foe, amount=2, key="hit")
            assert (refused.status_code, http.get(f"{server.url}/healthz").status_code) == (503, 503)
            assert "cannot reach its database" in refused.json()["detail"]

            postgres.start()
            after = gm.do("harm", target=foe, amount=2, key="hit")
            assert (next(arriving)["id"], gm.sees(foe)["hp"]) == (after["id"], 6)
