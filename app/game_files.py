"""Where a game's templates, styles, starter pack and adventure are.

A game's package is laid out as Tableside is: `templates/<key>/`, `static/games/<key>.css` and `packs/<key>.json`,
with presets in `packs/<key>/`, beside the module that holds its class. What it lacks comes from the game it extends.
"""

import inspect
from pathlib import Path

from app.rules.registry import GAMES
from app.rules.table.game import Game
from app.settings import RESOURCES


def roots() -> list[Path]:
    """The folders that may hold `templates`, `static` and `packs`. Tableside's own comes first."""
    classes = (each for game in GAMES.values() for each in game.lineage())
    return list(dict.fromkeys([RESOURCES, *(Path(inspect.getfile(each)).parent for each in classes)]))


def lineage_of(key: str) -> list[str]:
    """A game's key, and then those of the games that it extends. Empty if it is no game's."""
    for game in GAMES.values():
        keys = [each.key for each in game.lineage()]
        if key in keys:
            return keys[keys.index(key) :]
    return []


def starter_pack(game: Game) -> Path | None:
    files = (root / "packs" / f"{each.key}.json" for each in game.lineage() for root in roots())
    return next((file for file in files if file.exists()), None)


def starter_adventure(game: Game, preset: str = "") -> Path | None:
    """Its Markdown. The pictures that it names lie beside it, and the pins of its maps in a folder, `maps`."""
    names = [f"{game.key}/{preset}"] if preset else [each.key for each in game.lineage()]
    files = (root / "packs" / f"{name}-adventure.md" for name in names for root in roots())
    return next((file for file in files if file.exists()), None)


def presets(game: Game) -> dict[str, Path]:
    """By name. A preset's own adventure lies beside it, as `<name>-adventure.md`."""
    return {file.stem: file for root in roots() for file in sorted((root / "packs" / game.key).glob("*.json"))}
