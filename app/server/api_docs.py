"""The API's reference pages, drawn from its own descriptions. They need no script and no other host."""

from fastapi import APIRouter, Request, Response

from app.api.rules import terms_of
from app.rules.core.errors import Missing
from app.rules.registry import GAMES
from app.web.templating.rendering import html

router = APIRouter(prefix="/api/v1/docs")


@router.get("")
def routes_page(request: Request) -> Response:
    return html("api/routes.html", api=request.app.openapi(), games=GAMES, here=None)


@router.get("/{key}")
def game_page(key: str) -> Response:
    if key not in GAMES:
        raise Missing("There is no such game.")
    terms = terms_of(GAMES[key])
    return html("api/game.html", terms=terms, games=GAMES, here=key)
