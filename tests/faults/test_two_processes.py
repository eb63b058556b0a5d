"""Several server processes on one PostgreSQL database, and the races that they make real."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from app.play.campaigns import Campaigns
from app.store.database import Database
from tests.books.reading import png
from tests.faults.remote import Remote
from tests.servers import Server
from tests.support import LoadedDice, Person


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """Started at the same moment on an empty database, so only one of them may migrate it."""
    url = postgres.new_database()
    servers = [Server(tmp_path_factory.mktemp("worker"), url=url) for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor(2) as pool:
        yield list(pool.map(running.enter_context, servers))
    assert [server.errors.read_text() for server in servers] == ["", ""]


@pytest.fixture(params=["sqlite_server", "pair"])
def either_end(request):
    servers = request.getfixturevalue(request.param)
    return servers if request.param == "pair" else [servers, servers]


def test_the_gm_on_one_process_and_a_player_on_the_other_play_at_one_table(pair, http):
    gm = Remote.gm(http, pair[0])
    ann = gm.player("Ann").at(pair[1])
    with gm.entries() as to_gm, ann.entries() as to_ann:
        vera = ann.do("character.create", sheet={"name": "Vera"})["created"][0]
        gm.do("foe.create", sheet={"name": "Lurker"}, hidden=True)
        harm = gm.do("harm", target=vera, amount=2)
        assert [next(to_gm)["action"] for _ in range(3)] == ["character.create", "foe.create", "harm"]
        assert ([next(to_ann)["action"] for _ in range(2)], ann.sees(vera)["hp"]) == (["character.create", "harm"], 3)
        gm.do("undo", entry=harm["id"])
        assert (next(to_ann)["action"], ann.sees(vera)["hp"]) == ("undo", 5)


def test_the_gm_sees_who_is_connected_to_the_other_process(pair, http):
    gm = Remote.gm(http, pair[0])
    ann = gm.player("Ann").at(pair[1])
    with gm.page(page="seats") as lines:
        assert any(">away<" in line for line in lines)
        with ann.page():
            assert any(">here<" in line for line in lines)
        assert any(">away<" in line for line in lines)


def test_pointing_at_a_map_flashes_on_a_page_of_the_other_process(pair, http):
    gm = Remote.gm(http, pair[0])
    ann = gm.player("Ann").at(pair[1])
    maps, bearer = f"{pair[0].url}/api/v1/campaigns/{gm.campaign}/maps", {"Authorization": f"Bearer {gm.token}"}
    cave = http.post(maps, content=png((20, 20)), headers=bearer).json()["id"]
    gm.do("map.show", map=cave)
    with ann.page() as lines:
        assert any(line.startswith("data:") for line in lines)
        http.post(f"{maps}/{cave}/point", json={"x": 0.5, "y": 0.5}, headers=bearer)
        assert "event: point" in lines


def test_a_lost_notification_loses_nothing(pair, http, monkeypatch):
    gm, dice = Remote.gm(http, pair[0]), LoadedDice()
    with closing(Database(pair[0].environment["TABLESIDE_DATABASE_URL"])) as database, gm.entries() as arriving:
        gm.do("roll", expression="1")
        next(arriving)
        monkeypatch.setattr(database.backend, "notify", lambda *_: None)
        unannounced = Person(Campaigns(database, dice), dice, gm.token).do("roll", expression="2")
        assert next(arriving)["id"] == unannounced.id


def test_racing_hits_on_one_foe_all_count(either_end, http):
    gm = Remote.gm(http, either_end[0])
    foe = gm.foe(hp=100)
    with ThreadPoolExecutor(10) as pool:
        hits = list(pool.map(lambda server: gm.at(server).do("harm", target=foe, amount=2), either_end * 20))
    assert [gm.at(server).sees(foe)["hp"] for server in either_end] == [20, 20]
    assert {entry["id"] for entry in gm.log()[1:]} == {hit["id"] for hit in hits}


def test_one_request_sent_to_both_processes_at_once_is_one_entry(either_end, http):
    gm = Remote.gm(http, either_end[0])
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda server: gm.at(server).do("roll", expression="d20", key="1"), either_end * 2))
    assert replies == gm.log() * 4


def test_of_two_players_who_spend_luck_on_one_entry_at_once_one_pays_and_the_other_is_told(either_end, http):
    gm = Remote.gm(http, either_end[0])
    players = [gm.player(name).at(server) for name, server in zip(("Ann", "Bob"), either_end, strict=True)]
    characters = [player.do("character.create", sheet={"name": "Vera"})["created"][0] for player in players]

    def spend(player, character, entry):
        return player.send("luck.spend", character=character, entry=entry["id"], spend="reroll", faces={"d20": [9]})

    gm.do("house_rules.set", hand_dice=True)  # since a 20 would give the point back
    for character in characters:
        gm.do("character.edit", character=character, sheet={"max_luck": 6, "luck": 6})
    for _ in range(5):
        before = [gm.sees(character)["luck"] for character in characters]
        miss = gm.do("test", character=characters[0], ability="str", dr=12, faces={"d20": [5]})
        with ThreadPoolExecutor(2) as pool:
            replies = list(pool.map(spend, players, characters, [miss] * 2))
        paid = [had - gm.sees(character)["luck"] for had, character in zip(before, characters, strict=True)]
        assert sorted(zip((reply.status_code for reply in replies), paid, strict=True)) == [(200, 1), (409, 0)]
        assert [entry["status"] for entry in gm.log()[-2:]] == ["superseded", "live"]


def test_one_command_serves_with_two_workers_and_stops_them_both(postgres, tmp_path, http):
    command = (sys.executable, "-m", "app", "serve", "--workers", "2")
    server = Server(tmp_path, command=command, url=postgres.new_database()).start()
    try:
        gm = Remote.gm(http, server)
        with gm.entries() as arriving:
            assert gm.do("roll", expression="d6")["id"] == next(arriving)["id"]
    finally:
        ending = server.stop()
    assert (ending, server.errors.read_text()) == (0, "")
