"""What a first visit to a sheet costs. Run with `-s` to see the figures."""

from urllib.parse import urljoin

import httpx2
import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.browser.people import DESKTOP, PHONE

MOST_BYTES, MOST_REQUESTS = 150_000, 20
MOST_BYTES_FOR_MAPS = 70_000  # of scripts and styles


class Traffic:
    """Requests as Chromium reports them, with the bytes that came over the wire, headers too."""

    def __init__(self, page):
        self.urls, self.bytes, self.cached = {}, {}, set()
        network = page.context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", lambda e: self.urls.update({e["requestId"]: e["request"]["url"]}))
        network.on("Network.requestServedFromCache", lambda e: self.cached.add(e["requestId"]))
        network.on("Network.responseReceived", self._began)
        network.on("Network.loadingFinished", lambda e: self.bytes.update({e["requestId"]: e["encodedDataLength"]}))
        network.send("Network.enable")

    def fetched(self):
        sent = {key: url for key, url in self.urls.items() if key not in self.cached and not url.startswith("data:")}
        return [(url, self.bytes.get(key, 0)) for key, url in sent.items()]

    def _began(self, event):
        self.bytes[event["requestId"]] = event["response"]["encodedDataLength"]
        if event["response"].get("fromDiskCache"):
            self.cached.add(event["requestId"])


def first_message(page, address):
    """Its bytes on the wire. Chromium reports those of a stream only when more have come."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with httpx2.stream("GET", address, cookies=cookies, headers={"Accept-Encoding": "gzip"}) as reply:
        assert any(text.endswith("\n\n") for text in reply.iter_text())
        return reply.num_bytes_downloaded


def visit(person, url):
    traffic, page = Traffic(person.page), person.page
    page.goto(url)
    person.is_live()
    expect(page.locator("#sheet .sheet")).to_be_visible()
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(400)  # for whatever the page asks of its own accord
    manifest = urljoin(url, page.locator("link[rel=manifest]").get_attribute("href"))
    if manifest not in traffic.urls.values():  # as a browser with a window would
        page.evaluate("address => fetch(address).then(reply => reply.text())", manifest)
    return [(each, size + (first_message(page, each) if "/stream?" in each else 0)) for each, size in traffic.fetched()]


@pytest.mark.parametrize("game", [game.name for game in GAMES.values() if game.demo])
def test_a_sheet_in_the_middle_of_a_fight_is_light(browsers, server, game):
    player = browsers.demo(game, PHONE, seat="Priya")
    url, seats = player.page.url, player.cookies
    player.page.close()
    for name, device in (("phone", PHONE), ("desktop", DESKTOP)):
        person = browsers.new(device, cookies=seats)
        cold = visit(person, url)
        print(f"\n{game}, {name}: {sum(size for _, size in cold):,} bytes in {len(cold)} requests")
        assert sum(size for _, size in cold) <= MOST_BYTES, cold
        assert len(cold) <= MOST_REQUESTS, cold
        assert all(address.startswith(server.url) for address, _ in cold)
    assert [address for address, _ in visit(person, url) if "/static/" in address] == []


def test_it_is_still_light_against_twenty_kinds_of_foe(browsers):
    person = browsers.demo("Luck & Nerve", PHONE)
    kinds = "Wolf Goblin Skeleton Ghost Spider Troll Bandit Witch Ooze Rat Dragon Imp Zombie Snake Bear Frog Ogre Bat"
    for kind in kinds.split():
        person.do("foe.create", sheet={"name": kind}, join_fight=True)
    person.change_seat("Priya")
    newcomer = browsers.new(PHONE, cookies=person.cookies)
    cold = visit(newcomer, person.page.url)
    print(f"\nTwenty kinds of foe: {sum(size for _, size in cold):,} bytes in {len(cold)} requests")
    assert sum(size for _, size in cold) <= MOST_BYTES, cold


def test_an_evening_that_opens_on_its_recap_is_as_light_and_its_map_waits_to_be_seen(browsers):
    def figures(fetched):
        return f"{sum(size for _, size in fetched):,} bytes in {len(fetched)} requests"

    person = browsers.demo("Luck & Nerve", PHONE)
    person.do("fight.end")
    person.change_seat("Priya")
    newcomer = browsers.new(PHONE, cookies=person.cookies)
    cold = visit(newcomer, person.page.url)
    print(f"\nWith a recap: {figures(cold)}")
    assert any("/previously?" in address for address, _ in cold)
    assert sum(size for _, size in cold) <= MOST_BYTES, cold
    assert len(cold) <= MOST_REQUESTS, cold

    newcomer.tap("Put away")
    traffic = Traffic(newcomer.page)
    newcomer.page.locator("[data-show=fight]").click()
    expect(newcomer.page.locator(".map-picture")).to_be_visible()
    code = [(address, size) for address, size in traffic.fetched() if "/static/" in address]
    print(f"The map adds {figures(code)}, and its picture")
    assert sum(size for _, size in code) <= MOST_BYTES_FOR_MAPS, code
