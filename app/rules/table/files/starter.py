"""Starter content: its steps, prices and ammunition, which an older campaign can take later, and doing without it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Refusal
from app.rules.core.values import Json
from app.rules.core.words import plural
from app.rules.table.content import Content
from app.rules.table.figures import Figure
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.labels import labels_of
from app.rules.table.prep.encounters import foes_needed
from app.rules.table.variant.editing import change_game
from app.rules.table.variant.preset import Variant

Additions = Mapping[str, Json]  # by the name of a thing, the fields to give it


def by_name(**fields: Mapping[str, object]) -> Additions:
    """From each field's values by name."""
    names = {name for values in fields.values() for name in values}
    return {name: {field: values[name] for field, values in fields.items() if name in values} for name in names}


def additions_to(document: Document, additions: Additions) -> Json:
    """The fields that would change. Whatever someone has filled in stays as it is."""
    if not isinstance(document, Figure) and not (isinstance(document, Content) and document.starter):
        return {}
    enriched = _enriched(document, additions)
    return {name: value for name, value in vars(enriched).items() if value != vars(document)[name]}


def as_starter(game: Hooks, content: Content) -> Content:
    """A piece of the starter pack as a new campaign gets it."""
    marked = content.model_copy(update={"starter": True})
    return marked.model_copy(update=additions_to(marked, game.starter_additions))


def _enriched(value: Any, additions: Additions) -> Any:
    if isinstance(value, tuple):
        return tuple(_enriched(each, additions) for each in value)
    if not isinstance(value, BaseModel):
        return value
    fields = type(value).model_fields
    offered = additions.get(getattr(value, "name", ""), {})
    blank = {name: new for name, new in offered.items() if name in fields and not getattr(value, name)}
    inner = {name: _enriched(each, additions) for name, each in vars(value).items()}
    return type(value).model_validate(vars(value) | inner | blank) if blank else value.model_copy(update=inner)


def lacks_additions(table: Table, additions: Additions) -> bool:
    return not labels_of(table).preset and any(additions_to(content, additions) for content in table.all(Content))


@action("starter.update", Who.GM)
def update_starter(act: Act, params: Nothing) -> None:
    """Give unedited starter content, and the copies of it on sheets, the steps, prices and ammunition that it lacks."""
    changed = 0
    for document in (*act.all(Content), *act.all(Figure)):
        fields = additions_to(document, hooks(act).starter_additions)
        changed += bool(fields)
        for name, value in fields.items():
            setattr(document, name, value)
    if not changed:
        raise Refusal("The starter content has all its steps already.")
    act.announce("Starter Powers, gear and foes now have their steps")
    act.say(f"{changed} of them changed", to=GM_ONLY)


@action("starter.remove", Who.GM)
def remove_starter(act: Act, params: Nothing) -> None:
    """Remove all the starter content that has not been edited and that no encounter needs. Sheets keep their copies."""
    needed = foes_needed(act)
    unwanted = [each for each in act.all(Content) if each.starter and each.id not in needed]
    for each in unwanted:
        act.remove(each)
    if not change_game(act, Variant(built_in_characters=False)) and not unwanted:
        raise Refusal("There is no starter content left.")
    act.announce("The GM removes the starter content")
    act.say(plural(len(unwanted), "thing"), to=GM_ONLY)
