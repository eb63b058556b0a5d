"""What an entry can be found by. It is listed apart for each reader, from just the lines that they may read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.play.log.entry import UNDO, Entry
from app.play.log.headings import session_begun
from app.play.log.naming import handouts_in
from app.play.log.story import may_be_retold
from app.play.log.subjects import cast_in
from app.play.log.visibility import in_reading_order, readable
from app.rules.core.audience import ANY_PLAYER, Viewer, includes
from app.rules.core.events import Event, Speech, spoken
from app.rules.core.matching import folded
from app.rules.core.tape import Die

Kind = Literal["roll", "talk", "fight", "moment", "other"]

# Beside these and the kinds, each character, handout and journal card in an entry is a tag.
D20 = "d20"
COUNTED = "counted"
SESSION = "session"
DEPARTURE = "departure"  # of a character
STORY = "story"  # a recap may have something to tell of it

THE_GM = Viewer(seat="gm", name="", is_gm=True)


@dataclass(frozen=True)
class Listing:
    words: str
    tags: frozenset[str]


def listings(entry: Entry) -> dict[str, Listing]:
    """One for the whole table, and one more for each reader who is told something else."""
    common = _listing(entry, ANY_PLAYER)
    found = {ANY_PLAYER.seat: common} if common else {}
    audiences = [a for a in (entry.audience, *(event.audience for event in entry.events)) if a is not None]
    if audiences:
        seats = set() if entry.is_public else {entry.roller}
        seats.update(*audiences)
        for viewer in (THE_GM, *(Viewer(seat=seat, name="") for seat in seats)):
            if (own := _listing(entry, viewer)) and own != common:
                found[viewer.seat] = own
    return found


def readers_for(viewer: Viewer) -> tuple[str, str]:
    """Whose listings a seat may search."""
    return ANY_PLAYER.seat, THE_GM.seat if viewer.is_gm else viewer.seat


def character_tag(character: str) -> str:
    return f"@{character}"


def handout_tag(handout: str) -> str:
    return f"#{handout}"


def _listing(entry: Entry, viewer: Viewer) -> Listing | None:
    if not (events := readable(entry, viewer)):
        return None
    events = in_reading_order(events)
    text = "\n".join(spoken(event.parts) for event in events)
    tags = {*_kinds(entry, events, viewer), *map(character_tag, cast_in(entry, events))}
    tags.update(map(handout_tag, handouts_in(events)))
    if entry.action != UNDO and any(type(p) is Die and p.sides == 20 for event in events for p in event.parts):
        tags.add(D20)
    if any(event.counted for event in events):
        tags.add(COUNTED)
    if session_begun(entry):
        tags.add(SESSION)
    if entry.action == "character.remove":
        tags.add(DEPARTURE)
    if may_be_retold(entry):
        tags.add(STORY)
    return Listing(folded(text), frozenset(tags))


def _kinds(entry: Entry, events: list[Event], viewer: Viewer) -> Iterator[Kind]:
    parts = {type(part) for event in events for part in event.parts}
    if Speech in parts:
        yield "talk"
    # A game without dice still has its tests, and whoever rolls blind knows that they rolled.
    elif Die in parts or "success" in entry.result or not includes(entry.audience, viewer):
        yield "roll"
    else:
        yield "other"
    if entry.in_fight:
        yield "fight"
    if any(event.moment for event in events):
        yield "moment"
