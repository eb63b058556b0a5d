"""A journal card with the story that it has gathered, read from the log by its id and its name."""

from collections.abc import Callable, Iterator
from itertools import islice

from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.entry_view import LineView, lines_of
from app.play.log.reader import LogReader, SeqRange
from app.play.log.search_index import handout_tag
from app.play.log.storage import Log, merged
from app.play.log.visibility import readable
from app.rules.core.events import Speech
from app.rules.core.values import Value
from app.rules.core.words import without_number
from app.rules.table.journal.keeping import tick
from app.rules.table.journal.names import name_key
from app.rules.table.journal.pages import Opened, opened
from app.rules.table.journal.places import arrive
from app.rules.table.journal.views import JournalCardView, journal_of

MOST_LINES = 30
MOST_READ = 150  # entries, for each way of finding them


class StoryLine(Value):
    entry: str
    session: int
    line: LineView


class OpenedWithStory(Opened):
    story: tuple[StoryLine, ...] = ()  # its latest lines, in order


def open_in_journal(reader: LogReader, seat: Seat, handout_id: str) -> OpenedWithStory:
    page = opened(seat.campaign.table, seat.viewer, handout_id)
    return OpenedWithStory(**vars(page), story=_story(reader, seat, page.card) if page.card else ())


def _story(reader: LogReader, seat: Seat, card: JournalCardView) -> tuple[StoryLine, ...]:
    with reader.database.read() as db:
        found = {it.seq: it for it in _entries_about(Log(db, seat.campaign.id), seat, card)}
    latest = [found[seq] for seq in sorted(found)[-MOST_LINES:]]
    sessions = reader.sessions(seat.campaign) if latest else {}
    return tuple(
        StoryLine(
            entry=entry.id,
            session=_session_of(entry, sessions),
            line=lines_of(seat.campaign, readable(entry, seat.viewer), seat.viewer)[0],
        )
        for entry in latest
    )


def _entries_about(log: Log, seat: Seat, card: JournalCardView) -> Iterator[Entry]:
    """The latest that have its id, and the latest talk that has each of its names."""
    journal = journal_of(seat.campaign.table, seat.viewer)
    names = journal.names

    def latest(belongs: Callable[[Entry], bool], tag: str, *words: str) -> Iterator[Entry]:
        bounds = {"before": seat.campaign.seq + 1, "newest_first": True, "batch": MOST_LINES + 1}
        read = islice(log.search(seat.viewer, tags=[tag], words=words, **bounds), MOST_READ)
        return islice((it for it in read if it.status == "live" and it.in_effect and belongs(it)), MOST_LINES)

    def is_play(entry: Entry) -> bool:
        return entry.action in (tick.name, arrive.name) or bool(_speeches(entry, seat))

    def names_it(entry: Entry) -> bool:
        return any(_is_by(speech, card) or names.is_in(speech.words, card.id) for speech in _speeches(entry, seat))

    for card_id in journal.ids_of(card.id):
        yield from latest(is_play, handout_tag(card_id))
    for word in {max(key, key=len) for key in names.keys_of(card.id)}:
        yield from latest(names_it, "talk", word)


def what_they_said(reader: LogReader, seat: Seat) -> dict[str, list[Speech]]:
    """All that this seat has heard the GM say as each of its people, by card and in order."""
    journal = journal_of(seat.campaign.table, seat.viewer)
    people = [card.id for card in journal.contents.values() if card.kind == "person"]
    with reader.database.read() as db:
        log = Log(db, seat.campaign.id)
        return {person: list(_said_by(log, seat, journal.ids_of(person))) for person in people}


def _said_by(log: Log, seat: Seat, card_ids: list[str]) -> Iterator[Speech]:
    found = [log.search(seat.viewer, tags=[handout_tag(each)], before=seat.campaign.seq + 1) for each in card_ids]
    for entry in merged(found, newest_first=False):
        if entry.status == "live" and entry.in_effect and not entry.is_about_the_log:
            yield from (speech for speech in _speeches(entry, seat) if speech.card in card_ids)


def _speeches(entry: Entry, seat: Seat) -> list[Speech]:
    return [part for event in readable(entry, seat.viewer) for part in event.parts if type(part) is Speech]


def _is_by(speech: Speech, card: JournalCardView) -> bool:
    """For what they said before they had a card."""
    return speech.in_character and name_key(without_number(speech.speaker)) == name_key(card.name)


def _session_of(entry: Entry, sessions: dict[int, SeqRange]) -> int:
    return next(number for number, span in sessions.items() if entry.seq < span.before)
