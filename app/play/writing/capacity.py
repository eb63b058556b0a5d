"""How much a campaign can hold. The limits keep its pages quick, and its export within what an import takes."""

from collections import Counter
from collections.abc import Iterable

from app.play.campaign import Campaign
from app.play.log.entry import Entry
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.words import label
from app.rules.table.maps.documents import Map

MAX_THINGS = 2_000  # sheets and content
IN_THE_LIBRARY = {"book": 200, "page": 5_000, "section": 20_000, "taken": 10_000, "picture_source": 5_000}
ON_MAPS = {"map": Map.most, "pin": 3_000, "stroke": 5_000, "blot": 1_000}
MAX_OF_KIND = {"foe": 150, "character": 100, "prompt": 300, "condition": 500, **IN_THE_LIBRARY, **ON_MAPS}
MAX_MEGABYTES = 32
# Play adds these by itself, so a full campaign can still finish its fight. Each is bounded by its own limit or by the
# number of figures.
OF_PLAY = frozenset({"fight", "declaration", "prompt", "condition", "note", "pause", "loot", "stash", "party"})
_LIMITED_BY_THE_RULES = ("handout", "journal_card", "journal_note", "creature", "random_table", "star", "recap")
COUNTED_APART = OF_PLAY | {*IN_THE_LIBRARY, *ON_MAPS, *_LIMITED_BY_THE_RULES}
MAX_DOCUMENTS = 60_000

_SLIGHT_GROWTH = 2_000  # bytes, by which an action of play may pass MAX_MEGABYTES


def require_room(before: Campaign, after: Campaign, entries: Iterable[Entry]) -> None:
    """A campaign that is past a limit already may do anything but go further past it."""
    if any(change.before is None for entry in entries for change in entry.changes):
        require_room_on_table(before.table, after.table)
    growth = after.size - before.size
    megabytes = after.size / 2**20
    if (growth > _SLIGHT_GROWTH and megabytes > MAX_MEGABYTES) or (growth > 0 and megabytes > MAX_MEGABYTES + 2):
        raise Refusal(
            f"A campaign holds at most {MAX_MEGABYTES} MB of sheets and prep. Delete some long notes or foes."
        )


def require_room_on_table(before: Table, after: Table) -> None:
    had, has = (Counter(document.kind for document in table) for table in (before, after))
    for kind, most in MAX_OF_KIND.items():
        if has[kind] > max(most, had[kind]):
            raise Refusal(f"A table can have at most {most:,} {label(kind).lower()}s at once. Remove some first.")
    things, things_before = (
        Counter({k: n for k, n in count.items() if k not in COUNTED_APART}) for count in (has, had)
    )
    if things.total() > max(MAX_THINGS, things_before.total()):
        commonest = " and ".join(f"{count:,} of “{label(kind)}”" for kind, count in things_before.most_common(2))
        raise Refusal(
            f"A campaign holds at most {MAX_THINGS:,} things. This one has {commonest}: delete some of those."
        )
