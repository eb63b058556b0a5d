"""A table with no database and no threads. It plays through the same code as the server."""

from dataclasses import replace

from app.play import tokens
from app.play.campaign import Campaign, Seat
from app.play.campaigns import NewSeat, add_seat
from app.play.campaigns.starter import opening_table
from app.play.log.entry_view import entry_view
from app.play.log.storage import append
from app.play.writing.playing import play
from app.play.writing.snapshots import save_documents
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.upgrades import VERSION
from app.rules.registry import GAMES
from app.store import batch
from app.store import campaigns as rows


class MemoryLog:
    """As `Log` for the rules, and as `LogReader` for a test."""

    def __init__(self):
        self.entries = {}

    def add(self, entry):
        self.entries |= self._marked(entry) | {entry.id: entry}

    def find(self, entry_id):
        return self.entries.get(entry_id)

    def newest(self, count, then=None):
        if then is None:
            return list(self.entries.values())[-count:]
        marked = self._marked(then)
        return [*(marked.get(entry.id, entry) for entry in list(self.entries.values())[-count:]), then]

    def touching(self, ids, after):
        return (entry for entry in self.entries.values() if entry.seq > after and not ids.isdisjoint(entry.touches))

    def page(self, seat, page):
        assert page.model_fields_set <= {"limit"}, "Ask for the `database` fixture to search the log."
        views = []
        for entry in reversed(self.entries.values()):
            if len(views) < page.limit and (view := entry_view(seat.campaign, entry, seat.viewer)):
                views.append(view)
        return views[::-1]

    def _marked(self, entry):
        return {mark.entry: self.entries[mark.entry].model_copy(update={"status": mark.after}) for mark in entry.marks}


class MemoryCampaigns:
    """As much of `Campaigns` as `Party` and `Person` use."""

    def __init__(self, chance):
        self.chance, self.log = chance, self
        self._campaigns, self._logs, self._homes = {}, {}, {}

    def create(self, new, pack=None):
        game, key = GAMES[new.rules], tokens.new_id()
        gm = Viewer(seat=tokens.new_id(), name="The GM", is_gm=True)
        table = opening_table(
            game, gm, new.house_rules or {}, self.chance, starter=new.starter, preset=new.preset, pack=pack
        )
        self._campaigns[key] = Campaign(key, new.name, game, key, True, "display", False, 0, {}, table)
        self._logs[key] = MemoryLog()
        return self._seat(key, gm)

    def join(self, invite, player):
        return self._seat(invite, Viewer(seat=tokens.new_id(), name=player.name))

    def seat(self, token, campaign_id=None):
        campaign = self._campaigns[self._homes[token]]
        return Seat(campaign, campaign.seats[token], token)

    def act(self, seat, request, key=None):
        campaign, entries = self.attempt(seat, request)
        self._campaigns[campaign.id] = campaign
        for entry in entries:
            self._logs[campaign.id].add(type(entry).model_validate_json(entry.model_dump_json(exclude_defaults=True)))
        return entry_view(campaign, entries[0], seat.viewer)

    def attempt(self, seat, request):
        """What would come of it. Nothing is kept."""
        return play(self._logs[seat.campaign.id], seat.campaign, seat.viewer, request, self.chance)

    def stored(self, seat, entry_id):
        return self._logs[seat.campaign.id].find(entry_id)

    def page(self, seat, page):
        return self._logs[seat.campaign.id].page(seat, page)

    def store(self, database, seat):
        """Write the campaign to a database, as its server would have."""
        campaign = seat.campaign
        its_rows = batch.Batch(campaign.id)
        its_rows.set_seq(campaign.seq)
        save_documents(its_rows, Table(), campaign.table, [document.id for document in campaign.table])
        for entry in self._logs[campaign.id].entries.values():
            append(its_rows, entry.model_copy(update={"status": "live"}))
        with database.write() as db:
            rows.add(db, campaign.id, campaign.name, campaign.game.key, campaign.invite, tokens.new_invite(), VERSION)
            for seq, (token, viewer) in enumerate(campaign.seats.items()):
                add_seat(db, campaign.id, seq, viewer, token)
            batch.write(db, its_rows)

    def _seat(self, key, viewer):
        token, campaign = tokens.new_token(), self._campaigns[key]
        self._campaigns[key] = replace(campaign, seats={**campaign.seats, token: viewer})
        self._homes[token] = key
        return NewSeat(self._campaigns[key], token)
