"""Following a campaign from some point in its log, for as long as the stream stays open."""

from collections.abc import AsyncGenerator
from typing import NamedTuple

from anyio.to_thread import run_sync

from app.play.campaign import Seat, Unseated
from app.play.campaigns.service import Campaigns
from app.play.live.relinking import NAMED_KINDS, changes_to_handouts, relinked_by
from app.play.live.watchers import Pointer
from app.play.log.entry import Entry
from app.rules.table.chat.recaps import Star, entry_of_star
from app.rules.table.maps.views import map_ids

CATCH_UP_BATCH = 100
_SHOWN_IN_THE_LOG = frozenset({Star.kind, *NAMED_KINDS})


class Update(NamedTuple):
    seat: Seat
    new: list[Entry]
    restated: list[Entry]  # earlier entries that the new ones undid, superseded, restored, starred or relinked
    pointers: tuple[Pointer, ...] = ()
    is_a_heartbeat: bool = False


async def follow(campaigns: Campaigns, seat: Seat, after: int) -> AsyncGenerator[Update]:
    """An update at once, and another at each heartbeat or change to the campaign or who is connected.

    They end when the seat is removed.
    """
    with campaigns.live.watching(seat) as watcher:
        # Anything written between checking the seat and starting to watch was published to nobody.
        watcher.wake(await run_sync(campaigns.current, seat.campaign.id))
        while True:
            campaign = await watcher.next()
            try:
                seat = seat.within(campaign)
            except Unseated:
                return
            new = campaign.entries_after(after)
            if new is None:
                new = await run_sync(campaigns.log.entries, campaign, after, CATCH_UP_BATCH)
            if len(new) == CATCH_UP_BATCH:
                watcher.wake()
            after = new[-1].seq if new else after
            restated = await _restated(campaigns, seat, new) if any(map(_restates_others, new)) else []
            pointers = _on_own_maps(watcher.pointers, seat) if watcher.pointers else ()
            is_a_heartbeat = watcher.beats > 0
            watcher.pointers = ()
            watcher.beats = 0
            yield Update(seat, new, restated, pointers, is_a_heartbeat)


def _on_own_maps(pointers: tuple[Pointer, ...], seat: Seat) -> tuple[Pointer, ...]:
    maps = map_ids(seat.campaign.table, seat.viewer)
    return tuple(pointer for pointer in pointers if pointer.map in maps)


def _restates_others(entry: Entry) -> bool:
    return bool(entry.marks) or not _SHOWN_IN_THE_LOG.isdisjoint([change.kind for change in entry.changes])


async def _restated(campaigns: Campaigns, seat: Seat, new: list[Entry]) -> list[Entry]:
    campaign = seat.campaign
    marked = {mark.entry for entry in new for mark in entry.marks} - {entry.id for entry in new}
    found = [entry for entry in campaign.recent if entry.id in marked]
    if older := marked - {entry.id for entry in found}:
        found += await run_sync(campaigns.log.entries_by_id, campaign, older)
    if starred := {entry_of_star(it.id) for entry in new for it in entry.changes if it.kind == Star.kind}:
        versions = await run_sync(campaigns.log.latest_versions, campaign, starred)
        found += [entry for entry in versions if entry.seq < new[0].seq]
    if changes_to_handouts(new):
        found += await run_sync(relinked_by, campaigns.database, seat, new)
    return found
