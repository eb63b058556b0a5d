"""Running an entry's action again, as it first ran: the same actor, ids, house rules and clock."""

from collections.abc import Iterable

from app.play.log.entry import Entry, Replay
from app.play.log.visibility import dice_in
from app.rules.core.act import Act, Outcome
from app.rules.core.changes import Change, apply
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.events import Event
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Tape
from app.rules.core.values import Json


def run_again(game: Ruleset, table: Table, replay: Replay, tape: Tape, *, blind: bool) -> Outcome:
    as_it_was = apply(table, replay.setting, game.kinds)
    act = Act(game, as_it_was, replay.actor, tape, replay.seed, blind=blind, amendments=replay.amendments)
    game.run(act, game.action(replay.action), replay.params)
    return act.outcome()


def comes_out_the_same(game: Ruleset, table: Table, entry: Entry, replay: Replay) -> bool:
    """If something that the entry read has changed since, running it again would rewrite more than was paid for."""
    try:
        outcome = run_again(
            game, table, replay, Tape(_no_new_dice, recorded=replay.tape), blind=entry.visibility == "blind"
        )
    except Refusal:
        return False
    now = _binding(game, own_changes(outcome))
    then = _binding(game, replay.wrote)
    # Version 1 counted rounds and kept prompts by other rules, so what it wrote cannot be compared.
    same_changes = now == then or entry.version == 1
    return same_changes and outcome.result == entry.result and _faces(outcome.events) == _faces(entry.events)


def own_changes(outcome: Outcome) -> tuple[Change, ...]:
    """Those that are put back before it runs again."""
    return tuple(change for change in outcome.changes if change.id not in outcome.shared)


def _faces(events: Iterable[Event]) -> set[tuple[str, int, int, bool]]:
    return {(die.key, die.sides, die.face, die.dropped) for die in dice_in(list(events))}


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
