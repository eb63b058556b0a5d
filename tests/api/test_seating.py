import re
import subprocess
import sys

import httpx2
import pytest

from tests.api.test_routes import ROLL, bearer, table
from tests.forked import ForkedServer
from tests.servers import ROOT


def seat_of(client, url, headers):
    return f"{url}/seats/{client.get(url, headers=headers).json()['you']['seat']}"


def test_only_the_gm_changes_seats_or_the_campaign(client):
    url, _, ann = table(client)
    seat = seat_of(client, url, ann)
    attempts = [
        ("PATCH", url),
        ("DELETE", f"{url}?name=Bell"),
        ("PATCH", seat),
        ("DELETE", seat),
        ("POST", f"{seat}/token"),
    ]
    assert {client.request(method, path, headers=ann, json={}).status_code for method, path in attempts} == {403}


def test_another_campaigns_seat_is_out_of_reach(client):
    (url, gm, _), (other_url, _, other_ann) = table(client), table(client)
    foreign = seat_of(client, other_url, other_ann).replace(other_url, url)
    assert (
        client.delete(foreign, headers=gm).status_code == client.post(f"{foreign}/token", headers=gm).status_code == 404
    )


def test_a_player_is_renamed_and_made_a_co_gm_but_no_gm_demotes_or_removes_themselves(client):
    url, gm, ann = table(client)
    client.patch(seat_of(client, url, ann), headers=gm, json={"name": "Annie", "is_gm": True})
    assert client.post(f"{url}/actions", headers=ann, json={"action": "scene.end"}).json()["by"] == "Annie"
    own = seat_of(client, url, gm)
    assert (
        client.patch(own, headers=gm, json={"is_gm": False}).status_code
        == client.delete(own, headers=gm).status_code
        == 409
    )


def test_a_fresh_token_replaces_the_old_one(client):
    url, gm, ann = table(client)
    fresh = client.post(f"{seat_of(client, url, ann)}/token", headers=gm).json()["token"]
    assert client.get(url, headers=ann).status_code == 401
    assert client.get(url, headers=bearer(fresh)).json()["you"]["name"] == "Ann"


def test_the_invite_is_closed_and_renewed(client):
    url, gm, _ = table(client)

    def join(invite):
        return client.post(f"/api/v1/invites/{invite}", json={"name": "Bob"}).status_code

    old = client.get(url, headers=gm).json()["invite"]
    client.patch(url, headers=gm, json={"invite_open": False})
    assert join(old) == 403
    client.patch(url, headers=gm, json={"renew_invite": True})
    assert (join(old), join(client.get(url, headers=gm).json()["invite"])) == (404, 200)


def test_an_archived_campaign_is_read_but_not_played_and_deleting_needs_its_name(client):
    url, gm, ann = table(client)
    client.patch(url, headers=gm, json={"archived": True})
    assert (
        client.get(url, headers=ann).status_code,
        client.post(f"{url}/actions", headers=ann, json=ROLL).status_code,
    ) == (200, 409)
    assert client.delete(f"{url}?name=Bel", headers=gm).status_code == 409
    assert client.delete(f"{url}?name=bell", headers=gm).status_code == 204
    assert client.get(url, headers=gm).status_code == 401


def test_the_display_sees_no_secret_cannot_act_and_its_link_can_be_replaced(client):
    url, gm, ann = table(client)
    for name, hidden in (("Cultist", False), ("Lurker", True)):
        params = {"sheet": {"name": name, "hp": 77}, "hidden": hidden}
        client.post(f"{url}/actions", headers=gm, json={"action": "foe.create", "params": params})
    view = client.get(url, headers=gm).json()
    page = client.get(f"/display/{view['display']}/").text
    assert ("Cultist" in page, "Lurker" in page, ">77<" in page, view["invite"] in page) == (True, False, False, False)
    assert client.get(url, headers=ann).json()["display"] is None
    assert client.post(f"{url}/actions", headers=bearer(view["display"]), json=ROLL).status_code == 401
    client.patch(url, headers=gm, json={"renew_display": True})
    assert client.get(f"/display/{view['display']}/").status_code == 404


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path) as server:
        yield server


def test_a_removed_players_stream_ends_at_once(server):
    with httpx2.Client(base_url=server.url, timeout=10) as client:
        url, gm, ann = table(client)
        with client.stream("GET", f"{url}/events", headers=ann) as stream:
            client.delete(seat_of(client, url, ann), headers=gm)
            client.post(f"{url}/actions", headers=gm, json=ROLL)
            assert stream.read() == b""


def test_a_gm_who_lost_their_link_gets_a_new_one_from_the_command_line(server):
    with httpx2.Client(base_url=server.url) as client:
        url, gm, _ = table(client)
        command = [sys.executable, "-m", "app", "gm-link", "bell"]
        link = subprocess.run(
            command, cwd=ROOT, env=server.environment, capture_output=True, text=True, check=True
        ).stdout
        assert client.get(url, headers=gm).status_code == 401
        assert client.get(url, headers=bearer(re.search(r"/seat/(\S+)", link)[1])).json()["you"]["is_gm"]
