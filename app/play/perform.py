"""Turning a request into an entry. Nothing here writes: the entry holds all that is to change."""

from app.play.amend import amend
from app.play.entry import REVEAL, UNDO, Entry, Replay
from app.play.request import Attempt
from app.play.reveal import reveal
from app.play.undo import undo
from app.rules.core.act import Act
from app.rules.core.changes import change
from app.rules.core.errors import Forbidden, Refusal
from app.rules.table.clock import Clock
from app.rules.table.house_rules import HouseRules

# These work on the log itself, which the rules never see.
LOG_ACTIONS = {UNDO: undo, REVEAL: reveal}


def perform(attempt: Attempt) -> Entry:
    request, campaign = attempt.request, attempt.campaign
    if any((request.faces or {}).values()) and not (attempt.actor.is_gm or campaign.table.one(HouseRules).hand_dice):
        raise Forbidden("In this campaign only the GM can enter dice that were rolled by hand.")
    action = None if request.action in LOG_ACTIONS else campaign.game.action(request.action)
    if action and not action.amends:
        return _run(attempt)
    if request.visibility == "blind":
        raise Refusal("That cannot be done blind. It is seen by whoever saw the entry.")
    return amend(attempt, action) if action else LOG_ACTIONS[request.action](attempt)


def _run(attempt: Attempt) -> Entry:
    request, game, table = attempt.request, attempt.campaign.game, attempt.campaign.table
    tape = attempt.tape()
    act = Act(game, table, attempt.actor, tape, attempt.entry_id, blind=request.visibility == "blind")
    game.action(request.action)(act, request.params)
    outcome = act.outcome()
    replay = (
        Replay(
            action=request.action,
            params=request.params,
            actor=attempt.actor,
            seed=attempt.entry_id,
            setting=tuple(filter(None, (change(None, table.one(HouseRules)), change(None, table.one(Clock))))),
            tape=tape.dice,
            wrote=outcome.changes,
        )
        if tape.dice or outcome.offers
        else None
    )
    return attempt.entry(outcome, visibility=request.visibility, rolled=tape.drew_anything, replay=replay)
