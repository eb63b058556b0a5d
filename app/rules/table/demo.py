"""A game's demo: play in its own adventure, scripted as ordinary actions. The dice are real, so any face must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, cast

from app.rules.core.documents import Table
from app.rules.core.values import Json, Value
from app.rules.table.books.documents import Section
from app.rules.table.books.playing import Reader
from app.rules.table.books.writing import revision_of
from app.rules.table.maps.documents import Map, Pin
from app.rules.table.prep.bestiary import Creature


class Actor(Protocol):
    """A seat at the demo's table."""

    @property
    def table(self) -> Table: ...

    def ask(self, preview: str, /, **params: Any) -> Value: ...

    def do(self, action: str, /, **params: Any) -> tuple[str, ...]:
        """Returns the ids of what it created."""


@dataclass(frozen=True)
class Demo:
    title: str
    script: Callable[[Actor, Actor, Actor, Actor], None]  # given the GM and three players


def take_character(player: Actor, name: str) -> str:
    return player.do("character.ready", name=name)[0]


def bring_foe(gm: Actor, name: str, *, hidden: bool = False) -> str:
    """From the bestiary, which has the adventure's foes too."""
    creature = next(creature for creature in gm.table.all(Creature) if creature.name == name)
    return gm.do("bestiary.add", creature=creature.id, hidden=hidden)[0]


def introduce(gm: Actor, kind: str, name: str, text: str) -> str:
    return gm.do("journal.add", kind=kind, name=name, text=text)[0]


def show_the_map(gm: Actor) -> None:
    gm.do("map.show", map=gm.table.all(Map)[0].id, true_name=True)


def explore(gm: Actor, title: str, *, taking: tuple[str, ...] = (), margin: str = "") -> None:
    """The party enters a room. The GM taps the treasure in its text that has these words, and writes in its margin."""
    room = next(section for section in gm.table.all(Section) if section.title == title)
    gm.do("map.enter", pin=next(pin.id for pin in gm.table.all(Pin) if pin.section == room.id), true_name=True)
    for words in taking:
        gm.do("treasure.take", **_treasure_in(gm, room, words))
    if margin:
        gm.do("section.note", section=room.id, text=margin, revision=revision_of(room.note))


def next_session(gm: Actor, *, title: str, recap: str) -> None:
    gm.do("recap.edit", title=title, text=recap)
    gm.do("session.end")
    gm.do("session.start")


def _treasure_in(gm: Actor, room: Section, words: str) -> Json:
    section = cast("Reader", gm.ask("section", section=room.id)).section
    paragraphs = (each for block in (section.blocks if section else ()) for each in block.passage.buttons)
    found = (button.treasure for buttons in paragraphs for button in buttons if words in button.label)
    return next(treasure.model_dump(exclude_defaults=True) for treasure in found if treasure)
