"""A new browser takes more than twice the work to load a page, so tests hand theirs on, wiped of all but its cache."""

import re
from unittest.mock import Mock

from playwright.sync_api import Error

# Chromium logs every refusal and every dropped stream. Those are expected; anything else is a fault.
EXPECTED_NOISE = (
    "Failed to load resource: the server responded with a status of 4",
    "Failed to load resource: net::ERR_",
)

# No wiping takes these back, so a tab on which one has been called is not handed on.
_LASTING = re.compile("on$|once$|route|add_init|expose_|emulate_|grant_|new_|install|set_(?!viewport|content)")


class Tab:
    """The one page of a browser of its own."""

    def __init__(self, chromium, options, script, patience_ms):
        self.problems = []
        self.context = chromium.new_context(**options)
        if script:
            self.context.add_init_script(script)
        self.context.set_default_timeout(patience_ms)
        self.context.on("weberror", lambda thrown: self.problems.append(str(thrown.error)))
        self.context.on("console", self._note)
        self.page = self.context.new_page()
        self._lasting = [spy for owner in (self.context, self.page, self.page.clock) for spy in _spies_on(owner)]

    def wipe(self, origin):
        """Returns whether it is as good as new."""
        if self.page.is_closed() or any(spy.called for spy in self._lasting):
            return False
        try:
            self.page.goto(f"{origin}/healthz")  # a page saves its drafts as it is left
        except Error:  # the test has stopped its server
            return False
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        self.page.mouse.move(0, 0)
        self.context.clear_cookies()
        return len(self.context.pages) == 1

    def _note(self, message):
        url = message.location["url"]
        missing_file = "status of" in message.text and re.search(r"/static/|/pictures/|\.svg$|manifest$", url)
        if message.type == "error" and (missing_file or not message.text.startswith(EXPECTED_NOISE)):
            self.problems.append(f"{message.text} ({url})")


def _spies_on(owner):
    for name in filter(_LASTING.match, dir(owner)):
        spy = Mock(wraps=getattr(owner, name))
        setattr(owner, name, spy)
        yield spy
