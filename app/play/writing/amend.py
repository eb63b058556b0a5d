"""Taking an offer: put back what the entry wrote, pay, and run it again on the same tape."""

from app.play.log.entry import Entry, Replay, StatusChange, Visibility
from app.play.log.offers import opening
from app.play.log.replay import own_changes, run_again
from app.play.writing.request import ForEntry, RequestInProgress
from app.rules.core.act import Act
from app.rules.core.action import Action
from app.rules.core.changes import apply, between
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal, validated
from app.rules.core.tape import Die, Tape

TOO_LATE = "It is too late to change that entry: play has moved on."


def amend(attempt: RequestInProgress, action: Action) -> Entry:
    campaign = attempt.campaign
    params = attempt.request.params
    named = attempt.earlier_entry(validated(ForEntry, {"entry": params.get("entry")}).entry)
    entry = _latest_version(attempt, named)
    seen = opening(entry, attempt.actor)
    if seen is None:
        raise Refusal("A blind roll cannot be changed by someone who has not seen it.")
    if entry.replay is None:
        raise Refusal("Nothing about that entry can be changed.")
    table = campaign.to_run_again(entry)
    replay = entry.replay
    kinds = campaign.game.kinds
    if table is None:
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
    return new_version(attempt, entry, table, replay, tape, entry.visibility)


def new_version(
    attempt: RequestInProgress, entry: Entry, table: Table, replay: Replay, tape: Tape, visibility: Visibility
) -> Entry:
    """An entry that supersedes this one. `table` has the old version's changes put back."""
    campaign = attempt.campaign
    outcome = run_again(campaign.game, table, replay, tape, blind=visibility == "blind")
    return attempt.entry(
        outcome,
        events=outcome.events + replay.costs,
        changes=between(campaign.table, apply(table, outcome.changes, campaign.game.kinds)),
        marks=(StatusChange(entry=entry.id, before="live", after="superseded"),),
        visibility=visibility,
        roller=entry.roller,
        rolled=tape.drew_anything,
        replay=replay.model_copy(update={"tape": tape.dice, "wrote": own_changes(outcome), "shared": outcome.shared}),
    )


def _latest_version(attempt: RequestInProgress, entry: Entry) -> Entry:
    """Two players may tap the same entry at once. The second amends the first one's version."""
    for later in attempt.campaign.recent:
        if later.supersedes == entry.id and later.in_effect:
            entry = later
    return entry


def _require_seen(rerolled: set[Die], named: Entry) -> None:
    if named.replay and not rerolled <= set(named.replay.tape):
        raise Refusal("That die has just been rerolled. Look at its new face first.")
