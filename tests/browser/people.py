"""People at browsers: a desktop GM and players on phones, each with their own cookies."""

import os
import re
from pathlib import Path

import httpx2
from playwright.sync_api import expect

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", "15000"))
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
STILL = {"reduced_motion": "reduce"}  # with no GPU, painting the animations is a fifth of a test's work

# A person who looks before each tap never meets a shield, so only the hasty wait for them to lift.
UNHURRIED = """const unshielded = new CSSStyleSheet();
unshielded.replaceSync(".shield { display: none }");
document.adoptedStyleSheets.push(unshielded);"""
_HELD_TIMERS = "(callback, ms) => ms > 250 && ms < 1000 ? due.push(callback) : realTimeout(callback, ms); 0"

# Chromium logs every refusal and every dropped stream. Those are expected; anything else is a fault.
EXPECTED_NOISE = (
    "Failed to load resource: the server responded with a status of 4",
    "Failed to load resource: net::ERR_",
)


class Person:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, name, within=None, exact=True):
        """Press the one visible button with this name: in the open menu if there is one. A question gets a yes."""
        button = self._scope(within).get_by_role("button", name=name, exact=exact)
        if button.get_attribute("data-menu"):
            button.click()
            expect(self.page.locator("#menu-body > *").first).to_be_attached()
        elif button.get_attribute("type") == "button" or "/c/" not in self.page.url:
            button.click()
        else:
            with self.page.expect_response(lambda response: re.search("/(do|manage)/", response.url)) as reply:
                button.click()
                self.agree()
            if reply.value.ok:
                expect(self.page.locator("form.htmx-request")).to_have_count(0)
        self.taps += 1

    def tap_twice(self, name, within=None, exact=True):
        """Two taps on one spot, as far apart as a finger's are. Only for a hasty person."""
        button = self._scope(within).get_by_role("button", name=name, exact=exact)
        button.scroll_into_view_if_needed()
        self.pause()
        box = button.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # The page's own clock is stopped meanwhile, so that a slow machine cannot stretch the gap.
        self.page.evaluate("window.realTimeout = setTimeout; window.due = []; window.setTimeout = " + _HELD_TIMERS)
        self.page.mouse.click(*spot)
        self.page.wait_for_timeout(230)
        self.page.mouse.click(*spot)
        self.page.evaluate("window.setTimeout = realTimeout; due.forEach((callback) => callback())")
        self.pause()

    def pause(self):
        expect(self.page.locator(".shield, form.htmx-request")).to_have_count(0)

    def do(self, action, **params):
        """Through the API, in this seat: for setting a scene without a hundred taps."""
        (cookie,) = [each for each in self.page.context.cookies() if each["name"].startswith("seat-")]
        campaign = re.match(r"(.*)/c/(\w+)", self.page.url).expand(r"\1/api/v1/campaigns/\2")
        headers = {"Authorization": f"Bearer {cookie['value']}"}
        reply = httpx2.post(f"{campaign}/actions", headers=headers, json={"action": action, "params": params})
        assert reply.is_success, reply.text
        return reply.json()

    def lose_next_reply(self):
        """The request arrives, and its answer does not."""
        self.page.route(re.compile("/do/"), lambda route: (route.fetch(), route.abort()), times=1)

    def press(self, name, exact=True):
        """A tap that waits for nothing, and answers no question."""
        self._scope(None).get_by_role("button", name=name, exact=exact).click()

    def agree(self):
        yes = self.page.locator("[data-answer=yes]:visible")
        if self.page.evaluate("!!document.querySelector('#refusal:not([hidden]) [data-answer]')"):
            yes.click()
            self.taps += 1

    @property
    def menu(self):
        return self.page.locator("#menu[open]")

    def fill(self, label, text, within=None):
        self.field(label, within).fill(text)

    def field(self, label, within=None):
        return self._scope(within).get_by_role("textbox", name=label, exact=True).first

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def does_not_see(self, selector, text):
        expect(self.page.locator(selector)).not_to_contain_text(text)

    def entry(self, text):
        """The newest entry in the log that says this."""
        return self.page.locator("#entries .entry", has_text=text).last

    def go(self, link):
        """Follow a link of the campaign's menu."""
        self.tap("Menu")
        self.menu.get_by_role("link", name=link).click()
        self.page.wait_for_load_state()

    def change_seat(self, name):
        """In a demo."""
        self.page.locator(".demo-bar").get_by_role("button", name=name).click()
        self.sees(".demo-bar [aria-pressed=true]", name)
        self.is_live()

    def is_live(self):
        expect(self.page.locator("body[data-live]")).to_have_count(1)

    def look(self, name):
        """Check that nothing scrolls sideways, and save a screenshot if SCREENSHOTS names a folder."""
        too_wide = """[document.documentElement, ...document.querySelectorAll('.column, .menu, .prompts, .latest')]
            .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.id || box.className || 'page')"""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled", caret="initial")
        assert self.page.evaluate(too_wide) == [], name

    def _scope(self, within):
        if within is None:
            return self.menu if self.menu.count() else self.page
        return self.page.locator(within) if isinstance(within, str) else within


class Browsers:
    def __init__(self, chromium, server):
        self.chromium, self.server = chromium, server
        self.contexts, self.problems = [], []

    def open(self, url, device=DESKTOP, *, hasty=False, **options):
        context = self.chromium.new_context(**STILL | device | options)
        if not hasty:
            context.add_init_script(UNHURRIED)
        context.set_default_timeout(PATIENCE_MS)
        self.contexts.append(context)
        context.on("weberror", lambda thrown: self.problems.append(str(thrown.error)))
        context.on("console", self._note)
        page = context.new_page()
        page.goto(url)
        return Person(page)

    def gm(self, game="Luck & Nerve", **options):
        """Start a campaign from the home page."""
        gm = self.open(self.server.url, **options)
        gm.fill("Campaign name", "The Drowned Bell")
        gm.page.get_by_label(game).check()
        gm.tap("Start as the GM")
        gm.is_live()
        self.invite = gm.page.get_by_label("Invite link", exact=True).input_value()
        return gm

    def demo(self, game, device=DESKTOP, seat=None, **options):
        """Open a demo from the home page, as its GM or in the named player's seat."""
        person = self.open(self.server.url, device, **options)
        person.tap(f"A demo of {game}", exact=False)
        person.is_live()
        if seat:
            person.change_seat(seat)
        return person

    def player(self, name, device=PHONE, **options):
        """Follow the newest campaign's invite."""
        player = self.open(self.invite, device, **options)
        player.fill("Your name", name)
        player.tap("Take a seat")
        player.is_live()
        return player

    def close(self):
        for context in self.contexts:
            context.close()

    def _note(self, message):
        url = message.location["url"]
        missing_file = "status of" in message.text and re.search(r"/static/|/pictures/|\.svg$|manifest$", url)
        if message.type == "error" and (missing_file or not message.text.startswith(EXPECTED_NOISE)):
            self.problems.append(f"{message.text} ({url})")
