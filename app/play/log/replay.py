"""Running an entry's action again, as it first ran: the same actor, ids, house rules and clock."""

from collections.abc import Iterable
from functools import partial

from app.play.log.entry import Entry, Replay
from app.play.log.visibility import dice_in
from app.rules.core.act import Act, Outcome
from app.rules.core.changes import Change, apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Refusal
from app.rules.core.events import Event
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Tape
from app.rules.core.values import Json
from app.rules.text.withholding import withheld_from

# Whoever sees a die can read its key, which may name something.
logged_tape = partial(Tape, as_shown=withheld_from)


def run_again(game: Ruleset, table: Table, replay: Replay, tape: Tape, *, blind: bool) -> Outcome:
    as_it_was = apply(table, replay.setting, game.kinds)
    act = Act(game, as_it_was, replay.actor, tape, replay.seed, blind=blind, amendments=replay.amendments)
    game.run(act, game.action(replay.action), replay.params)
    return act.outcome()


def comes_out_the_same(game: Ruleset, table: Table, entry: Entry, replay: Replay) -> bool:
    """If something that the entry read has changed since, running it again would rewrite more than was paid for."""
    tape = logged_tape(_no_new_dice, recorded=replay.tape)
    try:
        outcome = run_again(game, table, replay, tape, blind=entry.visibility == "blind")
        # Version 1 counted rounds and kept prompts by other rules, so what it wrote cannot be compared.
        same_changes = entry.version == 1 or _leave_the_same(game, table, own_changes(outcome), replay.wrote)
    except Refusal:
        return False
    return same_changes and outcome.result == entry.result and _faces(outcome.events) == _faces(entry.events)


def own_changes(outcome: Outcome) -> tuple[Change, ...]:
    """Those that are put back before it runs again."""
    return tuple(change for change in outcome.changes if change.id not in outcome.shared)


def _faces(events: Iterable[Event]) -> set[tuple[str, int, int, bool]]:
    return {(die.key, die.sides, die.face, die.dropped) for die in dice_in(list(events))}


def _leave_the_same(game: Ruleset, table: Table, now: tuple[Change, ...], then: tuple[Change, ...]) -> bool:
    """Documents are compared, and not their JSON, which lacks any field that is newer than the entry."""
    after_now = apply(table, now, game.kinds)
    after_then = apply(table, then, game.kinds)
    return all(_binding(after_now, change.id) == _binding(after_then, change.id) for change in (*now, *then))


def _binding(table: Table, document_id: str) -> Json | None:
    """A document without its advisory fields."""
    document = table.find(Document, document_id)
    return document.model_dump(exclude=set(document.advisory)) if document else None


def _no_new_dice(sides: int) -> int:
    raise Refusal("The entry did not roll that die.")
