"""Parameters for any action, worked out from its schema: about Ann's things, with the world's text in every text."""

import json

from tests.books.reading import ask, write

_NO_PART = dict.fromkeys(("words", "picture", "item"))
_NO_TIES = dict.fromkeys(("face", "section", "creature", "giver"))
_LOOKED_UP = ("weapon", "attack", "die", "equipment", "gear", "fallout", "power", "class_name")  # not free text
_GIVEN_WHOLE = ("points", "pins", "lookalikes", "maps")  # lists
_ON_A_MAP = (
    *("map.add", "map.edit", "map.show", "map.hide", "map.remove", "map.reveal", "map.cover", "map.blot", "map.unblot"),
    *("map.pin", "map.circle_rooms", "map.enter", "pin.edit", "pin.remove", "pin.show", "pin.hide"),
)


def params_for(world, action):
    usual = {"expression": f"d6 # {world.text}", "dice": "d6"} | dict.fromkeys(_LOOKED_UP)
    known = world.ids | usual | _particular(world).get(action.name, dict)()
    params = fitting(action.params.model_json_schema(), known, world.text)
    return params | {"amount": 1} if action.name == "several" else params


def _another_emblem(world):
    return {"on": world.hero, "emblem": "owl" if world.gm.sees(world.hero).emblem == "fox" else "fox"}


def _particular(world):
    """Where a parameter's name and type are not enough to go by. Some of these set the scene as well."""
    gm, text, rows = world.gm, world.text, f"{world.text}\n{world.text}"
    shared = {
        "import": lambda: {
            "character": None,
            "original": None,
            "encounters": None,
            "fixes": None,
            "maps": None,
            "game": None,
            "money": None,
            "kind": "creature",
            "fields": {"name": f"{text}.", "sheet": {"name": f"{text}."}},
        },
        "bestiary.save": lambda: {"sheet": {"name": text}},
        "bestiary.import": lambda: {"text": f"{text}!: HP 4"},
        "encounter.save": lambda: {"groups": {"creature": a_saved_creature(world)}},
        "table.save": lambda: {"text": rows, "dice": None},
        "character.ready": lambda: {"name": gm.refused("character.ready", name="?")[:-1].rpartition(" and ")[2]},
        "character.edit": lambda: {"class_name": text},
        "character.adjust": lambda: {"by": 1},
        "attack": lambda: {"target": world.foe, "targets": world.foe},
        "say": lambda: {"to": None},
        **dict.fromkeys(("page.show", "page.hide"), lambda: {"to": None, "seen": None, **_NO_PART}),
        "page.share": lambda: {"page": a_section(world)["page"], "seen": None},
        "page.update": lambda: an_outdated_copy(world),
        **dict.fromkeys(("page.add", "page.save"), lambda: {"book": None}),
        **dict.fromkeys(("page.rewrite", "section.note", "section.visit"), lambda: a_section(world)),
        **dict.fromkeys(("section.rename", "section.join", "section.remove"), lambda: a_later_section(world)),
        "section.split": lambda: a_section(world) | {"part": 1, "revision": None},
        "content.rename": lambda: {"content": a_saved_creature(world), "name": f"{text}?"},
        **dict.fromkeys(("button.set", "button.reset", "button.table"), lambda: some_words(world)),
        "emblem.set": lambda: _another_emblem(world),
        "picture.add": lambda: {"on": world.foe, "cut_from": None},
        **dict.fromkeys(("book.remove", "book.rename"), lambda: a_book(world)),
        **dict.fromkeys(("table.roll", "table.open"), lambda: {"table": gm.view.prep.tables[0].id}),
        "table.put_back": lambda: _a_drawn_table(world),
        "button.foe": lambda: some_words(world) | {"sheet": {"name": text}},
        "counter.create": lambda: {"on": world.hero},
        **dict.fromkeys(("counter.adjust", "counter.edit", "counter.delete"), lambda: _a_counter(world)),
        **dict.fromkeys(
            ("money.adjust", "money.give", "money.spend"), lambda: {"holder": world.hero, "by": 1, "amount": 1}
        ),
        "container.edit": lambda: a_container(world),
        "stash.add": lambda: {"to": "stash"},
        "power.save": lambda: {"name": f"{text} again"},
        **dict.fromkeys(("use", "use.save", "power.remove"), lambda: a_power(world)),
        "use.refill": lambda: _a_spent_item(world) if world.rules == "stress" else _a_spent_power(world),
        "steps.run": lambda: {"do": "condition", "on": "target", "amount": None},
        "character.field": lambda: _a_field(world),
        "condition.add": lambda: {"damage": None, "do": "condition", "on": "target", "amount": None},
        "condition.define": lambda: {"content": None, "effects": None},
        "clock.until": lambda: {"time": "23:30"},
        "procedure.save": lambda: {"do": "eat", "on": "target", "amount": None},
        "procedure.run": lambda: {"procedure": gm.view.procedures.each[0].id, "page": None},
        "supplies.mark": lambda: _some_unmarked_food(world),
        "item.eat": lambda: _a_supply(world, "food"),
        "item.light": lambda: _a_supply(world, "light"),
        "item.put_out": lambda: _a_lit_light(world),
        "treasure.take": lambda: _some_treasure(world),
        "bestiary.enter": lambda: {"foe": a_saved_creature(world), "amount": "1"},
        "shop.buy": lambda: an_open_shop(world) | {"name": "Crowbar", "gear": "Crowbar"},
        "shop.open": lambda: some_prices(world),
        "shop.close": lambda: an_open_shop(world),
        "journal.add": lambda: {"kind": "lead", "name": _a_new_name(world), "to": None, **_NO_TIES},
        "journal.edit": lambda: _anns_lead(world) | _NO_TIES,
        **dict.fromkeys(("journal.tick", "journal.remove"), lambda: _anns_lead(world)),
        "journal.note": lambda: a_card(world, "person"),
        "journal.remove_note": lambda: anns_note(world),
        "journal.arrive": lambda: a_card(world, "place"),
        "journal.merge": lambda: a_card(world, "person") | {"into": a_card(world, "person")["card"]},
        "journal.clock": lambda: a_card(world, "faction"),
        **dict.fromkeys(_ON_A_MAP, lambda: a_map(world)),
    }
    own = {
        "luck": {
            "fight.next": lambda: _anns_turn(world),
            **dict.fromkeys(("test", "test.ask"), lambda: {"ability": "str"}),
            "luck.spend": lambda: {"entry": world.ann.do("test", character=world.hero, ability="agi").id},
            "skill.add": lambda: {"name": "Sail"},
            "fumble.rule": lambda: {"entry": world.ann.do("test", character=world.hero, ability="agi", d20=1).id},
        },
        "stress": {
            "item.edit": lambda: {"item": gm.sees(world.hero).items[0].id},
            **dict.fromkeys(("character.create", "character.random"), lambda: _a_background(world)),
            "background.save": lambda: {"name": f"{text} again", "money": None, "hp": None},
            "treat": lambda: {"target": gm.character(text, status="critical")},
            "character.fate": lambda: {"character": _retired_character(world)},
        },
        "burn": {
            "fight.next": lambda: _anns_turn(world),
            **dict.fromkeys(("ally.strike", "ally.help", "ally.act"), lambda: anns_ally(world)),
            **dict.fromkeys(("harm", "heal"), lambda: {"target": anns_ally(world)["ally"]}),
            "shop.open": lambda: {"name": None},
            "challenge.move": lambda: {"by": 1},
            "modifier.add": lambda: {"modifiers": {"might": 1}},
            "challenge.set": lambda: {"target": 3, "characters": None},
            "challenge.start": lambda: {"target": 3},
        },
    }
    return shared | own.get(world.rules, {})


def a_saved_creature(world):
    return world.gm.do("bestiary.save", sheet={"name": f"{world.text} {len(world.gm.view.prep.bestiary)}"}).created[0]


def a_map(world):
    gm, text = world.gm, world.text
    place = {"points": "0,0 1,0 1,1", "x": 0.5, "y": 0.5}
    section = a_section(world)
    picture = "0" * 32
    gm.do("picture.add", on=section["section"], picture=picture)
    map_id = gm.do("map.add", picture=picture, name=text).result["map"]
    pin = gm.do("map.pin", map=map_id, label=text, **place).result["pin"]
    gm.do("map.pin", map=map_id, x=0.1, y=0.1)  # one without a shape
    blot = gm.do("map.blot", map=map_id, points=place["points"]).result["blot"]
    gm.do("map.show", map=map_id, name=text)
    gm.do("map.enter", pin=pin, name=text)
    unused = dict.fromkeys(("book", "brush", "leads_to", "pins", "lookalikes"))
    return {"picture": picture, "map": map_id, "pin": pin, "blot": blot, **place, **section, **unused}


def _a_new_name(world):
    return f"{world.campaign.seq} {world.text}"


def a_card(world, kind):
    return world.gm.do("journal.add", kind=kind, name=_a_new_name(world), text=world.text).result


def _anns_lead(world):
    return world.ann.do("journal.add", kind="lead", name=_a_new_name(world), text=world.text).result


def anns_note(world):
    card = a_card(world, "person")
    return {"note": world.ann.do("journal.note", **card, text=world.text).created[0]}


def a_book(world):
    page = {"title": "Gone", "text": str(len(world.gm.view.prep.pages)), "adventure": world.text}
    return {"book": world.gm.do("import", pages=[page]).result["book"]}


def a_section(world):
    page = write(world.gm, f"Rain, fog\n\n{world.text}", world.text)
    return {"page": page, "section": ask(world.gm, "section", page=page).section.section}


def a_later_section(world):
    return world.gm.do("section.split", section=a_section(world)["section"], part=1).result


def some_words(world):
    return a_section(world) | {
        "words": "Rain, fog",
        "steps": None,
        "do": "loot",
        "on": "target",
        "amount": None,
        "meaning": None,
    }


def an_outdated_copy(world):
    section = a_section(world)
    copy = world.gm.do("page.show", page=section["page"]).result["page"]
    world.gm.do("page.rewrite", section=section["section"], text=world.text)
    return {"page": copy, "seen": None}


def _some_treasure(world):
    mark = f"taken-{len(world.gm.view.prep.pages):012}"
    return {"place": a_section(world)["section"], "mark": mark, "do": "loot", "on": "target", "amount": None}


def some_prices(world):
    page = write(world.gm, f"| Item | Price |\n|-|-|\n| Crowbar | 0 |\n| {world.text} | 1 |", world.text)
    return {"book": None, "section": ask(world.gm, "section", page=page).section.section}


def an_open_shop(world):
    if world.gm.view.has_inventory:
        world.gm.do("shop.open", name=world.text, **some_prices(world))
    return {}


def _a_background(world):
    text = world.text
    if text not in [each.name for each in world.gm.view.library.backgrounds]:
        table = {"question": text, "results": [{"text": text, "gear": [text]}]}
        world.gm.do("background.save", fields={"name": text, "text": text, "names": [text], "tables": [table]})
    return {"background": text}


def _a_drawn_table(world):
    name = f"{world.text} {len(world.gm.view.prep.tables)}"
    table = world.gm.do("table.save", fields={"name": name, "text": "A\nB", "no_repeats": True}).created[0]
    world.gm.do("table.roll", table=table)
    return {"table": table}


def _a_counter(world):
    name = f"{world.text} {len(world.gm.view.counters)}"
    return {"counter": world.gm.do("counter.create", name=name, value=1, on=world.hero).created[0], "by": 1}


def a_power(world):
    name = f"{world.text} {len(world.gm.sees(world.hero).powers)}"
    world.gm.do("power.save", character=world.hero, name=name)
    world.gm.do("use.save", on=world.hero, thing=name, use={"uses": 3})
    return {"on": world.hero, "thing": name, "power": name, "use": None}


def _a_spent_power(world):
    power = a_power(world)
    world.gm.do("use", character=world.hero, thing=power["thing"])
    return power


def _a_spent_item(world):
    """To use a Power there would take the turn."""
    fields = {"name": f"{world.text} {len(world.gm.sees(world.hero).items)}", "slots": 0, "uses": 0, "max_uses": 3}
    world.gm.do("item.add", character=world.hero, fields=fields)
    return {"on": world.hero, "thing": fields["name"]}


def _a_supply(world, supply):
    fields = {"name": world.text, "supply": supply, "uses": 3}
    if world.rules == "luck":
        world.gm.do("gear.save", character=world.hero, **fields)
        return {"item": world.gm.sees(world.hero).gear[-1].id}
    world.gm.do("item.add", character=world.hero, fields=fields | {"slots": 0})
    return {"item": world.gm.sees(world.hero).items[-1].id}


def _a_lit_light(world):
    light = _a_supply(world, "light")
    world.gm.do("item.light", character=world.hero, **light)
    return light


def _some_unmarked_food(world):
    name = f"{world.campaign.seq} rations"
    if world.rules == "burn":
        world.gm.do("stash.add", name=name)
    else:
        world.gm.do("equipment.save" if world.rules == "luck" else "gear.save", fields={"name": name})
    return {}


def _a_field(world):
    name = f"{world.text} {len(world.gm.view.labels.fields)}"
    world.gm.do("game.edit", fields=[*world.gm.view.labels.fields, name])
    return {"field": name}


def _anns_turn(world):
    while world.gm.view.fight.current != world.hero:
        world.gm.do("fight.next")
    return {}


def a_container(world):
    name = f"{world.text} {len(world.gm.view.stash.containers)}"
    return {"container": world.gm.do("container.add", name=name).created[0], "name": f"{name}!"}


def anns_ally(world):
    ally = world.gm.foe(world.text, hp=5)
    world.gm.do("foe.side", foe=ally, side="ally", seat=world.ann.seat.viewer.seat)
    return {"ally": ally}


def _retired_character(world):
    retired = world.gm.character(world.text, status="retired")
    world.gm.do("character.hand", character=retired, seat=world.ann.seat.viewer.seat)
    return retired


def fitting(schema, known, text, definitions=None, name=None):
    """Parameters that fit a schema: all that it requires, all that is `known` by name, and every text."""
    definitions = schema.get("$defs", {}) if definitions is None else definitions
    schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def deeper(inner, inner_name=name):
        return fitting(inner, known, text, definitions, inner_name)

    match schema:
        case {"anyOf": [first, *_]}:
            return deeper(first)
        case _ if name in _GIVEN_WHOLE and name in known:
            return known[name]
        case {"type": "array", "items": items}:
            return [deeper(items)] * max(schema.get("minItems", 1), 1)
        case _ if name in known:
            return known[name]
        case {"enum": [first, *_]}:
            return first
        case {"properties": fields}:
            values, needed = {key: deeper(field, key) for key, field in fields.items()}, schema.get("required", ())
            given = {key: value for key, value in values.items() if key in known or holds(value, text)}
            return {key: "nothing" if values[key] is None else values[key] for key in needed} | {
                key: value for key, value in given.items() if value not in (None, [None])
            }
        case {"pattern": _}:
            return "nothing"
        case {"type": "integer"}:
            return max(schema.get("minimum", 1), 1)
    return {"string": text, "boolean": False}.get(schema.get("type"), {})


def holds(value, text):
    return json.dumps(text)[1:-1] in json.dumps(value)
