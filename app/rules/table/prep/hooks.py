"""What prep asks of a game. The game also declares a `Creature` whose `sheet` is the one its `foe.create` takes."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from operator import attrgetter
from typing import Any

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.table.labels import labels_of
from app.rules.table.prep.statblocks import Dialect
from app.rules.table.steps.phrases import steps_in, usage_in
from app.rules.table.steps.usage import Usage
from app.rules.table.steps.verbs import Verb
from app.rules.table.variant.vocabulary import Vocabulary, renamings


class PrepHooks:
    dialect: Dialect

    def dialect_at(self, table: Act | Table) -> Dialect:
        """With the names that this campaign has given to the stats."""
        known = self.dialect
        names = {name.lower().replace(" ", "-"): key for key, name in labels_of(table).names.items()}
        labels = {name: key for name, key in names.items() if key in known.labels.values()}
        tags = {name: known.tags[key] for name, key in names.items() if key in known.tags}
        use_in = partial(_use_in, self, renamings(self, labels_of(table)))
        return replace(known, labels={**known.labels, **labels}, tags={**known.tags, **tags}, use_in=use_in)


def _use_in(game: Any, vocabulary: Vocabulary, text: str) -> Usage | None:
    """Only an ability that opens with a roll for its victim, and what follows a failure. The rest is for the GM."""
    steps = steps_in(game, vocabulary.in_book_words(text)[0])
    if not steps or not game.declared(Verb)[steps[0].do].is_check:
        return None
    return usage_in(text, (steps[0], *takewhile(attrgetter("if_failed"), steps[1:])))


def dialect_of(act: Act) -> Dialect:
    assert isinstance(act.game, PrepHooks)
    return act.game.dialect_at(act)
