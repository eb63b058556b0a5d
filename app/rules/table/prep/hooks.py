"""What prep asks of a game. The game also declares a `Creature` whose `sheet` is the one its `foe.create` takes."""

from dataclasses import replace

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.table.labels import labels_of
from app.rules.table.prep.statblocks import Dialect


class PrepHooks:
    dialect: Dialect

    def dialect_at(self, table: Act | Table) -> Dialect:
        """With the names that this campaign has given to the stats."""
        known = self.dialect
        names = {name.lower().replace(" ", "-"): key for key, name in labels_of(table).names.items()}
        labels = {name: key for name, key in names.items() if key in known.labels.values()}
        tags = {name: known.tags[key] for name, key in names.items() if key in known.tags}
        return replace(known, labels={**known.labels, **labels}, tags={**known.tags, **tags})


def dialect_of(act: Act) -> Dialect:
    assert isinstance(act.game, PrepHooks)
    return act.game.dialect_at(act)
