"""Every menu that a preview fills, opened whether or not a page happens to offer it: for axe and the keyboard."""

from urllib.parse import urlencode

import pytest

from app.rules.registry import GAMES
from app.web.forms import flatten
from tests.access.previews import PREVIEWS
from tests.access.world import World
from tests.browser.axe import Audit
from tests.browser.people import API
from tests.exchange.moving import exported
from tests.servers import ROOT

# A template that does not give its own title is a part of a page, or of another menu.
MENUS = sorted(
    file.stem for file in (ROOT / "templates" / "previews").glob("*.html") if "data-title" in file.read_text()
)

ADD_OPENERS = """(urls) => {
    const openers = Object.assign(document.createElement("div"), { id: "openers" });
    for (const [name, url] of Object.entries(urls)) {
        const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
        Object.assign(button.dataset, { menu: name.replaceAll("_", "-"), url });
        openers.append(button);
    }
    document.querySelector("main").prepend(openers);
}"""


@pytest.fixture
def rules():
    return "stress"


def test_every_previews_menu_passes_axe_and_needs_no_pointer(browsers, server, campaigns, dice, rules):
    assert set(MENUS) <= GAMES[rules].previews.keys()
    world = World(campaigns, None, dice, rules, "cairn")
    urls = {name: f"preview/{name}?{urlencode(list(flatten(PREVIEWS[name][1](world))))}" for name in MENUS}
    moved = API.post(f"{server.url}/api/v1/imports", content=exported(world.gm), timeout=60).json()

    gm = browsers.new()
    gm.page.context.add_cookies([{"name": f"seat-{moved['id']}", "value": moved["token"], "url": server.url}])
    gm.page.goto(f"{server.url}/c/{moved['id']}/")
    gm.is_live()
    gm.page.evaluate(ADD_OPENERS, urls)
    audit = Audit(seen := [])
    audit.check(gm, "#openers")
    assert len([each for each in seen if each.startswith("menu,")]) == len(MENUS)
    assert audit.faults == []
