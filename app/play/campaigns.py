"""The way in for both doors: start a campaign, take a seat, act, and read the log."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field
from sqlalchemy import Connection

from app.play import tokens
from app.play.campaign import Campaign, Seat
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


class Unseated(Refusal):
    """The token is not any seat's."""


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
        with self.database.write() as db:
            rows.add(db, campaign_id, new.name, game.key, tokens.new_invite())
            save_documents(db, campaign_id, apply(Table(), changes, game.kinds), changes)
            return _add_seat(db, campaign_id, gm)

    def invited_to(self, invite: str) -> Campaign:
        with self.database.read() as db:
            campaign = self._current(db, rows.id_for_invite(db, invite.lower()))
        if campaign is None:
            raise Missing("That invite is not for any table here. Ask your GM for the link again.")
        return campaign

    def join(self, invite: str, player: NewPlayer) -> Seated:
        campaign = self.invited_to(invite)
        if len(campaign.seats) >= MOST_SEATS:
            raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")
        with self.database.write() as db:
            seated = _add_seat(db, campaign.id, Viewer(seat=tokens.new_id(), name=player.name))
        self._publish(seated.campaign)
        return seated

    def seat(self, token: str, campaign_id: str | None = None) -> Seat:
        """The seat that a token opens. If a campaign is named, the seat must be in it."""
        token_hash = tokens.digest(token)
        with self.database.read() as db:
            campaign = self._current(db, campaign_id or rows.id_for_token(db, token_hash))
            if campaign and token_hash in campaign.seats:
                return Seat(campaign, campaign.seats[token_hash])
            if rows.id_for_token(db, token_hash):
                raise Missing("You have no seat in that campaign.")
        raise Unseated("You have no seat at this table. Ask your GM for the invite link.")

    def act(self, seat: Seat, request: Request, request_key: str | None = None) -> EntryView:
        """The one write path. The same request key from the same seat gets the same entry again."""
        campaign_id, actor = seat.campaign.id, seat.viewer
        key = tokens.digest(f"{actor.seat}:{request_key}") if request_key else None
        with self.database.write() as db:
            seq, log = rows.take_seq(db, campaign_id), Log(db, campaign_id)
            campaign = self._snapshots.at(db, campaign_id, seq - 1)
            entry = log.answer_to(key) if key else None
            if entry:
                db.rollback()
            else:
                entry = perform(Attempt(request, actor, campaign, log, self._chance, tokens.new_id(), seq))
                campaign = _commit(db, campaign, entry, key)
        self._publish(campaign)
        view = entry_view(campaign, entry, actor)
        assert view, "every action tells its actor something"
        return view

    def current(self, campaign_id: str) -> Campaign | None:
        with self.database.read() as db:
            return self._current(db, campaign_id)

    def _current(self, db: Connection, campaign_id: str | None) -> Campaign | None:
        seq = rows.seq(db, campaign_id) if campaign_id else None
        return self._snapshots.at(db, campaign_id, seq) if campaign_id and seq is not None else None

    def _publish(self, campaign: Campaign) -> None:
        self.live.publish(self._snapshots.keep(campaign))


def _add_seat(db: Connection, campaign_id: str, viewer: Viewer) -> Seated:
    token, seq = tokens.new_token(), rows.take_seq(db, campaign_id)
    role = "gm" if viewer.is_gm else "player"
    rows.add_seat(
        db, campaign_id, id=viewer.seat, seq=seq, name=viewer.name, role=role, token_hash=tokens.digest(token)
    )
    return Seated(load(db, campaign_id, seq), token)


def _commit(db: Connection, before: Campaign, entry: Entry, request_key: str | None) -> Campaign:
    after = before.after(entry)
    if len(after.table) > max(MOST_DOCUMENTS, len(before.table)):
        raise Refusal(f"A campaign holds at most {MOST_DOCUMENTS:,} characters, foes, prompts and other things.")
    save_documents(db, after.id, after.table, entry.changes)
    Log(db, after.id).append(entry, request_key)
    return after
