"""A log entry as one seat sees it."""

from datetime import datetime

from app.play.campaign import Campaign
from app.play.entry import UNDO, Entry, Status, Visibility
from app.play.headings import Heading, heading
from app.rules.core.audience import Viewer, includes
from app.rules.core.events import Event, Part, spoken
from app.rules.core.offers import Button, Opening
from app.rules.core.tape import Die
from app.rules.core.values import Json, Value


class Line(Value):
    parts: tuple[Part, ...]
    secret: bool = False  # not everyone at the table can read it
    moment: str | None = None


class EntryView(Value):
    id: str
    action: str
    at: datetime
    by: str
    status: Status
    visibility: Visibility
    supersedes: str | None
    heading: Heading | None
    text: str
    headline: Line
    lines: tuple[Line, ...]
    dice: tuple[Die, ...]
    result: Json
    created: tuple[str, ...]
    offers: tuple[Button, ...]
    can_undo: bool
    undo_warning: str | None
    can_reveal: bool


def entry_view(campaign: Campaign, entry: Entry, viewer: Viewer) -> EntryView | None:
    """None if this seat may not know that the entry exists."""
    events = readable(entry, viewer)
    if not events:
        return None
    headline, *lines = in_reading_order(events)
    sees_outcome = includes(entry.audience, viewer)
    return EntryView(
        id=entry.id,
        action=entry.action,
        at=entry.at,
        by=entry.actor.name,
        status=entry.status,
        visibility=entry.visibility,
        supersedes=entry.supersedes,
        heading=heading(entry, spoken(headline.parts)),
        text="\n".join(spoken(event.parts) for event in (headline, *lines)),
        headline=_line(headline),
        lines=tuple(map(_line, lines)),
        dice=_dice(events),
        result=entry.result if sees_outcome else {},
        created=entry.created if sees_outcome and (viewer.is_gm or viewer.seat == entry.actor.seat) else (),
        offers=_buttons(campaign, entry, viewer),
        can_undo=may_undo(campaign, entry, viewer),
        undo_warning=entry.revealed if viewer.is_gm else None,
        can_reveal=viewer.is_gm and entry.visibility != "public" and entry.status == "live",
    )


def readable(entry: Entry, viewer: Viewer) -> list[Event]:
    if includes(entry.audience, viewer):
        return [event for event in entry.events if includes(event.audience, viewer)]
    if viewer.seat == entry.roller:
        return [Event(parts=("You roll blind. Only the GM sees how it went.",))]
    return []


def in_reading_order(events: list[Event]) -> list[Event]:
    """The first headline, then the lines. Other headlines are versions for those who may read less."""
    headline = next((event for event in events if event.headline), events[0])
    return [headline, *(event for event in events if not event.headline and event is not headline)]


def opening(entry: Entry, viewer: Viewer) -> Opening | None:
    """What this seat knows of an entry's dice and offers."""
    if not includes(entry.audience, viewer):
        return None
    return Opening(entry.id, _dice(readable(entry, viewer)), entry.offers, entry.subjects)


def may_undo(campaign: Campaign, entry: Entry, viewer: Viewer) -> bool:
    if entry.status == "undone":
        return False
    if entry.action == UNDO:  # a slip of the thumb can be taken back, before play goes on
        return viewer.is_gm and entry.id == campaign.recent[-1].id
    return viewer.is_gm or (entry.actor.seat == viewer.seat and not entry.rolled and not entry.revealed)


def _buttons(campaign: Campaign, entry: Entry, viewer: Viewer) -> tuple[Button, ...]:
    table = campaign.open_offers.get(entry.id)
    seen = opening(entry, viewer) if table is not None else None
    return tuple(campaign.game.buttons(table, viewer, seen)) if table is not None and seen else ()


def _line(event: Event) -> Line:
    return Line(parts=event.parts, secret=event.audience is not None, moment=event.moment)


def _dice(events: list[Event]) -> tuple[Die, ...]:
    dice = {part.key: part for event in events for part in event.parts if isinstance(part, Die)}
    return tuple(dice.values())
