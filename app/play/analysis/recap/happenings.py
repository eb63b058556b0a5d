"""What a story is made of."""

from dataclasses import dataclass
from typing import Literal

from app.play.log.entry import Entry
from app.rules.core.values import Value

Kind = Literal[
    "entered",
    "met",
    "heard_of",
    "heard_more",
    "shown",
    "found",
    "fought",
    "defeated",
    "won",  # a fight, told after its cost
    "fled",  # foes, and not the party
    "lost",
    "scarred",
    "struck_down",
    "broken",
    "downed",
    "joined",
    "left",
    "lead_opened",
    "lead_closed",
    "marched",
    "rested",  # for the night
    "halted",  # to sleep by day
    "days",
    "line",  # which is told in its own words
]


class Mention(Value):
    """Something that a recap names. With a `kind`, it can be opened in the journal."""

    name: str
    id: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Happening:
    kind: Kind
    entry: Entry
    about: tuple[Mention, ...] = ()
    amount: int = 0  # of money, days, nights, or minutes on the march or at a halt
    is_for_some: bool = False  # even if its entry is public
    giver: Mention | None = None  # of a lead
    is_a_map: bool = False  # that is shown
    victims: tuple[str, ...] = ()  # the ids of those who are struck down, or die
    area: str = ""  # the number of a room that is entered, if it has no name
    witnesses: tuple[str, ...] = ()  # the players that it happened to, if not the whole party

    @property
    def secret(self) -> bool:
        """Not every player may know."""
        return self.is_for_some or not self.entry.is_public
