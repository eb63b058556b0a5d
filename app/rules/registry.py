"""The games that Tableside plays."""

from app.rules.burn import CommitAndBurn
from app.rules.luck import LuckAndNerve
from app.rules.stress import StressAndFallout
from app.rules.table.game import Game

GAMES: dict[str, Game] = {game.key: game for game in (LuckAndNerve(), StressAndFallout(), CommitAndBurn())}
