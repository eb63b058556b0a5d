"""Showing a private or blind entry to the whole table."""

from app.play.log.entry import Entry, StatusChange
from app.play.writing.amend import new_version
from app.play.writing.request import ForEntry, RequestInProgress
from app.rules.core.act import Act
from app.rules.core.errors import Forbidden, Refusal, validated
from app.rules.core.events import Event

REVEALED = Event(parts=("Revealed by the GM",))
WARNING = "The players have seen it."


def reveal(attempt: RequestInProgress) -> Entry:
    """Show a private or blind entry to everyone. Only the GM can."""
    if not attempt.actor.is_gm:
        raise Forbidden("Only the GM can do that.")
    secret = attempt.earlier_entry(validated(ForEntry, attempt.request.params).entry)
    if secret.is_public or secret.status != "live":
        raise Refusal("There is nothing to reveal about that entry.")
    table = attempt.campaign.to_run_again(secret)
    if table is None or secret.replay is None:
        return _retold(attempt, secret)
    # Run again in the open, so that its offers stay open for those who can now see it.
    replay = secret.replay.model_copy(update={"costs": (*secret.replay.costs, REVEALED)})
    shown = new_version(attempt, secret, table, replay, attempt.tape(replay.tape), "public")
    return shown.model_copy(update={"revealed": WARNING})


def _retold(attempt: RequestInProgress, secret: Entry) -> Entry:
    campaign = attempt.campaign
    act = Act(campaign.game, campaign.table, attempt.actor, attempt.tape(), attempt.entry_id)
    campaign.game.revealed(act, secret.offers)
    outcome = act.outcome()
    return attempt.entry(
        outcome,
        events=(*secret.events, *outcome.events, REVEALED),
        result=secret.result,
        subjects=secret.subjects,
        revealed=WARNING,
        marks=(StatusChange(entry=secret.id, before="live", after="superseded"),),
    )
