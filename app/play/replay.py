"""Running an entry's action again, as it first ran: the same actor, ids, house rules and clock."""

from collections.abc import Iterable

from app.play.entry import Entry, Replay
from app.rules.core.act import Act, Outcome
from app.rules.core.changes import Change, apply
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Tape
from app.rules.core.values import Json


def run_again(game: Ruleset, table: Table, replay: Replay, tape: Tape, *, blind: bool) -> Outcome:
    as_it_was = apply(table, replay.setting, game.kinds)
    act = Act(game, as_it_was, replay.actor, tape, replay.seed, blind=blind, amendments=replay.amendments)
    game.action(replay.action)(act, replay.params)
    return act.outcome()


def comes_out_the_same(game: Ruleset, table: Table, entry: Entry, replay: Replay) -> bool:
    """If something that the entry read has changed since, running it again would rewrite more than was paid for."""
    try:
        outcome = run_again(
            game, table, replay, Tape(_no_new_dice, recorded=replay.tape), blind=entry.visibility == "blind"
        )
    except Refusal:
        return False
    same_changes = _binding(game, outcome.changes) == _binding(game, replay.wrote)
    return same_changes and outcome.events + replay.costs == entry.events


def _binding(game: Ruleset, changes: Iterable[Change]) -> dict[str, Json | None]:
    """What each document became, without its advisory fields."""
    became: dict[str, Json | None] = {}
    for change in changes:
        advisory = game.kinds[change.kind].advisory
        fields = change.after and {name: value for name, value in change.after.items() if name not in advisory}
        if fields != {}:
            became[change.id] = fields
    return became


def _no_new_dice(sides: int) -> int:
    raise Refusal("The entry did not roll that die.")
