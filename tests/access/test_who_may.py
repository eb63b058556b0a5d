"""Every route and every action, tried by everyone who might."""

import pytest

from app.play.writing.perform import LOG_ACTIONS
from app.rules.core.action import Who
from app.rules.registry import GAMES
from app.web.screen import PAGES
from tests.access.actions import params_for
from tests.access.routes import (
    ANYONE,
    API,
    GM,
    LINKED,
    OWNER,
    SEATED,
    WEB,
    address,
    made_now,
    routes,
    served_by,
)

PLAYERS_PAGES = ("table", "new", "rules", "seat", "journal")
# Any other action is the GM's, or is refused to Bob because it is about something of Ann's.
ANY_PLAYERS_ACTIONS = {
    "roll",
    "pause",
    "entry.star",
    "entry.unstar",
    "journal.add",
    "journal.note",
    "journal.tick",
    "page.add",
    "page.save",
    "character.create",
    "character.random",
    "character.ready",
    *("stash.add", "stash.move", "stash.remove", "stash.sell", "container.add", "container.remove", "money.share"),
    "container.edit",
}
ABOUT_THE_GMS_THINGS = ("reveal", "import", "table.roll", "foe.attack")  # secret content, or a foe that is no ally


def turned_away(reply):
    # An EventSource cannot read an error's body, so the forecast's refusal is its one event.
    return reply.status_code in (401, 403, 404) or reply.text.startswith("event: end")


def test_every_route_says_who_may_use_it(app, world):
    assert set(routes(world)) == served_by(app)


def test_every_route_is_open_to_just_those_people(world, new_world):
    for route, (allowed, request) in routes(world).items():
        if world.campaigns.current(world.id) is None:
            world = new_world()
        method, path = route.split()
        url, before = address(world, path), world.campaign.seq
        for who in set(ANYONE) - set(allowed):
            reply = world.send(who, method, url, **request)
            assert turned_away(reply), (route, who)
            assert world.campaign.name not in reply.text, (route, who)
        assert world.campaign.seq == before, route

        for who in ("a stranger",) if "a stranger" in allowed else allowed:
            reply = world.send(who, method, url, **made_now(request))
            assert reply.status_code < 400, (route, who, reply.text)
            assert not turned_away(reply), (route, who, reply.text)


def test_a_link_opens_nothing_but_what_it_was_made_for(world):
    keys = {"invite": world.campaign.invite, "code": world.campaign.display, "token": world.ann.token}
    for route, (allowed, request) in routes(world).items():
        method, path = route.split()
        if allowed is LINKED:
            others = [key for name, key in keys.items() if f"{{{name}}}" not in path]
            for wrong in (*others, world.id, world.tokens["a removed player"]):
                url = address(world, path, key=wrong, **dict.fromkeys(keys, wrong))
                assert turned_away(world.send("the GM", method, url, **request)), route


def test_the_gms_pages_and_their_streams_are_the_gms(world):
    for page in PAGES.keys() - {"display"}:
        stream = [f"{WEB}/stream?page={page}"] if PAGES[page] else []
        for path in (f"{WEB}/{page}", *stream):
            status = world.send("Ann", "GET", address(world, path)).status_code
            assert status == (200 if page in PLAYERS_PAGES else 403), path


def test_the_api_ignores_cookies_and_the_pages_ignore_bearer_tokens(world):
    cookie, bearer = {"Cookie": f"seat-{world.id}={world.gm.token}"}, {"Authorization": f"Bearer {world.gm.token}"}
    for path, headers in ((API, cookie), (f"{WEB}/", bearer)):
        assert world.send("a stranger", "GET", address(world, path), headers).status_code == 401


@pytest.mark.parametrize("rules", GAMES)
def test_every_action_is_refused_to_those_who_may_not_do_it(world):
    url, game = address(world, f"{API}/actions"), world.campaign.game
    first = next(iter(GAMES.values()))
    for name in (*game.actions, *LOG_ACTIONS):
        action = game.actions.get(name)
        if game is not first and action is first.actions.get(name):  # what the games share is tried once
            continue
        who = action.who if action else Who.ANYONE
        gms_alone = who is Who.GM or name in ABOUT_THE_GMS_THINGS
        allowed = GM if gms_alone else SEATED if name in ANY_PLAYERS_ACTIONS else OWNER
        params = params_for(world, action) if action else {"entry": world.ids["entry"]}
        body, before = {"action": name, "params": params}, world.campaign.seq

        refusals = {each: world.send(each, "POST", url, json=body) for each in ANYONE if each not in allowed}
        if who is Who.PROMPTED:  # which nobody may do unasked
            assert refusals.pop("Bob").status_code == 409, name
        assert [(name, each, reply.text) for each, reply in refusals.items() if not turned_away(reply)] == []
        assert world.campaign.seq == before, name

        # The rules may still refuse it, but for another reason.
        reply = world.send(allowed[-1], "POST", url, json=body)
        assert reply.status_code in (200, 404, 409), (name, reply.text)
        assert reply.text not in [refusal.text for refusal in refusals.values()], name
        if reply.is_success:
            world.take_back(reply.json()["id"])
