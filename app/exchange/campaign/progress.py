"""A long job's place among other threads: it tells how far it is, lets them run, and can be called off."""

import time

from app.exchange.short_turns import SHORT_TURN_SECONDS
from app.rules.core.errors import Refusal


class Progress:
    def __init__(self) -> None:
        self.doing = "Waiting"
        self.fraction = 0.0
        self.called_off = False
        self._turn_ends = 0.0

    def report(self, doing: str, fraction: float) -> None:
        if self.called_off:
            raise Refusal("The import was called off.")
        self.doing = doing
        self.fraction = fraction
        self.give_way()

    def give_way(self) -> None:
        if time.perf_counter() > self._turn_ends:
            time.sleep(0)
            self._turn_ends = time.perf_counter() + SHORT_TURN_SECONDS
