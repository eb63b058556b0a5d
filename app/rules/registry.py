"""The games that Tableside plays: its own, and any that a package offers under the entry point `tableside.games`."""

import logging
from importlib.metadata import EntryPoint, entry_points

from app.rules.burn import CommitAndBurn
from app.rules.luck import LuckAndNerve
from app.rules.stress import StressAndFallout
from app.rules.table.game import Game

GAMES: dict[str, Game] = {game.key: game for game in (LuckAndNerve(), StressAndFallout(), CommitAndBurn())}


def _register(entry_point: EntryPoint) -> None:
    try:
        game = entry_point.load()()
        if not isinstance(game, Game):
            raise TypeError("it is not a subclass of Game")
        if game.key in GAMES:
            raise ValueError(f"{GAMES[game.key].name} already has the key “{game.key}”")
    except Exception as failure:  # someone else's package must not stop the other games
        logging.getLogger("tableside").error("The game %s was left out: %s", entry_point.value, failure)
    else:
        GAMES[game.key] = game


for _entry_point in sorted(entry_points(group="tableside.games"), key=lambda each: each.name):
    _register(_entry_point)
