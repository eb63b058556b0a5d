"""What a new campaign comes with: its game's starter pack, if it has one."""

import json
from functools import cache

from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import validated
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Chance, Tape
from app.rules.core.values import Json
from app.rules.table.packs import pieces_in
from app.settings import RESOURCES


def opening_table(game: Ruleset, gm: Viewer, house_rules: Json, chance: Chance) -> Table:
    act = Act(game, Table(), gm, Tape(chance), seed=game.key)  # so starter content is alike down to its ids
    game.set_up(act, house_rules)
    for content in _starter_content(act.game):
        act.add(content.model_copy(update={"id": act.new_id()}))
    return apply(Table(), act.outcome().changes, game.kinds)


@cache
def _starter_content(game: Ruleset) -> tuple[Document, ...]:
    file = RESOURCES / "packs" / f"{game.key}.json"
    pieces = pieces_in(game, json.loads(file.read_bytes())) if file.exists() else ()
    return tuple(validated(game.kinds[piece.kind], {**piece.fields, "id": "", "starter": True}) for piece in pieces)
