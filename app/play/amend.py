"""Taking an offer: put back what the entry wrote, pay, and run it again on the same tape."""

from app.play.entry import Entry, Mark, Replay
from app.play.entry_view import opening
from app.play.request import Attempt, ForEntry
from app.rules.core.act import Act, Outcome
from app.rules.core.action import Action
from app.rules.core.changes import apply, between
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal, validated
from app.rules.core.tape import Die, Tape

TOO_LATE = "It is too late to change that entry: play has moved on."


def amend(attempt: Attempt, action: Action) -> Entry:
    campaign, params = attempt.campaign, attempt.request.params
    named = attempt.earlier_entry(validated(ForEntry, {"entry": params.get("entry")}).entry)
    entry = _latest_version(attempt, named)
    seen = opening(entry, attempt.actor)
    if seen is None:
        raise Refusal("A blind roll cannot be changed by someone who has not seen it.")
    if entry.replay is None:
        raise Refusal("Nothing about that entry can be changed.")
    table, replay, kinds = campaign.open_offers.get(entry.id), entry.replay, campaign.game.kinds
    if table is None or not _gives_stored_outcome(attempt, table, entry, replay):
        raise Refusal(TOO_LATE)

    tape = attempt.tape(replay.tape)
    paying = Act(
        campaign.game, table, attempt.actor, tape, attempt.entry_id, amendments=replay.amendments, amending=seen
    )
    action(paying, params)
    _require_seen(set(replay.tape) - set(tape.dice), named)
    cost = paying.outcome()
    table = apply(table, cost.changes, kinds)

    replay = replay.model_copy(update={"amendments": paying.amendments, "costs": replay.costs + cost.events})
    outcome = _run_again(attempt, table, entry, replay, tape)
    return attempt.entry(
        outcome,
        events=outcome.events + replay.costs,
        changes=between(campaign.table, apply(table, outcome.changes, kinds)),
        marks=(Mark(entry=entry.id, before="live", after="superseded"),),
        visibility=entry.visibility,
        roller=entry.roller,
        rolled=tape.drew_anything,
        replay=replay.model_copy(update={"tape": tape.dice, "wrote": outcome.changes}),
    )


def _latest_version(attempt: Attempt, entry: Entry) -> Entry:
    """Two players may tap the same entry at once. The second amends the first one's version."""
    for later in attempt.campaign.recent:
        if later.supersedes == entry.id and later.in_effect:
            entry = later
    return entry


def _require_seen(rerolled: set[Die], named: Entry) -> None:
    if named.replay and not rerolled <= set(named.replay.tape):
        raise Refusal("That die has just been rerolled. Look at its new face first.")


def _gives_stored_outcome(attempt: Attempt, table: Table, entry: Entry, replay: Replay) -> bool:
    """If something that the entry read has changed since, running it again would rewrite more than was paid for."""
    try:
        outcome = _run_again(attempt, table, entry, replay, Tape(attempt.chance, recorded=replay.tape))
    except Refusal:
        return False
    return outcome.events + replay.costs == entry.events and outcome.changes == replay.wrote


def _run_again(attempt: Attempt, table: Table, entry: Entry, replay: Replay, tape: Tape) -> Outcome:
    game = attempt.campaign.game
    as_it_was = apply(table, replay.setting, game.kinds)
    blind = entry.visibility == "blind"
    act = Act(game, as_it_was, replay.actor, tape, replay.seed, blind=blind, amendments=replay.amendments)
    game.action(replay.action)(act, replay.params)
    return act.outcome()
