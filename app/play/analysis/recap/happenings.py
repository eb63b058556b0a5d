"""What one entry adds to one seat's story. It is read from ids, changes and marked moments, never from sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.story import days_passed, is_a_map_shown, is_now_an_ally
from app.play.log.visibility import in_reading_order
from app.rules.core.audience import ANY_PLAYER
from app.rules.core.changes import Change
from app.rules.core.documents import Table
from app.rules.core.events import Event, Speech, Verdict, spoken
from app.rules.core.tape import Die
from app.rules.core.values import Value
from app.rules.table.books.handouts import DISPLAY, PLAYERS, Handout
from app.rules.table.chat.recaps import is_starred
from app.rules.table.figures import Figure
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.maps.entering import ENTERED
from app.rules.table.maps.naming import number_of, public_name_of, title_of
from app.rules.table.things.money import Stash
from app.rules.table.things.stash import Loot
from app.rules.text.secrets import for_players
from app.rules.text.withholding import withheld_from

Kind = Literal[
    "entered",
    "met",
    "heard_of",
    "shown",
    "found",
    "fought",
    "defeated",
    "lost",
    "joined",
    "left",
    "lead_opened",
    "lead_closed",
    "days",
    "line",  # which is told in its own words
]


class Mention(Value):
    """Something that a recap names. With a `kind`, it can be opened in the journal."""

    name: str
    id: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Happening:
    kind: Kind
    entry: Entry
    about: tuple[Mention, ...] = ()
    amount: int = 0  # of money, or of days
    secret: bool = False  # not every player may know


def happenings(seat: Seat, entry: Entry, events: list[Event]) -> list[Happening]:
    """`events` are those that the seat may read."""
    found = [
        *_days(entry),
        *_maps_shown(seat, entry),
        *_entered(seat, entry, events),
        *_shown(seat, entry),
        *_comings_and_goings(seat, entry, events),
        *_finds(entry),
    ]
    if is_starred(seat.campaign.table, entry.first_version) and not found:
        found += _starred(entry, events)
    retold = [each for each in _moments(seat, entry, events) if each not in found]
    return found + retold


def _is_secret(entry: Entry, event: Event) -> bool:
    return entry.visibility != "public" or event.audience is not None


def _days(entry: Entry) -> Iterator[Happening]:
    for days in filter(None, map(days_passed, entry.changes)):
        yield Happening("days", entry, amount=days, secret=entry.visibility != "public")


def _maps_shown(seat: Seat, entry: Entry) -> Iterator[Happening]:
    for change in filter(is_a_map_shown, entry.changes):
        if (map_ := seat.campaign.table.find(Map, change.id)) and map_.shown:
            mention = Mention(name=public_name_of(map_), id=map_.id, kind=Map.kind)
            yield Happening("shown", entry, (mention,), secret=entry.visibility != "public")


def _entered(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    """Under the name that players know, for the GM too, so that it can be read aloud."""
    table = seat.campaign.table
    arrivals = [event for event in events if event.moment == ENTERED]
    pin = table.find(Pin, entry.result.get("pin"))
    if not (arrivals and pin and (map_ := table.find(Map, pin.map))):
        return
    is_known = bool(map_.shown and pin.shown) and not _is_secret(entry, arrivals[-1])
    if name := _name_of_room(table, pin) if is_known else title_of(table, pin) if seat.viewer.is_gm else "":
        yield Happening("entered", entry, (Mention(name=name, id=pin.id),), secret=not is_known)


def _name_of_room(table: Table, pin: Pin) -> str:
    number = number_of(table, pin)
    return for_players(pin.public_name) or (f"area {number}" if number else "")


def _shown(seat: Seat, entry: Entry) -> Iterator[Happening]:
    """Only what the reader still holds, and under the title that it has now."""
    for change in entry.changes:
        handout = seat.campaign.table.find(Handout, change.id)
        if handout and handout.visible_to(seat.viewer) and _is_given(seat, change):
            mention = Mention(name=handout.title, id=handout.id, kind=Handout.kind)
            yield Happening("shown", entry, (mention,), secret=not handout.visible_to(ANY_PLAYER))


def _is_given(seat: Seat, change: Change) -> bool:
    before, after = change.before or {}, change.after or {}
    if after.get("shared"):
        return bool(after.get("source"))  # a page that someone began is not a thing that the party was shown
    earlier = {showing["id"] for showing in before.get("showings", ())}
    seats = {showing["seat"] for showing in after.get("showings", ()) if showing["id"] not in earlier}
    return bool(seats - {DISPLAY}) if seat.viewer.is_gm else not seats.isdisjoint((PLAYERS, seat.viewer.seat))


def _comings_and_goings(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    is_announced = any(event.audience is None for event in events)
    for change in entry.changes if is_announced else ():
        figure = seat.campaign.table.find(Figure, change.id)
        if name := _name_of_newcomer(change, figure):
            about = (Mention(name=withheld_from(name), id=change.id),)
            yield Happening("joined" if change.after else "left", entry, about, secret=entry.visibility != "public")


def _name_of_newcomer(change: Change, figure: Figure | None) -> str:
    """Or of one who leaves. Empty if this is no such change, or the players may not know of it."""
    written = change.after or change.before or {}
    if change.kind == "character" and change.whole:
        return figure.name if figure else str(written["name"])
    if not is_now_an_ally(change):
        return ""
    if "name" in written:
        return "" if written.get("hidden") else str(written["name"])
    return figure.name if figure and not figure.hidden else ""


def _finds(entry: Entry) -> Iterator[Happening]:
    """What came to the stash or the scene from nowhere, and so not from a sheet or from another thing there."""
    loot = [change for change in entry.changes if change.kind == Loot.kind]
    is_from_a_sheet = any(it.kind == "character" or (it.kind == "foe" and it.before) for it in entry.changes)
    if is_from_a_sheet or any(change.before for change in loot):
        return
    things = [change.after["thing"] for change in loot if change.after]
    names = [withheld_from(thing["name"]) for thing in things for _ in range(thing.get("quantity", 1))]
    money = sum(_gain(change) for change in entry.changes if change.kind == Stash.kind)
    if names or money > 0:
        about = tuple(Mention(name=name) for name in names)
        yield Happening("found", entry, about, max(money, 0), secret=entry.visibility != "public")


def _gain(change: Change) -> int:
    return int((change.after or {}).get("money", 0) - (change.before or {}).get("money", 0))


def _moments(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    if starts := [event for event in events if event.moment == "Fight"]:
        # The last is the one that every player reads, so the GM can read it aloud.
        yield _of_its_names("fought", entry, starts[-1])
    for event in in_reading_order(events):
        if event.moment == "Foe defeated":
            yield _of_its_names("defeated", entry, event)
        elif event.moment == "Ally lost":
            yield _of_its_names("lost", entry, event)
        elif event.moment in seat.campaign.game.retold:
            yield _in_its_own_words(entry, event)


def _of_its_names(kind: Kind, entry: Entry, event: Event) -> Happening:
    """Earlier releases stored no names."""
    if not event.names:
        return _in_its_own_words(entry, event)
    return Happening(kind, entry, tuple(Mention(name=name) for name in event.names), secret=_is_secret(entry, event))


def _starred(entry: Entry, events: list[Event]) -> Iterator[Happening]:
    """Its headline and, unless that has the outcome, those of its lines that are not sums."""
    headline, *lines = in_reading_order(events)
    yield _in_its_own_words(entry, headline)
    if not any(isinstance(part, Verdict) for part in headline.parts):
        for line in lines:
            if line.audience == headline.audience and not any(isinstance(part, Die) for part in line.parts):
                yield _in_its_own_words(entry, line)


def _in_its_own_words(entry: Entry, event: Event) -> Happening:
    match event.parts:
        case (Speech(to="") as speech,):
            words = f"{speech.speaker} says, “{speech.words}”"
        case (Speech() as whisper,):
            words = f"{whisper.speaker} whispers to {whisper.to}, “{whisper.words}”"
        case parts:
            words = spoken(part for part in parts if not isinstance(part, Die))
    return Happening("line", entry, (Mention(name=words),), secret=_is_secret(entry, event))
