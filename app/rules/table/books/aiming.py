"""Some steps in words, while the GM chooses whom they happen to."""

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.values import Json, Value
from app.rules.core.words import capital
from app.rules.table.hooks import Hooks
from app.rules.table.steps.running import in_words
from app.rules.table.steps.verbs import checked, verb_of
from app.rules.table.usage import Steps, as_params


class SomeSteps(Value):
    steps: Steps = ()


class Aim(Value):
    params: Json  # of `steps.run`, but for its targets
    summary: str
    difficulty: tuple[str, str] | None = None  # what the first step's number is called, and that number


@preview("aim")
def aim(table: Table, viewer: Viewer, params: SomeSteps, game: Hooks) -> Aim:
    """Some steps in words, while the GM chooses whom they happen to."""
    require_gm(viewer)
    steps = checked(game, game.words(table), params.steps)
    summary = capital(in_words(game, game.words(table), steps))
    return Aim(params=as_params(steps), summary=summary, difficulty=_difficulty(game, steps))


def _difficulty(game: Hooks, steps: Steps) -> tuple[str, str] | None:
    if not steps or not steps[0].amount.lstrip("+-").isdecimal():
        return None
    verb = verb_of(game, steps[0])
    return (verb.amount, steps[0].amount) if verb.is_check else None
