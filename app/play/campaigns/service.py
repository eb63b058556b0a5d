"""The way in for both doors: start a campaign, take a seat, act, and read the log."""

import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Annotated

from anyio.to_thread import run_sync
from pydantic import AfterValidator, Field
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from app.play import tokens
from app.play.campaign import ONLOOKER, Campaign, Seat, Unseated, WrongLink
from app.play.campaigns.starter import opening_table
from app.play.live.watchers import Live
from app.play.log.entry_view import EntryView
from app.play.log.reader import LogReader
from app.play.rates import ACTIONS, JOINS, NEW_CAMPAIGNS, REQUESTS, WRONG_PASSWORDS, Limiter
from app.play.upgrading.database import upgrade_campaigns
from app.play.writing.capacity import require_room_on_table
from app.play.writing.request import Request
from app.play.writing.snapshots import Snapshots, load, save_documents, with_new_metadata
from app.play.writing.writer import Done, QueuedAction, Writer
from app.rules.core.audience import USUAL_GM_NAME, Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.rules.core.tape import Chance
from app.rules.core.upgrades import VERSION
from app.rules.core.values import Id, Json, Line, Name, Value
from app.rules.core.words import listed
from app.rules.registry import GAMES
from app.store import batch, originals
from app.store import campaigns as rows
from app.store.database import Database

MAX_SEATS = 100


def _known_game(key: str) -> str:
    if key not in GAMES:
        raise ValueError(f"must be {listed(GAMES, 'or')}")
    return key


class NewCampaign(Value):
    name: Name
    rules: Annotated[str, AfterValidator(_known_game), Field(json_schema_extra={"enum": list(GAMES)})]
    house_rules: Json | None = None
    password: Annotated[Line, Field(description="The server's password or key, if it asks.")] = ""
    starter: Annotated[bool, Field(description="False for a campaign with no content.")] = True
    preset: Annotated[Id | None, Field(description="One that comes with the game, such as `cairn` for `stress`.")] = (
        None
    )


class NewPlayer(Value):
    name: Name


@dataclass(frozen=True)
class NewSeat:
    campaign: Campaign
    token: str  # known only now: the store keeps its hash


class Campaigns:
    def __init__(
        self,
        database: Database,
        chance: Chance = tokens.fair_die,
        password: str | None = None,
        *,
        rate_limits: bool = False,
    ) -> None:
        upgrade_campaigns(database)
        self.database = database
        self.live = Live(database)
        self.log = LogReader(database)
        self.limiter = Limiter(on=rate_limits)
        self.needs_password = password is not None
        self._password = password
        self._chance = chance
        self._snapshots = Snapshots()
        self._writer = Writer(database, self._snapshots, self.live, chance)

    def require_password(self, password: str, address: str) -> None:
        if not self._password:
            return
        # A password may be short, so past the limit even the right one is refused.
        self.limiter.check(WRONG_PASSWORDS, address)
        # Forms and headers both tidy the spaces in what they carry.
        if not secrets.compare_digest(*(tokens.digest(" ".join(p.split())) for p in (password, self._password))):
            self.limiter.spend(WRONG_PASSWORDS, address)
            raise Forbidden("This server needs its password to start a campaign.")

    def create(
        self, new: NewCampaign, address: str = "", token: str | None = None, pack: Json | None = None
    ) -> NewSeat:
        """Asked twice for the same GM's `token`, it starts one campaign. `pack` are the parameters of an `import`."""
        self.require_password(new.password, address)
        self.limiter.spend(NEW_CAMPAIGNS, address)
        campaign_id = tokens.new_id()
        game = GAMES[new.rules]
        gm = Viewer(seat=tokens.new_id(), name=USUAL_GM_NAME, is_gm=True)
        table = opening_table(
            game, gm, new.house_rules or {}, self._chance, starter=new.starter, preset=new.preset, pack=pack
        )
        require_room_on_table(Table(), table)
        documents = batch.Batch(campaign_id)
        save_documents(documents, Table(), table, [document.id for document in table])
        token = token or tokens.new_token()
        try:
            with self.database.write() as db:
                rows.add(db, campaign_id, new.name, game.key, tokens.new_invite(), tokens.new_invite(), VERSION)
                add_seat(db, campaign_id, 0, gm, token)
                batch.write(db, documents)
                return NewSeat(load(db, campaign_id, 0), token)
        except IntegrityError:
            with self.database.read() as db:
                if not rows.id_for_token(db, tokens.digest(token)):
                    raise
            return NewSeat(self.seat(token).campaign, token)

    def invited_to(self, invite: str) -> Campaign:
        with self.database.read() as db:
            campaign = self._current(db, rows.id_for_invite(db, invite.lower()))
        if campaign is None:
            raise WrongLink("That invite is not for any table here. Ask your GM for the link again.")
        return campaign

    def join(self, invite: str, player: NewPlayer, address: str = "", token: str | None = None) -> NewSeat:
        """Asked twice for the same `token`, it gives one seat."""
        campaign_id = self.invited_to(invite).id
        token = token or tokens.new_token()
        self.limiter.spend(JOINS, address)

        def seat_them(db: Connection, campaign: Campaign) -> None:
            if tokens.digest(token) in campaign.seats:
                return
            if not campaign.is_open:
                raise Forbidden("This table is not taking new players. Ask the GM to open the invite.")
            if len(campaign.seats) >= MAX_SEATS:
                raise Refusal(f"This table is full: it has {MAX_SEATS} seats.")
            add_seat(db, campaign.id, campaign.seq + 1, Viewer(seat=tokens.new_id(), name=player.name), token)

        return NewSeat(self.write_metadata(campaign_id, seat_them), token)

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
            raise WrongLink("That link is not for any table’s display. Ask the GM for the new one.")
        self.limiter.spend(REQUESTS, code)
        return Seat(campaign, ONLOOKER, code)

    async def seat_to_act(self, token: str, campaign_id: str) -> Seat:
        """As `seat`, but from memory if it can be. Only for `submit`, which checks the seat again."""
        campaign = self._snapshots.last_known(campaign_id)
        token_hash = tokens.digest(token)
        if campaign and token_hash in campaign.seats:
            return Seat(campaign, campaign.seats[token_hash], token_hash)
        return await run_sync(self.seat, token, campaign_id)

    def submit(self, seat: Seat, request: Request, request_key: str | None = None) -> Future[Done]:
        """Do something at the table. The same request key from the same seat gets the same entry again."""
        self.limiter.spend(ACTIONS, seat.key)
        return self._writer.submit(QueuedAction(seat, request, request_key))

    def act(self, seat: Seat, request: Request, request_key: str | None = None) -> EntryView:
        """As `submit`, waiting for the entry."""
        return self.submit(seat, request, request_key).result().view()

    def write_metadata(self, campaign_id: str, write: Callable[[Connection, Campaign], None]) -> Campaign:
        """Change the campaign's own row or its seats, in turn with its actions."""

        def write_and_reload(db: Connection, before: Campaign) -> Campaign:
            write(db, before)
            return with_new_metadata(db, before)

        return self._writer.write_metadata(campaign_id, write_and_reload)

    def delete(self, campaign: Campaign) -> None:
        def write(db: Connection, last: Campaign) -> Campaign:
            rows.delete(db, campaign.id)
            return last.deleted()

        self._writer.write_metadata(campaign.id, write)
        originals.clear_released(self.database)

    def refresh(self, campaign_ids: Iterable[str]) -> None:
        """Wake the streams of those campaigns that another process has changed or deleted."""
        shown = {campaign.id: campaign for campaign in filter(None, map(self.live.shown, campaign_ids))}
        if not shown:
            return
        with self.database.read() as db:
            seqs = rows.seqs(db, list(shown))
            changed = [self._snapshots.at(db, key, seq) for key, seq in seqs.items() if seq > shown[key].seq]
        self.live.publish(changed + [campaign.deleted() for key, campaign in shown.items() if key not in seqs])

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


def add_seat(db: Connection, campaign_id: str, seq: int, viewer: Viewer, token: str) -> None:
    role = "gm" if viewer.is_gm else "player"
    rows.add_seat(
        db, campaign_id, id=viewer.seat, seq=seq, name=viewer.name, role=role, token_hash=tokens.digest(token)
    )
