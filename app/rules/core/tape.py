"""The tape of dice: the only chance that the rules ever meet.

Rules ask for a die by purpose and size, never by position. An action that runs again on the same tape
therefore meets the same faces, even if it takes another path through the rules.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

from app.rules.core.errors import Refusal
from app.rules.core.terms import NO_TERMS, Words
from app.rules.core.values import Value

T = TypeVar("T")

# Given a number of sides, returns a face from 1 to that number.
Chance = Callable[[int], int]

MAX_DICE_IN_AN_ACTION = 2_000

FATE_MARKS = ("−", "0", "+")


class Die(Value):
    """`was` has the faces that were rerolled away. `owner` is a character's id, where several roll in one entry."""

    key: str
    sides: int
    face: int
    was: tuple[int, ...] = ()
    by_hand: bool = False
    dropped: bool = False
    owner: str | None = None
    is_fate: bool = False

    def mark(self, face: int) -> str:
        """What is printed on one of its faces."""
        return FATE_MARKS[face - 1] if self.is_fate else str(face)

    def drop(self) -> "Die":
        return self.model_copy(update={"dropped": True})


class Roller(Protocol):
    id: str
    name: str


class FaceNeeded(Refusal):
    """The rules need a die that someone is to roll by hand."""

    def __init__(self, key: str, sides: int, occasion: str = "", *, is_fate: bool = False) -> None:
        die = "Fate die" if is_fate else f"d{sides}"
        request = f"Roll a {die} ({key})."
        super().__init__(f"{occasion}. {request}" if occasion else request)
        self.key = key
        self.sides = sides
        self.is_fate = is_fate  # its faces 1, 2 and 3 are marked with a minus, a blank and a plus


@contextmanager
def rolling_for(occasion: str) -> Iterator[None]:
    """Whoever is asked for a real die in here is told what it is for."""
    try:
        yield
    except FaceNeeded as needed:
        raise FaceNeeded(needed.key, needed.sides, occasion, is_fate=needed.is_fate) from None


class Tape:
    def __init__(
        self,
        chance: Chance,
        by_hand: Mapping[int, Sequence[int]] | None = None,
        recorded: Iterable[Die] = (),
        *,
        ask_for_faces: bool = False,
        words: Words = NO_TERMS,
        as_shown: Callable[[str], str] = str,
    ) -> None:
        self._words = words
        self._as_shown = as_shown
        self.asks_for_faces = ask_for_faces
        self._chance = chance
        self._by_hand = {sides: deque(faces) for sides, faces in (by_hand or {}).items()}
        self._dice = {(die.key, die.sides): die for die in recorded}
        self._asked: Counter[str] = Counter()
        self._thrown: list[Die] = []
        self.drew_anything = False

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die on the tape, also those that this run did not ask for: nothing is rerolled for free."""
        return tuple(self._dice.values())

    def roll(self, purpose: str, sides: int, owner: Roller | None = None) -> Die:
        if owner is None:
            return self._next(purpose, sides, secret=False)
        die = self._next(self._purpose_for(owner, purpose), sides, secret=False)
        if die.owner is None:
            die = self._dice[die.key, sides] = die.model_copy(update={"owner": owner.id})
        return die

    @contextmanager
    def thrown_already(self, dice: list[Die]) -> Iterator[None]:
        """In here, these dice are met before any new one. Each is taken out of the list as it is used."""
        self._thrown = dice
        yield
        self._thrown = []

    def pick(self, purpose: str, options: Sequence[T]) -> T:
        """One of the options, by a secret die that nobody can roll by hand."""
        return options[self._next(purpose, len(options), secret=True).face - 1]

    def reroll(self, die: Die) -> Die:
        """Give a recorded die a new face, which the next run will meet."""
        fresh = self._draw(die.key, die.sides, secret=False)
        rerolled = self._dice[die.key, die.sides] = fresh.model_copy(
            update={"was": (*die.was, die.face), "owner": die.owner}
        )
        return rerolled

    def _purpose_for(self, owner: Roller, purpose: str) -> str:
        """A recorded die keeps its key, even if its owner has been renamed since."""
        recorded = (re.sub(r" #\d+$", "", die.key) for die in self._dice.values() if die.owner == owner.id)
        return next((key for key in recorded if key.endswith(purpose)), f"{owner.name}’s {purpose}")

    def _next(self, purpose: str, sides: int, *, secret: bool) -> Die:
        purpose = self._as_shown(purpose)
        self._asked[purpose] += 1
        nth = self._asked[purpose]
        key = purpose if nth == 1 else f"{purpose} #{nth}"
        if (key, sides) not in self._dice:
            if len(self._dice) >= MAX_DICE_IN_AN_ACTION:
                raise Refusal(f"One action can roll at most {MAX_DICE_IN_AN_ACTION:,} dice. Do it in parts.")
            self._dice[key, sides] = self._draw(key, sides, secret=secret)
        return self._dice[key, sides]

    def _draw(self, key: str, sides: int, *, secret: bool) -> Die:
        self.drew_anything = True
        if thrown := next((die for die in self._thrown if die.sides == sides), None):
            self._thrown.remove(thrown)
            return Die(key=key, sides=sides, face=thrown.face, by_hand=thrown.by_hand)
        if not secret and (faces := self._by_hand.get(sides)):
            return Die(key=key, sides=sides, face=faces.popleft(), by_hand=True)
        if not secret and self.asks_for_faces:
            raise FaceNeeded(self._words.get(key.lower(), key), sides)  # a die may be for a term, such as HP
        return Die(key=key, sides=sides, face=self._chance(sides))
