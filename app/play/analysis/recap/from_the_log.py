"""What one entry adds to one seat's story. It is read from ids, changes and marked moments, never from sentences."""

from collections.abc import Iterator
from dataclasses import replace

from app.play.analysis.recap.counting import article_for
from app.play.analysis.recap.from_the_journal import from_the_journal
from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.story import days_passed, is_now_an_ally, is_part_of_a_journey
from app.play.log.visibility import in_reading_order
from app.rules.core.changes import Change
from app.rules.core.events import Event, Speech, Verdict, spoken
from app.rules.core.tape import Die
from app.rules.core.values import MAX_LIST, Json
from app.rules.table.chat.recaps import is_starred
from app.rules.table.figures import Figure
from app.rules.table.prep import random_tables
from app.rules.table.procedures import procedure
from app.rules.table.things.money import Stash
from app.rules.table.things.stash import Loot
from app.rules.table.time.clock import DAY
from app.rules.text.withholding import withheld_from

_WOUNDS: dict[str | None, Kind] = {
    "Scar": "scarred",
    "Critical damage": "struck_down",
    "Broken": "broken",
    "Down": "downed",
}


def happenings(seat: Seat, entry: Entry, events: list[Event]) -> list[Happening]:
    """`events` are those that the seat may read."""
    found = [
        *([_journey(entry)] if is_part_of_a_journey(entry) else _days(entry)),
        *from_the_journal(seat, entry, events),
        *_comings_and_goings(seat, entry, events),
        *_finds(entry),
    ]
    moments = list(_moments(seat, entry, events))
    is_news = any(each.kind not in ("marched", "rested", "halted") for each in found)  # none tells of its events
    is_told_already = is_news or any(each.kind == "fought" for each in moments)
    # A star does not keep the showing of something that has since been withdrawn.
    is_a_showing = any("showings" in (change.after or {}) for change in entry.changes)
    if is_starred(seat.campaign.table, entry.first_version) and not (is_told_already or is_a_showing):
        found += _starred(entry, events)
    return found + [each for each in moments if each not in found]


def _days(entry: Entry) -> Iterator[Happening]:
    for days in filter(None, map(days_passed, entry.changes)):
        yield Happening("days", entry, amount=days)


def _journey(entry: Entry) -> Happening:
    kinds: tuple[Kind, ...] = ("marched", "halted")
    for kind in kinds:
        if isinstance(minutes := entry.result.get(kind), int):
            return Happening(kind, entry, amount=min(abs(minutes), DAY))  # an imported log may say anything
    return Happening("rested", entry, amount=1)


def _comings_and_goings(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    is_announced = any(event.audience is None for event in events)
    for change in entry.changes if is_announced else ():
        figure = seat.campaign.table.find(Figure, change.id)
        if name := _name_of_newcomer(change, figure):
            about = (Mention(name=withheld_from(name), id=change.id),)
            yield Happening("joined" if change.after else "left", entry, about)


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
    names = [withheld_from(thing["name"]) for thing in things for _ in range(_how_many(thing))]
    money = sum(_gain(change) for change in entry.changes if change.kind == Stash.kind)
    if names or money > 0:
        about = tuple(Mention(name=name) for name in names)
        yield Happening("found", entry, about, max(money, 0))


def _how_many(thing: Json) -> int:
    """No action finds more than a list's worth at once, but an imported log may say anything."""
    return min(int(thing.get("quantity", 1)), MAX_LIST)


def _gain(change: Change) -> int:
    return int((change.after or {}).get("money", 0) - (change.before or {}).get("money", 0))


def _moments(seat: Seat, entry: Entry, events: list[Event]) -> Iterator[Happening]:
    if starts := [event for event in events if event.moment == "Fight"]:
        # The last is the one that every player reads, so the GM can read it aloud.
        yield _of_its_names("fought", entry, starts[-1])
    fallen = [event.figures for event in events if event.moment == "Down"]
    for event in in_reading_order(events):
        if event.moment == "Counter" and event.figures in fallen:
            continue  # that their Health ran out goes without saying
        if event.moment == "Foe defeated":
            yield _of_its_names("defeated", entry, event)
        elif event.moment == "Foe fled":
            yield _of_its_names("fled", entry, event)
        elif event.moment == "Ally lost":
            yield _of_its_names("lost", entry, event)
        elif event.moment in _WOUNDS and event.names:
            yield replace(_of_its_names(_WOUNDS[event.moment], entry, event), victims=event.figures)
        elif event.moment == "Unmasked" and len(event.names) == 2:
            alias, true_name = (article_for(name) + name for name in event.names)
            yield _in_its_own_words(entry, event.model_copy(update={"parts": (f"{alias} is unmasked as {true_name}",)}))
        elif event.moment in seat.campaign.game.retold:
            parts = tuple(part for part in event.parts if not isinstance(part, Verdict))  # its words say as much
            line = _in_its_own_words(entry, event.model_copy(update={"parts": parts}))
            yield replace(line, victims=event.figures) if event.moment == "Death" else line


def _of_its_names(kind: Kind, entry: Entry, event: Event) -> Happening:
    """Earlier releases stored no names."""
    if not event.names:
        return _in_its_own_words(entry, event)
    about = tuple(Mention(name=name) for name in event.names)
    return Happening(kind, entry, about, is_for_some=event.audience is not None)


def _starred(entry: Entry, events: list[Event]) -> Iterator[Happening]:
    """Its headline. That of a table or a procedure is only its name, so there the lines without dice follow."""
    headline, *lines = in_reading_order(events)
    yield _in_its_own_words(entry, headline)
    if entry.action in (random_tables.roll_on_table.name, procedure.run_procedure.name):
        for line in lines:
            if line.audience == headline.audience and not any(isinstance(part, Die) for part in line.parts):
                yield _in_its_own_words(entry, line)


def _in_its_own_words(entry: Entry, event: Event) -> Happening:
    match event.parts:
        case (Speech(to="") as speech,):
            article = article_for(speech.speaker) if speech.card else ""
            words = f"{article}{speech.speaker} says, “{speech.words}”"
        case (Speech() as whisper,):
            words = f"{whisper.speaker} whispers to {whisper.to}, “{whisper.words}”"
        case parts:
            words = spoken(part for part in parts if not isinstance(part, Die))
    return Happening("line", entry, (Mention(name=words),), is_for_some=event.audience is not None)
