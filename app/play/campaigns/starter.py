"""What a new campaign comes with: its game's starter pack, or a preset."""

from typing import NamedTuple

from app.play.shipped import presets_of, shipped_content, starter_content
from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed
from app.rules.core.tape import Chance, Tape
from app.rules.core.values import Json
from app.rules.core.words import listed
from app.rules.registry import GAMES
from app.rules.table.content import Content
from app.rules.table.files.importing import import_all
from app.rules.table.files.outcomes import EVERYTHING
from app.rules.table.game import Game
from app.rules.table.house_rules import change_house_rules
from app.rules.table.labels import labels_to_change
from app.rules.table.variant.preset import Preset, variant_of

OFFERED_FIRST = "stress/cairn"  # it has the most published adventures to bring


class Choice(NamedTuple):
    rules: str
    name: str
    about: str
    look: str = ""  # a preset's own colour


def choices() -> dict[str, Choice]:
    """What a campaign can play: each game by its key, and each preset as “stress/cairn”."""
    found = {key: Choice(key, game.name, game.blurb) for key, game in GAMES.items()}
    for key, game in GAMES.items():
        for each in presets_of(game).values():
            found[f"{key}/{each.key}"] = Choice(key, each.name, each.about, each.pack.get("game", {}).get("look", ""))
    return dict(sorted(found.items(), key=lambda choice: choice[0] != OFFERED_FIRST))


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
    """A shipped `preset` takes the place of the starter content. Without one, a `pack` is imported on top of that."""
    act = Act(game, Table(), gm, Tape(chance), seed=game.key)  # so starter content is alike down to its ids
    game.set_up(act, house_rules)
    for content in starter_content(game) if starter and not preset else ():
        act.add(content.model_copy(update={"id": act.new_id()}))
    if not starter:
        labels_to_change(act).built_in_characters = False
    table = apply(Table(), act.changes(), game.kinds)
    act = Act(game, table, gm, Tape(chance), seed="preset")
    if preset:
        pack = _shipped(game, preset) | ({} if starter else {"content": ()})
    if pack:
        _begin_with(act, game, pack)
        change_house_rules(act, house_rules)
    if preset:
        labels_to_change(act).preset = preset
    return apply(table, act.changes(), game.kinds)


def _shipped(game: Game, key: str) -> Json:
    known = presets_of(game)
    if key not in known:
        raise Malformed(f"{game.name} has no preset “{key}”." + (f" It has {listed(known)}." if known else ""))
    return known[key].params


def _begin_with(act: Act, game: Game, pack: Json) -> None:
    """A pack that another GM made holds their own work beside the starter content, and that is not to go with it."""
    import_all(act, pack | {"replace": [EVERYTHING]})
    shipped = shipped_content(game)
    for content in act.all(Content):
        content.starter = any(not content.differences(same) for same in shipped if same.key == content.key)
    if pack.get("game") or pack.get("house_rules"):
        act.add(Preset(game=variant_of(act), house_rules=pack.get("house_rules") or {}))
