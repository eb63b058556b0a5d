"""A table of six browsers: a GM and five players, in a fight of Luck & Nerve against four foes."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.load.wire import Connection, Stream, request

PLAYERS, FOES = 5, 4
HP = 999  # so that nobody falls, however long the run
GZIP = {"Accept-Encoding": "gzip"}

Tap = tuple[int, str, dict[str, str]]  # who, the action, and its form


@dataclass
class Table:
    port: int
    id: str = field(default_factory=lambda: uuid4().hex)
    tokens: list[str] = field(default_factory=lambda: [uuid4().hex] * (1 + PLAYERS))  # the GM's first
    characters: list[str] = field(default_factory=lambda: ["character"] * PLAYERS)
    foes: list[str] = field(default_factory=lambda: ["foe"] * FOES)
    streams: list[Stream] = field(default_factory=list)
    taps: int = 0

    def __post_init__(self) -> None:
        self.connection, self.random = Connection(self.port), random.Random(self.id)

    async def lay(self, onlookers: int = 0) -> "Table":
        """Start the campaign. `onlookers` are more characters, who have no player and are not in the fight."""
        await self._seat_players("luck")
        for _ in range(onlookers):
            await self._do(0, "character.random")
        sheet = {"name": "Cultist", "hp": HP, "armor": 1, "morale": 7, "attacks": [{"name": "Knife", "dice": "d4"}]}
        self.foes = (await self._do(0, "foe.create", sheet=sheet, count=FOES))["created"]
        await self._do(0, "fight.start", combatants=self.characters + self.foes)
        return self

    async def lay_sides(self, times: int) -> "Table":
        """A fight of Stress & Fallout, with so many times the usual figures, on the characters' turn of round 1."""
        await self._seat_players("stress")
        for _ in range(PLAYERS * (times - 1)):
            self.characters += (await self._do(0, "character.random"))["created"][:1]
        sheet = {"name": "Drowned man", "hp": HP, "attacks": [{"name": "Cold hands", "dice": "d6"}]}
        self.foes = []
        for _ in range(times):
            self.foes += (await self._do(0, "foe.create", sheet=sheet, count=FOES))["created"]
        await self._do(0, "fight.start", combatants=self.characters + self.foes)
        while (fight := await self._fight())["round"] < 1:
            await self._do(0, "side.resolve", round=fight["round"], side=fight["side"])
        return self

    async def start_others(self, campaigns: int) -> None:
        """Campaigns that nobody is playing."""
        for _ in range(campaigns):
            await self._api("campaigns", {"name": "Another table", "rules": "luck"})
        self.connection.close()

    async def fill_log(self, entries: int) -> None:
        for _ in range(entries):
            await self._do(0, "roll", expression="d20+2")

    async def sit_down(self) -> None:
        """Open each seat's page and its stream."""
        for seat in range(1 + PLAYERS):
            status, page = await self.connection.send(request("GET", f"/c/{self.id}/", self._browser(seat)))
            assert status == 200
            after = found[1].decode() if (found := re.search(rb'data-after="(\w*)"', page)) else ""
            opening = request("GET", f"/c/{self.id}/stream?after={after}", self._browser(seat) | GZIP)
            self.streams.append(await Stream.open(self.port, opening))

    def leave(self) -> None:
        self.connection.close()
        for stream in self.streams:
            stream.transport.close()

    async def tap(self, choose: Callable[["Table"], Tap]) -> float:
        """Press a button. Returns the seconds until it was answered and its entry was on all six screens."""
        seat, action, form = choose(self)
        self.taps += 1
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Idempotency-Key": f"tap-{self.taps}"}
        message = request("POST", f"/c/{self.id}/do/{action}", self._browser(seat) | headers, urlencode(form).encode())
        began = perf_counter()
        status, reply = await self.connection.send(message)
        assert status == 204, reply
        for stream in self.streams:
            await stream.reaches(self.taps)
        return perf_counter() - began

    async def load_sheet(self) -> float:
        headers = self._browser(self.random.randint(1, PLAYERS)) | GZIP
        began = perf_counter()
        status, _ = await self.connection.send(request("GET", f"/c/{self.id}/", headers))
        assert status == 200
        return perf_counter() - began

    async def _seat_players(self, rules: str) -> None:
        created = await self._api("campaigns", {"name": "The Drowned Bell", "rules": rules})
        self.id, self.tokens, self.characters = created["id"], [created["token"]], []
        for player in range(1, 1 + PLAYERS):
            self.tokens.append((await self._api(f"invites/{created['invite']}", {"name": f"Player {player}"}))["token"])
            self.characters.append(character := (await self._do(player, "character.random"))["created"][0])
            await self._do(0, "character.edit", character=character, sheet={"max_hp": HP, "hp": HP})

    async def _fight(self) -> Any:
        asking = request("GET", f"/api/v1/campaigns/{self.id}", {"Authorization": f"Bearer {self.tokens[0]}"})
        _, reply = await self.connection.send(asking)
        return json.loads(reply)["fight"]

    def _browser(self, seat: int) -> dict[str, str]:
        return {"Cookie": f"seat-{self.id}={self.tokens[seat]}", "Sec-Fetch-Site": "same-origin", "HX-Request": "true"}

    async def _do(self, seat: int, action: str, **params: object) -> Any:
        return await self._api(f"campaigns/{self.id}/actions", {"action": action, "params": params}, self.tokens[seat])

    async def _api(self, path: str, body: object, token: str = "none") -> Any:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        status, reply = await self.connection.send(
            request("POST", f"/api/v1/{path}", headers, json.dumps(body).encode())
        )
        assert status == 200, reply
        return json.loads(reply)


def roll(table: Table) -> Tap:
    return table.random.randint(1, PLAYERS), "roll", {"expression": "d20+2"}


def attack_or_defend(table: Table) -> Tap:
    """Unarmed, since a Fumble would leave a weapon on the floor."""
    player = table.random.randint(1, PLAYERS)
    character, foe = table.characters[player - 1], table.random.choice(table.foes)
    if table.taps % 2:
        return player, "defend", {"character": character, "attacker": foe}
    return player, "attack", {"character": character, "target": foe, "weapon": "unarmed"}


def next_turn(table: Table) -> Tap:
    return 0, "fight.next", {}


def declare(table: Table) -> Tap:
    """The last player never declares, so the others can go on changing their minds."""
    player = 1 + table.taps % (PLAYERS - 1)
    foe = table.foes[table.taps // (PLAYERS - 1) % len(table.foes)]
    return player, "attack", {"attacks.0.by": table.characters[player - 1], "targets[]": foe}
