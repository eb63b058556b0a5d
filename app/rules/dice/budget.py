"""Work is bounded by counting it, since the rules have no clock. A step is roughly a microsecond."""

from collections.abc import Callable
from dataclasses import dataclass

FULL_BUDGET = 350_000
_STEPS_BETWEEN_PAUSES = 500


class TooCostly(Exception):
    """The exact answer needs more work than was allowed."""


@dataclass
class Budget:
    steps: int = FULL_BUDGET
    pause: Callable[[], None] = lambda: None  # the caller's chance to let other work through
    _since_pause: int = 0

    def spend(self, steps: int) -> None:
        """Called before the work is done, so that too large a piece is never begun."""
        if steps > self.steps:
            raise TooCostly
        self.steps -= steps
        self._since_pause += steps
        if self._since_pause >= _STEPS_BETWEEN_PAUSES:
            self._since_pause = 0
            self.pause()
