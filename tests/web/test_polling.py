"""Updates by long polling."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.play.live.watchers import Stopping
from app.web.live import heartbeat


@pytest.fixture
def poll(app, campaigns, client, ann, visit, monkeypatch):
    app.state.campaigns = campaigns  # so that the GM's actions wake its streams
    monkeypatch.setattr(heartbeat, "HEARTBEAT_SECONDS", 3_600)  # the test says when
    with client:  # one event loop for all its requests
        yield lambda poll_id="", person=ann: visit(person, f"stream?poll={poll_id}").json()


def test_each_entry_comes_once_and_a_secret_does_not_end_the_wait(campaigns, client, gm, bob, poll):
    first = poll()
    replies = []
    for n in (1, 2):
        gm.do("say", text=f"Line {n}")
        replies.append(poll(first["poll"]))
    assert [reply["number"] for reply in replies] == [2, 3]
    assert ["".join(reply["markup"] for reply in replies).count(f"Line {n}") for n in (1, 2)] == [1, 1]

    with ThreadPoolExecutor() as meanwhile:
        waiting = meanwhile.submit(poll, first["poll"])
        gm.foe(hidden=True)
        (watcher,) = campaigns.live.all_watchers()
        client.portal.call(watcher.beat)
    heard = {"poll": first["poll"], "number": 4, "event": "heartbeat", "markup": "", "last_entry": None}
    assert waiting.result() == heard
    assert poll(first["poll"], bob) == {"event": "lost"}


def test_a_poll_whose_stream_has_ended_is_lost_so_that_the_page_starts_another(campaigns, client, poll):
    first = poll()
    (watcher,) = campaigns.live.all_watchers()
    client.portal.call(watcher.end, Stopping)
    assert [poll(first["poll"]), poll(first["poll"])] == [{"event": "lost"}] * 2
