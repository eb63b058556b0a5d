"""Pointing flashes on the screens that have the map, and is not logged."""

import json

from app.play.rates import POINTING, Limiter
from tests.maps.mapping import WEST, new_map, pin


def test_a_pointer_reaches_those_who_have_the_map_by_long_polling_too(app, campaigns, client, gm, ann, bob, visit):
    app.state.campaigns = campaigns
    secret, cave = new_map(gm), new_map(gm, shown=True)
    log = gm.log()
    with client:
        poll = visit(ann, "stream?poll=").json()["poll"]
        assert visit(bob, f"maps/{secret}/point", {"x": 0, "y": 0}).status_code == 404
        assert visit(bob, f"maps/{cave}/point", {"x": 2, "y": 0}).status_code == 422
        visit(gm, f"maps/{secret}/point", {"x": 0, "y": 0})
        visit(bob, f"maps/{cave}/point", {"x": 0.25, "y": 1})
        reply = visit(ann, f"stream?poll={poll}").json()
    assert (reply["event"], json.loads(reply["markup"])) == ("point", {"map": cave, "x": 0.25, "y": 1, "by": "Bob"})
    assert gm.log() == log


def test_secret_work_on_a_shown_map_sends_a_players_page_no_message(app, campaigns, client, gm, ann, visit):
    app.state.campaigns = campaigns
    cave = new_map(gm, shown=True)
    with client:
        poll = visit(ann, "stream?poll=").json()["poll"]
        pin(gm, cave, label="7. Lair", points=WEST)
        gm.do("map.blot", map=cave, points=WEST)
        gm.do("map.cover", map=cave, points=WEST)
        visit(gm, f"maps/{cave}/point", {"x": 0, "y": 0})
        assert visit(ann, f"stream?poll={poll}").json()["event"] == "point"


def test_pointing_too_often_is_refused(app, gm, ann, visit):
    app.state.campaigns.limiter = Limiter(on=True, clock=lambda: 0)
    cave = new_map(gm, shown=True)
    replies = [visit(ann, f"maps/{cave}/point", {"x": 0, "y": 0}) for _ in range(POINTING.at_once + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [204, 429]
