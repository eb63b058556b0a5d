import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from app.play import rates
from app.play.live.watchers import MAX_STREAMS_PER_SEAT, Displaced
from app.play.rates import Limiter, Rate, TooFast, address_of
from app.server import create_app
from app.server.guards import MAX_BODY
from app.settings import Settings
from tests.access.routes import API, WEB, address, routes
from tests.servers import ROOT

HERE = "testclient"  # the address of every request
RATES = [rate for rate in vars(rates).values() if isinstance(rate, Rate)]
COUNTED = {
    rates.ACTIONS: (f"POST {API}/actions", f"POST {WEB}/do/{{action}}"),
    rates.REQUESTS: (f"GET {API}", f"GET {WEB}/", f"GET {WEB}/stream", "GET /display/{code}/"),
    rates.ODDS: (f"POST {API}/odds", f"POST {WEB}/dice/odds", f"POST {WEB}/dice/reading"),
    rates.SEARCHES: (f"GET {API}/recap", f"GET {WEB}/log", f"GET {WEB}/statistics"),
    rates.LOOKUPS: (f"GET {API}/search", f"GET {WEB}/search", f"POST {WEB}/search"),
    rates.FORECASTS: (f"POST {API}/forecast",),
    rates.UPLOADS: (
        f"POST {API}/imports",
        f"POST {WEB}/import/{{file_key}}/file",
        f"POST {WEB}/do/portrait/{{character_id}}",
    ),
    rates.REHEARSALS: (f"GET {WEB}/import/{{file_key}}/preview",),
    rates.DOWNLOADS: (f"GET {API}/export", f"GET {WEB}/export", f"GET {API}/log.{{form}}", f"GET {WEB}/log.{{form}}"),
    rates.JOINS: ("POST /api/v1/invites/{invite}", "POST /join/{invite}"),
    rates.NEW_CAMPAIGNS: ("POST /api/v1/campaigns", "POST /", "POST /demo"),
    rates.IMPORTS: ("POST /api/v1/imports", "POST /import", "POST /import/password"),
}


def stopped_clock():
    return Limiter(on=True, clock=lambda: 0)


def use_up(limiter, rate, who):
    """Returns how many it allowed."""
    for allowed in range(rate.at_once + 1):
        try:
            limiter.spend(rate, who)
        except TooFast:
            return allowed
    return None


def test_an_allowance_can_be_used_at_once_and_comes_back_at_its_pace():
    for rate in RATES:
        time = SimpleNamespace(now=5_000_000.0)
        limiter = Limiter(on=True, clock=lambda time=time: time.now)
        assert use_up(limiter, rate, "Ann") == use_up(limiter, rate, "Bob") == rate.at_once
        time.now += 3 * 60 / rate.a_minute
        assert use_up(limiter, rate, "Ann") == 3
        time.now += 86_400
        assert use_up(limiter, rate, "Ann") == rate.at_once


def test_the_limiter_forgets_whoever_has_been_quiet_longest():
    limiter = stopped_clock()
    use_up(limiter, rates.JOINS, "first")
    for number in range(rates.MAX_TRACKED_CALLERS - 1):
        limiter.spend(rates.JOINS, str(number))
    assert use_up(limiter, rates.JOINS, "first") == 0
    limiter.spend(rates.JOINS, "one too many")
    assert use_up(limiter, rates.JOINS, "first") == rates.JOINS.at_once


def test_the_manual_states_every_rate():
    manual = (ROOT / "docs" / "security.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| [^|]+ \| ([\d,]+) \| ([\d,]+) \|$", manual, re.MULTILINE)
    assert stated == [(f"{rate.at_once:,}", f"{rate.a_minute:,}") for rate in RATES]


@pytest.mark.parametrize(("setting", "allowed"), [("", rates.JOINS.at_once), ("off", None)])
def test_limits_are_on_unless_turned_off(database, monkeypatch, setting, allowed):
    monkeypatch.setenv("TABLESIDE_RATE_LIMITS", setting)
    assert use_up(create_app(Settings(), database).state.campaigns.limiter, rates.JOINS, HERE) == allowed


def test_beyond_a_rate_the_answer_is_a_429_that_says_how_long_to_wait(world):
    requests, before = routes(world), world.gm.log()
    for rate, counted in COUNTED.items():
        world.campaigns.limiter = limiter = stopped_clock()
        for who in (world.gm.seat.key, world.campaign.display, HERE):
            use_up(limiter, rate, who)
        for route in counted:
            method, path = route.split()
            reply = world.send("the GM", method, address(world, path), **requests[route][1])
            assert reply.status_code == 429, route
            assert f"Too many {rate.what} in a short time. Try again in {reply.headers['Retry-After']} s" in reply.text
    assert world.gm.log() == before


def test_one_seats_flood_or_one_guesser_does_not_stop_the_others_at_that_address(world):
    world.campaigns.limiter = limiter = stopped_clock()
    url, roll = address(world, f"{WEB}/do/roll"), {"expression": "d6"}
    use_up(limiter, rates.ACTIONS, world.bob.seat.key)
    guesses = [world.send("a removed player", "GET", address(world, API)).status_code for _ in range(61)]
    assert guesses == [401] * 60 + [429]
    for wrong in ("/join/wrong", "/seat/wrong", "/display/wrong/"):
        assert world.send("a stranger", "GET", wrong).status_code == 429
    assert [world.send(who, "POST", url, data=roll).status_code for who in ("Bob", "Ann")] == [429, 204]
    assert world.send("a stranger", "GET", address(world, "/join/{invite}")).status_code == 200


def test_after_ten_wrong_passwords_even_the_right_one_must_wait(database):
    app = create_app(Settings(create_password="open sesame", rate_limits=True), database)
    app.state.campaigns.limiter = stopped_clock()

    def start(password, host=HERE):
        new = {"name": "Bell", "rules": "luck", "password": password}
        return TestClient(app, client=(host, 1)).post("/api/v1/campaigns", json=new).status_code

    guess = {"Tableside-Password": "guess"}
    assert [TestClient(app).post("/api/v1/imports", headers=guess).status_code for _ in range(5)] == [403] * 5
    assert [start("guess") for _ in range(6)] == [403] * 5 + [429]
    assert (start("open sesame"), start("open sesame", "elsewhere")) == (429, 200)


def test_an_ipv6_home_is_one_address():
    def counted_as(host):
        return address_of(SimpleNamespace(client=SimpleNamespace(host=host)))

    assert counted_as("2001:db8:0:1::1") == counted_as("2001:db8:0:1:ffff::2") != counted_as("2001:db8:0:2::1")
    assert counted_as("::ffff:192.0.2.1") == counted_as("192.0.2.1") != counted_as("::ffff:192.0.2.2")


def test_too_large_a_body_gets_a_413_whether_or_not_it_says_its_length(world):
    body = b"x" * (MAX_BODY + 1)
    for path in (f"{API}/actions", f"{WEB}/do/say", "/"):
        for content in (body, iter([body])):
            reply = world.send("Ann", "POST", address(world, path), content=content)
            assert (reply.status_code, "the limit is 256 KB" in reply.text) == (413, True), path


def test_one_stream_too_many_ends_that_seats_oldest(campaigns, ann, bob):
    async def displaced(watcher):
        watcher.wake()
        with suppress(Displaced):
            return not await watcher.next()
        return True

    async def open_streams():
        with ExitStack() as stack:
            seats = [bob.seat, *[ann.seat] * (MAX_STREAMS_PER_SEAT + 1)]
            watchers = [stack.enter_context(campaigns.live.watching(seat)) for seat in seats]
            return [await displaced(watcher) for watcher in watchers]

    with ThreadPoolExecutor() as thread:  # Playwright may have left a loop running in this one
        assert thread.submit(asyncio.run, open_streams()).result() == [False, True] + [False] * MAX_STREAMS_PER_SEAT


def test_a_host_name_too_long_for_a_qr_code_is_refused(world):
    assert world.send("the GM", "GET", address(world, f"{WEB}/invite.svg"), {"Host": "a" * 5000}).status_code == 422
