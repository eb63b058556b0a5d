"""Getting a seat back. The browser that asks makes up a token, which opens nothing until the GM agrees."""

import secrets
import time

from sqlalchemy import Connection

from app.play import tokens
from app.play.campaign import Campaign, Claim
from app.play.campaigns.service import Campaigns
from app.play.rates import CLAIMS
from app.rules.core.errors import Missing, Refusal
from app.store import campaigns as rows
from app.store import claims

CLAIM_MINUTES = 10
MAX_OPEN_CLAIMS = 10  # in one campaign


def ask(campaigns: Campaigns, invite: str, seat_id: str, token: str, address: str, earlier: str = "") -> None:
    """Asked twice with the same token, it makes one claim. One made with the `earlier` token is withdrawn."""
    campaign_id = campaigns.invited_to(invite).id
    token_hash = tokens.digest(token)
    campaigns.limiter.spend(CLAIMS, address)

    def write(db: Connection, campaign: Campaign) -> None:
        waiting = campaign.open_claims
        if claim_of(campaign, token) or token_hash in campaign.seats:
            return
        if not any(seat.seat == seat_id and not seat.is_gm for seat in campaign.seats.values()):
            raise Missing("That is not a player’s seat at this table.")
        if len(waiting) >= MAX_OPEN_CLAIMS:
            raise Refusal("Too many people are waiting for the GM. Try again once they have been answered.")
        claims.delete(db, campaign.id, (old.token_hash for old in campaign.claims if old not in waiting.values()))
        claims.delete(db, campaign.id, [tokens.digest(earlier)])
        code = secrets.choice([code for code in map(str, range(1000, 10_000)) if code not in waiting])
        expires = int(time.time()) + 60 * CLAIM_MINUTES
        claims.add(db, campaign.id, token_hash=token_hash, seat_id=seat_id, code=code, expires=expires)

    campaigns.write_metadata(campaign_id, write)


def claim_of(campaign: Campaign, token: str) -> Claim | None:
    return next((claim for claim in campaign.open_claims.values() if claim.token_hash == tokens.digest(token)), None)


def grant(db: Connection, campaign: Campaign, code: str) -> None:
    """The seat's old token stops working, and other claims to it are turned down."""
    claim = campaign.open_claims.get(code)
    if claim is None:
        raise Missing("That request has expired, or has been answered. Ask them to make it again.")
    rows.update_seat(db, campaign.id, claim.seat_id, token_hash=claim.token_hash)
    claims.delete(db, campaign.id, (each.token_hash for each in campaign.claims if each.seat_id == claim.seat_id))


def turn_down(db: Connection, campaign: Campaign, code: str) -> None:
    claims.delete(db, campaign.id, (claim.token_hash for claim in campaign.claims if claim.code == code))
