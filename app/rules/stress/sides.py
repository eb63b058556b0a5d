"""A fight by sides: whose turn it is, and what each of them has declared."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from app.rules.core.documents import Document
from app.rules.stress.sheet import Fighter, Weapon
from app.rules.table.fight import Fight

OPENING = 0  # the turn before the first round

Side = Literal["characters", "foes"]
Deed = Literal["attack", "retreat", "treat", "move", "cast", "other", "wait"]


class SideFight(Fight):
    """Nobody has a turn of their own, so `current` stays empty and `order` is only who is in it."""

    side: Side = "characters"
    quick: tuple[str, ...] | None = None  # in the first turn, those whose DEX save lets them act

    @property
    def title(self) -> str:
        return "Opening turn" if self.round == OPENING else f"Round {self.round}"

    @property
    def side_name(self) -> str:
        return "characters" if self.side == "characters" else "adversaries"

    def has_turn(self, fighter: Fighter) -> bool:
        on_side = fighter.is_character == (self.side == "characters")
        return on_side and fighter.standing and fighter.id in (self.order if self.quick is None else self.quick)

    def acting(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        return [fighter for fighter in fighters if fighter.id in self.order and self.has_turn(fighter)]


class Declaration(Document):
    """One combatant's move and action. Each is its own document, so one can be undone after others have come in."""

    kind: ClassVar[str] = "declaration"
    bookkeeping: ClassVar[bool] = True

    by: str
    deed: Deed
    move: str = ""  # where they go as well
    text: str = ""  # the destination, the spell, or whatever else they do
    targets: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    impaired: bool = False
    enhanced: bool = False

    @property
    def edge(self) -> Literal["impaired", "enhanced"] | None:
        if self.impaired == self.enhanced:  # together they cancel
            return None
        return "impaired" if self.impaired else "enhanced"


def declaration_id(fighter: str) -> str:
    return f"declaration-{fighter}"
