"""The way in for both doors: start a campaign, take a seat, act, and read the log."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import AfterValidator, Field
from sqlalchemy import Connection

from app.play import tokens
from app.play.campaign import ONLOOKER, Campaign, Seat, Unseated
from app.play.entry import Entry
from app.play.entry_view import EntryView, entry_view
from app.play.live import Live
from app.play.log import Log
from app.play.perform import perform
from app.play.reading import LogReader
from app.play.request import Attempt, Request
from app.play.snapshots import Snapshots, load, save_documents
from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.rules.core.tape import Chance, Tape
from app.rules.core.values import Json, Line, Name, Value
from app.rules.core.words import listed
from app.rules.registry import GAMES
from app.store import campaigns as rows
from app.store.database import Database

MOST_SEATS = 100
MOST_DOCUMENTS = 2_000


def _known_game(key: str) -> str:
    if key not in GAMES:
        raise ValueError(f"must be {listed(GAMES, 'or')}")
    return key


class NewCampaign(Value):
    name: Name
    rules: Annotated[str, AfterValidator(_known_game), Field(json_schema_extra={"enum": list(GAMES)})]
    house_rules: Json | None = None
    password: Line = ""  # if the server asks for one


class NewPlayer(Value):
    name: Name


@dataclass(frozen=True)
class Seated:
    campaign: Campaign
    token: str  # known only now: the store keeps its hash


class Campaigns:
    def __init__(self, database: Database, chance: Chance = tokens.fair_die, password: str | None = None) -> None:
        self.database = database
        self.live = Live()
        self.log = LogReader(database)
        self.needs_password = password is not None
        self._password = password
        self._chance = chance
        self._snapshots = Snapshots()

    def create(self, new: NewCampaign) -> Seated:
        if self._password and not secrets.compare_digest(tokens.digest(new.password), tokens.digest(self._password)):
            raise Forbidden("This server needs its password to start a campaign.")
        campaign_id, game = tokens.new_id(), GAMES[new.rules]
        gm = Viewer(seat=tokens.new_id(), name="The GM", is_gm=True)
        act = Act(game, Table(), gm, Tape(self._chance), seed=tokens.new_id())
        game.set_up(act, new.house_rules or {})
        changes = act.outcome().changes
        token = tokens.new_token()
        with self.database.write() as db:
            rows.add(db, campaign_id, new.name, game.key, tokens.new_invite(), tokens.new_invite())
            save_documents(db, campaign_id, apply(Table(), changes, game.kinds), changes)
            _add_seat(db, campaign_id, 0, gm, token)
            return Seated(load(db, campaign_id, 0), token)

    def invited_to(self, invite: str) -> Campaign:
        with self.database.read() as db:
            campaign = self._current(db, rows.id_for_invite(db, invite.lower()))
        if campaign is None:
            raise Missing("That invite is not for any table here. Ask your GM for the link again.")
        return campaign

    def join(self, invite: str, player: NewPlayer) -> Seated:
        token = tokens.new_token()

        def add_seat(db: Connection, campaign: Campaign) -> None:
            if campaign.archived or not campaign.invite_open:
                raise Forbidden("This table is not taking new players. Ask the GM to open the invite.")
            if len(campaign.seats) >= MOST_SEATS:
                raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")
            _add_seat(db, campaign.id, campaign.seq + 1, Viewer(seat=tokens.new_id(), name=player.name), token)

        return Seated(self.rearrange(self.invited_to(invite).id, add_seat), token)

    def seat(self, token: str, campaign_id: str | None = None) -> Seat:
        """The seat that a token opens. If a campaign is named, the seat must be in it."""
        token_hash = tokens.digest(token)
        with self.database.read() as db:
            campaign = self._current(db, campaign_id or rows.id_for_token(db, token_hash))
            if campaign and token_hash in campaign.seats:
                return Seat(campaign, campaign.seats[token_hash], token_hash)
            if rows.id_for_token(db, token_hash):
                raise Missing("You have no seat in that campaign.")
        raise Unseated

    def onlooker(self, code: str) -> Seat:
        """The table display: it sees what every player sees, and is never given to a route that acts."""
        with self.database.read() as db:
            campaign = self._current(db, rows.id_for_display(db, code))
        if campaign is None:
            raise Missing("That link is not for any table’s display. Ask the GM for the new one.")
        return Seat(campaign, ONLOOKER, code)

    def act(self, seat: Seat, request: Request, request_key: str | None = None) -> EntryView:
        """The one write path. The same request key from the same seat gets the same entry again."""
        key = tokens.digest(f"{seat.viewer.seat}:{request_key}") if request_key else None
        with self.database.write() as db:
            campaign = self._take_turn(db, seat.campaign.id)
            actor = seat.within(campaign).viewer
            entry = Log(db, campaign.id).answer_to(key) if key else None
            if entry:
                db.rollback()
            elif campaign.archived:
                raise Refusal("This campaign is archived. The GM can bring it back from the Seats page.")
            else:
                campaign, entry = self._play(db, campaign, actor, request, key)
        self._publish(campaign)
        view = entry_view(campaign, entry, actor)
        assert view, "every action tells its actor something"
        return view

    def rearrange(self, campaign_id: str, write: Callable[[Connection, Campaign], None]) -> Campaign:
        """Change the campaign's own row or its seats, in turn with its actions."""
        with self.database.write() as db:
            before = self._take_turn(db, campaign_id)
            write(db, before)
            campaign = load(db, campaign_id, before.seq + 1)
        self._publish(campaign)
        return campaign

    def delete(self, campaign: Campaign) -> None:
        with self.database.write() as db:
            last = self._take_turn(db, campaign.id)
            rows.delete(db, campaign.id)
        self._publish(replace(last, seq=last.seq + 1, seats={}, display="", table=Table(), recent=()))

    def current(self, campaign_id: str) -> Campaign | None:
        with self.database.read() as db:
            return self._current(db, campaign_id)

    def names(self) -> dict[str, str]:
        """Every campaign on this server, by id."""
        with self.database.read() as db:
            return rows.names(db)

    def _current(self, db: Connection, campaign_id: str | None) -> Campaign | None:
        seq = rows.seq(db, campaign_id) if campaign_id else None
        return self._snapshots.at(db, campaign_id, seq) if campaign_id and seq is not None else None

    def _take_turn(self, db: Connection, campaign_id: str) -> Campaign:
        """Take the next sequence number, and return the campaign as it stands just before it."""
        seq = rows.take_seq(db, campaign_id)
        if seq is None:
            raise Missing("That campaign has been deleted.")
        return self._snapshots.at(db, campaign_id, seq - 1)

    def _play(
        self, db: Connection, campaign: Campaign, actor: Viewer, request: Request, key: str | None
    ) -> tuple[Campaign, Entry]:
        log = Log(db, campaign.id)
        done = perform(Attempt(request, actor, campaign, log, self._chance, tokens.new_id(), campaign.seq + 1))
        campaign = _commit(db, campaign, done.entry, key)
        for follow_up in done.follow_ups:
            rows.take_seq(db, campaign.id)
            gm = next(seat for seat in campaign.seats.values() if seat.is_gm)
            campaign, _ = self._play(db, campaign, gm, follow_up, None)
        return campaign, done.entry

    def _publish(self, campaign: Campaign) -> None:
        self.live.publish(self._snapshots.keep(campaign))


def _add_seat(db: Connection, campaign_id: str, seq: int, viewer: Viewer, token: str) -> None:
    role = "gm" if viewer.is_gm else "player"
    rows.add_seat(
        db, campaign_id, id=viewer.seat, seq=seq, name=viewer.name, role=role, token_hash=tokens.digest(token)
    )


def _commit(db: Connection, before: Campaign, entry: Entry, request_key: str | None) -> Campaign:
    after = before.after(entry)
    if len(after.table) > max(MOST_DOCUMENTS, len(before.table)):
        raise Refusal(f"A campaign holds at most {MOST_DOCUMENTS:,} characters, foes, prompts and other things.")
    save_documents(db, after.id, after.table, entry.changes)
    Log(db, after.id).append(entry, request_key)
    return after
