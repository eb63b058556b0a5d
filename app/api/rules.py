"""What each game lets a program do."""

from collections.abc import Callable
from functools import cache, partial
from inspect import getdoc
from typing import Annotated, Any, Literal, cast

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.description import standard
from app.play.log.entry import REVEAL, STAR, UNDO, UNSTAR
from app.play.writing.request import ForEntry
from app.play.writing.reveal import reveal
from app.play.writing.stars import star, unstar
from app.play.writing.undo import Undo, undo
from app.rules.core.action import Who
from app.rules.core.documents import Table
from app.rules.core.values import Json
from app.rules.registry import GAMES
from app.rules.table.game import Game
from app.rules.table.house_rules import HouseRules, describe

router = APIRouter(prefix="/api/v1")

Schema = Annotated[Json, Field(description="A JSON schema.")]


class PreviewTerms(BaseModel):
    summary: str
    params: Schema


class ActionTerms(PreviewTerms):
    who: Annotated[
        Literal["anyone", "gm", "prompted"], Field(description="`prompted` is reached only through `prompt.answer`.")
    ]


class GameTerms(BaseModel):
    name: str
    house_rules: Schema
    actions: dict[str, ActionTerms]
    previews: dict[str, PreviewTerms]


@router.get("/rules")
def describe_rules() -> dict[str, GameTerms]:
    """Each game's house rules, actions and previews, with JSON schemas."""
    return {key: terms_of(game) for key, game in GAMES.items()}


@cache
def terms_of(game: Game) -> GameTerms:
    actions = {name: _action(a.function, a.params, a.who) for name, a in game.actions.items()}
    actions |= {UNDO: _action(undo, Undo, Who.ANYONE), REVEAL: _action(reveal, ForEntry, Who.GM)}
    actions |= {STAR: _action(star, ForEntry, Who.ANYONE), UNSTAR: _action(unstar, ForEntry, Who.ANYONE)}
    previews = {name: PreviewTerms(**_terms(p.function, p.params)) for name, p in game.previews.items()}
    house_rules = standard(game.kinds[HouseRules.kind].model_json_schema())
    del house_rules["properties"]["id"]
    house_rules.pop("required", None)
    for rule in describe(cast("type[HouseRules]", game.kinds[HouseRules.kind])(), game.words(Table())):
        texts = {"title": rule.title, "description": rule.explanation, "choices": rule.choices}
        house_rules["properties"][rule.key] |= texts
    return GameTerms(name=game.name, house_rules=house_rules, actions=actions, previews=previews)


def _action(function: Callable[..., Any], params: type[BaseModel], who: Who) -> ActionTerms:
    return ActionTerms(**_terms(function, params), who=who.value)


def _terms(function: Callable[..., Any], params: type[BaseModel]) -> Json:
    if isinstance(function, partial):  # bound to its game
        function = function.func
    return {"summary": getdoc(function) or "", "params": standard(params.model_json_schema())}
