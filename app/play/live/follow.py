"""Following a campaign from some point in its log, for as long as the stream stays open."""

from collections.abc import AsyncGenerator
from typing import NamedTuple

from anyio.to_thread import run_sync

from app.play.campaign import Campaign, Seat, Unseated
from app.play.campaigns.service import Campaigns
from app.play.live.relinking import changes_to_handouts, relinked_by
from app.play.live.watchers import Pointer, Watcher
from app.play.log.entry import Entry
from app.rules.table.chat.recaps import Star, entry_of_star
from app.rules.table.maps.views import map_ids

CATCH_UP_BATCH = 100


class Update(NamedTuple):
    seat: Seat
    new: list[Entry]
    restated: list[Entry]  # earlier entries that the new ones undid, superseded, restored, starred or relinked
    pointers: tuple[Pointer, ...] = ()


async def follow(campaigns: Campaigns, seat: Seat, after: int) -> AsyncGenerator[Update]:
    """An update at once, and another whenever the campaign or who is connected changes, until the seat is removed."""
    with campaigns.live.watching(seat) as watcher:
        # Anything written between checking the seat and starting to watch was published to nobody.
        watcher.wake(await run_sync(campaigns.current, seat.campaign.id))
        while True:
            campaign = await watcher.next()
            try:
                seat = seat.within(campaign)
            except Unseated:
                return
            new = await _since(campaigns, campaign, after)
            if len(new) == CATCH_UP_BATCH:
                watcher.wake()
            after = new[-1].seq if new else after
            marked = {mark.entry for entry in new for mark in entry.marks}
            restated = await _restated(campaigns, campaign, marked, new) if marked else []
            if starred := {entry_of_star(it.id) for entry in new for it in entry.changes if it.kind == Star.kind}:
                versions = await run_sync(campaigns.log.latest_versions, campaign, starred)
                restated += [entry for entry in versions if entry.seq < new[0].seq]
            if changes_to_handouts(new):
                restated += await run_sync(relinked_by, campaigns.database, seat, new)
            yield Update(seat, new, restated, _take_pointers(watcher, seat) if watcher.pointers else ())


def _take_pointers(watcher: Watcher, seat: Seat) -> tuple[Pointer, ...]:
    """Those on the maps that this seat has."""
    maps = map_ids(seat.campaign.table, seat.viewer)
    pointers = tuple(pointer for pointer in watcher.pointers if pointer.map in maps)
    watcher.pointers.clear()
    return pointers


async def _since(campaigns: Campaigns, campaign: Campaign, after: int) -> list[Entry]:
    if not campaign.recent or campaign.recent[0].seq <= after:
        return [entry for entry in campaign.recent if entry.seq > after]
    return await run_sync(campaigns.log.entries, campaign, after, CATCH_UP_BATCH)


async def _restated(campaigns: Campaigns, campaign: Campaign, marked: set[str], new: list[Entry]) -> list[Entry]:
    ids = marked - {entry.id for entry in new}
    found = [entry for entry in campaign.recent if entry.id in ids]
    older = ids - {entry.id for entry in found}
    return found + (await run_sync(campaigns.log.entries_by_id, campaign, older) if older else [])
