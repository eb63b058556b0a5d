"""A secret is put in every kind of place that can hold one, and looked for in all that a player can fetch."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from app.exchange.maps.uploads import upload_map
from app.web.forms import flatten
from app.web.screen import GM_PAGES, PAGES
from tests.access.previews import PREVIEWS
from tests.access.routes import API, WEB, address, made_now, routes
from tests.books.reading import bring, png, room, seat_of
from tests.exchange.printed.books import GULL_POINT
from tests.forms import menu_addresses
from tests.originals import add_book

# The world's own text is what gets searched for, so a search that told too much would find these.
WORD = "xyzzy"
SECRET = f"Plain {WORD}"
BOOK = f"""# {SECRET}

{SECRET}

## 1. Hall

Plain stone. %% {SECRET} %%

> [!secret]
> {SECRET}

| Item | Price |
|-|-|
| Plain rope %% {SECRET} %% | 1 |

## 2. {SECRET}

**{SECRET}** 3 HP

| d2 | {SECRET} |
|-|-|
| 1 | {SECRET} |
| 2 | Rain |
"""


def hide_things_from_ann(world):
    gm, bob = world.gm, world.bob
    add_book(gm, f"{SECRET} in print", GULL_POINT.read_bytes())
    bring(gm, BOOK, f"{WORD}.md")
    hall, vault = room(gm, "1. Hall").section, room(gm, f"2. {SECRET}").section
    gm.do("page.show", section=hall)
    gm.do("page.show", section=vault, to=[seat_of(bob)])
    gm.do("section.note", section=hall, text=SECRET)
    gm.do("shop.open", section=hall, name="Plain wares")

    upload_map(world.campaigns, gm.seat, png((40, 30), "red"), {"secret_name": SECRET})
    shown = upload_map(world.campaigns, gm.seat, png((40, 30)), {"secret_name": f"{SECRET} too"}).result["map"]
    gm.do("map.show", map=shown)
    gm.do("map.pin", map=shown, label=SECRET, x=0.1, y=0.1)
    gm.do("map.enter", pin=gm.do("map.pin", map=shown, section=vault, x=0.5, y=0.5).result["pin"])

    gm.do("journal.add", kind="person", name=SECRET, text=SECRET, to=[seat_of(bob)])
    faction = gm.do("journal.add", kind="faction", name="Plain folk", text=f"Ha %% {SECRET} %%", section=vault)
    card = faction.result["card"]
    gm.do("journal.clock", card=card, name=SECRET)
    bob.do("journal.note", card=card, text=SECRET, private=True)
    bob.do("entry.star", entry=bob.do("say", text=f"/gm {SECRET}").id)
    bob.do("notes.save", character=world.friend, text=SECRET)
    gm.do("recap.edit", text=f"Plain sailing %% {SECRET} %%")

    lurker = gm.foe(SECRET, hidden=True)
    gm.do("fight.add", combatant=lurker)
    gm.do("condition.add", targets=[lurker], name=SECRET)
    gm.do("foe.create", sheet={"name": SECRET}, alias="A shape")
    gm.do("counter.create", name=SECRET, hidden=True)
    gm.do("stash.add", name=f"Plain key %% {SECRET} %%")
    gm.do("table.roll", table=gm.do("table.save", fields={"name": SECRET, "text": f"{SECRET}\n{SECRET}!"}).created[0])
    gm.do("session.start")


def all_that_ann_may_ask(world):
    here = address(world, WEB)
    for page in PAGES.keys() - {"display", *GM_PAGES}:
        yield "GET", f"{here}/{page}", {}
        for menu in menu_addresses(world.send("Ann", "GET", f"{here}/{page}").text, page):
            yield "GET", f"{here}/{menu}", {}
    for name in world.campaign.game.previews:
        allowed, question = PREVIEWS[name]
        if "Ann" in allowed:
            params = question(world)
            yield "POST", f"{address(world, API)}/previews/{name}", {"json": params}
            yield "POST", f"{here}/preview/{name}", {"data": dict(flatten(params))}
    for route, (allowed, request) in routes(world).items():
        method, path = route.split()
        if "Ann" in allowed and path.startswith((API, WEB, "/display", "/join")):
            yield method, address(world, path), made_now(request)


def words_of(reply):
    if reply.headers.get("content-type") != "application/zip":
        return f"{reply.headers} {reply.text}"
    with ZipFile(BytesIO(reply.content)) as archive:
        return " ".join(f"{name} {archive.read(name)}" for name in archive.namelist())


@pytest.mark.parametrize(("rules", "preset", "backend"), [("stress", "cairn", "sqlite"), ("luck", None, "postgres")])
def test_no_route_page_menu_or_preview_tells_a_player_or_the_display_a_secret(world):
    hide_things_from_ann(world)
    assert WORD in words_of(world.send("Bob", "GET", address(world, f"{API}/journal.zip")))
    replies = [world.send("Ann", method, url, **request) for method, url, request in all_that_ann_may_ask(world)]
    for reply in replies:
        before, found, _ = words_of(reply).lower().partition(WORD)
        assert not found, (reply.url, before[-200:])


@pytest.mark.parametrize(("rules", "preset", "backend"), [("luck", None, "sqlite")])
def test_a_refusal_that_names_something_leaves_out_its_secret(world):
    sheet = {"name": f"Wren %%{WORD}%%", "luck": 0}
    world.gm.do("character.edit", character=world.hero, sheet=sheet)
    entry = world.ann.do("roll", expression="d20").id
    params = {"character": world.hero, "entry": entry, "spend": "reroll"}
    page = world.send("Ann", "POST", f"{address(world, WEB)}/do/luck.spend", data=params)
    api = world.send("Ann", "POST", f"{address(world, API)}/actions", json={"action": "luck.spend", "params": params})
    assert "Wren has no Luck" in page.text
    assert api.json() == {"detail": "Wren has no Luck to spend on this roll."}
