"""Any action, with parameters drawn from its schema and from whatever is on the table."""

from app.rules.table.content import Content

# For each parameter that names something, where such things are found: kinds of document, or rows of a sheet.
NAMES_OF = {
    "character characters patient to holder": "character",
    "foe foes attacker ally": "foe",
    "target targets combatant combatants before by at_risk opponent on": "character foe",
    "prompt": "prompt",
    "condition": "condition",
    "roll": "saved_roll",
    "page": "page handout",
    "section leads_to": "section",
    "book": "book",
    "creature": "creature",
    "encounter": "encounter",
    "table": "random_table",
    "content fallout": "content",
    "weapon": "weapons",
    "item": "items gear things loot",
    "injury": "injuries",
    "card": "cards",
    "burn": "burns",
    "modifier effect level": "modifiers levels",
    "counter": "counter",
    "container": "container",
    "note": "journal_note",
    "map": "map",
    "pin": "pin",
    "blot": "blot",
}
SOURCES = {name: sources.split() for names, sources in NAMES_OF.items() for name in names.split()}
SECRET = "%%shh%%"  # in whatever the GM names
WELLS = ("# Rim\n\nDeep, dark.", "# Lip\n\nDeep, dark. %% Dry. %%\n\n## Toad\n\nHP 3")
CONDITIONS = ("Held", "Held", "Asleep", "Bleeding", "Poisoned")
COINS = {"steps": [{"do": "money", "amount": 9}], "mark": "taken-0123456789ab"}
WORDS = {
    "words": ["Deep, dark"],
    "time": ["23:30"],
    "expression": ["d6", "d20<=10"],
    "amount": ["d6", "3"],
    "dice": ["d6"],
    "text": ["1-3 Rain\n4-6 Fog"],
}


class Chooser:
    def __init__(self, table, chance):
        self.table, self.chance = table, chance
        self.holder = None  # the last figure that was chosen, whose rows come next

    def value(self, schema, definitions, name=""):
        schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        choice = self.chance.choice
        match schema:
            case {"enum": options}:
                return choice(options)
            case {"anyOf": options}:
                return self.value(choice([each for each in options if each.get("type") != "null"]), definitions, name)
            case {"properties": fields}:
                wanted = [each for each in fields if each in schema.get("required", ()) or self.chance.random() < 0.25]
                wanted.sort(key=lambda each: each not in ("character", "foe", "by"))
                return {each: self.value(fields[each], definitions, each) for each in wanted}
            case {"propertyNames": keys, "additionalProperties": values}:
                key = self.value({"type": "string"} | keys, definitions, "content" if name == "copies" else "combatant")
                return {key: self.value(values, definitions)}
            case {"type": "array"}:
                return [self.value(schema.get("items", {}), definitions, name) for _ in range(choice((1, 1, 2, 4)))]
            case {"type": "integer"}:
                return min(
                    max(choice((-2, 0, 1, 1, 2, 3, 6, 12)), schema.get("minimum", -99)), schema.get("maximum", 99)
                )
            case {"type": "boolean"}:
                return self.chance.random() < 0.4
            case {"pattern": _}:
                return self.thing(name)
            case {"type": "string"}:
                return self.word(name)
        return {}

    def thing(self, name):
        sources = SOURCES.get(name, ())
        found = [
            each for each in self.table if each.kind in sources or ("content" in sources and isinstance(each, Content))
        ]
        found += [row for source in sources for row in getattr(self.holder, source, ())]
        if not found:
            return "none"
        kind = self.chance.choice(sorted({type(each) for each in found}, key=repr))
        chosen = self.chance.choice([each for each in found if type(each) is kind])
        if name in ("character", "foe", "by"):
            self.holder = chosen
        return chosen.id

    def word(self, name):
        if name in ("equipment", "gear"):
            return self.chance.choice(
                [each.name for each in self.table if each.kind in ("equipment", "gear")] or ["none"]
            )
        if name == "weapon":
            return "Unarmed"
        return self.chance.choice(WORDS.get(name) or [f"Thing {self.chance.randrange(999)} {SECRET}"])


def _on_maps(view, chance):
    if not view.maps:
        yield "import", {"maps": [{"name": "Cave", "picture": "a" * 32, "pins": [{"x": 0, "y": 1}]}]}
        return
    here, there = chance.choice(view.maps), chance.choice(view.maps)
    shape = {"map": here.id, "points": [[chance.random(), chance.random()] for _ in range(3)]}
    yield chance.choice(("map.reveal", "map.cover", "map.blot")), shape
    yield "map.pin", {**shape, "x": 0.5, "y": 0.5, "leads_to": None if there is here else there.id}
    yield from [("map.add", {"picture": here.picture})] * (len(view.maps) < 2)
    yield "map.hide" if here.shown else "map.show", {"map": here.id}
    yield from (("pin.hide" if each.shown else "map.enter", {"pin": each.id}) for each in here.pins[-1:])
    yield from (("map.unblot", {"blot": each.id}) for each in here.blots[:1])


def _in_the_journal(view, chance):
    kind = chance.choice(("person", "place", "faction", "lead"))
    yield "journal.add", {"kind": kind, "name": chance.choice(("Odo", "The Well")), "text": chance.choice(WELLS)}
    for card in chance.sample(view.journal, min(len(view.journal), 1)):
        of_its_kind = {"place": "journal.arrive", "faction": "journal.clock", "lead": "journal.tick"}
        yield of_its_kind.get(card.kind, "journal.remove"), {"card": card.id}
        yield chance.choice(("journal.note", "journal.edit")), {"card": card.id, "text": "Ask Odo."}
        for other in [each for each in view.journal if each.kind == card.kind and each.id != card.id][:1]:
            yield "journal.merge", {"card": card.id, "into": other.id}


def rare_moves(game, view, chance):
    """Those that need the table to be just so, and the steps that bring it there."""
    hero, other, foe = chance.choice(view.characters), chance.choice(view.characters), chance.choice(view.foes)
    mine = {"character": hero.id}
    yield from (("prompt.dismiss", {"prompt": each.id}) for each in view.prompts[:1])
    yield from (("prompt.dismiss", {"prompt": each.id}) for each in view.prompts if each.kind == "broken")
    yield from (("prompt.decline", {"prompt": p.id}) for p in view.prompts * 4 if p.kind in ("gift", "free_attack"))
    yield from (("encounter.start", {"encounter": each.encounter.id}) for each in view.prep.encounters[:1])
    if not view.prep.encounters:
        groups = [{"creature": each.id} for each in view.prep.bestiary[:1]]
        yield "encounter.save", {"fields": {"name": "Ambush", "groups": groups}}
    yield from (("table.roll", {"table": each.id}) for each in view.prep.tables[:1])
    yield from (("content.edit", {"content": it.id, "fields": {"no_repeats": True}}) for it in view.prep.tables[:1])
    yield from (("table.put_back", {"table": each.id}) for each in view.prep.tables if each.drawn)
    if not view.prep.tables:
        yield "table.save", {"fields": {"name": "Weather", "text": "1-3 Rain\n4-6 Fog"}}
    yield "condition.add", {"targets": [chance.choice([hero, foe]).id], "name": chance.choice(CONDITIONS), "rounds": 2}
    yield from (("condition.shake_off", {"condition": each.id}) for each in hero.marks * 2 if each.can_shake_off)
    yield from _on_maps(view, chance)
    yield from _in_the_journal(view, chance)
    yield from _things(game, view, hero, other, chance)
    yield from chance.sample(_between_fights(game, view, hero), 3)
    yield from chance.sample(_for_an_ally(game, view, hero, foe), 2)
    if game == "luck":
        yield (
            ("fight.end", {})
            if view.fight
            else ("fight.start", {"combatants": [hero.id, foe.id], "players_roll": True})
        )
        yield "freeze.end" if hero.frozen else "freeze", mine
        yield "harm", {"target": hero.id, "amount": 9}
        yield "skill.add", {"name": "Sail", "ability": "agi"}
        yield "test", {**mine, "ability": "agi", "faces": {"d20": [1]}}
        yield "defend", {**mine, "attacker": foe.id, "advantage": True}
        yield "character.edit", {**mine, "sheet": {"armor": 1, "max_armor": 2, "hp": 1, "luck": 3}}
        yield from (("treat", {**mine, "patient": each.id}) for each in view.characters * 4 if each.status == "dying")
        yield from (("injury.remove", {**mine, "injury": each.id}) for each in hero.injuries)
        yield from [("broken.ask", mine)] * hero.broken_roll_put_off + [("armor.repair", mine)]
    elif game == "stress":
        yield "character.edit", {**mine, "sheet": {"abilities": {"str": 3, "dex": 2}, "capacity": hero.slots_used + 1}}
        yield (
            "attack",
            {"attacks": [{"by": chance.choice([hero, foe]).id}], "targets": [chance.choice([other, foe]).id]},
        )
        yield "character.edit", {**mine, "sheet": {"capacity": max(hero.slots_used, 1)}, "fill": True}
        yield from [("fatigue.take", mine)] * 3 * (not hero.slots_free)
        yield "sleep", {**mine, "restore": "abilities"}
        yield "harm", {"target": hero.id, "amount": hero.hp, "pierce": True}
        yield "harm", {"target": hero.id, "amount": hero.hp + 1, "pierce": True, "kind": "stress"}
        yield from (("scar.recover", {**mine, "scar": scar.id}) for scar in hero.scars * 3)
        giver, taker = view.characters[0], view.characters[:2][-1]
        if taker.slots_used + 1 != taker.capacity:
            yield "character.edit", {"character": taker.id, "sheet": {"capacity": taker.slots_used + 1}}
        yield from (("item.give", {"character": giver.id, "item": each.id, "to": taker.id}) for each in giver.items[:3])
        yield "money.give", {"holder": "stash", "to": taker.id, "amount": 100}
        yield from [("fight.start", {"combatants": [hero.id, foe.id]})] * (not view.fight)
        yield from [("fight.open", {})] * 6 * bool(view.fight and not view.fight.has_opened)
        yield from [("house_rules.set", {"hand_dice": True})] * (not view.fight)
        for doer in view.fight.waiting * 2 if view.fight else ():
            targets = view.targets.enemies_of(doer)[:1]
            yield "attack", {"attacks": [{"by": doer}], "targets": targets}
        yield from [("attack.again", {}), ("side.resolve", {})] * 3 * bool(view.fight)
    else:
        yield "harm", {"target": hero.id, "amount": 99}
        cards = chance.sample(view.library.cards, min(1, len(view.library.cards)))
        yield from (("card.commit", {**mine, "commit": [{"card": each.id, "mode": "burn"}]}) for each in hero.hand[:1])
        yield from (("deck.choose", {**mine, "copies": {each.id: 0}}) for each in cards)
        yield from (("deck.save", {"fields": {"name": "Lean", "cards": [{"card": each.name}]}}) for each in cards)
        yield from (("deck.give", {**mine, "content": each.id}) for each in view.library.decks)
        yield from (("level.grant", {"characters": [hero.id], "content": it.id}) for it in view.library.levels[:1])
        yield from (("level.remove", {**mine, "level": each.id}) for each in hero.levels[:1])


def _between_fights(game, view, hero):
    mine = {"character": hero.id}
    steps = [{"do": "eat"}, {"do": "time", "amount": 25}, {"do": "burn_light"}]
    moves = [
        ("procedure.save", {"fields": {"name": "March", "steps": steps}}),
        *(("procedure.run", {"procedure": each.id}) for each in view.procedures.each),
        *(("character.sit_out", {"character": each.id, "out": False}) for each in view.characters * 3 if each.sits_out),
        ("supplies.mark", {}),
    ]
    if game == "burn":
        return [*moves, ("stash.add", {"name": "Rations"})]
    for supply, fields in {"food": {"name": "Rations"}, "light": {"name": "Candle", "burns_for": 10}}.items():
        fields |= {"uses": 2, "supply": supply}
        in_a_slot = ("item.add", {**mine, "fields": fields | {"slots": 0}})
        moves.append(("gear.save", {**mine, **fields, "quantity": 2}) if game == "luck" else in_a_slot)
    for thing in (each for each in (hero.gear if game == "luck" else hero.items) if each.supply):
        action = "item.eat" if thing.supply == "food" else "item.put_out" if thing.flame else "item.light"
        moves.append((action, {**mine, "item": thing.id}))
    return moves


def _things(game, view, hero, other, chance):
    mine, check = {"character": hero.id}, {"luck": "test", "stress": "save", "burn": "challenge"}[game]
    steps = [
        {"do": check, "ability": "might" if game == "burn" else "str"},
        {"do": "harm", "amount": 2, "if_failed": True},
    ]
    book = chance.choice([None, *(each.id for each in view.prep.books)])
    moves = [
        ("use.save", {"on": hero.id, "thing": "Trick", "use": {"steps": steps, "uses": 2, "refill": "scene"}}),
        ("use", {**mine, "thing": "Trick", "targets": [chance.choice([other, *view.foes]).id]}),
        ("import", {"pages": [{"title": "Well", "text": chance.choice(WELLS), "adventure": "Pit"}], "book": book}),
        ("game.edit", {"names": {"hp": "Vigour"}, "fields": ["Bonds"]}),
        ("character.field", {**mine, "field": "Bonds", "text": chance.choice(["A debt", ""])}),
        ("emblem.set", {"on": chance.choice([hero, *view.foes]).id, "emblem": chance.choice(["owl", "fox", None])}),
        ("picture.add", {"on": view.foes[0].id, "picture": "0" * 32}),
        *(("picture.remove", {"on": each.id}) for each in view.foes if each.portrait),
        *(("page.hide" if each.shown_to else "page.show", {"page": each.id}) for each in view.prep.pages[:2]),
        *(("page.update", {"page": each.id}) for each in view.prep.handouts),
        *(("page.save", {"page": it.id, "title": "Well", "text": chance.choice(WELLS)}) for it in view.prep.pages[:2]),
        ("steps.run", {"steps": steps, "targets": [other.id]}),
        *(("treasure.take", {"place": each.id, **COINS}) for each in view.prep.pages[:1]),
        *(("bestiary.enter", {"foe": each.id, "alias": "A shape"}) for each in view.prep.bestiary[:1]),
        ("money.adjust", {"holder": chance.choice(["stash", hero.id]), "by": 500}),
        ("stash.add", {"name": chance.choice(["Revolver", "Stab vest"]), "to": chance.choice(["stash", "scene"])}),
        ("counter.create", {"name": "Torch", "value": 3, "max": 3, "tick": {"by": -1, "rounds": 1}}),
        *(("power.remove", {**mine, "power": each.name}) for each in hero.powers[1:2] or hero.powers[:1]),
        *(("counter.edit", {"counter": each.id, "paused": not each.paused}) for each in view.counters[:1]),
        *(("stash.move", {"item": each.id, "to": "scene"}) for each in view.stash.items[:1]),
    ]
    if game == "luck":
        moves += [("armor.wear", {**mine, "item": each}) for each in hero.carried_armor]
        moves += [("item.reload", {**mine, "item": each.id}) for each in hero.weapons if each.spent] * 3
        moves += [
            ("attack", {**mine, "target": view.foes[0].id, "weapon": each.id}) for each in hero.weapons if each.max_uses
        ]
    if game == "stress":
        moves.append(("item.add", {**mine, "fields": {"name": "Flare gun", "slots": 0, "uses": 0, "max_uses": 2}}))
        moves += [("item.reload", {**mine, "item": each.id}) for each in hero.items if each.can_be_reloaded]
    spent = [thing for thing, use in hero.uses.items() if use.left != use.uses]
    refills = [("use.refill", {"on": hero.id, "thing": thing}) for thing in spent]
    return [*chance.sample(moves, 7), *refills, _towards_spending_a_use(hero)]


def _for_an_ally(game, view, hero, foe):
    ally = view.figure(view.targets.allies[0]) if view.targets.allies else None
    if ally is None:
        return [("foe.create", {"sheet": {"name": "Porter", "hp": 5}, "side": "ally"})] * 2
    its = {"character": ally.id}
    moves = [
        ("money.adjust", {"holder": ally.id, "by": 60}),
        ("kit.pass_on", {**its, "to": hero.id}),
        *(("stash.take", {**its, "item": each.id}) for each in view.stash.items[:2]),
    ]
    for thing in ally.kit.things[:1]:
        this = {**its, "item": thing.id}
        moves += [("item.give", {**this, "to": "stash"}), ("item.drop", this), ("shop.sell", {**this, "price": 2})]
    if game == "burn":
        moves.append(("ally.strike", {"ally": ally.id, "target": foe.id}))
        moves += [("ally.help", {"ally": ally.id, "character": each}) for each in ally.could_help]
    return moves


def _towards_spending_a_use(hero):
    trick = next((each for each in hero.powers if each.name == "Trick"), None)
    if trick is None:
        return "power.save", {"character": hero.id, "name": "Trick"}
    if not trick.uses:
        return "use.save", {"on": hero.id, "thing": "Trick", "use": {"uses": 2}}
    return "use", {"character": hero.id, "thing": "Trick"}
