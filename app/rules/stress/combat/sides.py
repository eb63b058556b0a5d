"""A fight by sides: whose turn it is, and what each of them has declared."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, TypeVar

from app.rules.core.act import Act
from app.rules.core.documents import Document, Table
from app.rules.core.tape import Die
from app.rules.core.values import Value
from app.rules.stress.conditions import HOLDS_BACK
from app.rules.stress.sheet import Fighter, Weapon
from app.rules.table.time.conditions.marks import all_stopped, has_trait
from app.rules.table.time.fight import Fight, under_way

OPENING = 0  # the turn before the first round

F = TypeVar("F", bound=Fighter)
Side = Literal["characters", "foes"]
Deed = Literal["attack", "retreat", "treat", "move", "cast", "other", "wait"]


class Aim(Value):
    weapons: tuple[Weapon, ...]
    targets: tuple[str, ...]


class SideFight(Fight):
    """Nobody has a turn of their own, so `current` stays empty and `order` is only who is in it."""

    side: Side = "characters"
    quick: tuple[str, ...] | None = None  # in the first turn, those whose DEX save lets them act
    to_save: tuple[str, ...] | None = None  # until the first turn is given, those whose players are still to roll it
    aims: Mapping[str, Aim] = {}  # the attacks of the adversaries' last turn

    @property
    def title(self) -> str:
        if self.to_save is not None:
            return "Opening saves"
        return "Opening turn" if self.round == OPENING else f"Round {self.round}"

    @property
    def side_name(self) -> str:
        return "characters" if self.side == "characters" else "adversaries"

    @property
    def point(self) -> str:
        return self.side

    def has_reached(self, point: str) -> bool:
        return self.side == "foes" or point == "characters"

    def has_turn(self, fighter: Fighter) -> bool:
        """Unless a condition stops them."""
        if self.to_save is not None:
            return False
        on_side = fighter.with_party == (self.side == "characters")
        return on_side and fighter.standing and fighter.id in (self.order if self.quick is None else self.quick)

    def acting(self, table: Act | Table, fighters: Iterable[F]) -> list[F]:
        stopped = all_stopped(table)
        return [each for each in fighters if each.id in self.order and each.id not in stopped and self.has_turn(each)]

    def repeated(self, table: Act | Table, foe: Fighter, fighters: Iterable[Fighter]) -> "Declaration | None":
        """Last round's attack again, on those of its targets who are still up and fighting."""
        aim = self.aims.get(foe.id)
        if aim is None or any(weapon not in foe.weapons for weapon in aim.weapons) or has_trait(table, foe, HOLDS_BACK):
            return None
        targets = tuple(f.id for f in fighters if f.id in aim.targets and f.id in self.order and f.standing)
        if not targets:
            return None
        return Declaration(id=declaration_id(foe.id), by=foe.id, deed="attack", targets=targets, weapons=aim.weapons)


def current_fight(act: Act) -> SideFight:
    return act.get(SideFight, under_way(act).id)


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
    is_done: bool = False  # it happened as it was declared, so it cannot be changed
    by_hand: bool = False  # its player rolls real dice, and is still to be asked for them
    thrown: Mapping[str, tuple[Die, ...]] = {}  # those dice, by target. A retreat's are under the runner's own id

    @property
    def is_final(self) -> bool:
        """Declaring again after seeing the dice would be a free reroll."""
        return self.is_done or bool(self.thrown)

    @property
    def edge(self) -> Literal["impaired", "enhanced"] | None:
        if self.impaired == self.enhanced:  # together they cancel
            return None
        return "impaired" if self.impaired else "enhanced"


def declaration_id(fighter: str) -> str:
    return f"declaration-{fighter}"
