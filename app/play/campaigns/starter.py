"""What a new campaign comes with: its game's starter pack, if it has one."""

import json
from functools import cache
from typing import cast

from app.game_files import starter_pack
from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import validated
from app.rules.core.tape import Chance, Tape
from app.rules.core.values import Json
from app.rules.table.content import Content
from app.rules.table.game import Game
from app.rules.table.packs import pieces_in
from app.rules.table.steps.starter import as_starter


def opening_table(game: Game, gm: Viewer, house_rules: Json, chance: Chance) -> Table:
    act = Act(game, Table(), gm, Tape(chance), seed=game.key)  # so starter content is alike down to its ids
    game.set_up(act, house_rules)
    for content in _starter_content(game):
        act.add(content.model_copy(update={"id": act.new_id()}))
    return apply(Table(), act.outcome().changes, game.kinds)


@cache
def _starter_content(game: Game) -> tuple[Document, ...]:
    file = starter_pack(game)
    pieces = pieces_in(game, json.loads(file.read_bytes())) if file else ()
    contents = (validated(game.kinds[piece.kind], {**piece.fields, "id": ""}) for piece in pieces)
    return tuple(as_starter(game, cast("Content", content)) for content in contents)
