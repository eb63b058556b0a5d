"""People at browsers: a desktop GM and players on phones, each with their own cookies."""

import os
import re
from pathlib import Path
from urllib.parse import urljoin

import httpx2
from playwright.sync_api import expect

from app.play.campaigns.starter import choices
from tests.browser.tabs import Tab

CAMPAIGN = "The Drowned Bell"
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", "30000"))
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
WIDE_TABLET = PHONE | {"viewport": {"width": 1024, "height": 768}}
STILL = {"reduced_motion": "reduce"}  # with no GPU, painting the animations is a fifth of a test's work
SCREENSHOTS = os.environ.get("SCREENSHOTS")
ROUGH = {} if SCREENSHOTS else {"device_scale_factor": 0.25}  # the same layout, in a sixteenth of the pixels
API = httpx2.Client(limits=httpx2.Limits(max_keepalive_connections=0))  # setting one up costs more than a request

# The address and the tabs of each of the GM's places.
PLACES = {
    "Library": ("library", ("Bestiary", "Tables", "Cards", "Classes", "Gear", "Procedures", "Import and export")),
    "Settings": ("seats", ("Seats", "House rules", "Edit the game")),
}
PLACE_OF = {tab: place for place, (_, tabs) in PLACES.items() for tab in tabs}

# A person who looks before each tap never meets a shield, so only the hasty wait for them to lift.
UNHURRIED = """const unshielded = new CSSStyleSheet();
unshielded.replaceSync(".shield { display: none }");
document.adoptedStyleSheets.push(unshielded);"""
_HELD_TIMERS = "(callback, ms) => ms > 250 && ms < 1000 ? due.push(callback) : realTimeout(callback, ms); 0"


def key_of(game):
    return next(key for key, choice in choices().items() if choice.name == game)


class Person:
    def __init__(self, page, *, by_touch=False):
        self.page = page
        self.by_touch = by_touch
        self.taps = 0

    def touch(self, control):
        """A tablet gets a finger, which never hovers."""
        (control.tap if self.by_touch else control.click)()

    def tap(self, name, within=None, exact=True):
        """Press the one visible button with this name: in the open menu if there is one. A question gets a yes."""
        button = self._scope(within).get_by_role("button", name=name, exact=exact)
        kind = button.get_attribute("type")  # `evaluate` would load Playwright's script into the page a second time
        if kind == "button" and button.get_attribute("data-menu"):
            self.touch(button)
            # Each time that an `expect` finds nothing, it describes the whole page for its message.
            self.page.locator("#menu-body > *").first.wait_for(state="attached")
        elif kind == "button" or "/c/" not in self.page.url:
            self.touch(button)
        else:
            with self.page.expect_response(lambda response: re.search("/(do|manage)/", response.url)) as reply:
                self.touch(button)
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
        (cookie,) = [each for each in self.cookies if each["name"].startswith("seat-")]
        campaign = re.match(r"(.*)/c/(\w+)", self.page.url).expand(r"\1/api/v1/campaigns/\2")
        headers = {"Authorization": f"Bearer {cookie['value']}"}
        reply = API.post(f"{campaign}/actions", headers=headers, json={"action": action, "params": params})
        assert reply.is_success, reply.text
        return reply.json()

    def lose_next_reply(self):
        """The request arrives, and its answer does not."""
        self.page.route(re.compile("/do/"), lambda route: (route.fetch(), route.abort()), times=1)

    def press(self, name, exact=True):
        """A tap that waits for nothing, and answers no question."""
        self._scope(None).get_by_role("button", name=name, exact=exact).click()

    def agree(self):
        yes = self.page.locator("#refusal [data-answer=yes]")
        if yes.is_visible():  # which, unlike `evaluate`, does not mind if the tap has led to another page
            self.touch(yes)
            self.taps += 1

    @property
    def cookies(self):
        return self.page.context.cookies()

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
        """Follow a link of the campaign's menu, or else a tab of the place that the menu leads to."""
        self.tap("Menu")
        place = PLACE_OF.get(link) if not self.menu.get_by_role("link", name=link).count() else None
        self.menu.get_by_role("link", name=place or link).click()
        if place:
            self.page.wait_for_url(f"**/{PLACES[place][0]}")
            self.page.get_by_role("navigation", name=place).get_by_role("link", name=link.split()[0]).click()
        self.page.wait_for_load_state()

    def sit_out(self, name):
        """As the GM."""
        self.page.locator("#party").get_by_role("link", name=name).click()
        self.tap("Sit out")
        self.page.get_by_role("link", name="← The party").click()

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
        if SCREENSHOTS:
            self.page.screenshot(path=Path(SCREENSHOTS) / f"{name}.png", animations="disabled", caret="initial")
        assert self.page.evaluate(too_wide) == [], name

    def _scope(self, within):
        if within is None:
            return self.menu if self.menu.count() else self.page
        return self.page.locator(within) if isinstance(within, str) else within


class Browsers:
    def __init__(self, chromium, server, spare_tabs=None):
        self.chromium, self.server = chromium, server
        self._spare = [] if spare_tabs is None else spare_tabs  # each with its kind, as those in use are
        self._in_use = []

    @property
    def problems(self):
        return [problem for _, tab in self._in_use for problem in tab.problems]

    def open(self, url, device=DESKTOP, **options):
        person = self._person(device, **options)
        person.page.goto(url)
        return person

    def new(self, device=DESKTOP, **options):
        """With an empty cache, and at no page yet."""
        return self._person(device, unused=True, **options)

    def gm(self, game="Luck & Nerve", **options):
        """Start a campaign with the home page's form. Only `from_the_home_page` waits for that page to be drawn."""
        return self._as_gm(self._posting(self.server.url, {"name": CAMPAIGN, "rules": key_of(game)}, **options))

    def from_the_home_page(self, game="Luck & Nerve", **options):
        gm = self.open(self.server.url, **options)
        gm.look("home")
        gm.fill("Campaign name", CAMPAIGN)
        gm.page.get_by_label(game).check()
        gm.tap("Start as the GM")
        return self._as_gm(gm)

    def from_a_preset(self, file):
        gm = self.open(self.server.url)
        gm.page.locator("details", has=gm.page.locator("#preset")).locator("summary").click()
        gm.page.get_by_label("Preset file").set_input_files(file)
        gm.fill("What to call the campaign", CAMPAIGN)
        gm.tap("Start with this preset")
        return self._as_gm(gm)

    def demo(self, game, device=DESKTOP, seat=None, **options):
        """A demo, as its GM or in the named player's seat."""
        person = self._posting(f"{self.server.url}/demo", {"rules": key_of(game)}, device, **options)
        if seat:
            person.change_seat(seat)
        return person

    def player(self, name, device=PHONE, **options):
        """Take a seat in the newest campaign."""
        return self._posting(self.invite, {"name": name}, device, **options)

    def from_the_invite(self, name):
        player = self.open(self.invite, PHONE)
        player.fill("Your name", name)
        player.tap("Take a seat")
        player.is_live()
        return player

    def _as_gm(self, gm):
        gm.is_live()
        self.invite = gm.page.locator("#invite-link").input_value()
        return gm

    def _posting(self, url, form, device=DESKTOP, **options):
        person = self._person(device, **options)
        reply = person.page.request.post(url, form=form, headers={"Origin": urljoin(url, "/")[:-1]}, max_redirects=0)
        person.page.goto(urljoin(url, reply.headers["location"]))
        person.is_live()
        return person

    def _person(self, device, *, hasty=False, cookies=(), unused=False, **options):
        options = STILL | ROUGH | device | options
        kind = options | {"viewport": None, "hasty": hasty}
        spare = next((each for each in self._spare if each[0] == kind and not unused), None)
        if spare:
            self._spare.remove(spare)
        tab = spare[1] if spare else Tab(self.chromium, options, "" if hasty else UNHURRIED, PATIENCE_MS)
        self._in_use.append((kind, tab))
        if tab.page.viewport_size != options["viewport"]:
            tab.page.set_viewport_size(options["viewport"])
        if cookies:
            tab.context.add_cookies(cookies)
        return Person(tab.page, by_touch=device in (TABLET, WIDE_TABLET))

    def hand_on(self):
        """To the next test. Returns the problems that they have had, also as their last page was left."""
        for kind, tab in self._in_use:
            if tab.wipe(self.server.url) and not tab.problems:
                self._spare.append((kind, tab))
            else:
                tab.context.close()
        return self.problems

    def close(self):
        for _, tab in self._in_use:
            tab.context.close()
