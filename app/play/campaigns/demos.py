"""Demos: ordinary campaigns that a game's script has played for a while. Whoever opens one holds all of its seats."""

from contextlib import suppress
from dataclasses import dataclass
from time import time
from typing import Any

from app.play.campaigns import previews
from app.play.campaigns.adventure import open_adventure, shipped_for
from app.play.campaigns.service import Campaigns, NewCampaign, NewPlayer
from app.play.campaigns.starter import choices
from app.play.shipped import presets_of
from app.play.writing.request import Request
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.values import Json, Value
from app.rules.registry import GAMES
from app.rules.table.demo import Demo
from app.store import demos as rows

KEPT_SECONDS = 24 * 60 * 60
CLEARED_BY_EACH = 10  # each new demo clears more old ones than it adds, so they never pile up
PLAYERS = ("Priya", "Jo", "Sam")


@dataclass(frozen=True)
class OpenDemo:
    campaign_id: str
    tokens: tuple[str, ...]  # the GM's first


@dataclass(frozen=True)
class _Actor:
    campaigns: Campaigns
    token: str

    @property
    def table(self) -> Table:
        return self.campaigns.seat(self.token).campaign.table

    def ask(self, preview: str, /, **params: Any) -> Value:
        return previews.ask(self.campaigns, self.campaigns.seat(self.token), preview, params)

    def do(self, action: str, /, **params: Any) -> tuple[str, ...]:
        return self.campaigns.act(self.campaigns.seat(self.token), Request(action=action, params=params)).created


def game_and_preset(choice: str) -> Json:
    """From “stress”, or “stress/cairn”."""
    rules, _, preset = choice.partition("/")
    return {"rules": rules, "preset": preset or None}


def demos() -> dict[str, Demo]:
    """By a game's key, or a preset's as “stress/cairn”, in the order in which they are offered."""
    found = {key: game.demo for key, game in GAMES.items() if game.demo}
    for key, game in GAMES.items():
        found |= {f"{key}/{name}": demo for name, demo in game.preset_demos.items() if name in presets_of(game)}
    return {key: found[key] for key in choices() if key in found}


def open_demo(campaigns: Campaigns, rules: str, password: str = "", address: str = "") -> OpenDemo:
    """It needs the server's password and counts against the limits, as any new campaign does."""
    demo = demos().get(rules)
    if demo is None:
        raise Missing("There is no demo of that game.")
    new = validated(NewCampaign, {"name": f"Demo: {demo.title}", **game_and_preset(rules), "password": password})
    gm = campaigns.create(new, address)
    with campaigns.database.write() as db:
        rows.add(db, gm.campaign.id, int(time()) + KEPT_SECONDS)
    players = [campaigns.join(gm.campaign.invite, NewPlayer(name=name), address) for name in PLAYERS]
    tokens = tuple(seated.token for seated in (gm, *players))
    if shipped_for(gm.campaign):
        open_adventure(campaigns, campaigns.seat(gm.token))
    demo.script(*(_Actor(campaigns, token) for token in tokens))
    _clear_expired(campaigns)
    return OpenDemo(gm.campaign.id, tokens)


def is_demo(campaigns: Campaigns, campaign_id: str) -> bool:
    with campaigns.database.read() as db:
        return rows.has(db, campaign_id)


def _clear_expired(campaigns: Campaigns) -> None:
    with campaigns.database.read() as db:
        expired = rows.expired(db, int(time()), CLEARED_BY_EACH)
    for campaign_id in expired:
        with suppress(Refusal):  # another request has just cleared it, or its game is missing
            if campaign := campaigns.current(campaign_id):
                campaigns.delete(campaign)


def lasting_campaigns(campaigns: Campaigns) -> dict[str, str]:
    """The names of all but the demos, by id."""
    with campaigns.database.read() as db:
        passing = rows.ids(db)
    return {key: name for key, name in campaigns.names().items() if key not in passing}
