"""In a game without dice: how often each card was drawn, played and so on."""

from collections import Counter, defaultdict

from app.play.campaign import Seat
from app.play.log.reader import LogReader
from app.play.log.search_index import COUNTED
from app.play.log.storage import Log
from app.play.log.visibility import readable
from app.rules.core.matching import folded
from app.rules.core.values import Value


class CardCount(Value):
    name: str
    counts: dict[str, int]  # by what was done with it


def card_counts(reader: LogReader, seat: Seat, session: int | None = None) -> list[CardCount]:
    """Of all that this seat may read, and that has not been undone."""
    deeds = seat.campaign.game.tallied
    if not deeds:
        return []
    span = reader.span(seat.campaign, session)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with reader.database.read() as db:
        entries = Log(db, seat.campaign.id).search(seat.viewer, tags=[COUNTED], **vars(span))
        events = (event for entry in entries if entry.status == "live" for event in readable(entry, seat.viewer))
        for deed, name in (pair for event in events for pair in event.counted):
            counts[name][deed] += 1
    names = sorted(counts, key=folded)
    return [CardCount(name=name, counts={deed: counts[name][deed] for deed in deeds}) for name in names]
