"""What a search, a card and a recap cost after a year of play.

    python -m benchmarks.journal

Each of 50 sessions introduces 6 cards, and has handouts, notes, finds, a fight and stars. All that is played for real.
Rolls and talk, which change nothing, are played once and copied to bring the log to 20,000 entries. A second campaign
is the same, but never starts a new session. Requests go through the whole application, in process, timed in CPU.
"""

import gc
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from app.play import tokens
from app.play.campaigns import Campaigns
from app.play.log.entry import Entry
from app.play.log.storage import Log, append
from app.server import create_app
from app.settings import Settings
from app.store import batch
from app.store.database import Database
from app.testing.people import LoadedDice, Party, Person

SESSIONS, ENTRIES = 50, 20_000
KINDS = ("place", "person", "person", "faction", "lead", "person")  # of each session's cards
MOST_MS = 100
MOST_ROLL_RATIO = 1.1
TRIES = 5

SYLLABLES = ("mar", "ves", "tol", "ika", "bren", "dru", "sol", "wen", "hal", "ost", "gim", "ura")
WORDS = ("the", "bell", "tide", "lantern", "owes", "a", "of", "under", "salt", "door", "old", "debt", "at", "and")


@dataclass
class Year:
    database: Database
    party: Party
    cards: list[str] = field(default_factory=list)
    chance: random.Random = field(default_factory=lambda: random.Random(0))

    def name(self) -> str:
        return " ".join("".join(self.chance.sample(SYLLABLES, 3)).capitalize() for _ in range(2))

    def prose(self, words: int) -> str:
        return " ".join(self.chance.choices(WORDS, k=words)).capitalize() + "."

    def play_a_session(self, vera: str) -> None:
        gm, ann = self.party.gm, self.party.ann
        for kind in KINDS:
            added = gm.do("journal.add", kind=kind, name=self.name(), text=self.prose(60), here=kind == "place")
            self.cards.append(added.result["card"])
        ann.do("journal.note", card=self.cards[-1], text=self.prose(20))
        for _ in range(3):  # the first person is met all year, and so has the longest story
            ann.do("entry.star", entry=gm.do("say", character=self.cards[1], text=self.prose(12)).id)
        if len(self.cards) > 5 * len(KINDS):
            gm.do("journal.tick", card=self.cards[-5 * len(KINDS) - 2])
        for _ in range(2):
            gm.do("page.show", page=gm.do("page.add", title=self.name(), text=self.prose(200)).created[0])
        gm.do("stash.add", name=self.name())
        eels = gm.do("foe.create", sheet={"name": "Eel", "hp": 1}, count=2).created
        gm.do("fight.start", combatants=[vera, *eels])
        gm.do("harm", target=eels[0], amount=9)
        gm.do("fight.end")
        gm.do("foe.clear", foes=eels)

    def small_talk(self, vera: str) -> list[Entry]:
        gm, ann = self.party.gm, self.party.ann
        before = gm.seat.campaign.seq
        for _ in range(25):
            ann.do("test", character=vera, ability="pre")
            ann.do("roll", expression="2d6+1")
            ann.do("say", text=self.prose(12), character=vera)
            gm.do("roll", expression="2d6 # ambush", visibility="private")
        with self.database.read() as db:
            return [entry for entry in Log(db, gm.seat.campaign.id).scan(after=before) if not entry.changes]

    def fill_to(self, length: int, entries: Iterator[Entry]) -> None:
        campaign = self.party.gm.seat.campaign
        copies = batch.Batch(campaign.id)
        for seq, entry in enumerate(islice(entries, length - campaign.seq), campaign.seq + 1):
            new_id = tokens.new_id()
            replay = entry.replay and entry.replay.model_copy(update={"seed": new_id})
            append(copies, entry.model_copy(update={"id": new_id, "seq": seq, "replay": replay}))
        copies.set_seq(length)
        with self.database.write() as db:
            batch.write(db, copies)


def played(path: Path, sessions: int, *, starts_sessions: bool = True) -> Year:
    database, dice = Database(f"sqlite:///{path}"), LoadedDice()
    database.migrate()
    year = Year(database, Party(Campaigns(database, dice), dice, "luck"))
    vera = year.party.ann.character()
    small_talk = cycle(year.small_talk(vera) if sessions else ())
    for session in range(1, sessions + 1):
        if starts_sessions and session > 1:
            year.party.gm.do("session.start")
        year.play_a_session(vera)
        if session == 1:
            year.party.ann.do("say", text="A xylophone!")
        year.fill_to(ENTRIES * session // SESSIONS, small_talk)
    return year


class Server:
    def __init__(self, database: Database) -> None:
        self.app = create_app(Settings(rate_limits=False), database)
        self.client = TestClient(self.app, headers={"Origin": "http://testserver"})

    def restart(self, year: Year) -> None:
        """Nothing of the campaign is left in memory. Templates stay compiled, as they would for any other campaign."""
        self.app.state.campaigns = Campaigns(year.database, LoadedDice())
        self.app.state.rulebook = type(self.app.state.rulebook)()
        for each in gc.get_objects():
            if hasattr(type(each), "cache_clear") and each.__module__.startswith(("app.rules", "app.play")):
                each.cache_clear()

    def milliseconds(self, person: Person, address: str, form: dict[str, str] | None = None) -> float:
        campaign = person.seat.campaign.id
        headers = {"Cookie": f"seat-{campaign}={person.token}"}
        began = time.process_time()
        reply = self.client.request("POST" if form else "GET", f"/c/{campaign}/{address}", data=form, headers=headers)
        reply.raise_for_status()
        return 1000 * (time.process_time() - began)


def measure(server: Server, year: Year, name: str, address: str) -> float:
    """Prints a row for the slower of a player and the GM, and returns its highest figure."""

    def change() -> None:
        server.milliseconds(year.party.gm, "do/journal.edit", {"card": year.cards[1], "text": year.prose(60)})

    def after(step: Callable[[], object], person: Person) -> float:
        return statistics.median([(step(), server.milliseconds(person, address))[1] for _ in range(TRIES)])

    steps = (lambda: server.restart(year), lambda: None, change)
    figures = [max(after(step, person) for person in (year.party.ann, year.party.gm)) for step in steps]
    print(f"| {name} | " + " | ".join(f"{figure:.0f} ms" for figure in figures) + " |")
    return max(figures)


def roll_ratio(server: Server, year: Year, empty: Year) -> float:
    times: list[list[float]] = [[], []]
    for _ in range(10):  # by turns, so that both meet the same machine
        for each, its_times in zip((year, empty), times, strict=True):
            server.app.state.campaigns = each.party.gm.campaigns
            its_times += [server.milliseconds(each.party.ann, "do/roll", {"expression": "d20"}) for _ in range(20)]
    full, none = map(statistics.median, times)
    print(f"A roll: {full:.2f} ms, against {none:.2f} ms in an empty campaign")
    return full / none


def main() -> None:
    with TemporaryDirectory() as folder:
        year = played(Path(folder) / "year.db", SESSIONS)
        endless = played(Path(folder) / "endless.db", SESSIONS, starts_sessions=False)
        empty = played(Path(folder) / "empty.db", 0)
        server = Server(empty.database)
        gc.freeze()  # as the server does
        gc.set_threshold(100_000, 10, 10)
        rows = [
            (year, "A search for a rare word", "search?q=xylophone"),
            (year, "A search for a common word", "search?q=bell"),
            (year, "A search with no hit", "search?q=zebra"),
            (year, "The card with the longest story", f"journal/{year.cards[1]}"),
            (year, "A recap", f"recap?session={SESSIONS - 1}"),
            (year, "The recap on which an evening opens", "previously"),
            (endless, "The recap, if no session was ever started", "recap"),
        ]
        print("| | Cold | Warm | After a change |\n|---|---|---|---|")
        slowest = max(measure(server, *row) for row in rows)
        ratio = roll_ratio(server, year, empty)
        server.restart(year)
        print(f"A player's whole journal as a zip: {server.milliseconds(year.party.ann, 'journal.zip'):.0f} ms")
        for each in (year, endless, empty):
            each.database.close()
    sys.exit(None if slowest < MOST_MS and ratio <= MOST_ROLL_RATIO else "A target was missed.")


if __name__ == "__main__":
    main()
