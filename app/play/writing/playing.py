"""One request and its follow-ups, from one moment of a campaign to the next. Nothing here is stored."""

from app.play import tokens
from app.play.campaign import REACH, Campaign
from app.play.log.entry import Entry
from app.play.log.storage import Log
from app.play.writing.perform import perform
from app.play.writing.request import Request, RequestInProgress
from app.rules.core.audience import Viewer
from app.rules.core.changes import Misfit
from app.rules.core.tape import Chance


class BrokenInvariant(Exception):
    """The rules produced a table that cannot be. It is a fault of ours, and never a refusal."""


def play(log: Log, campaign: Campaign, actor: Viewer, request: Request, chance: Chance) -> tuple[Campaign, list[Entry]]:
    try:
        done = perform(RequestInProgress(request, actor, campaign, log, chance, tokens.new_id(), campaign.seq + 1))
        campaign = campaign.after(done.entry)
        entries = [done.entry]
    except Misfit as misfit:
        if misfit.is_a_limit:
            raise
        raise BrokenInvariant(f"{request.action} left an invalid {misfit.where}") from misfit
    if done.entry.marks:
        campaign = campaign.with_recent_entries(log.newest(REACH, then=done.entry))
    for follow_up in done.follow_ups:
        gm = next(seat for seat in campaign.seats.values() if seat.is_gm)
        campaign, following = play(log, campaign, gm, follow_up, chance)
        entries += following
    return campaign, entries
