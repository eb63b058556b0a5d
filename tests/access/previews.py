"""Every preview, with who may ask it and a question that it answers. A new preview must be added here."""

from tests.access import actions
from tests.access.routes import GM, OWNER, SEATED
from tests.maps.mapping import new_map, pin


def _nothing(world):
    return {}


def _only(scene, *names):
    return lambda world: {name: value for name, value in scene(world).items() if name in names}


def _her_character(world):
    return {"character": world.hero}


def _her_prompt(world):
    return {"prompt": world.ids["prompt"]}


def _the_gms_note(world):
    card = actions.a_card(world, "person")["card"]
    return {"note": world.gm.do("journal.note", card=card, text=world.text).created[0]}


def _a_pin(world):
    return {"pin": pin(world.gm, _a_map(world)["map"], label=world.text)}


def _a_map(world):
    return {"map": new_map(world.gm, name=world.text)}


def _a_sheet(world):
    return {"sheet": {"name": world.text}}


def _a_listed_condition(world):
    name = f"{world.campaign.seq} {world.text}"[:40]
    world.gm.do("condition.define", fields={"name": name})
    return {"name": name}


_A_SECTION = _only(actions.a_section, "section")
_A_PAGE = _only(actions.a_section, "page")
_SOME_WORDS = _only(actions.some_words, "section", "words")

PREVIEWS = {
    **dict.fromkeys(("add", "bestiary", "tables", "notes", "price_lists", "unmarked"), (GM, _nothing)),
    **dict.fromkeys(("rewrite", "arrange", "section", "show", "introduce"), (GM, _A_SECTION)),
    **dict.fromkeys(("share", "outline"), (GM, _A_PAGE)),
    **dict.fromkeys(("selection", "new_foe"), (GM, _SOME_WORDS)),
    "statblocks": (GM, lambda world: {"text": f"{world.text}: HP 4"}),
    "table": (GM, lambda world: {"fields": {"name": world.text, "text": f"{world.text}\nRain"}}),
    "update": (GM, _only(actions.an_outdated_copy, "page")),
    "entrance": (GM, lambda world: {"foe": actions.a_saved_creature(world)}),
    "editor": (GM, lambda world: {"content": actions.a_saved_creature(world)}),
    "aim": (GM, lambda world: {"steps": [{"do": "condition", "name": world.text}]}),
    "book": (GM, actions.a_book),
    "price_list": (GM, _only(actions.some_prices, "section")),
    "printed": (GM, lambda world: {"section": world.printed.section}),
    "rooms": (GM, _a_map),
    "pin": (GM, _a_pin),
    "condition": (GM, _a_listed_condition),
    "procedure": (GM, lambda world: {"procedure": world.gm.view.procedures.each[-1].id}),
    "bench": (GM, _nothing),
    **dict.fromkeys(("saved_rolls", "shop", "commit"), (OWNER, _her_character)),
    "use": (OWNER, _only(actions.a_power, "on", "thing")),
    "face": (OWNER, lambda world: {"on": world.hero}),
    "ways": (OWNER, _her_prompt),
    "note_editor": (GM, _the_gms_note),
    **dict.fromkeys(("page", "page_editor"), (SEATED, lambda world: {"page": world.ids["page"]})),
    "picture": (SEATED, lambda world: {"picture": world.ids["picture"]}),
    "journal": (SEATED, _nothing),
    "journal_editor": (SEATED, lambda world: {"card": actions.a_card(world, "person")["card"]}),
    **dict.fromkeys(("build", "powers", "kit"), (SEATED, _a_sheet)),
    "card": (SEATED, lambda world: {"fields": {"name": world.text, "text": world.text}}),
}
