"""Earlier entries that read differently, because a card or a handout has been given, renamed or withdrawn."""

from collections.abc import Sequence
from itertools import islice

from app.play.campaign import Seat
from app.play.log.entry import Entry
from app.play.log.naming import as_known
from app.play.log.search_index import handout_tag
from app.play.log.storage import Log, merged
from app.play.log.visibility import readable
from app.rules.core.changes import Change, Misfit, put_back
from app.rules.core.documents import Table
from app.rules.table.books.handouts import Handout
from app.rules.table.journal.cards import JournalCard
from app.rules.table.journal.views import Journal, journal_of
from app.store.database import Database

NAMED_KINDS = (Handout.kind, JournalCard.kind)
MOST_RELINKED = 50  # entries that hold a handout's id, and as many of talk, which may have its name


def changes_to_handouts(entries: Sequence[Entry]) -> list[Change]:
    return [change for entry in entries for change in entry.changes if change.kind in NAMED_KINDS]


def relinked_by(database: Database, seat: Seat, new: Sequence[Entry]) -> list[Entry]:
    """It compares only what this seat knew before and after, so a secret change gives nothing."""
    then = _journal_before(seat, new)
    now = journal_of(seat.campaign.table, seat.viewer)
    changed = {handout for handout, _ in then.titles.items() ^ now.titles.items()}
    if not changed and then.contents == now.contents:
        return []
    bounds = {"before": new[0].seq, "newest_first": True, "batch": MOST_RELINKED}
    with database.read() as db:
        log = Log(db, seat.campaign.id)
        by_id = [log.search(seat.viewer, tags=[handout_tag(handout)], **bounds) for handout in changed]
        talk = log.search(seat.viewer, tags=["talk"], **bounds)
        found = [*islice(merged(by_id, newest_first=True), MOST_RELINKED), *islice(talk, MOST_RELINKED)]
    return [
        entry
        for entry in found
        if any(as_known(event, then) != as_known(event, now) for event in readable(entry, seat.viewer))
    ]


def _journal_before(seat: Seat, new: Sequence[Entry]) -> Journal:
    campaign = seat.campaign
    handouts = Table({each.id: each for each in campaign.table.all(Handout)})
    try:
        handouts = put_back(handouts, reversed(changes_to_handouts(new)), campaign.game.kinds)
    except Misfit:  # a stream is far behind, and one of them is removed in a later batch
        handouts = Table()
    return journal_of(handouts, seat.viewer)
