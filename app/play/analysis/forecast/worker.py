"""A process that plays batches of fights for the server, until the server hangs up."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from time import monotonic
from typing import Any

from app.rules.core.errors import Refusal
from app.rules.core.tape import Chance
from app.rules.table.forecast.fights import play_out
from app.rules.table.forecast.rehearsal import Rehearsal
from app.rules.table.forecast.stage import Stage
from app.rules.table.forecast.tactics import Tactics
from app.rules.table.forecast.tally import Tally
from app.rules.table.game import Game

BATCH_SECONDS = 0.25  # so that long fights neither hold up progress nor keep another table's forecast waiting
NICENESS = 5  # live play comes first when the cores are full


@dataclass(frozen=True)
class FightBatch:
    game: type[Game]  # unpickling it imports that one game, so a new worker starts sooner
    tactics: Tactics[Any, Any]
    stage: Stage
    seed: int
    fights: range

    def play(self, clock: Callable[[], float] = monotonic) -> Tally:
        """The first of the fights, and as many more as there is time for."""
        game = self.game()
        tally = Tally()
        deadline = clock() + BATCH_SECONDS
        for fight in self.fights:
            act = Rehearsal(game, self.stage.documents, seeded_dice(self.seed, fight))
            tally.count(play_out(act, self.tactics, self.stage))
            if clock() > deadline:
                break
        return tally


def seeded_dice(seed: int, fight: int) -> Chance:
    """Each fight has dice of its own, so the figures do not depend on how the fights were shared out."""
    fraction = Random(f"{seed}/{fight}").random
    return lambda sides: int(fraction() * sides) + 1


def serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Unbuffered, so that nothing is left to flush at exit if the server has gone.
    with (
        os.fdopen(sys.stdout.fileno(), "wb", buffering=0) as replies,
        suppress(EOFError, OSError, pickle.UnpicklingError),
    ):
        while True:
            batch: FightBatch = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(batch.play(), replies)
            except Refusal as refusal:  # such as a weapon whose dice divide by zero
                pickle.dump(refusal, replies)
