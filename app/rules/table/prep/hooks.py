"""What prep asks of a game. The game also declares a `Creature` whose `sheet` is the one its `foe.create` takes."""

from app.rules.core.act import Act
from app.rules.table.prep.statblocks import Dialect


class PrepHooks:
    dialect: Dialect


def dialect_of(act: Act) -> Dialect:
    assert isinstance(act.game, PrepHooks)
    return act.game.dialect
