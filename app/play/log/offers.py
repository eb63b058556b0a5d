"""Which entries can still be amended, and the buttons that they show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce

from app.play.log.entry import Entry, Replay
from app.play.log.visibility import dice_in, readable
from app.rules.core.audience import ANY_PLAYER, Viewer, includes
from app.rules.core.changes import put_back
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Refusal
from app.rules.core.memo import Memo
from app.rules.core.offers import Button, Opening
from app.rules.core.ruleset import Ruleset
from app.rules.table.time.clock import Clock
from app.rules.text.withholding import withheld


@dataclass(eq=False)
class OpenEntry:
    """An entry whose offers nothing later in the log has closed."""

    game: Ruleset
    entry: Entry
    replay: Replay
    _memo: Memo = field(default_factory=Memo)
    _latest: "tuple[object, Buttons | None]" = (None, None)  # a table's stamp, and the buttons at that table

    def closed_by(self, later: Entry) -> bool:
        # A secret roll closes no public entry's offers, or their buttons would give it away.
        noticed = later.is_public or not self.entry.is_public
        if later.rolled and not later.supersedes and noticed and _share_a_roller(self.entry, later):
            return True
        also_shared = later.replay.shared if later.replay else ()
        if any(change.id in self.replay.shared and change.id not in also_shared for change in later.changes):
            return True
        return bool(later.changes) and later.builds_on(self.entry, self.replay.wrote)

    def taken_off(self, table: Table) -> Table | None:
        """The table as it would be without the entry's changes. None if it is too late for that."""
        if self.replay.wrote:
            if (restored := self._memo.get("restored", table, self._restored)) is None:
                return None
            table = table.changed(restored, [change.id for change in self.replay.wrote if change.before is None])
        return table if table.one(Clock).leaves_open(self._then) else None

    def buttons_at(self, table: Table, campaigns_memo: Memo) -> "Buttons | None":
        """None if it is too late for them."""
        stamp, buttons = self._latest
        if stamp is not table.stamp:  # a plain roll leaves the table as it is
            without = self.taken_off(table)
            buttons = None if without is None else self._buttons(without, campaigns_memo)
            self._latest = table.stamp, buttons
        return buttons

    @cached_property
    def _then(self) -> Clock:
        return next(Clock.model_validate(change.after) for change in self.replay.setting if change.id == Clock.kind)

    def _restored(self, table: Table) -> tuple[Document, ...] | None:
        touched = filter(None, (table.find(Document, change.id) for change in self.replay.wrote))
        try:
            return tuple(put_back(Table({doc.id: doc for doc in touched}), self.replay.wrote, self.game.kinds))
        except Refusal:  # the old values no longer fit with the rest of the sheet
            return None

    def _buttons(self, without: Table, campaigns_memo: Memo) -> "Buttons":
        memo = self._memo if self.replay.wrote else campaigns_memo  # most wrote nothing, and so have the same means
        means = memo.get("means", without, _means, self.game)
        last = self._latest[1]
        if last and last.means is means:
            return last
        open_to_all = None if self.entry.has_secrets else opening(self.entry, ANY_PLAYER)
        return Buttons(means, self.game, self.entry, open_to_all)


def _means(table: Table, game: Ruleset) -> object:
    return withheld(game.means(table))


@dataclass(slots=True, eq=False)
class Buttons:
    """Every seat's buttons on one entry. They are kept for as long as the means to take its offers are the same."""

    means: object
    game: Ruleset
    entry: Entry
    open_to_all: Opening | None
    _known: dict[tuple[str, bool, bool], tuple[Button, ...]] = field(default_factory=dict)

    def of(self, viewer: Viewer, *, abridged: bool = False) -> tuple[Button, ...]:
        """Abridged, they stop at the first that is tucked away."""
        if (key := (viewer.seat, viewer.is_gm, abridged)) not in self._known:
            seen = self.open_to_all or opening(self.entry, viewer)
            buttons = self.game.buttons(self.means, viewer, seen) if seen else ()
            self._known[key] = tuple(_up_to_the_first_tucked_away(buttons) if abridged else buttons)
        return self._known[key]


def still_open(game: Ruleset, before: tuple[OpenEntry, ...], entries: Iterable[Entry]) -> tuple[OpenEntry, ...]:
    """What is open once these entries have followed."""

    def after(open_entries: tuple[OpenEntry, ...], entry: Entry) -> tuple[OpenEntry, ...]:
        kept = tuple(earlier for earlier in open_entries if not earlier.closed_by(entry))
        return (*kept, OpenEntry(game, entry, entry.replay)) if entry.replay and entry.status == "live" else kept

    return reduce(after, (entry for entry in entries if entry.in_effect), before)


def opening(entry: Entry, viewer: Viewer) -> Opening | None:
    """What this seat knows of an entry's dice and offers."""
    if not includes(entry.audience, viewer):
        return None
    return Opening(entry.id, dice_in(readable(entry, viewer)), entry.offers, entry.subjects)


def _share_a_roller(first: Entry, second: Entry) -> bool:
    return not set(first.subjects or (first.roller,)).isdisjoint(second.subjects or (second.roller,))


def _up_to_the_first_tucked_away(buttons: Iterable[Button]) -> Iterator[Button]:
    for button in buttons:
        yield button
        if button.tucked_under:
            return
