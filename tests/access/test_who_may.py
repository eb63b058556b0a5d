"""Every route and every action, tried by everyone who might."""

from inspect import unwrap

import pytest

from app.play.writing.perform import LOG_ACTIONS
from app.rules.core.action import Who
from app.rules.registry import GAMES
from app.web.screen import PAGES
from tests.access.previews import PREVIEWS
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
from tests.access.scenes import set_the_scene

PLAYERS_PAGES = ("table", "new", "rules", "seat", "journal")
# Any other action is the GM's, or is refused to Bob because it is about something of Ann's.
ANY_PLAYERS_ACTIONS = {
    "roll",
    "pause",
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
ABOUT_THE_GMS_THINGS = ("import", "table.roll", "foe.attack")  # secret content, or a foe that is no ally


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


def own_of(game, kind):
    """Its actions or previews. What the games share is tried once, in the first."""
    first = next(iter(GAMES.values()))
    shared = [] if game is first else [unwrap(each.function) for each in getattr(first, kind).values()]
    return {name: each for name, each in getattr(game, kind).items() if unwrap(each.function) not in shared}


def assert_is_open_to_just(world, allowed, path, body):
    """The very request that the others are refused succeeds for the least of those who may send it."""
    url, before = address(world, API) + path, world.campaign.seq
    for who in set(ANYONE) - set(allowed):
        reply = world.send(who, "POST", url, json=body)
        assert turned_away(reply), (path, body, who, reply.text)
    assert world.campaign.seq == before, (path, body)
    reply = world.send(allowed[-1], "POST", url, json=body)
    assert reply.status_code == 200, (path, body, reply.text)


def as_an_answer(world, name, answer):
    """Nobody may do a prompted action unasked."""
    prompt = next(each for each in world.campaign.table if each.kind == "prompt" and each.action == name)
    unasked = {"action": name, "params": answer | prompt.settled}
    for who in SEATED:
        reply = world.send(who, "POST", address(world, f"{API}/actions"), json=unasked)
        assert (reply.status_code, "only be done when the table asks" in reply.text) == (409, True), (name, who)
    return {"action": "prompt.answer", "params": {"prompt": prompt.id, **answer}}


@pytest.mark.parametrize("rules", GAMES)
def test_every_action_is_open_to_just_those_who_may_do_it(world):
    for name, action in own_of(world.campaign.game, "actions").items():
        gms_alone = action.who is Who.GM or name in ABOUT_THE_GMS_THINGS
        allowed = GM if gms_alone else SEATED if name in ANY_PLAYERS_ACTIONS else OWNER
        start = world.gm.log(limit=1)[0].id
        body = {"action": name, "params": set_the_scene(world, action)}
        if action.who is Who.PROMPTED:
            body = as_an_answer(world, name, body["params"])
        assert_is_open_to_just(world, allowed, "/actions", body)
        world.rewind(start)


def test_every_action_on_the_log_is_open_to_just_those_who_may_do_it(world):
    hers = world.ids["entry"]
    blind = world.ann.do("roll", expression="d6", visibility="blind").id
    cases = {"entry.star": (SEATED, hers), "entry.unstar": (SEATED, hers), "reveal": (GM, blind), "undo": (OWNER, hers)}
    assert cases.keys() == LOG_ACTIONS.keys()
    for name, (allowed, entry) in cases.items():
        assert_is_open_to_just(world, allowed, "/actions", {"action": name, "params": {"entry": entry}})


def test_every_preview_says_who_may_ask_it():
    assert PREVIEWS.keys() == {name for game in GAMES.values() for name in game.previews}


@pytest.mark.parametrize("rules", GAMES)
def test_every_preview_is_open_to_just_those_people(world):
    for name in own_of(world.campaign.game, "previews"):
        allowed, question = PREVIEWS[name]
        assert_is_open_to_just(world, allowed, f"/previews/{name}", question(world))
