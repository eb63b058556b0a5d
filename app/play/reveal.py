"""Showing a private or blind entry to the whole table."""

from app.play.entry import Entry, Mark
from app.play.request import Attempt, ForEntry
from app.rules.core.act import Act
from app.rules.core.errors import Forbidden, Refusal, validated


def reveal(attempt: Attempt) -> Entry:
    """Show a private or blind entry to everyone. Only the GM can."""
    if not attempt.actor.is_gm:
        raise Forbidden("Only the GM can do that.")
    secret = attempt.earlier_entry(validated(ForEntry, attempt.request.params).entry)
    if secret.visibility == "public" or secret.status != "live":
        raise Refusal("There is nothing to reveal about that entry.")
    campaign = attempt.campaign
    act = Act(campaign.game, campaign.table, attempt.actor, attempt.tape(), attempt.entry_id)
    act.say("Revealed by the GM")
    act.reveal("The players have seen it.")
    campaign.game.revealed(act, secret.offers)
    outcome = act.outcome()
    return attempt.entry(
        outcome,
        events=secret.events + outcome.events,
        result=secret.result,
        marks=(Mark(entry=secret.id, before="live", after="superseded"),),
    )
