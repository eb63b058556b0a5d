"""Putting a recap together: the story, the GM's own words, and the moments that the rules marked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from pydantic import Field

from app.play.analysis.recap.evenings import Told, in_evenings, latest, read_back
from app.play.analysis.recap.from_the_journal import giver_of, mention_of
from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.play.analysis.recap.telling import Paragraph, Sentence, paragraphs
from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.entry_view import LineView, line_view
from app.play.log.reader import LogReader, SeqRange
from app.play.log.storage import Log
from app.rules.core.audience import ANY_PLAYER, require_gm
from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.table.chat.recaps import edits_of, entries_left_out, is_starred
from app.rules.table.journal.views import Journal, JournalCardView, journal_of
from app.rules.table.maps.views import maps_view
from app.rules.table.time.clock import Clock

STARRED = "Starred"  # as a moment


class Highlight(Value):
    """An entry, cut down to its headline and the lines that were marked."""

    entry: str
    at: datetime
    moments: tuple[str, ...]
    headline: LineView
    lines: tuple[LineView, ...]
    secret: bool  # not everyone's recap has all of it


class Evening(Value):
    began: datetime
    paragraphs: tuple[Paragraph, ...]


class OpenLead(Value):
    id: str
    name: str
    text: str
    giver: Mention | None
    secret: bool


class Recap(Value):
    """`entered`, `met`, `shown`, `found` and `fought` list what the `story` names.

    `highlights` are the marked and starred entries. One reply tells of at most 100 entries.
    """

    session: int
    first_entry: str | None
    began: datetime | None
    counts: dict[str, int]  # by moment, commonest first
    highlights: tuple[Highlight, ...]
    title: str
    text: Annotated[str, Field(description="What the GM wrote, in Markdown.")]
    links: Annotated[dict[str, str], Field(description="Words of `text`, each with the card that they name.")]
    story: tuple[Evening, ...]
    entered: tuple[Mention, ...]
    met: tuple[Mention, ...]
    shown: tuple[Mention, ...]
    found: tuple[Mention, ...]
    fought: tuple[Mention, ...]
    leads: Annotated[tuple[OpenLead, ...], Field(description="Those known by then that are still open, newest first.")]
    here: Annotated[Mention | None, Field(description="Where the party is now.")]
    earlier: Annotated[str | None, Field(description="In a very long session, the `before` for what came first.")]

    @property
    def is_empty(self) -> bool:
        return not (self.story or self.highlights or self.title or self.text)

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for evening in self.story for paragraph in evening.paragraphs for sentence in paragraph]


def recap(reader: LogReader, seat: Seat, session: int | None = None, before: str | None = None) -> Recap:
    """Of the present session, unless another is named."""
    session = seat.campaign.table.one(Clock).session if session is None else session
    span = _span(reader, seat, session, before)
    with reader.database.read() as db:
        log = Log(db, seat.campaign.id)
        evenings, has_more = latest(read_back(log, seat, span))
        first = next(log.search(seat.viewer, batch=1, **vars(span)), None)
    return recap_of(seat, session, evenings, first, earlier=evenings[0][0].entry.id if has_more else None)


def every_recap(reader: LogReader, seat: Seat) -> Iterator[Recap]:
    """Oldest first, and each whole, however long."""
    for session, span in reader.sessions(seat.campaign).items():
        with reader.database.read() as db:
            told = list(read_back(Log(db, seat.campaign.id), seat, span))[::-1]
        yield recap_of(seat, session, in_evenings(told), told[0].entry if told else None)


def _span(reader: LogReader, seat: Seat, session: int, before: str | None) -> SeqRange:
    span = reader.span(seat.campaign, session)
    return replace(span, before=min(span.before, reader.position(seat, before))) if before else span


def recap_of(
    seat: Seat, session: int, evenings: Sequence[Sequence[Told]], first: Entry | None, earlier: str | None = None
) -> Recap:
    table = seat.campaign.table
    edits = edits_of(table, session).as_read_by(seat.viewer)
    journal = journal_of(table, seat.viewer)
    highlights = tuple(filter(None, (_highlight(seat, told) for evening in evenings for told in evening)))
    stories = [story for evening in evenings if (story := _without_repeats(evening))]
    everything = [happening for story in stories for happening in story]
    known_by_then = (lead for lead in journal.open_leads if lead.met is None or lead.met.session <= session)
    return Recap(
        session=session,
        first_entry=first.id if first else None,
        began=first.at if first else None,
        counts=dict(Counter(moment for highlight in highlights for moment in highlight.moments).most_common()),
        highlights=highlights,
        title=edits.title,
        text=edits.text,
        links=journal.names.links_in(edits.text),
        story=tuple(Evening(began=it[0].entry.at, paragraphs=paragraphs(seat, it)) for it in stories),
        entered=_mentioned(everything, "entered"),
        met=_mentioned(everything, "met", "heard_of", "heard_more"),
        shown=_mentioned(everything, "shown"),
        found=_mentioned(everything, "found"),
        fought=_mentioned(everything, "fought", "defeated"),
        leads=tuple(_open_lead(lead, journal) for lead in known_by_then),
        here=mention_of(journal.here) if journal.here else _spot_on_a_map(table),
        earlier=earlier,
    )


def _spot_on_a_map(table: Table) -> Mention | None:
    return next((Mention(name=map_.party_spot) for map_ in maps_view(table, ANY_PLAYER) if map_.party), None)


def _open_lead(card: JournalCardView, journal: Journal) -> OpenLead:
    giver = giver_of(card, journal)
    return OpenLead(id=card.id, name=card.name, text=card.text, giver=giver, secret=card.is_private)


def _highlight(seat: Seat, told: Told) -> Highlight | None:
    entry = told.entry
    moments = [event.moment for event in told.events if event.moment]
    if is_starred(seat.campaign.table, entry.first_version):
        moments.append(STARRED)
    if not moments:
        return None
    headline, *lines = (line_view(it) for it in told.events if it.moment or it is told.events[0])
    return Highlight(
        entry=entry.id,
        at=entry.at,
        moments=tuple(moments),
        headline=headline,
        lines=tuple(lines),
        secret=not entry.is_public or any(line.secret for line in (headline, *lines)),
    )


def _without_repeats(evening: Sequence[Told]) -> list[Happening]:
    """A handout may be shown twice, a room entered twice running, and a character made only to be looked at."""
    everything = [happening for told in evening for happening in told.happenings]
    passed_through = set(_ids(everything, "joined")) & set(_ids(everything, "left"))
    story = []
    said = set()
    place = None
    for happening in everything:
        subject = happening.about[0] if happening.about else Mention(name="")
        if happening.kind == "entered":
            is_new = place != (subject.name, happening.secret)
            place = (subject.name, happening.secret)
        else:
            gist = (happening.kind, subject.id, happening.secret, happening.witnesses)
            is_new = not subject.id or gist not in said
            said.add(gist)
        if is_new and subject.id not in passed_through:
            story.append(happening)
    return story


def _ids(story: Iterable[Happening], kind: Kind) -> list[str]:
    return [mention.id for mention in _mentioned(story, kind)]


def _mentioned(story: Iterable[Happening], *kinds: Kind) -> tuple[Mention, ...]:
    return tuple(dict.fromkeys(mention for each in story if each.kind in kinds for mention in each.about))


class Choice(Value):
    """An entry that the GM may leave out of a recap, or has."""

    entry: str
    text: str
    is_told: bool
    secret: bool


def choices(reader: LogReader, seat: Seat, session: int, before: str | None = None) -> list[Choice]:
    require_gm(seat.viewer)
    table = seat.campaign.table
    span = _span(reader, seat, session, before)
    with reader.database.read() as db:
        evenings, _ = latest(read_back(Log(db, seat.campaign.id), seat, span, with_left_out=True))
    left_out = entries_left_out(table)
    found = []
    for told in (told for evening in evenings for told in evening if told.happenings):
        sentences = [it for paragraph in paragraphs(seat, told.happenings) for it in paragraph]
        entry = told.entry.first_version
        text = " ".join(sentence.text for sentence in sentences)
        secret = all(sentence.secret for sentence in sentences)
        found.append(Choice(entry=entry, text=text, is_told=entry not in left_out, secret=secret))
    return found
