"""Whom a reply is for."""

from app.play.campaign import Campaign
from app.play.log.entry import Entry
from app.play.log.storage import Log
from app.rules.core.audience import Viewer
from app.rules.core.events import Speech

REACH = 200  # entries


def whisperers(log: Log, campaign: Campaign, viewer: Viewer) -> tuple[str, ...]:
    """The seats that have whispered to this one since it last whispered or, if none has, just before that."""
    seated = campaign.seats_by_id
    senders: dict[str, None] = {}
    for entry in reversed(log.newest(REACH)):
        if entry.status != "live" or entry.action != "say" or not _is_whisper(entry):
            continue
        sender = entry.actor.seat
        if sender == viewer.seat and senders:
            break
        if sender != viewer.seat and sender in seated and _is_for(entry, viewer):
            senders[sender] = None
    return tuple(senders)


def _is_whisper(entry: Entry) -> bool:
    return any(isinstance(part, Speech) and part.to for part in entry.events[0].parts)


def _is_for(whisper: Entry, viewer: Viewer) -> bool:
    """The GM reads every whisper, but is the one spoken to only if no player is."""
    players = set(whisper.events[0].audience or ()) - {whisper.actor.seat}
    return not players if viewer.is_gm else viewer.seat in players
