"""Starring a line of the log into its session's recap."""

from collections.abc import Callable

from app.play.log.entry import Entry
from app.play.writing.request import ForEntry, RequestInProgress
from app.rules.core.act import Act
from app.rules.core.errors import Refusal, validated
from app.rules.table.chat.recaps import add_star, remove_star


def star(attempt: RequestInProgress) -> Entry:
    """Put an entry in its session's recap, for those who may read it."""
    entry = _named_entry(attempt)
    if not entry.can_be_starred:
        raise Refusal("That is no part of the story, so it cannot be starred.")
    return _carried_out(attempt, add_star, entry)


def unstar(attempt: RequestInProgress) -> Entry:
    """Take the star off an entry, whoever put it there."""
    return _carried_out(attempt, remove_star, _named_entry(attempt))


def _named_entry(attempt: RequestInProgress) -> Entry:
    return attempt.earlier_entry(validated(ForEntry, attempt.request.params).entry)


def _carried_out(attempt: RequestInProgress, rule: Callable[[Act, str], None], entry: Entry) -> Entry:
    campaign = attempt.campaign
    act = Act(campaign.game, campaign.table, attempt.actor, attempt.tape(), attempt.entry_id)
    rule(act, entry.first_version)
    return attempt.entry(act.outcome(), created=())
