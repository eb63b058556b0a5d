"""A game's demo: a few minutes of play, scripted as ordinary actions. The dice are real, so any face must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from app.rules.core.documents import Table
from app.rules.table.prep.bestiary import Creature


class Actor(Protocol):
    """A seat at the demo's table."""

    @property
    def table(self) -> Table: ...

    def do(self, action: str, /, **params: Any) -> tuple[str, ...]:
        """Returns the ids of what it created."""


@dataclass(frozen=True)
class Demo:
    title: str
    script: Callable[[Actor, Actor, Actor, Actor], None]  # given the GM and three players


def take_character(player: Actor, name: str) -> str:
    return player.do("character.ready", name=name)[0]


def bring_foe(gm: Actor, name: str, *, hidden: bool = False) -> str:
    """From the starter pack's bestiary."""
    creature = next(creature for creature in gm.table.all(Creature) if creature.name == name)
    return gm.do("bestiary.add", creature=creature.id, hidden=hidden)[0]
