"""Every route, with who may use it and a request that should succeed. A new route must be added here."""

import json
import re
from secrets import token_hex

from fastapi.routing import iter_route_contexts

from app.exchange.maps.uploads import upload_map
from app.play.campaigns.demos import open_demo
from app.web.assets import static_url
from app.web.forms import flatten
from app.web.routes.demo import demo_key
from tests.books.reading import png
from tests.evenings import picture
from tests.servers import ROOT

NOBODY = ()  # a seat is not enough
GM = ("the GM",)
OWNER = (*GM, "Ann")
SEATED = (*OWNER, "Bob")
OUTSIDERS = ("another campaign's GM", "a removed player", "someone with the display's code", "a stranger")
ANYONE = (*SEATED, *OUTSIDERS)
LINKED = (*ANYONE, "provided that they have the link")

API, WEB = "/api/v1/campaigns/{campaign_id}", "/c/{campaign_id}"
_PDF = ROOT / "tests" / "exchange" / "pdf" / "books" / "chromium-headings.pdf"
_D6 = {"expression": "d6"}


def served_by(app):
    routes = iter_route_contexts(app.routes)
    return {f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}}


def routes(world):
    """Those that end the campaign come last."""
    text, hero, name = world.text, world.hero, world.campaign.name
    exported = world.send("the GM", "GET", address(world, f"{API}/export")).content
    character = world.send("Ann", "GET", address(world, f"{API}/characters/{{character_id}}/export")).content
    preset = world.send("the GM", "GET", address(world, f"{API}/pack?preset=true")).content
    lineup = {"characters": [hero], "foes": [world.foe], "trials": 1}
    cut = {"section": world.printed.section, "area": {"page": 1, "right": 0.02, "bottom": 0.02}}
    new = {"name": text, "rules": world.rules}
    renaming = {"section": "section-1", "title": text}
    in_both_doors = {
        "GET /log": (SEATED, {}),
        "GET /log.{form}": (SEATED, {}),
        "GET /recap": (SEATED, {}),
        "GET /search": (SEATED, {"params": {"q": text}}),
        "GET /journal.zip": (SEATED, {}),
        "GET /statistics": (SEATED, {}),
        "GET /journal/{handout_id}": (SEATED, {}),
        "GET /pictures/{picture_id}": (SEATED, {}),
        "GET /maps/{map_id}/picture": (SEATED, {}),
        "GET /maps/{map_id}/fog": (GM, {}),
        "GET /templates/{filename}": (SEATED, {}),
        "GET /characters/{character_id}/export": (OWNER, {}),
        "GET /pack": (GM, {}),
        "GET /originals/{original_id}": (GM, {}),
        "GET /originals/{original_id}/pages/{number}": (GM, {}),
        "GET /export": (GM, {}),
    }
    return {
        **{route.replace(" ", f" {door}"): use for route, use in in_both_doors.items() for door in (API, WEB)},
        f"DELETE {API}/unused-pictures": (GM, {}),
        f"POST {WEB}/unused-pictures/delete": (GM, {}),
        "GET /healthz": (ANYONE, {}),
        "GET /app.webmanifest": (ANYONE, {}),
        "GET /static/{fingerprint}/{name:path}": (ANYONE, {}),
        "GET /api/v1/openapi.json": (ANYONE, {}),
        "GET /api/v1/rules": (ANYONE, {}),
        "GET /api/v1/docs": (ANYONE, {}),
        "GET /api/v1/docs/{key}": (ANYONE, {}),
        "POST /api/v1/campaigns": (ANYONE, {"json": new}),
        "POST /api/v1/imports": (ANYONE, {"content": exported}),
        "POST /api/v1/invites/{invite}": (LINKED, {"json": {"name": text}}),
        f"GET {API}": (SEATED, {}),
        f"GET {API}/events": (SEATED, {"headers": {"Last-Event-ID": world.gm.log()[0].id}}),
        f"POST {API}/actions": (SEATED, {"json": {"action": "roll", "params": _D6}}),
        f"POST {API}/odds": (SEATED, {"json": {"action": "roll", "params": _D6}}),
        f"POST {API}/previews/{{name}}": (GM, {"json": {"q": text}}),
        f"POST {API}/imports": (SEATED, {"content": character}),
        f"PUT {API}/characters/{{character_id}}/portrait": (OWNER, {"content": picture()}),
        f"POST {API}/pictures": (GM, {"content": picture(), "params": {"on": world.foe}}),
        f"POST {API}/cuts": (GM, {"json": cut}),
        f"POST {WEB}/do/printed/cut": (GM, {"data": dict(flatten(cut))}),
        f"POST {WEB}/search": (SEATED, {"data": {"q": text}}),
        f"GET {WEB}/previously": (SEATED, {}),
        f"GET {WEB}/recap-editor": (GM, {}),
        "GET /display/{code}/previously": (LINKED, {}),
        f"POST {API}/maps": (GM, {"content": picture(), "params": {"name": text}}),
        f"POST {API}/maps/{{map_id}}/point": (SEATED, {"json": {"x": 0, "y": 1}}),
        f"POST {WEB}/do/maps/new": (GM, {"files": {"picture": picture()}}),
        f"POST {WEB}/maps/{{map_id}}/point": (SEATED, {"data": {"x": 0, "y": 1}}),
        "GET /display/{code}/maps/{map_id}/picture": (LINKED, {}),
        f"POST {API}/adventure": (GM, {}),
        f"POST {WEB}/do/face/{{card_id}}": (GM, {"files": {"picture": picture()}}),
        f"POST {WEB}/do/picture/{{holder_id}}": (GM, {"files": {"picture": picture()}}),
        f"POST {WEB}/do/adventure/open": (GM, {}),
        f"POST {WEB}/do/procedures/add": (GM, {}),
        f"POST {WEB}/do/backgrounds/add": (GM, {}),
        f"POST {API}/forecast": (GM, {"json": lineup}),
        f"POST {API}/statblocks": (GM, {"json": {"text": f"{text}: HP 4"}}),
        f"PATCH {API}": (GM, {"json": {"name": name}}),
        f"PATCH {API}/seats/{{seat_id}}": (GM, {"json": {"name": text}}),
        f"POST {API}/seats/{{seat_id}}/token": (GM, {}),
        f"DELETE {API}/seats/{{seat_id}}": (GM, {}),
        "GET /": (ANYONE, {}),
        "POST /": (ANYONE, {"data": new}),
        "POST /preset": (ANYONE, {"data": {"name": text}, "files": {"file": preset}}),
        "POST /demo": (ANYONE, {"data": {"rules": world.rules}}),
        "GET /demo/{key}": (LINKED, {}),
        "GET /import": (ANYONE, {}),
        "POST /import/password": (ANYONE, {}),
        "POST /import": (ANYONE, {"content": exported}),
        "POST /import/discard": (ANYONE, {"data": {"ticket": "none"}}),
        "POST /import/open": (ANYONE, {"data": lambda: {"ticket": _ticket(world, exported)}}),
        "GET /join/{invite}": (LINKED, {}),
        "POST /join/{invite}": (LINKED, {"data": {"name": text}}),
        "POST /join/{invite}/claim": (LINKED, {"data": {"seat": world.ann.seat.viewer.seat}}),
        "GET /join/{invite}/claim": (LINKED, {}),
        "POST /open": (ANYONE, {"data": {"link": f"/join/{world.campaign.invite}"}}),
        "GET /key/{key}": (NOBODY, {}),
        "GET /host/{key}": (NOBODY, {}),
        "POST /host/{key}": (NOBODY, {"data": {"campaign": world.id}}),
        "GET /seat/{token}": (LINKED, {}),
        "POST /seat/{token}": (LINKED, {}),
        "GET /display/{code}/": (LINKED, {}),
        "GET /display/{code}/invite": (LINKED, {}),
        "GET /display/{code}/stream": (LINKED, {}),
        "GET /display/{code}/pictures/{picture_id}": (LINKED, {}),
        f"GET {WEB}/": (SEATED, {}),
        f"GET {WEB}/{{page}}": (GM, {}),
        f"POST {WEB}/bookmark": (GM, {"data": {"section": "a"}}),
        f"POST {WEB}/demo-seat": (NOBODY, {"data": {"seat": world.gm.seat.viewer.seat}}),
        f"GET {WEB}/demo-screens": (NOBODY, {}),
        f"GET {WEB}/stream": (SEATED, {}),
        f"GET {WEB}/log-entries": (SEATED, {}),
        f"GET {WEB}/offers/{{entry_id}}": (SEATED, {}),
        f"GET {WEB}/menus/{{menu_id:path}}": (GM, {}),
        f"GET {WEB}/speakers": (SEATED, {}),
        f"GET {WEB}/print": (SEATED, {}),
        f"GET {WEB}/import": (SEATED, {}),
        f"GET {WEB}/seat.svg": (SEATED, {}),
        f"GET {WEB}/invite.svg": (GM, {}),
        f"GET {WEB}/app.webmanifest": (SEATED, {}),
        f"GET {WEB}/foes/{{foe_id}}": (GM, {}),
        f"GET {WEB}/forecast": (GM, {"params": {"characters[]": hero, "foes[]": world.foe, "trials": 1}}),
        f"GET {WEB}/dice/saved": (SEATED, {"params": {"character": hero}}),
        f"POST {WEB}/dice/reading": (SEATED, {"data": {"expression": f"d6 # {text}"}}),
        f"POST {WEB}/dice/odds": (SEATED, {"json": {"buttons": []}}),
        f"POST {WEB}/do/{{action}}": (SEATED, {"data": _D6}),
        f"POST {WEB}/do/portrait/{{character_id}}": (OWNER, {"files": {"picture": picture()}}),
        f"POST {WEB}/preview/{{name}}": (GM, {"data": {"q": text}}),
        f"GET {WEB}/preview/{{name}}": (GM, {"params": {"q": text}}),
        f"POST {WEB}/import/opening": (SEATED, {"content": b"{}", "params": {"size": 2}}),
        f"POST {WEB}/import/{{file_key}}/file": (SEATED, {"content": character, "params": {"filename": text}}),
        f"GET {WEB}/import/{{file_key}}/progress": (GM, {}),
        f"GET {WEB}/import/{{file_key}}/preview": (GM, {}),
        f"GET {WEB}/import/{{file_key}}/pages/{{number}}": (GM, {}),
        f"POST {WEB}/do/import/{{file_key}}/fix/{{fix_action}}": (GM, {"data": renaming, "params": {"after": 0}}),
        f"POST {WEB}/do/import/{{file_key}}/take-back": (GM, {"params": {"leaving": 0}}),
        f"POST {WEB}/import/{{file_key}}/confirm": (GM, {}),
        f"POST {WEB}/import/{{file_key}}/cancel": (SEATED, {}),
        f"POST {WEB}/manage/campaign": (GM, {"data": {"name": name}}),
        f"POST {WEB}/manage/seats/{{seat_id}}": (GM, {"data": {"name": text}}),
        f"POST {WEB}/manage/seats/{{seat_id}}/link": (GM, {}),
        f"POST {WEB}/manage/seats/{{seat_id}}/remove": (GM, {}),
        f"POST {WEB}/manage/claims/{{code}}": (GM, {}),
        f"POST {API}/pictures/{{picture_id}}/map": (GM, {}),
        f"POST {WEB}/do/pictures/{{picture_id}}/map": (GM, {}),
        f"POST {WEB}/manage/delete": (GM, {"data": {"name": name}}),
        f"DELETE {API}": (GM, {"params": {"name": name}}),
    }


def address(world, path, **others):
    campaign = world.campaign
    parts = {
        "campaign_id": campaign.id,
        "character_id": world.hero,
        "foe_id": world.foe,
        "holder_id": world.foe,
        "entry_id": world.ids["entry"],
        "picture_id": world.ids["picture"],
        "invite": campaign.invite,
        "code": campaign.display,
        "token": world.ann.token,
        "key": world.rules,
        "action": "roll",
        "fix_action": "section.rename",
        "menu_id": "add-foe",
        "name": "bestiary",
        "page": "seats",
        "form": "csv",
        "filename": "foes.csv",
        "number": 1,
    }
    if "{original_id}" in path:
        parts["original_id"] = world.printed.original
    if "{map_id}" in path:
        parts["map_id"] = _a_shown_map(world)
    if "{card_id}" in path or "{handout_id}" in path:
        card = world.gm.do("journal.add", kind="person", name=world.text, text=world.text).result["card"]
        parts |= {"card_id": card, "handout_id": card}
    if "{seat_id}" in path:
        parts["seat_id"] = world.newcomer().seat.viewer.seat
    if "{file_key}" in path:
        parts["file_key"] = token_hex(8) if path.endswith("/file") else _a_waiting_book(world, as_pdf="/pages/" in path)
    if path.startswith("/demo/") and not others:
        parts["key"] = demo_key(open_demo(world.campaigns, world.rules))
    return (
        static_url("icon.svg") if path.startswith("/static/") else path.replace(":path", "").format_map(parts | others)
    )


def _a_waiting_book(world, as_pdf):
    """The GM's, whose key is of no use to any other seat."""
    key = token_hex(8)
    text = f"# {world.text}\n\n{key}\n\n## {world.text}\n\n{world.text}\n\n**{world.text}** 3 HP"
    file = _PDF.read_bytes() if as_pdf else text.encode()
    world.send("the GM", "POST", f"/c/{world.id}/import/{key}/file?filename=book.md", content=file)
    return key


def _a_shown_map(world):
    if not world.ann.view.maps:
        added = upload_map(world.campaigns, world.gm.seat, png((40, 30)), {"name": world.text})
        world.gm.do("map.show", map=added.result["map"], true_name=True)
    return world.ann.view.maps[0].id


def made_now(request):
    """Some parts of a request can be used only once."""
    return {part: value() if callable(value) else value for part, value in request.items()}


def _ticket(world, exported):
    steps = world.send("a stranger", "POST", "/import", content=exported).text
    preview = json.loads(re.findall(r"^data: (.*)", steps, re.MULTILINE)[-1])["preview"]
    return re.search(r'name="ticket" value="([^"]+)"', preview)[1]
