"""What a new campaign comes with: its game's starter pack, if it has one."""

import json
from functools import cache

from app.rules.core.act import Act
from app.rules.core.documents import Document
from app.rules.core.errors import validated
from app.rules.core.ruleset import Ruleset
from app.rules.table.packs import pieces_in
from app.settings import RESOURCES


def add_starter_content(act: Act) -> None:
    for content in _starter_content(act.game):
        act.add(content.model_copy(update={"id": act.new_id()}))


@cache
def _starter_content(game: Ruleset) -> tuple[Document, ...]:
    file = RESOURCES / "packs" / f"{game.key}.json"
    pieces = pieces_in(game, json.loads(file.read_bytes())) if file.exists() else ()
    return tuple(validated(game.kinds[piece.kind], {**piece.fields, "id": "", "starter": True}) for piece in pieces)
