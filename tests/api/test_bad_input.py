"""Every action of every game, fed values of the wrong kind, must refuse or work: never crash."""

import random

import pytest

from app.rules.core.errors import Refusal
from app.rules.registry import GAMES
from app.web.rendering import macro
from app.web.screen import GM_PAGES, PAGES, Screen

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


def sample(schema, definitions, ids, rng):
    """A value that mostly fits the schema, so that it gets past validation and into the rules."""
    if rng.random() < 0.06:
        return rng.choice(JUNK)
    schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def deeper(inner):
        return sample(inner if isinstance(inner, dict) else {}, definitions, ids, rng)

    match schema:
        case {"enum": options}:
            return rng.choice(options)
        case {"anyOf": options}:
            return deeper(rng.choice(options))
        case {"properties": fields}:
            needed = schema.get("required", ())
            return {name: deeper(field) for name, field in fields.items() if name in needed or rng.random() < 0.3}
        case {"propertyNames": keys, "additionalProperties": values}:
            return {str(deeper(keys)): deeper(values)}
        case {"type": "array"}:
            return [deeper(schema.get("items")) for _ in range(rng.randint(0, 2))]
        case {"pattern": _}:
            return rng.choice(ids)
    plain = {"integer": [0, 1, 2, 5, 12, -2], "boolean": [True, False], "string": ["d6", "Knife", "<b>x</b>"]}
    return rng.choice(plain.get(schema.get("type"), [None]))


@pytest.mark.parametrize("rules", GAMES)
def test_no_parameters_crash_an_action_or_leave_a_page_that_cannot_be_drawn(party, rules):
    rng, gm, performed = random.Random(1), party.gm, set()
    schemas = {name: action.params.model_json_schema() for name, action in GAMES[rules].actions.items()}
    for _ in range(25):
        if len(party.ann.view.characters) < 2:
            party.ann.character()
            gm.foe()
        view = gm.view
        ids = [thing.id for thing in (*view.characters[:2], *view.foes[:2], *view.prompts[:2], *gm.log(limit=1))]
        for name, schema in schemas.items():
            params = sample(schema, schema.get("$defs", {}), ids, rng)
            try:
                rng.choice([gm, gm, party.ann]).do(name, **params if isinstance(params, dict) else {})
                performed.add(name)
            except Refusal as refusal:
                assert str(refusal).rstrip("”").endswith((".", "?", "…")) or name == "notes.save"  # noqa: PT017
    assert len(performed) > len(schemas) / 3

    for person in (gm, party.ann):
        drawn = [str(macro("log.html", "item")(entry)) for entry in person.log()]
        pages = [page for page in PAGES if person is gm or page not in GM_PAGES]
        for screen in [Screen(page, sheet.id, "") for page in pages for sheet in gm.view.characters[:3]]:
            drawn += screen.regions(screen.context(person.seat, frozenset())).values()
        assert not any("<b>x</b>" in html for html in drawn)
