"""What a new campaign comes with: its game's starter pack, or a preset."""

import json
from functools import cache
from typing import NamedTuple, cast

from app.game_files import presets, starter_pack
from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Malformed, validated
from app.rules.core.tape import Chance, Tape
from app.rules.core.values import Json
from app.rules.core.words import listed
from app.rules.registry import GAMES
from app.rules.table.content import Content
from app.rules.table.game import Game
from app.rules.table.house_rules import change_house_rules
from app.rules.table.importing import import_all
from app.rules.table.labels import labels_to_change
from app.rules.table.packs import import_of, pieces_in
from app.rules.table.steps.starter import as_starter


class Preset(NamedTuple):
    key: str
    name: str
    about: str
    params: Json  # of the action `import`


@cache
def presets_of(game: Game) -> dict[str, Preset]:
    packs = {key: json.loads(file.read_bytes()) for key, file in presets(game).items()}
    return {key: Preset(key, pack["name"], pack["about"], vars(import_of(game, pack))) for key, pack in packs.items()}


class Choice(NamedTuple):
    rules: str
    name: str
    about: str


def choices() -> dict[str, Choice]:
    """What a campaign can play: each game by its key, and then each preset as “stress/cairn”."""
    found = {key: Choice(key, game.name, game.blurb) for key, game in GAMES.items()}
    for key, game in GAMES.items():
        found |= {f"{key}/{each.key}": Choice(key, each.name, each.about) for each in presets_of(game).values()}
    return found


def opening_table(
    game: Game,
    gm: Viewer,
    house_rules: Json,
    chance: Chance,
    *,
    starter: bool = True,
    preset: str | None = None,
    pack: Json | None = None,
) -> Table:
    """A shipped `preset` takes the place of the starter content. A `pack` is imported on top."""
    act = Act(game, Table(), gm, Tape(chance), seed=game.key)  # so starter content is alike down to its ids
    game.set_up(act, house_rules)
    for content in _starter_content(game) if starter and not preset else ():
        act.add(content.model_copy(update={"id": act.new_id()}))
    if not starter:
        labels_to_change(act).built_in_characters = False
    table = apply(Table(), act.outcome().changes, game.kinds)
    act = Act(game, table, gm, Tape(chance), seed="preset")
    if preset:
        _apply_preset(act, game, preset, starter=starter)
        change_house_rules(act, house_rules)
    if pack:
        import_all(act, pack)
    return apply(table, act.outcome().changes, game.kinds)


def _apply_preset(act: Act, game: Game, key: str, *, starter: bool) -> None:
    known = presets_of(game)
    if key not in known:
        raise Malformed(f"{game.name} has no preset “{key}”." + (f" It has {listed(known)}." if known else ""))
    import_all(act, known[key].params | ({} if starter else {"content": ()}))
    labels_to_change(act).preset = key
    for content in act.all(Content):
        content.starter = True


@cache
def _starter_content(game: Game) -> tuple[Document, ...]:
    file = starter_pack(game)
    pieces = pieces_in(game, json.loads(file.read_bytes())) if file else ()
    contents = (validated(game.kinds[piece.kind], {**piece.fields, "id": ""}) for piece in pieces)
    return tuple(as_starter(game, cast("Content", content)) for content in contents)
