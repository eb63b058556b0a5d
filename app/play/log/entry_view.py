"""A log entry as one seat sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pydantic import computed_field

from app.play.campaign import Campaign
from app.play.log.entry import STAR, UNDO, UNSTAR, Entry, Status, Visibility
from app.play.log.headings import LogHeading, heading
from app.play.log.naming import as_known, may_name_a_handout
from app.play.log.visibility import dice_in, in_reading_order, readable
from app.rules.core.audience import ANY_PLAYER, GM_ONLY, Viewer, includes
from app.rules.core.events import Event, Part, spoken
from app.rules.core.offers import Button
from app.rules.core.tape import Die
from app.rules.core.values import Json, Value
from app.rules.table.chat.recaps import is_starred
from app.rules.table.journal.views import journal_of
from app.rules.table.maps.pins import add_pin
from app.rules.table.time import turns


@dataclass(slots=True)
class LineView:
    parts: tuple[Part, ...]
    secret: bool = False  # not everyone at the table can read it
    moment: str | None = None


class Powers(NamedTuple):
    can_undo: bool
    can_redo: bool
    undo_warning: str | None
    can_reveal: bool


class EntryView(Value):
    """An entry of the log, as one seat may read it. Ids are opaque strings.

    - `text` is all of its words, and `headline` and `lines` hold the same in parts.
    - `result` is the action's outcome, such as `total`, `success` and `damage`. An action that makes a `section`,
      `map`, `pin`, `blot` or `card` gives its id there, under that name.
    - `created` has the ids of what it made, for the actor and the GM.
    - `players_read` is their headline, if the GM's says more.
    - `supersedes` is the entry that this one is a new version of.
    - `offers` are what this seat can still do about it, each as an `action` with its `params`.
    """

    id: str
    action: str
    at: datetime
    by: str
    status: Status
    visibility: Visibility
    supersedes: str | None
    heading: LogHeading | None
    headline: LineView
    lines: tuple[LineView, ...]
    dice: tuple[Die, ...]
    result: Json
    created: tuple[str, ...]
    offers: tuple[Button, ...]
    can_undo: bool
    can_redo: bool  # it is an undo, and undoing it would bring a deed back
    undo_warning: str | None
    can_reveal: bool
    starred: bool | None = None  # None if it cannot be
    players_read: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return "\n".join([spoken(line.parts) for line in (self.headline, *self.lines)])

    @property
    def is_only_a_star(self) -> bool:
        return self.action in (STAR, UNSTAR)

    @property
    def is_routine(self) -> bool:
        """Such entries come by the dozen, and tell of nothing that happened in the story."""
        return self.action in (turns.next_turn.name, turns.previous_turn.name, add_pin.name) and not self.lines


def entry_view(
    campaign: Campaign, entry: Entry, viewer: Viewer, buttons: tuple[Button, ...] | None = None
) -> EntryView | None:
    """None if this seat may not know that the entry exists. Its buttons are worked out unless they are given."""
    events = readable(entry, viewer)
    if not events:
        return None
    headline, *lines = lines_of(campaign, events, viewer)
    sees_outcome = includes(entry.audience, viewer)
    return EntryView(
        id=entry.id,
        action=entry.action,
        at=entry.at,
        by=entry.actor.name,
        status=entry.status,
        visibility=entry.visibility,
        supersedes=entry.supersedes,
        heading=heading(entry, campaign.game),
        headline=headline,
        lines=tuple(lines),
        dice=dice_in(events),
        result=entry.result if sees_outcome else {},
        created=entry.created if sees_outcome and (viewer.is_gm or viewer.seat == entry.actor.seat) else (),
        offers=campaign.buttons(entry.id, viewer) if buttons is None else buttons,
        **powers_over(campaign, entry, viewer)._asdict(),
        starred=is_starred(campaign.table, entry.first_version) if sees_outcome and entry.can_be_starred else None,
        players_read=_players_headline(campaign, events)
        if headline.secret and viewer.is_gm and entry.is_public
        else "",
    )


def _players_headline(campaign: Campaign, events: list[Event]) -> str:
    """Empty unless they all read the same one. `events` are those that the GM reads."""
    theirs = [event for event in events if event.headline and event.audience != GM_ONLY][:1]
    if not theirs or theirs[0].audience is not None:
        return ""
    return spoken(with_known_names(campaign, theirs, ANY_PLAYER)[0].parts)


def lines_of(campaign: Campaign, events: list[Event], viewer: Viewer) -> list[LineView]:
    """The headline comes first."""
    return [line_view(event) for event in in_reading_order(with_known_names(campaign, events, viewer))]


def with_known_names(campaign: Campaign, events: list[Event], viewer: Viewer) -> list[Event]:
    if not may_name_a_handout(events):
        return events
    journal = journal_of(campaign.table, viewer)
    return [as_known(event, journal) for event in events]


def reads_alike_to_all(entry: Entry) -> bool:
    return not (entry.has_secrets or may_name_a_handout(entry.events))


def stand_in_for(entry: Entry, viewer: Viewer) -> Viewer:
    """Seats that an entry does not single out all read the same words."""
    told = any(includes(event.audience, viewer) for event in entry.events if event.audience is not None)
    return viewer if told or not entry.is_public or may_name_a_handout(entry.events) else ANY_PLAYER


def powers_over(campaign: Campaign, entry: Entry, viewer: Viewer) -> Powers:
    can_undo = may_undo(campaign, entry, viewer)
    return Powers(
        can_undo=can_undo,
        can_redo=can_undo and entry.action == UNDO and not entry.is_a_redo,
        undo_warning=entry.revealed if viewer.is_gm else None,
        can_reveal=viewer.is_gm and not entry.is_public and entry.status == "live",
    )


def may_undo(campaign: Campaign, entry: Entry, viewer: Viewer) -> bool:
    if entry.status == "undone":
        return False
    if entry.action == UNDO:  # a slip of the thumb can be taken back, before play goes on
        return viewer.is_gm and entry.id == campaign.recent[-1].id
    own = viewer is not ANY_PLAYER and entry.actor.seat == viewer.seat  # an anonymous entry has no seat either
    return viewer.is_gm or (own and not entry.rolled and not entry.revealed)


def line_view(event: Event) -> LineView:
    return LineView(event.parts, secret=event.audience is not None, moment=event.moment)
