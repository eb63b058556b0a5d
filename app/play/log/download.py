"""The log as a file to keep. It is written from one seat's views, and whatever people typed stays text."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cache
from io import StringIO
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from app.play.attachments import attachment
from app.play.campaign import Seat
from app.play.log.entry_view import EntryView, LineView
from app.play.log.reader import Filter, LogReader
from app.rules.core.events import spoken

Form = Literal["md", "csv"]
Batches = Iterable[tuple[int, list[EntryView]]]  # each with the number of its game session

COLUMNS = ("Time", "Session", "By", "Entry", "Details", "Dice", "Status", "Visibility")

# Marks that mean something anywhere, what some readers turn into links, and what begins a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
# Where a cell may begin: in much of the world a spreadsheet splits at semicolons, whatever the quotes say.
_FORMULA = re.compile(r"""(^|[;\t\n])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


@dataclass(frozen=True)
class LogFile:
    headers: dict[str, str]
    chunks: Iterator[str]


def download(reader: LogReader, seat: Seat, only: Filter, form: Form, zone_name: str = "") -> LogFile:
    """Times are in the named zone or, if this machine does not know it, in UTC. The file says which."""
    campaign = seat.campaign
    spans = reader.sessions(campaign) if only.session is None else {only.session: reader.span(campaign, only.session)}
    batches = ((session, batch) for session, span in spans.items() for batch in reader.through(seat, only, span))
    zone = zone_called(zone_name)
    headers = {
        "Content-Type": f"text/{'markdown' if form == 'md' else 'csv'}; charset=utf-8",
        "Content-Disposition": attachment(f"{campaign.name} log", form),
    }
    return LogFile(headers, _markdown(seat, batches, zone) if form == "md" else _csv(batches, zone))


def zone_called(name: str) -> tzinfo:
    return ZoneInfo(name) if name in _zones() else UTC


@cache
def _zones() -> set[str]:
    return available_timezones()


def _markdown(seat: Seat, batches: Batches, zone: tzinfo) -> Iterator[str]:
    yield f"# {_escaped(seat.campaign.name)}\n\n"
    yield f"The log as seen by {_escaped(seat.viewer.name)}. Times are in {_escaped(str(zone))}.\n"
    last_session = None
    for session, batch in batches:
        if session != last_session:
            last_session = session
            yield f"\n## Session {session}\n\n"
        yield "".join(_markdown_entry(entry, zone) for entry in batch)


def _markdown_entry(entry: EntryView, zone: tzinfo) -> str:
    notes = [note for note in (entry.status, entry.visibility) if note not in ("live", "public")]
    headline = _markdown_line(entry.headline) + "".join(f" *({note})*" for note in notes)
    item = f"- {entry.at.astimezone(zone):%Y-%m-%d %H:%M} · {headline}\n"
    item += "".join(f"  - {_markdown_line(line)}\n" for line in entry.lines)
    if entry.heading is None or entry.heading.of == "session":
        return item
    title = f"\n{'###' if entry.heading.of == 'scene' else '####'} {entry.heading.title}\n\n"
    return item + title if entry.heading.below else title + item


def _markdown_line(line: LineView) -> str:
    return _escaped(spoken(line.parts)) + (" *(secret)*" if line.secret else "")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _csv(batches: Batches, zone: tzinfo) -> Iterator[str]:
    yield "\ufeff" + _csv_rows([COLUMNS])  # without the mark, Excel does not take it for UTF-8
    for session, batch in batches:
        yield _csv_rows(_csv_row(entry, session, zone) for entry in batch)


def _csv_row(entry: EntryView, session: int, zone: tzinfo) -> tuple[str, ...]:
    return (
        entry.at.astimezone(zone).isoformat(" ", "seconds"),
        str(session),
        entry.by,
        spoken(entry.headline.parts),
        "\n".join(spoken(line.parts) for line in entry.lines),
        ", ".join(f"d{'F' if die.is_fate else die.sides}: {die.mark(die.face)}" for die in entry.dice),
        entry.status,
        _who_saw(entry),
    )


def _who_saw(entry: EntryView) -> str:
    if entry.visibility != "public":
        return entry.visibility
    secret = [line.secret for line in (entry.headline, *entry.lines)]
    return "secret" if all(secret) else "partly secret" if any(secret) else "public"


def _csv_rows(rows: Iterable[Iterable[str]]) -> str:
    text = StringIO()
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return text.getvalue()
