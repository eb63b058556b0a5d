"""Updates by long polling."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.web.live import polling


@pytest.fixture
def poll(app, campaigns, client, ann, visit, monkeypatch):
    app.state.campaigns = campaigns  # so that the GM's actions wake its streams
    monkeypatch.setattr(polling, "HEARTBEAT_SECONDS", 0.3)
    with client:  # one event loop for all its requests
        yield lambda poll_id="", person=ann: visit(person, f"stream?poll={poll_id}").json()


def test_each_entry_comes_once_and_a_secret_does_not_end_the_wait(gm, bob, poll):
    first = poll()
    for n in (1, 2):
        gm.do("say", text=f"Line {n}")
    replies = [poll(first["poll"]) for _ in range(3)]
    assert [reply["number"] for reply in replies] == [2, 3, 4]
    assert ["".join(reply["markup"] for reply in replies).count(f"Line {n}") for n in (1, 2)] == [1, 1]

    with ThreadPoolExecutor() as meanwhile:
        waiting = meanwhile.submit(poll, first["poll"])
        gm.foe(hidden=True)
    assert waiting.result() == replies[-1] | {"number": 5, "event": "heartbeat"}
    assert poll(first["poll"], bob) == {"event": "lost"}
