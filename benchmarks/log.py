"""How reading the log scales with its length.

    python -m benchmarks.log

A stretch of real play is repeated to fill one log of 1,000 entries and one of 100,000, each in its own database.
Requests go through the whole application, in process. A figure is the least CPU time of several tries, so that
other work on the machine counts for little.
"""

import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi.testclient import TestClient

from app.play import tokens
from app.play.campaigns import Campaigns, NewCampaign, NewPlayer
from app.play.log.entry_view import EntryView
from app.play.log.storage import Log, append
from app.play.writing.request import Request
from app.server import create_app
from app.settings import Settings
from app.store import batch
from app.store.database import Database

SHORT, LONG = 1_000, 100_000
MOST_RATIO, MOST_SEARCH_MS = 1.2, 200


@dataclass(frozen=True)
class Reader:
    """A player at a table whose log has been filled."""

    database: Database
    client: TestClient
    campaign: str
    character: str

    def milliseconds(self, address: str) -> float:
        began = time.process_time()
        self.client.get(address.format(c=self.campaign, character=self.character)).raise_for_status()
        return 1000 * (time.process_time() - began)


def play(act: Callable[..., EntryView], gm: str, player: str) -> str:
    """A hundred entries: attacks with lines for the GM alone, tests, talk and private rolls. Returns the character."""
    vera = act(player, "character.create", sheet={"name": "Vera Okafor"}).created[0]
    cultist = act(gm, "foe.create", sheet={"name": "Cultist", "hp": 999}).created[0]
    for n in range(24):
        act(player, "attack", character=vera, target=cultist)
        act(player, "test", character=vera, ability="pre")
        act(player, "say", text=f"I try door {n}, and listen for the bell.", character=vera)
        act(gm, "roll", "private", expression="2d6+1 # ambush")
    act(gm, "clock.advance", minutes=10)
    act(gm, "scene.end")
    return vera


def filled(path: Path, length: int) -> Reader:
    database, dice = Database(f"sqlite:///{path}"), random.Random(0)
    database.migrate()
    campaigns = Campaigns(database, lambda sides: dice.randint(1, sides))
    gm = campaigns.create(NewCampaign(name="The Drowned Bell", rules="luck"))
    campaign, token = gm.campaign.id, campaigns.join(gm.campaign.invite, NewPlayer(name="Ann")).token

    def act(who: str, action: str, visibility: Any = "public", **params: object) -> EntryView:
        return campaigns.act(campaigns.seat(who), Request(action=action, params=params, visibility=visibility))

    character = play(act, gm.token, token)
    with database.write() as db:
        played, copies = list(Log(db, campaign).scan()), batch.Batch(campaign)
        repeatable = played[2:-2]  # nobody joins twice and the clock never jumps back, so the log can be imported
        for seq, entry in enumerate(islice(cycle(repeatable), length - len(played)), played[-1].seq + 1):
            append(copies, entry.model_copy(update={"id": tokens.new_id(), "seq": seq}))
        copies.set_seq(seq)
        batch.write(db, copies)
    app = create_app(Settings(rate_limits=False), database)
    client = TestClient(app, headers={"Authorization": f"Bearer {token}"}, cookies={f"seat-{campaign}": token})
    return Reader(database, client, campaign, character)


def measure(short: Reader, long: Reader) -> bool:
    met = True
    for name, address in {"table page": "/c/{c}/", "API": "/api/v1/campaigns/{c}/log"}.items():
        tries = [(short.milliseconds(address), long.milliseconds(address)) for _ in range(50)]
        few, many = map(min, zip(*tries, strict=True))
        print(f"Newest page, {name}: {few:.1f} ms of {SHORT:,}, {many:.1f} ms of {LONG:,}, ratio {many / few:.2f}")
        met &= many / few <= MOST_RATIO
    searches = {
        "a common word": "q=bell",
        "a word that is nowhere": "q=xylophone",
        "a word in 25,000 secret entries": "q=ambush",
        "every filter at once, no match": "q=xylophone&kind=roll&character={character}&session=1",
    }
    for name, query in searches.items():
        took = min(long.milliseconds("/c/{c}/log?" + query) for _ in range(5))
        print(f"Search for {name}: {took:.0f} ms")
        met &= took < MOST_SEARCH_MS
    for page in ("statistics", "log.csv"):
        print(f"{page} of all {LONG:,}, one try: {long.milliseconds('/c/{c}/' + page) / 1000:.1f} s")
    return met


def main() -> None:
    with TemporaryDirectory() as folder:
        short, long = (filled(Path(folder) / f"{length}.db", length) for length in (SHORT, LONG))
        met = measure(short, long)
        short.database.close()
        long.database.close()
    sys.exit(None if met else "A target was missed.")


if __name__ == "__main__":
    main()
