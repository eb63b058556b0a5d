"""A campaign at one moment. It is immutable, so any thread or stream can hold on to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from app.play.entry import Entry
from app.play.replay import comes_out_the_same
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply, put_back
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.table.clock import Clock
from app.rules.table.game import Game
from app.rules.table.views import TableView

RECENT = 60  # entries kept in memory; only these can have open offers

ONLOOKER = Viewer(seat="display", name="The table display")


class Unseated(Refusal):
    def __init__(self, sentence: str = "You have no seat at this table. Ask your GM for the invite link.") -> None:
        super().__init__(sentence)


@dataclass(frozen=True, eq=False)
class Campaign:
    id: str
    name: str
    game: Game
    invite: str
    invite_open: bool
    display: str
    archived: bool
    seq: int
    seats: Mapping[str, Viewer]  # by the hash of their token
    table: Table
    recent: tuple[Entry, ...]

    def after(self, entry: Entry) -> "Campaign":
        statuses = {mark.entry: mark.after for mark in entry.marks}
        recent = [e.model_copy(update={"status": statuses[e.id]}) if e.id in statuses else e for e in self.recent]
        table = apply(self.table, entry.changes, self.game.kinds)
        return replace(self, seq=entry.seq, table=table, recent=(*recent, entry)[-RECENT:])

    def deleted(self) -> "Campaign":
        """What its streams are left with: no seat and no display, so they end."""
        return replace(self, seq=self.seq + 1, seats={}, display="", table=Table(), recent=())

    @cached_property
    def open_offers(self) -> dict[str, Table]:
        """The entries that can still be amended, each with the table as it would be without its changes.

        Worked out from the log each time, so undoing whatever closed an offer opens it again.
        """
        found: dict[str, Table] = {}
        later: list[Entry] = []
        rolled_since: set[tuple[str, bool]] = set()  # who, and whether in public
        for entry in reversed(self.recent):
            if not entry.in_effect:
                continue
            # A secret roll closes no public entry's offers, or their buttons would give it away.
            rollers = {(who, entry.visibility == "public") for who in entry.subjects or (entry.roller,)}
            if rolled_since.isdisjoint(rollers) and (table := self._without(entry, later)) is not None:
                found[entry.id] = table
            if entry.rolled and not entry.supersedes:
                rolled_since |= rollers | {(who, False) for who, _ in rollers}
            if entry.changes:
                later.append(entry)
        return found

    def _without(self, entry: Entry, later: list[Entry]) -> Table | None:
        replay, kinds = entry.replay, self.game.kinds
        if replay is None or entry.status != "live" or any(e.builds_on(entry, replay.wrote) for e in later):
            return None
        try:
            table = put_back(self.table, replay.wrote, kinds)
        except Refusal:  # the old values no longer fit with the rest of the sheet
            return None
        then = apply(Table(), replay.setting, kinds).one(Clock)
        is_open = table.one(Clock).leaves_open(then) and comes_out_the_same(self.game, table, entry, replay)
        return table if is_open else None


@dataclass(frozen=True)
class Seat:
    """Someone whose token has been checked, and their campaign as it stood then."""

    campaign: Campaign
    viewer: Viewer
    key: str  # the hash of its token, or the table display's code

    def within(self, campaign: Campaign) -> "Seat":
        """The same seat at a later moment, when it may have been renamed, promoted or removed."""
        if self.key in campaign.seats:
            return Seat(campaign, campaign.seats[self.key], self.key)
        if self.key == campaign.display:
            return Seat(campaign, ONLOOKER, self.key)
        raise Unseated

    def view(self) -> TableView:
        return self.campaign.game.view(self.campaign.table, self.viewer)
