"""Both doors, with the real worker processes behind them."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import httpx2
import pytest

from app.play.analysis.forecast import running
from app.play.analysis.forecast.pool import POOL
from tests.forecast.casts import BRAWLS, forecast
from tests.servers import Server


@pytest.fixture
def ask(client, gm):
    def post(person=gm, **body):
        headers = {"Authorization": f"Bearer {person.token}"}
        return client.post(f"/api/v1/campaigns/{gm.seat.campaign.id}/forecast", json=body, headers=headers)

    return post


@pytest.fixture
def page(client, gm):
    def get(person, address):
        campaign = gm.seat.campaign.id
        return client.get(f"/c/{campaign}/{address}", headers={"Cookie": f"seat-{campaign}={person.token}"}).text

    return get


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_the_workers_together_give_what_one_process_would(ask, gm, rules):
    combatants = BRAWLS[rules](gm)
    reply = ask(characters=combatants[:3], foes=combatants[3:], trials=80).json()
    assert reply == forecast(gm, 80).model_dump(mode="json")
    assert 0 < reply["anyone_dead"] <= reply["anyone_down"] <= 1


def test_another_seed_plays_other_fights(ask, gm):
    BRAWLS["luck"](gm)
    assert ask(trials=20).json() == ask(trials=20).json() != ask(trials=20, seed=1).json()


def test_a_forecast_writes_nothing(ask, gm):
    gm.character(), gm.foe()
    before = gm.seat.campaign.seq
    assert ask(trials=5).json()["trials"] == 5
    assert gm.seat.campaign.seq == before


def test_a_player_is_refused_and_has_no_button(ask, page, gm, ann):
    ann.character(), gm.foe()
    assert ask(ann).status_code == 403
    assert "Only the GM can see a forecast" in page(ann, "forecast")
    assert "Cultist" not in page(ann, "forecast")
    assert "data-forecast" not in page(ann, "")
    assert "data-forecast" in page(gm, "")


def test_an_encounter_in_the_bestiary_has_a_button_that_forecasts_it(page, gm):
    gm.character()
    creature = gm.view.prep.bestiary[0]
    (ambush,) = gm.do("encounter.save", fields={"name": "Ambush", "groups": [{"creature": creature.id}]}).created
    assert f'data-forecast="encounter={ambush}"' in page(gm, "bestiary")
    assert 'id="forecast-lineup"' in page(gm, "menus/forecast?page=bestiary")
    assert f"How many: {creature.name}" in page(gm, f"forecast?encounter={ambush}&trials=5")


@pytest.mark.parametrize("rules", ["burn"])
def test_a_game_without_dice_is_refused_and_has_no_button(ask, page, gm):
    gm.character(), gm.foe()
    reply = ask()
    assert reply.status_code == 409
    assert reply.json() == {"detail": "Commit & Burn has no forecast, because its fights are not settled by dice."}
    assert "data-forecast" not in page(gm, "")


@pytest.mark.parametrize(
    ("body", "status", "sentence"),
    [
        ({"trials": 0}, 422, "Trials must be at least 1."),
        ({"trials": 10**9}, 422, "Trials can be at most 20000."),
        ({"trials": "many"}, 422, "Trials must be a whole number."),
        ({"foes": "all"}, 422, "Foes must be a list."),
        ({"encounter": "none"}, 404, "That encounter is not at this table."),
        ({"encounter": "none", "foes": []}, 422, "Name either an encounter or foes, not both."),
        ({"foes": []}, 409, "A forecast needs at least one foe that can fight."),
        ({"characters": ["nobody"]}, 404, "That character is not at this table."),
        ({"counts": {"nobody": 2}}, 404, "A number was given for a foe that is not in this forecast."),
        ({"counts": {"nobody": 61}}, 422, "The number of a foe must be a whole number from 0 to 60."),
        ({"counts": {"nobody": "six"}}, 422, "The number of a foe must be a whole number from 0 to 60."),
    ],
)
def test_a_bad_question_gets_a_plain_sentence(ask, gm, body, status, sentence):
    gm.character(), gm.foe()
    reply = ask(**body)
    assert (reply.status_code, reply.json()["detail"]) == (status, sentence)


def test_dice_that_cannot_be_rolled_get_a_plain_sentence(ask, gm):
    gm.character(hp=99), gm.foe(hp=99, attacks=[{"name": "Paradox", "dice": "d6/(d2-1)"}])
    assert ask(trials=5).json() == {"detail": "This fight cannot be played out. That roll divides by zero."}


def test_when_time_runs_out_the_fights_so_far_are_reported(ask, gm, monkeypatch):
    monkeypatch.setattr(running, "MAX_FORECAST_SECONDS", -1)
    gm.character(), gm.foe()
    assert 0 < ask(trials=20_000).json()["trials"] <= running.FIRST_BATCH * POOL.size


def test_a_worker_that_has_died_is_replaced(ask, gm):
    gm.character(), gm.foe()
    first = ask(trials=60).json()
    for worker in POOL.workers.values():
        worker.close()
    assert ask(trials=60).json() == first


def test_the_page_is_sent_progress_before_the_last_figures(page, gm):
    gm.character(), gm.foe()
    stream = page(gm, "forecast?trials=300")
    events = [line.removeprefix("event: ") for line in stream.splitlines() if line.startswith("event: ")]
    assert (events[0], events[1], events[-1]) == ("lineup", "figures", "end")
    assert stream.index(" of 300 fights") < stream.index("From 300 fights")


@pytest.fixture
def busy_server(tmp_path):
    """A server in the middle of a long forecast, with the reply to come and its workers' process ids."""
    if sys.platform != "linux":
        pytest.skip("finds the workers in /proc")
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as thread, httpx2.Client(timeout=60) as web:
        made = web.post(f"{server.url}/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).json()
        web.headers["Authorization"] = f"Bearer {made['token']}"
        table = f"{server.url}/api/v1/campaigns/{made['id']}"
        for action in ("character.create", "foe.create"):
            web.post(f"{table}/actions", json={"action": action, "params": {"sheet": {"name": "A", "hp": 99}}})
        assert children(server.process.pid) == [], "no worker starts before it is needed"

        reply = thread.submit(web.post, f"{table}/forecast", json={"trials": 20_000})
        while not (workers := children(server.process.pid)):
            assert not reply.done()
            assert web.post(f"{table}/actions", json={"action": "roll", "params": {"expression": "d6"}}).is_success
        yield server, reply, workers
    assert server.errors.read_text() == ""


def test_ctrl_c_during_a_forecast_ends_the_server_and_its_workers_quietly(busy_server):
    server, reply, workers = busy_server
    assert server.stop() == 0
    assert reply.result().json()["trials"] < 20_000
    assert not any(map(is_running, workers))


def test_the_workers_of_a_killed_server_end_by_themselves(busy_server):
    server, _, workers = busy_server
    server.kill()
    deadline = monotonic() + 30
    while any(map(is_running, workers)):
        assert monotonic() < deadline
        sleep(0.05)


def is_running(process):
    with suppress(OSError):
        return "State:\tZ" not in Path(f"/proc/{process}/status").read_text()
    return False


def children(parent):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            found += [status.parent.name] if f"PPid:\t{parent}\n" in status.read_text() else []
    return found
