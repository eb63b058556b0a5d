"""The one write path. Actions that are waiting, at most one for each table, share a transaction and its disk write."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from sqlalchemy import Connection

from app.play import tokens
from app.play.campaign import Campaign, Seat
from app.play.live.watchers import Live
from app.play.log.entry import Entry
from app.play.log.entry_view import EntryView, entry_view
from app.play.log.storage import Log, append
from app.play.writing.capacity import require_room
from app.play.writing.playing import play
from app.play.writing.request import Request
from app.play.writing.snapshots import Snapshots, save_documents
from app.rules.core.errors import Missing, Refusal
from app.rules.core.tape import Chance
from app.store import batch
from app.store import campaigns as rows
from app.store.database import UNAVAILABLE, Database
from app.store.log import ids_by_request_key

MAX_ACTIONS_PER_COMMIT = 64  # a larger batch would keep its first action waiting too long for the commit


@dataclass(frozen=True)
class Done:
    seat: Seat  # as the action left it
    entry: Entry
    repeated: bool = False  # the request's key was known, and this is the first request's entry

    def view(self) -> EntryView:
        view = entry_view(self.seat.campaign, self.entry, self.seat.viewer)
        assert view, "every action tells its actor something"
        return view


@dataclass(frozen=True)
class QueuedAction:
    seat: Seat
    request: Request
    key: str | None
    done: Future[Done] = field(default_factory=Future)

    @cached_property
    def stored_key(self) -> str | None:
        return tokens.digest(f"{self.seat.viewer.seat}:{self.key}") if self.key else None


class Writer:
    def __init__(self, database: Database, snapshots: Snapshots, live: Live, chance: Chance) -> None:
        self._database = database
        self._snapshots = snapshots
        self._live = live
        self._chance = chance
        self._waiting: dict[str, deque[QueuedAction]] = {}  # by campaign
        self._lock = Lock()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")

    def submit(self, order: QueuedAction) -> Future[Done]:
        """The future is settled once the action is on disk. It cannot be cancelled."""
        order.done.set_running_or_notify_cancel()
        with self._lock:
            self._waiting.setdefault(order.seat.campaign.id, deque()).append(order)
        self._thread.submit(self._write_waiting)
        return order.done

    def write_metadata(self, campaign_id: str, write: Callable[[Connection, Campaign], Campaign]) -> Campaign:
        """Make a change that is no action, in turn with the campaign's actions. `write` returns how it ends up."""
        with self._database.write() as db:
            campaign = write(db, self._locked(db, campaign_id, rows.lock(db, [campaign_id])))
            rows.update(db, campaign_id, seq=campaign.seq)
            self._live.announce(db, [campaign])
        self._live.publish([self._snapshots.keep(campaign)])
        return campaign

    def _write_waiting(self) -> None:
        if orders := self._next_group():
            self._settle(orders)

    def _settle(self, orders: Sequence[QueuedAction]) -> None:
        try:
            written = self._write(orders)
        except UNAVAILABLE as trouble:
            self._give_up(orders, trouble)
        except Exception as failure:
            # The database rejected some one action's rows. Alone, each of the others will go through.
            for order in (order for order in orders if not order.done.done()):
                if len(orders) > 1:
                    self._settle([order])
                else:
                    order.done.set_exception(failure)
        else:
            self._live.publish([self._snapshots.keep(done.seat.campaign) for _, done in written])
            for order, done in written:
                order.done.set_result(done)

    def _next_group(self) -> list[QueuedAction]:
        """Tables take turns, so one that sends a flood waits for itself alone."""
        orders = []
        with self._lock:
            for campaign_id in list(self._waiting)[:MAX_ACTIONS_PER_COMMIT]:
                queue = self._waiting.pop(campaign_id)
                orders.append(queue.popleft())
                if queue:
                    self._waiting[campaign_id] = queue
        return orders

    def _give_up(self, orders: Sequence[QueuedAction], trouble: Exception) -> None:
        """Whoever queued behind a failing database hears of it now, and not after a wait of their own."""
        with self._lock:
            behind = [order for queue in self._waiting.values() for order in queue]
            self._waiting = {}
        for order in (*orders, *behind):
            if not order.done.done():
                order.done.set_exception(trouble)

    def _write(self, orders: Sequence[QueuedAction]) -> list[tuple[QueuedAction, Done]]:
        written = []
        batches = []
        with self._database.write() as db:
            campaign_ids = [order.seat.campaign.id for order in orders]
            seqs = rows.lock(db, campaign_ids)
            answered = ids_by_request_key(db, campaign_ids, [key for order in orders if (key := order.stored_key)])
            for order in orders:
                # Nothing is written until an action has wholly succeeded, so one that fails leaves the others be.
                its_rows = batch.Batch(order.seat.campaign.id)
                try:
                    before = self._locked(db, order.seat.campaign.id, seqs)
                    done = self._carry_out(db, order, before, answered.get(order.stored_key or ""), its_rows)
                except Exception as failure:
                    order.done.set_exception(failure)
                else:
                    written.append((order, done))
                    batches.append(its_rows)
            batch.write(db, *batches)
            self._live.announce(db, [done.seat.campaign for _, done in written])
        return written

    def _locked(self, db: Connection, campaign_id: str, seqs: dict[str, int]) -> Campaign:
        if campaign_id not in seqs:
            raise Missing("That campaign has been deleted.")
        return self._snapshots.at(db, campaign_id, seqs[campaign_id])

    def _carry_out(
        self, db: Connection, order: QueuedAction, before: Campaign, earlier_answer: str | None, its_rows: batch.Batch
    ) -> Done:
        seat = order.seat.within(before)
        log = Log(db, before.id)
        if earlier_answer and (repeated := log.find(earlier_answer)):
            return Done(seat, repeated, repeated=True)
        if before.archived:
            raise Refusal("This campaign is archived. The GM can bring it back in Settings.")
        after, entries = play(log, before, seat.viewer, order.request, self._chance)
        require_room(before, after, entries)
        its_rows.set_seq(after.seq)
        save_documents(its_rows, before.table, after.table, [change.id for e in entries for change in e.changes])
        for entry in entries:
            append(its_rows, entry, order.stored_key if entry is entries[0] else None)
        return Done(seat.within(after), entries[0])
