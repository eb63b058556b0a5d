"""What an evening opens on: the last one, and any others that the reader missed."""

from dataclasses import replace
from datetime import datetime
from itertools import accumulate

from app.play.analysis.recap.evenings import BREAK, Told, latest, read_back
from app.play.analysis.recap.recaps import Recap, recap_of
from app.play.analysis.recap.telling import Paragraph
from app.play.campaign import Seat
from app.play.log.reader import LogQuery, LogReader
from app.play.log.storage import Log
from app.rules.core.audience import ANY_PLAYER
from app.rules.core.errors import Missing
from app.rules.table.time.clock import Clock

MOST_SESSIONS = 4
ON_ONE_SCREEN = 1_400  # characters
_A_LINE = 60  # of them, which the end of a paragraph may leave empty
ENOUGH = 4  # entries. Fewer after a break are loose ends of the evening before, such as a handout sent in the week


def previously(reader: LogReader, seat: Seat, now: datetime, since: str = "") -> list[Recap]:
    """Oldest first. `since` is the last entry that the reader saw. Tonight's play is no part of it."""
    left_off = _place_of(reader, seat, since)
    recaps: list[Recap] = []
    for session, span in reversed(reader.sessions(seat.campaign).items()):
        if len(recaps) == MOST_SESSIONS or (recaps and span.before <= left_off + 1):
            break
        with reader.database.read() as db:
            evenings, _ = latest(read_back(Log(db, seat.campaign.id), seat, span))
        is_tonights = _is_being_played(seat, session)
        if is_tonights and evenings and now - evenings[-1][-1].entry.at < BREAK:
            evenings.pop()
        missed = [evening for evening in evenings if evening[-1].entry.seq > left_off]
        wanted = missed if recaps else max(missed, _the_last_of(evenings), key=len)
        recap = recap_of(seat, session, wanted, wanted[0][0].entry if wanted else None)
        has_only_the_gms_words = bool(recap.title or recap.text) and not (recaps or is_tonights)
        if recap.story or has_only_the_gms_words:
            recaps.append(recap)
    return recaps[::-1]


def _place_of(reader: LogReader, seat: Seat, entry: str) -> int:
    try:
        return reader.position(seat, entry)
    except Missing:  # a new device, or one that remembers a log from before a backup was restored
        return seat.campaign.seq


def _is_being_played(seat: Seat, session: int) -> bool:
    clock = seat.campaign.table.one(Clock)
    return session == clock.session and clock.in_session


def _the_last_of(evenings: list[list[Told]]) -> list[list[Told]]:
    """As many as make a story."""
    last: list[list[Told]] = []
    for evening in reversed(evenings):
        last.insert(0, evening)
        if sum(bool(told.happenings) for each in last for told in each) >= ENOUGH:
            break
    return last


def for_the_display(reader: LogReader, onlooker: Seat, now: datetime) -> Recap | None:
    """What every player may know of the last evening, cut to fit one screen. None while play is under way."""
    seat = replace(onlooker, viewer=ANY_PLAYER)
    is_playing = seat.campaign.table.one(Clock).in_session and _is_under_way(reader, seat, now)
    recaps = [] if is_playing else previously(reader, seat, now)
    return _shortened(recaps[-1]) if recaps else None


def _shortened(recap: Recap) -> Recap:
    """The GM's own words stay. Of the story, the end matters most, since play goes on from there."""
    room = ON_ONE_SCREEN - len(recap.text)
    kept: list[Paragraph] = []
    for paragraph in reversed([paragraph for evening in recap.story for paragraph in evening.paragraphs]):
        lengths = accumulate(len(sentence.text) for sentence in reversed(paragraph))
        fitting = sum(length <= room for length in lengths)
        if fitting:
            kept.insert(0, paragraph[-fitting:])
        if fitting < len(paragraph):
            break
        room -= sum(len(sentence.text) for sentence in paragraph) + _A_LINE
    story = [recap.story[-1].model_copy(update={"paragraphs": tuple(kept)})] if kept else []
    return recap.model_copy(update={"story": tuple(story)})


def _is_under_way(reader: LogReader, seat: Seat, now: datetime) -> bool:
    """Whether anything has been rolled tonight, or has happened to the party beyond its gathering."""
    session = seat.campaign.table.one(Clock).session
    if any(now - roll.at < BREAK for roll in reader.page(seat, LogQuery(kind="roll", session=session, limit=1))):
        return True
    span = reader.span(seat.campaign, session)
    with reader.database.read() as db:
        for told in read_back(Log(db, seat.campaign.id), seat, span):
            if now - told.entry.at >= BREAK:
                break
            if any(happening.kind not in ("joined", "left") for happening in told.happenings):
                return True
    return False
