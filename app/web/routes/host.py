"""The page for whoever started the server, with every campaign on it.

It answers only on a port of its own, which listens on loopback. So neither the network nor a tunnel, which comes from
loopback but goes to the usual port, can reach it. Its key lasts until the server stops.
"""

import secrets
from dataclasses import dataclass, field

from fastapi import APIRouter, Depends, Request, Response

from app.dependencies import Play
from app.host_key import needs_key
from app.play import tokens
from app.play.campaigns.demos import lasting_campaigns
from app.play.campaigns.seating import renew_link
from app.rules.core.errors import Missing
from app.web.routes.key import remember_key
from app.web.screen import CampaignSummary
from app.web.seats import Form, held_seat, remember
from app.web.templating.rendering import html


@dataclass(frozen=True)
class HostDoor:
    port: int
    server_url: str  # of the usual port, as this computer reaches it
    key: str = field(default_factory=tokens.new_token)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/host/{self.key}"

    @property
    def shares_cookies(self) -> bool:
        """A cookie holds for every port of its host. If the server listens on another, a link must set one there."""
        return self.server_url.startswith("http://127.0.0.1:")

    def received(self, request: Request) -> bool:
        return tuple(request.scope["server"]) == ("127.0.0.1", self.port)


def _require_the_host(request: Request, key: str) -> None:
    door: HostDoor | None = request.app.state.host_door
    is_right_key = door and secrets.compare_digest(tokens.digest(key), tokens.digest(door.key))
    if not (door and is_right_key and door.received(request)):
        raise Missing("There is nothing at this address.")


router = APIRouter(prefix="/host/{key}", dependencies=[Depends(_require_the_host)])


@router.get("")
def list_campaigns(request: Request, campaigns: Play) -> Response:
    names = lasting_campaigns(campaigns)
    seats = {key: held_seat(request, campaigns, key) for key in names}
    held = {key for key, seat in seats.items() if seat and seat.viewer.is_gm}
    door: HostDoor = request.app.state.host_door
    home = door.server_url
    key = request.app.state.key_file.read() if needs_key(request) else None
    start = f"{home}/key/{key}" if key and not door.shares_cookies else f"{home}/#start"
    response = html("lobby/host.html", names=names, held=held, home=home, start=start, opening=None)
    if key:
        remember_key(response, request)
    return response


@router.post("")
def open_as_gm(request: Request, campaigns: Play, fields: Form) -> Response:
    campaign = campaigns.current(dict(fields).get("campaign", ""))
    if campaign is None:
        raise Missing("That campaign has been deleted.")
    door: HostDoor = request.app.state.host_door
    home = door.server_url
    token = renew_link(campaigns, campaign.id, next(seat.seat for seat in campaign.seats.values() if seat.is_gm))
    onward = f"{home}/c/{campaign.id}/" if door.shares_cookies else f"{home}/seat/{token}"
    response = html("lobby/host.html", opening=CampaignSummary.of(campaign), onward=onward)
    response.headers["Refresh"] = f"0; url={onward}"  # not a redirect, which a form may not make to another port
    remember(response, request, campaign.id, token)
    return response
