"""One seat, played at random through the page alone."""

import re
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Error

from app.web import screen

EYES = Path(__file__).with_name("eyes.js")
ACTION = re.compile("/(do|manage)/")
WORDS = ("Rust", "a wet rope", "Ødegård’s <b>lamp</b>", "d6", "2d6+1 to climb", "")
NUMBERS = ("0", "1", "2", "3", "5", "12", "40", "", "many")
# The first three have nothing to play with, and on "seats" the walk would remove its own players.
_AWAY = [page for page in screen.PAGES if page not in ("display", "rules", "seat", "seats", "table")]
GM_PAGES = ("./",) * 5 + tuple(page for page in _AWAY if page != "new")
PLAYER_PAGES = ("./",) * 6 + tuple(page for page in _AWAY if page not in screen.GM_PAGES)


class Walker:
    def __init__(self, name, page, chance, diary):
        self.name, self.page, self.chance, self.diary = name, page, chance, diary
        self.accepted, self.refused = [], []  # replies since the step began
        self.menus_used = []
        page.on("response", self._note)

    def step(self):
        steps = {
            self.act: 5,
            self.answer: 4,
            self.use_a_menu: 5,
            self.edit_twice: 3,
            self.abandon_a_menu: 2,
            self.fill_in_a_form: 4,
            self.edit: 2,
            self.tap_twice: 3,
            self.undo: 3,
            self.look_around: 4,
            self.reload: 1,
            self.change_page: 1,
            self.lose_a_reply: 2,
            self.go_offline: 1,
        }
        [step] = self.chance.choices(list(steps), list(steps.values()))
        self._say(f"--- {step.__name__}")
        if self.chance.random() < 0.8:  # otherwise it stays open while the others play
            self.close_menu()
        self.accepted.clear()
        self.refused.clear()
        step()
        self.rest()

    def act(self):
        self._send("action")

    def answer(self):
        self._send("answer")

    def undo(self):
        self._send("undo")

    def use_a_menu(self):
        if self._open_menu():
            self.fill_in_a_form()

    def edit_twice(self):
        opener = self._open_menu()
        if opener:
            self.fill_in_a_form()
            self.close_menu()
        if opener and self.reopen(opener):
            self.fill_in_a_form()

    def abandon_a_menu(self):
        if self._open_menu():
            self.edit()
            self.close_menu()

    def fill_in_a_form(self):
        edited = self.edit()
        if edited and self.chance.random() < 0.4:
            self.edit("next field")
        if not (edited and self._send("save")):
            self._send("action")

    def edit(self, kind="field"):
        field = self._pick(kind)
        spot = field and field.evaluate("eyes.aimAt")
        if not spot:
            return False
        how = field.evaluate("({ type, inputMode, length }) => ({ type, inputMode, length })")
        if how["type"] in ("radio", "checkbox"):
            self._touch(spot)
        elif how["type"] == "select-one":
            self._say(f"chooses {spot['name']}")
            field.select_option(index=self.chance.randrange(how["length"]))
        else:
            text = self.chance.choice(NUMBERS if how["inputMode"] == "numeric" else WORDS)
            self._say(f"types {text!r} in {spot['name']}")
            field.fill(text)
            field.evaluate("field => field.blur()")
        self.rest()
        return True

    def tap_twice(self):
        if self.chance.random() < 0.3:
            self._open_menu()
        spot = self._aim(self.chance.choice(("action", "action", "answer", "undo")))
        if spot and not spot["repeats"]:
            self._touch(spot)
            self.page.wait_for_timeout(self.chance.randint(120, 220))  # and the tap itself takes some
            self._touch(spot)
            self.rest()
            assert len(self.accepted) <= 1, f"A double tap on {spot['name']} did {self.accepted}"

    def look_around(self):
        self._tap(self.chance.choice(("tab", "tab", "sheet", "fold")))

    def reload(self):
        self.page.reload()
        self.menus_used.clear()

    def change_page(self):
        address = self.chance.choice(GM_PAGES if self.name == "The GM" else PLAYER_PAGES)
        self._say(f"goes to {address}")
        self.page.goto(urljoin(self.page.url, address))
        self.menus_used.clear()

    def lose_a_reply(self):
        """The request arrives. A second try must be known for one."""
        if self.chance.random() < 0.5 and self._open_menu():
            self.edit()
        arrived = []

        def swallow(route):
            if route.fetch().ok:
                arrived.append((route.request.url, route.request.post_data))
            route.abort()

        self.page.route(ACTION, swallow, times=1)
        spot = self._tap("save") or self._tap("action")
        self.page.unroute(ACTION)
        if spot and arrived and not self.page.evaluate("eyes.hasNote()"):
            # The stream may have brought what the reply did not, and taken the button away.
            assert not self.page.evaluate("eyes.stillOffers", arrived[0]), "A lost reply went unmentioned"
        elif spot and arrived:
            self._touch(spot)
            self.rest()
            assert arrived[0] not in self.accepted, f"{spot['name']} counted twice"

    def go_offline(self):
        self.page.context.set_offline(True)
        self.chance.choice((self.fill_in_a_form, self.use_a_menu, self.edit, self.act))()
        self.page.context.set_offline(False)

    def reopen(self, opener):
        button = self.page.locator(f"[id='{opener}']:visible:enabled")
        spot = button.count() == 1 and button.evaluate("eyes.aimAt")
        if spot:
            self._touch(spot)
            self.rest()
        return spot

    def close_menu(self):
        while self.page.evaluate("eyes.hasNote() || eyes.hasMenu()"):
            self.page.keyboard.press("Escape")
        self.rest()

    def rest(self):
        """Wait as a person would, until nothing moves."""
        try:
            self.page.evaluate("eyes.rest()")
        except Error as error:
            if "navigation" not in error.message:
                raise
            self.page.wait_for_load_state()
            self.rest()

    def _send(self, kind):
        spot = self._tap(kind)
        for _ in range(3):  # a question, then perhaps real dice
            if not (spot and self._tap("note button")):
                break
        return spot

    def _open_menu(self):
        spot = self._tap("opener")
        if spot and spot["id"]:
            self.menus_used.append(spot["id"])
        return spot and spot["id"]

    def _pick(self, kind):
        handle = self.page.evaluate_handle("([kind, chance]) => eyes.pick(kind, chance)", [kind, self.chance.random()])
        return handle.as_element()

    def _aim(self, kind):
        self.rest()
        element = self._pick(kind)
        return element and element.evaluate("eyes.aimAt")

    def _tap(self, kind):
        spot = self._aim(kind)
        if spot:
            complaints, refusals = self.page.evaluate("eyes.complaints()"), len(self.refused)
            self._touch(spot)
            self.rest()
            if self.refused[refusals:]:
                assert self.page.evaluate("eyes.complaints()") > complaints, f"Nobody was told of {self.refused}"
        return spot

    def _touch(self, spot):
        self._say(f"taps {spot['name']}")
        touch = self.page.mouse.click if self.name == "The GM" else self.page.touchscreen.tap
        touch(spot["x"], spot["y"])

    def _note(self, reply):
        if 400 <= reply.status < 500:
            self.refused.append(f"{reply.status} {reply.url}")
        if ACTION.search(reply.url):
            self._say(f"    {reply.status} {reply.url.rpartition('/')[2]} {(reply.request.post_data or '')[:150]}")
            if reply.ok and "idempotent-replayed" not in reply.headers:
                self.accepted.append((reply.url, reply.request.post_data))

    def _say(self, words):
        self.diary.append(f"{self.name}: {words}")
