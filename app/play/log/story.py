"""Which entries a recap has to read. It is noted as each is stored, so that a recap never reads the others."""

from app.play.log.entry import Entry
from app.rules.core.changes import Change
from app.rules.table.books.handouts import Handout
from app.rules.table.journal.cards import JournalCard
from app.rules.table.maps.documents import Map
from app.rules.table.procedures.procedure import run_procedure
from app.rules.table.things.money import Stash
from app.rules.table.things.stash import Loot
from app.rules.table.time.clock import DAY, Clock


def may_be_retold(entry: Entry) -> bool:
    """For anyone. A new version of an entry may be, because the old one may have a star."""
    if entry.is_about_the_log:
        return False
    is_marked = any(event.moment for event in entry.events) or is_part_of_a_journey(entry)
    return is_marked or entry.supersedes is not None or any(map(_is_news, entry.changes))


def is_part_of_a_journey(entry: Entry) -> bool:
    return entry.action == run_procedure.name and bool(entry.result)


def _is_news(change: Change) -> bool:
    if change.kind == "character":
        return change.whole
    if change.kind in (Handout.kind, JournalCard.kind, Loot.kind, Stash.kind):
        return True
    return is_a_map_shown(change) or is_now_an_ally(change) or days_passed(change) > 0


def is_a_map_shown(change: Change) -> bool:
    """And not only put on top of the others."""
    if change.kind != Map.kind or not (change.before and change.after):
        return False
    return bool(change.after.get("shown") and not change.before["shown"])


def is_now_an_ally(change: Change) -> bool:
    return change.kind == "foe" and (change.after or {}).get("side") == "ally"


def days_passed(change: Change) -> int:
    if change.kind != Clock.kind or not (change.before and change.after and "minutes" in change.after):
        return 0
    return int(change.after["minutes"] // DAY - change.before["minutes"] // DAY)
