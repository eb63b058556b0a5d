"""A page that has been used equals one freshly loaded, apart from drafts and preferences."""

from difflib import unified_diff

from tests.browser.walk.walker import Walker

PATIENCE = 40  # looks, a tenth of a second apart

_COPY_STORAGE = """({ local, session }) => {
    for (const [storage, items] of [[localStorage, local], [sessionStorage, session]]) {
        storage.clear();
        Object.assign(storage, items);
    }
}"""


class Mirror:
    """The same seat in another browser, which is given only what the walker's browser has stored."""

    def __init__(self, walker, page):
        self.walker, self.fresh = walker, Walker(walker.name, page, chance=None, diary=[])

    def check(self):
        used = self.walker
        used.page.evaluate("eyes.takeBackChoices()")
        self._come_to_rest(used)
        if used.page.evaluate("eyes.hasMenu()") and used.menus_used:  # left open while the others played
            self._compare_open_menu(used.menus_used[-1])
        used.close_menu()
        self._load()
        self._compare("the page")
        for opener in list(dict.fromkeys(used.menus_used))[-2:]:
            if used.reopen(opener) and self._open(opener):
                self._compare(opener)
            used.close_menu()
            self.fresh.close_menu()
        used.menus_used.clear()
        self._leave()  # so that it is not a second person at the table

    def _compare_open_menu(self, opener):
        page = self.walker.page
        if page.locator(f".menu[id='{opener.removesuffix('-button')}'] #menu-trouble[hidden]").count():
            self._load()
            if self._open(opener):
                self._compare(f"{opener}, left open")

    def _open(self, opener):
        button = self.fresh.page.locator(f"[id='{opener}']")
        if button.count():
            button.first.dispatch_event("click")  # it may be on another tab, or folded away
            self.fresh.rest()
        return button.count()

    def _load(self):
        self._leave()
        self.fresh.page.evaluate(_COPY_STORAGE, self.walker.page.evaluate("eyes.stored()"))
        self.fresh.page.goto(self.walker.page.url)
        self._come_to_rest(self.fresh)

    def _compare(self, what):
        for _ in range(PATIENCE):
            fresh, used = (walker.page.evaluate("eyes.describe()") for walker in (self.fresh, self.walker))
            if fresh == used:
                return
            self.fresh.page.wait_for_timeout(100)
        differences = "\n".join(list(unified_diff(fresh, used, "fresh", "used", lineterm=""))[:60])
        raise AssertionError(f"{self.walker.name}: {what} is not as a fresh load has it\n{differences}")

    def _leave(self):
        """For a page that shares the table's storage, and runs none of its scripts."""
        away = f"{self.walker.page.url.partition('/c/')[0]}/healthz"
        if self.fresh.page.url != away:
            self.fresh.page.goto(away)

    @staticmethod
    def _come_to_rest(walker):
        walker.page.wait_for_selector("body[data-live], body:not([data-page])", state="attached")
        walker.rest()
