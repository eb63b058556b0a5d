"""Pressing every button there is, with whatever comes to hand."""

import random
from contextlib import suppress
from functools import partial

from app.play.campaigns import previews
from app.rules.core.errors import Refusal

JUNK = [
    None,
    True,
    -1,
    0,
    1,
    3,
    10**30,
    1.5,
    "",
    " ",
    "d6",
    "d6/0",
    "0-d6",
    "\0",
    "\ud800",
    "<b>x</b>",
    "x" * 3000,
    [],
    {},
]
# For a parameter with one of these names, the kind of document that it means.
KIND_NAMED = {"book": "book", "page": "page", "section": "section", "map": "map", "pin": "pin", "card": "journal_card"}


def sample(schema, definitions, ids, rng, name=""):
    """A value that mostly fits the schema, so that it gets past validation and into the rules."""
    if rng.random() < 0.06:
        return rng.choice(JUNK)
    schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def deeper(inner, name=name):
        return sample(inner if isinstance(inner, dict) else {}, definitions, ids, rng, name)

    match schema:
        case {"enum": options}:
            return rng.choice(options)
        case {"anyOf": options}:
            return deeper(rng.choice(options))
        case {"properties": fields}:
            needed = schema.get("required", ())
            return {each: deeper(fields[each], each) for each in fields if each in needed or rng.random() < 0.3}
        case {"propertyNames": keys, "additionalProperties": values}:
            return {str(deeper(keys)): deeper(values)}
        case {"type": "array"}:
            return [deeper(schema.get("items")) for _ in range(rng.randint(0, 2))]
        case {"pattern": _}:
            return rng.choice(ids(name))
    plain = {"integer": [0, 1, 2, 5, 12, -2], "boolean": [True, False], "string": ["d6", "Knife", "<b>x</b>"]}
    return rng.choice(plain.get(schema.get("type"), [None]))


def _ids_for(gm, usual, name):
    kind = KIND_NAMED.get(name)
    meant = [each.id for each in gm.seat.campaign.table if each.kind == kind] if kind else []
    return [*meant[-3:], usual[0]] if meant else usual


def _lay_out_a_book(gm):
    """With a map and someone who has been met, unless the last round has left them."""
    if not gm.view.maps:
        page = {"title": "Well", "text": "# 1. Rim\n\nDeep.\n\nDark.\n\n# 2. Foot\n\nDry.", "adventure": "Pit"}
        gm.do("import", pages=[page], maps=[{"name": "Cave", "picture": "a" * 32, "pins": [{"x": 0, "y": 1}]}])
    if not gm.view.journal:
        gm.do("journal.add", kind="person", name="Odo")


def press_everything(party, rounds, seed=1, but=()):
    """Yields the name of each action that was tried, with its refusal or None."""
    rng, gm = random.Random(seed), party.gm
    schemas = {name: action.params.model_json_schema() for name, action in gm.seat.campaign.game.actions.items()}
    for name in but:
        del schemas[name]
    for _ in range(rounds):
        if len(party.ann.view.characters) < 2:
            party.ann.character()
            gm.foe()
        _lay_out_a_book(gm)
        view = gm.view
        usual = [thing.id for thing in (*view.characters[:2], *view.foes[:2], *view.prompts[:2], *gm.log(limit=1))]
        ids = partial(_ids_for, gm, usual)
        for name, schema in schemas.items():
            params = sample(schema, schema.get("$defs", {}), ids, rng)
            try:
                rng.choice([gm, gm, party.ann]).do(name, **params if isinstance(params, dict) else {})
            except Refusal as refusal:
                yield name, refusal
            else:
                yield name, None


def ask_everything(party, rounds, seed=1):
    """Yields the name of each preview that gave an answer."""
    rng, gm = random.Random(seed), party.gm
    _lay_out_a_book(gm)
    ids = partial(
        _ids_for, gm, [each.id for each in (*gm.view.characters[:2], *gm.view.foes[:1], *gm.view.prompts[:1])]
    )
    for name, preview in gm.seat.campaign.game.previews.items():
        schema = preview.params.model_json_schema()
        for _ in range(rounds):
            params = sample(schema, schema.get("$defs", {}), ids, rng)
            asker = rng.choice([gm, gm, party.ann])
            with suppress(Refusal):
                previews.ask(asker.campaigns, asker.seat, name, params if isinstance(params, dict) else {})
                yield name
