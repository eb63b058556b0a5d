"""The engine of every iPhone, as Debian builds it: a player’s turn, a GM’s room, a map and every page."""

import os
import shutil
import subprocess
from pathlib import Path

import httpx2
import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from app.web.screen import PAGES
from tests.browser import dungeon

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
DRIVER = shutil.which("WebKitWebDriver")

pytestmark = pytest.mark.skipif(
    not (MINI_BROWSER and DRIVER and shutil.which("Xvfb")),
    reason="Install Debian's webkit2gtk-driver and xvfb to test in WebKit.",
)


@pytest.fixture
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(screen, tmp_path):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": screen, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER, env=environment)) as browser:
        browser.set_window_size(480, 900)
        browser.set_page_load_timeout(60)
        yield browser


class Visitor:
    """Works with any of Selenium's browsers."""

    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, 20, poll_frequency=0.1, ignored_exceptions=[WebDriverException]).until

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        self.until(lambda _: self.find(selector) and not self.browser.find_elements(By.CSS_SELECTOR, ".shield"))
        self.until(lambda _: self.find(selector).click() is None)

    def tap_words(self, words, within="body"):
        self.until(lambda _: not self.browser.find_elements(By.CSS_SELECTOR, ".shield"))
        self.until(
            lambda _: self.find(within).find_element(By.XPATH, f".//button[contains(., '{words}')]").click() is None
        )

    def sees(self, selector, text):
        self.until(lambda _: text in self.find(selector).get_property("innerText"), f"{selector} never said {text}")

    def ask(self, function, argument):
        return self.browser.execute_script(f"return ({function})(arguments[0])", argument)

    def draw_on_the_map(self, *tracks):
        """A track of one spot is a tap."""
        actions = ActionBuilder(self.browser, duration=0)
        mouse = actions.pointer_action
        for track in tracks:
            first, *rest = (self.ask(dungeon.WHERE, spot) for spot in track)
            mouse.move_to_location(*first).pointer_down()
            for place in rest:
                mouse.move_to_location(*place)
            mouse.pointer_up()
        actions.perform()

    def sees_into(self, room):
        self.until(lambda _: self.ask(dungeon.SHOWS_FLOOR, dungeon.floor(room)), f"room {room} stayed under fog")

    def has_in_view(self, room):
        is_on_the_map = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('.leaflet-container'))"
        return self.ask(is_on_the_map, self.ask(dungeon.WHERE, dungeon.middle(room)))

    def look(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")


def play_a_little(ann, server):
    made = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).json()
    ann.browser.get(f"{server.url}/join/{made['invite']}")
    ann.find("[name=name]").send_keys("Ann")
    ann.tap("main button")
    ann.tap("button.portrait")
    ann.sees(".score .odds", "%")
    ann.browser.execute_script("window.faults = []; addEventListener('error', ({ message }) => faults.push(message))")
    assert not ann.find("#too-old").is_displayed()
    assert ann.find("body").value_of_css_property("background-color").endswith(("220, 182)", "220, 182, 1)"))

    ann.tap("button.score")
    ann.sees("#latest", "tests STR")
    ann.look("other-engine-sheet")

    ann.tap("[aria-label='Add a weapon']")
    ann.sees("#menu-body", "Name")
    ann.find("#menu [name^=name]").send_keys("Tyre iron")
    ann.look("other-engine-menu")
    ann.tap("#menu button.primary")
    ann.until(lambda _: not ann.find("#menu").is_displayed())
    ann.sees("#sheet", "Tyre iron")

    character = ann.find(".sheet").get_attribute("id").removeprefix("sheet-")
    question = {"action": "test.ask", "params": {"characters": [character], "ability": "agi"}}
    as_gm = {"Authorization": f"Bearer {made['token']}"}
    campaign = ann.browser.current_url.partition("/c/")[2].partition("/")[0]
    httpx2.post(f"{server.url}/api/v1/campaigns/{campaign}/actions", json=question, headers=as_gm).raise_for_status()
    ann.tap(".prompt button.primary")
    ann.sees("#latest", "tests AGI")
    assert ann.browser.execute_script("return faults") == []


def run_a_room(gm, server):
    made = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Lot", "rules": "luck"}).json()
    gm.browser.get(f"{server.url}/seat/{made['token']}")
    gm.tap("main button")
    gm.tap("[data-show=fight]")
    gm.browser.execute_script("window.faults = []; addEventListener('error', ({ message }) => faults.push(message))")
    gm.tap_words("Open Lot Forty-One")
    gm.tap(".crumbs")
    gm.tap_words("Yard", "#menu")
    gm.sees("#reader", "Wet cobbles")
    gm.tap_words("crowbar", "#reader")
    gm.sees("#reader .taken", "crowbar")
    gm.sees("#stash", "Crowbar")
    gm.tap(".phrase[data-menu=entrance]")
    gm.sees("#menu", "HP")
    gm.look("other-engine-entrance")
    gm.tap("#menu [name=hidden]")
    gm.sees("#fight .unseen", "Reveal")
    gm.tap("[aria-label='Show the passage']")
    gm.tap_words("Everyone", "#menu")
    gm.sees("#entries", "shows")
    gm.look("other-engine-reader")
    assert gm.browser.execute_script("return faults") == []


def explore_a_dungeon(visitor, server):
    """As the GM, then as the display, and then as a player."""
    made = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Crypt", "rules": "luck"}).json()
    visitor.browser.get(f"{server.url}/seat/{made['token']}")
    visitor.tap("main button")
    visitor.sees("#party", "Party")
    table = visitor.browser.current_url
    api = table.replace("/c/", "/api/v1/campaigns/")
    as_gm = {"Authorization": f"Bearer {made['token']}"}
    httpx2.post(f"{api}imports?filename=crypt.md", content=dungeon.KEY, headers=as_gm).raise_for_status()
    crypt = httpx2.post(f"{api}maps?name=Crypt", content=dungeon.picture(), headers=as_gm).json()["id"]

    visitor.browser.get(f"{table}?map={crypt}#fight")
    visitor.sees(".naming", "1. Lair")
    visitor.sees_into(1)
    visitor.draw_on_the_map(*([dungeon.middle(room)] for room in dungeon.ROOMS))
    visitor.tap_words("Draw their shapes")
    visitor.until(lambda _: not visitor.browser.find_elements(By.CSS_SELECTOR, ".on-its-way"))
    visitor.draw_on_the_map(dungeon.corners(1), dungeon.corners(20))
    visitor.tap_words("Show the map")
    visitor.tap("[data-value=enter]")
    visitor.draw_on_the_map([dungeon.middle(1)])
    visitor.sees("#reader", "The party is here")
    visitor.look("other-engine-map")
    last_room = visitor.find(".pin[title^='20. ']").get_attribute("data-pin")

    visitor.browser.get(f"{table}seats")
    visitor.browser.get(visitor.find("[aria-label='Display link']").get_attribute("value"))
    visitor.sees_into(1)

    visitor.browser.delete_all_cookies()
    visitor.browser.get(f"{server.url}/join/{made['invite']}")
    visitor.find("[name=name]").send_keys("Ann")
    visitor.tap("main button")
    visitor.tap("[data-new-map]")
    visitor.sees_into(1)
    assert not visitor.has_in_view(20)
    entering = {"action": "map.enter", "params": {"map": crypt, "pin": last_room}}
    httpx2.post(f"{api}actions", json=entering, headers=as_gm).raise_for_status()
    visitor.sees_into(20)
    visitor.until(lambda _: visitor.has_in_view(20), "a view that was never moved did not follow the party")
    assert not visitor.ask(dungeon.SHOWS_FLOOR, dungeon.floor(2))
    visitor.draw_on_the_map([dungeon.floor(1)])
    visitor.sees(".pointer", "Ann")
    visitor.look("other-engine-map-player")


def turn_every_page(gm, server):
    """Of a Cairn campaign, and then open a card, the search and the emblems."""
    made = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Gate", "rules": "stress", "preset": "cairn"})
    api, token = f"{server.url}/api/v1/campaigns/{made.json()['id']}", made.json()["token"]
    as_gm = {"Authorization": f"Bearer {token}"}
    httpx2.post(f"{api}/adventure", headers=as_gm, timeout=60).raise_for_status()
    for action, params in {"character.random": {}, "journal.add": {"kind": "person", "name": "Odo Pike"}}.items():
        httpx2.post(f"{api}/actions", json={"action": action, "params": params}, headers=as_gm).raise_for_status()
    gm.browser.get(f"{server.url}/seat/{token}")
    gm.tap("main button")
    gm.sees("#party", "Party")
    table = gm.browser.current_url
    for page in [*sorted(PAGES.keys() - {"display", "table", "journal"}), "log", "recap", "import", "journal"]:
        gm.browser.get(table + page)
        gm.until(lambda _: gm.find("body[data-live], body:not([data-page])"), f"{page} never came alive")
        assert gm.ask("(box) => box.scrollWidth - box.clientWidth", gm.find("html")) <= 1, page

    gm.tap(".journal-entry")
    gm.sees("#menu", "Odo Pike")
    gm.tap("#menu [data-close]")
    gm.tap("[data-menu=search]")
    gm.until(lambda _: gm.find("#menu [type=search]")).send_keys("pike")
    gm.sees("#results", "Odo Pike")

    gm.browser.get(f"{table}library")
    gm.tap(".change-face")
    gm.tap("#menu [name=emblem][value=moth]")
    gm.until(lambda _: not gm.find("#menu").is_displayed())
    assert httpx2.get(api, headers=as_gm).json()["prep"]["books"][0]["emblem"] == "moth"


def test_a_player_takes_a_turn_and_a_gm_runs_a_room_and_a_map(webkit, server):
    play_a_little(Visitor(webkit), server)
    run_a_room(Visitor(webkit), server)
    explore_a_dungeon(Visitor(webkit), server)
    turn_every_page(Visitor(webkit), server)
