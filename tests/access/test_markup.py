"""Markup goes into every field that takes text, and must come out of every route as that same text."""

import csv
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from app.play.campaigns.seating import CampaignChanges, SeatChanges, Seating
from app.rules.core.action import Who
from app.rules.core.errors import Refusal
from app.rules.registry import GAMES
from app.web.forms import flatten
from app.web.screen import PAGES
from tests.access.actions import holds, params_for
from tests.access.previews import PREVIEWS
from tests.access.routes import WEB, address, made_now, routes
from tests.forms import menu_addresses
from tests.postgres import binaries
from tests.servers import ROOT
from tests.support import every_start

# A formula, a way out of every sort of attribute, an element, an entity, and a link in Markdown.
MARKUP = """=1" onxss=1 ' onxss=1 <xss> &lt;3 [x](javascript:xss)"""


class Markup(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.words, self.faults = [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.words += [value for _, value in attributes if value]
        is_script = any((value or "").startswith("javascript:") for _, value in attributes)
        if tag == "xss" or "onxss" in dict(attributes) or is_script:
            self.faults.append(self.get_starttag_text())

    def handle_data(self, text):
        self.words.append(text)


NOT_TEXT = ("image/webp", "image/jpeg", "image/png", "application/pdf", "application/zip")


def shown_as_text(reply):
    """Fails if the markup could run or was garbled. Returns whether it is there at all."""
    kind, where = reply.headers.get("content-type", "").partition(";")[0], str(reply.url)
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert "<" not in reply.headers.get("content-disposition", ""), where
    if kind == "text/csv":
        cells = [cell for row in csv.reader(reply.text.splitlines()) for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")], where
        return any(MARKUP in cell for cell in cells)
    if kind in ("application/json", "application/manifest+json", *NOT_TEXT) or where.endswith("/events"):
        return False
    html = reply.text.replace('\\"', '"') if where.endswith("/import") else reply.text  # its steps are JSON
    if kind == "text/markdown":
        html = MarkdownIt("commonmark").render(html)
    page = Markup(html)
    assert page.faults == [], where
    assert "<xss" not in html, where  # even in a title or a text area, which it could have closed
    assert not [words for words in page.words if "&lt;xss" in words], f"{where} escapes it twice"
    return any(MARKUP in words for words in page.words)


def type_it_everywhere(world):
    """Every action that takes text is left standing. The others are done and undone, for what they write in the log."""
    gm, untried = world.gm, []
    seating = Seating(world.campaigns, gm.seat)
    seating.change_campaign(CampaignChanges(name=MARKUP))
    for seat in world.campaign.seats.values():
        seating.change_seat(seat.seat, SeatChanges(name=MARKUP))
    for name, action in world.campaign.game.actions.items():
        if action.who is Who.PROMPTED:  # its text is that of the action which asked
            continue
        params = params_for(world, action)
        try:
            entry = gm.do(name, **params)
        except Refusal as refusal:
            untried += [(name, str(refusal))] * holds(params, MARKUP)
        else:
            if not holds(params, MARKUP) or name == "use":  # which would spend the turn that others need
                world.take_back(entry.id)
    assert untried == []


def visits(world):
    """Requests for all that the table of routes asks for in just one way."""
    gm, here, campaign = world.gm, address(world, WEB), world.campaign
    for page in PAGES.keys() - {"display"}:
        yield "GET", f"{here}/{page}", {"params": {"sheet": world.hero}}
    for page in filter(PAGES.get, PAGES):
        yield "GET", f"{here}/stream", {"params": {"page": page, "sheet": world.hero}}
    for what in ("party", *(deck.key for deck in campaign.game.decks(campaign.table, gm.seat.viewer))):
        yield "GET", f"{here}/print", {"params": {"what": what}}
    for entry in gm.log()[::40]:
        yield "GET", f"{here}/log-entries", {"params": {"after": entry.id}}
    for name in campaign.game.previews:
        yield "POST", f"{here}/preview/{name}", {"data": dict(flatten(PREVIEWS[name][1](world)))}
    for typed in {each.kind: each for each in campaign.table if getattr(each, "name", "") == MARKUP}.values():
        yield "POST", f"{here}/preview/editor", {"data": {"content": typed.id}}
    yield "GET", f"{here}/foes/{gm.view.foes[-1].id}", {}
    yield "GET", f"{here}/log.md", {}
    yield "GET", f"{here}/log", {"params": {"q": MARKUP}}
    yield "POST", f"{here}/preview/statblocks", {"data": {"text": f"{MARKUP}: HP 4"}}
    yield "POST", f"{here}/do/character.ready", {"data": {MARKUP[:20]: MARKUP}, "headers": {"HX-Request": "true"}}
    yield "POST", "/", {"data": {"name": MARKUP, "rules": MARKUP}}


def menus_of(world, who):
    """Those that this person's own pages offer."""
    here = address(world, WEB)
    for page in PAGES.keys() - {"display"}:
        where = f"{page}?sheet={world.hero}"
        for menu in menu_addresses(world.send(who, "GET", f"{here}/{where}").text, where):
            yield world.send(who, "GET", f"{here}/{menu}")


def previews_with_a_template(rules):
    folders = (ROOT / "templates" / "previews", ROOT / "templates" / rules / "previews")
    return {file.stem for folder in folders for file in folder.glob("*.html")} & GAMES[rules].previews.keys()


@pytest.fixture
def backend(preset):
    """This plays every action and route, so one start takes them all to PostgreSQL."""
    return "postgres" if preset == "cairn" and binaries() else "sqlite"


@every_start
def test_markup_stays_text_on_every_page_stream_print_and_download(new_world):
    world = new_world(MARKUP)
    type_it_everywhere(world)
    replies = [
        world.send(who, method, url, **request) for method, url, request in visits(world) for who in ("the GM", "Ann")
    ]
    replies += [*menus_of(world, "the GM"), *menus_of(world, "Ann")]
    for route, (_, request) in routes(world).items():
        method, path = route.split()
        if not path.startswith(("/api/", "/demo")) and not path.endswith("/delete"):
            replies.append(world.send("the GM", method, address(world, path), **made_now(request)))

    drawn = {reply.url.path.partition("/preview/")[2] for reply in replies if reply.is_success}
    without_a_shop = set() if world.gm.view.has_inventory else {"price_list"}
    assert previews_with_a_template(world.rules) - drawn == without_a_shop
    shown_at = {reply.url.path.rpartition("/")[2] for reply in replies if shown_as_text(reply)}
    expected = {"stream", "print", "log", "log.md", "log.csv", "recap", "editor", "import", "open", *PAGES} - {
        "display"
    }
    assert expected - shown_at == set()
