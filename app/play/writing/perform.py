"""Turning a request into an entry. Nothing here writes: the entry holds all that is to change."""

from dataclasses import dataclass, replace

from app.play.log.entry import REVEAL, STAR, UNDO, UNSTAR, Entry, Replay, Visibility
from app.play.log.replay import own_changes
from app.play.log.whispers import whisperers
from app.play.writing.amend import amend
from app.play.writing.request import Request, RequestInProgress
from app.play.writing.reveal import reveal
from app.play.writing.stars import star, unstar
from app.play.writing.undo import undo
from app.rules.core.act import Act, Outcome
from app.rules.core.action import Action
from app.rules.core.audience import Viewer
from app.rules.core.changes import Change, change
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Malformed, Refusal
from app.rules.core.tape import FaceNeeded, Tape
from app.rules.table.house_rules import HouseRules
from app.rules.table.time.clock import Clock

# These work on the log itself, which the rules never see.
LOG_ACTIONS = {UNDO: undo, REVEAL: reveal, STAR: star, UNSTAR: unstar}


NOBODY = Viewer(seat="", name="Someone")


@dataclass(frozen=True)
class Performed:
    entry: Entry
    follow_ups: tuple[Request, ...] = ()  # the GM's, each to become an entry of its own


def perform(attempt: RequestInProgress) -> Performed:
    request = attempt.request
    campaign = attempt.campaign
    by_hand = request.ask_for_faces or any((request.faces or {}).values())
    if by_hand and not campaign.table.one(HouseRules).allow_real_dice(attempt.actor):
        raise Forbidden("In this campaign only the GM can enter dice that were rolled by hand.")
    action = None if request.action in LOG_ACTIONS else campaign.game.action(request.action)
    if action and not action.amends:
        return _run(replace(attempt, actor=NOBODY) if action.anonymous else attempt, action)
    if request.visibility == "blind":
        raise Refusal("That cannot be done blind. It is seen by whoever saw the entry.")
    return Performed(amend(attempt, action) if action else LOG_ACTIONS[request.action](attempt))


def _run(attempt: RequestInProgress, action: Action) -> Performed:
    request = attempt.request
    table = attempt.campaign.table
    visibility = "public" if action.anonymous else _visibility(attempt, action)
    if visibility == "blind" and not attempt.actor.is_gm:  # a die that they threw themselves would be no secret
        attempt = replace(attempt, request=request.model_copy(update={"ask_for_faces": False}))
    tape = attempt.tape()
    outcome = _outcome(attempt, action, tape, blind=visibility == "blind")
    replay = None
    if tape.dice or outcome.offers:
        _require_storable(request.params)
        replay = Replay(
            action=action.name,
            params=request.params,
            actor=attempt.actor,
            seed=attempt.entry_id,
            setting=attempt.campaign.memo.get("setting", table, _setting),
            tape=tape.dice,
            wrote=own_changes(outcome),
            shared=outcome.shared,
        )
    entry = attempt.entry(outcome, visibility=visibility, rolled=tape.drew_anything, replay=replay)
    # Faces that the GM sent with a mere declaration were meant for what follows. A player's are not for others' dice.
    faces = request.faces if attempt.actor.is_gm and not tape.dice else None
    return Performed(entry, tuple(Request(action=name, params=p, faces=faces) for name, p in outcome.follow_ups))


def _setting(table: Table) -> tuple[Change, ...]:
    return tuple(filter(None, (change(None, table.one(HouseRules)), change(None, table.one(Clock)))))


def _require_storable(value: object, depth: int = 20) -> None:
    """Parameters are stored as they were sent, even those that the rules ignored, and must be readable again."""
    if depth == 0 or (isinstance(value, int) and abs(value) >= 2**63):
        raise Malformed("That holds a value that is far too large or too deeply nested.")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _require_storable(item, depth - 1)


def _visibility(attempt: RequestInProgress, action: Action) -> Visibility:
    request = attempt.request
    if request.visibility == "public" and request.roll_visibility != "public":
        try:  # a trial run, which stops at the first die
            _outcome(attempt, action, Tape(attempt.chance, ask_for_faces=True), blind=False)
        except FaceNeeded:
            return request.roll_visibility
    return request.visibility


def _outcome(attempt: RequestInProgress, action: Action, tape: Tape, *, blind: bool) -> Outcome:
    campaign = attempt.campaign
    act = Act(
        campaign.game,
        campaign.table,
        attempt.actor,
        tape,
        attempt.entry_id,
        blind=blind,
        seats=campaign.seats.values(),
        uploads=attempt.uploads,
        whisperers=lambda: whisperers(attempt.log, campaign, attempt.actor),
    )
    campaign.game.run(act, action, attempt.request.params)
    return act.outcome()
