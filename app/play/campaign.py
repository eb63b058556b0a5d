"""A campaign at one moment. It is immutable, so any thread or stream can hold on to it."""

import time
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import attrgetter

from app.play.log.calls import call_after
from app.play.log.entry import Entry
from app.play.log.offers import Buttons, OpenEntry, still_open
from app.play.log.replay import comes_out_the_same
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.memo import Memo
from app.rules.core.offers import Button
from app.rules.core.terms import Words
from app.rules.table.game import Game
from app.rules.table.table_view import table_view
from app.rules.table.views import TableView

RECENT = 12  # entries kept in memory
REACH = 60  # entries after which offers close, and a call for rolls is forgotten

ONLOOKER = Viewer(seat="display", name="The table display")
_NO_SEAT = (
    "You have no seat at this table. Ask your GM for the invite link. "
    "If you had a seat, choose “I already have a seat” there."
)


class Unseated(Refusal):
    def __init__(self, sentence: str = _NO_SEAT) -> None:
        super().__init__(sentence)


class CannotOpen(Refusal):
    """A campaign's game is not installed, or it could not be upgraded. Nothing of it is touched."""


class WrongLink(Missing):
    """An invite, a display's code or a seat's link that opens nothing."""


@dataclass(frozen=True)
class Claim:
    """Someone has asked to have a seat back. Their screen and the GM's show the same code."""

    token_hash: str
    seat_id: str
    code: str
    expires: int  # in seconds since 1970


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
    recent: tuple[Entry, ...] = ()
    open_entries: tuple[OpenEntry, ...] = ()
    call: tuple[Entry, ...] = ()  # the GM's latest call for rolls, and the replies to it
    memo: Memo = field(default_factory=Memo)  # handed on from each moment to the next
    claims: tuple[Claim, ...] = ()
    size: int = 0  # of its documents, in bytes and roughly

    @property
    def is_open(self) -> bool:
        """To new players."""
        return self.invite_open and not self.archived

    @property
    def metadata(self) -> tuple[object, ...]:
        """All that can change without an entry, to tell whether any of it has."""
        return self.name, self.invite, self.invite_open, self.display, self.archived, self.seats, self.claims

    @cached_property
    def seats_by_id(self) -> dict[str, Viewer]:
        return {viewer.seat: viewer for viewer in self.seats.values()}

    @property
    def claimable_seats(self) -> list[Viewer]:
        """A GM's only if there is another GM to agree."""
        has_co_gm = sum(seat.is_gm for seat in self.seats.values()) > 1
        return [seat for seat in self.seats.values() if has_co_gm or not seat.is_gm]

    @property
    def open_claims(self) -> dict[str, Claim]:
        """By code."""
        seats = {seat.seat for seat in self.claimable_seats}
        return {claim.code: claim for claim in self.claims if claim.seat_id in seats and claim.expires > time.time()}

    def entries_after(self, seq: int) -> list[Entry] | None:
        """None if some of them are no longer in memory."""
        if self.recent and self.recent[0].seq > seq:
            return None
        return list(self.recent[bisect_right(self.recent, seq, key=attrgetter("seq")) :])

    def after(self, entry: Entry) -> "Campaign":
        """If the entry undoes or supersedes others, `with_recent_entries` must follow."""
        within_reach = tuple(each for each in self.open_entries if each.entry.seq > entry.seq - REACH)
        return replace(
            self,
            seq=entry.seq,
            size=self.size + sum(change.growth for change in entry.changes),
            table=apply(self.table, entry.changes, self.game.kinds),
            recent=(*self.recent, entry)[-RECENT:],
            open_entries=still_open(self.game, within_reach, [entry]),
            call=call_after(self.call if self.call and self.call[0].seq > entry.seq - REACH else (), entry),
        )

    def with_recent_entries(self, newest: Sequence[Entry]) -> "Campaign":
        """Work out afresh what is left over from the newest entries. So undoing what closed an offer opens it again."""
        within_reach = [entry for entry in newest if entry.seq > newest[-1].seq - REACH]
        return replace(
            self,
            recent=tuple(newest[-RECENT:]),
            open_entries=still_open(self.game, (), within_reach),
            call=reduce(call_after, within_reach, tuple[Entry, ...]()),
        )

    def deleted(self) -> "Campaign":
        """What its streams are left with: no seat and no display, so they end."""
        return replace(self, seq=self.seq + 1, seats={}, display="", table=Table(), recent=(), open_entries=())

    @cached_property
    def words(self) -> Words:
        return self.game.words(self.table)

    @cached_property
    def open_offers(self) -> dict[str, Buttons]:
        """The entries that can still be amended, by id."""
        table, memo = self.table, self.memo
        return {each.entry.id: buttons for each in self.open_entries if (buttons := each.buttons_at(table, memo))}

    def buttons(self, entry_id: str, viewer: Viewer, *, abridged: bool = False) -> tuple[Button, ...]:
        return self.open_offers[entry_id].of(viewer, abridged=abridged) if entry_id in self.open_offers else ()

    def to_run_again(self, entry: Entry) -> Table | None:
        """The table without an entry's changes, if its offers are open and it would still come out the same."""
        found = next((each for each in self.open_entries if each.entry.id == entry.id), None)
        if found is None or (without := found.taken_off(self.table)) is None:
            return None
        return without if comes_out_the_same(self.game, without, entry, found.replay) else None

    @cached_property
    def drawn(self) -> dict[Hashable, list[str] | None]:
        """What has been rendered of this moment, for the next stream that needs the same."""
        return {}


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
        return table_view(self.campaign.game, self.campaign.table, self.viewer, self.campaign.memo)
