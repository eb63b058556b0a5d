"""Rolling an expression, keeping every face."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.rules.core.errors import Refusal
from app.rules.core.events import Part
from app.rules.core.tape import Chance, Die, FaceNeeded, Tape
from app.rules.core.terms import NO_TERMS, Words
from app.rules.core.words import plain
from app.rules.dice.expression import (
    Bracketed,
    Chain,
    Dice,
    Expression,
    Group,
    Negated,
    Number,
    Select,
    kept_ranks,
    work_out,
)
from app.rules.dice.modifiers import MAX_DICE
from app.rules.dice.notation import parse


@dataclass(frozen=True)
class Rolled:
    total: int
    parts: tuple[Part, ...]  # the working, for the log


def roll(tape: Tape, purpose: str, dice: str | Expression, words: Words = NO_TERMS) -> Rolled:
    drawn: list[Die] = []

    def from_tape(sides: int) -> int:
        drawn.append(tape.roll(purpose, sides))
        return drawn[-1].face

    throw = Throw(from_tape, words)
    total = throw.total(parse(dice) if isinstance(dice, str) else dice)
    parts: list[Part] = []
    for place, mark in enumerate(throw.working):
        if isinstance(mark, str):
            parts.append(mark)
        else:
            die = drawn[mark].model_copy(update={"is_fate": True}) if mark in throw.fate_dice else drawn[mark]
            parts.append(die.drop() if place in throw.struck else die)
    return Rolled(total, tuple(parts))


# A die's or a group member's value, and where its working starts and ends.
_Candidate = tuple[int, int, int]


class Throw:
    """One roll, in plain numbers, so that sampling can make thousands of them."""

    def __init__(self, chance: Chance, words: Words = NO_TERMS) -> None:
        self._words = words
        self._chance = chance
        self.drawn = 0
        self.working: list[str | int] = []  # a number stands for the die that was drawn at that turn
        self.struck: set[int] = set()  # the places in the working that do not count
        self.fate_dice: set[int] = set()  # the turns at which one was drawn

    def total(self, expression: Expression) -> int:
        match expression:
            case Number(value, name):
                self.working.append(f"{plain(value)} {self._words[name]}" if name else plain(value))
                return value
            case Dice():
                return self._dice(expression)
            case Group():
                return self._group(expression)
            case Negated(inner):
                self.working.append("−")
                return -self.total(inner)
            case Bracketed(inner):
                self.working.append("(")
                total = self.total(inner)
                self.working.append(")")
                return total
            case Chain(first, rest):
                total = self.total(first)
                for sign, operand in rest:
                    self.working.append(sign)
                    total = work_out(total, sign, self.total(operand))
                return total

    def _group(self, group: Group) -> int:
        candidates = []
        for index, member in enumerate(group.members):
            self.working.append("," if index else "{")
            start = len(self.working)
            candidates.append((self.total(member), start, len(self.working)))
        self.working.append("}")
        return sum(self._kept(candidates, group.selects))

    def _dice(self, dice: Dice) -> int:
        candidates = []
        explode = dice.explode
        to_roll = dice.count
        while to_roll:
            start = len(self.working)
            value = face = self._rerolled(dice)
            while explode and explode.compounds and explode.on(face):
                self.working.append("!")
                face = self._rerolled(dice)
                value += face
            if explode and explode.on(face):
                self.working.append("!")
            else:
                to_roll -= 1
            if (bounded := dice.bounded(value)) != value:
                self.working.append(f"→ {plain(bounded)}")
            candidates.append((bounded, start, len(self.working)))
        kept = self._kept(candidates, dice.selects)
        if dice.tally is None:
            return sum(kept)
        self.working.append(f"counting {dice.tally}")
        return sum(map(dice.tally, kept))

    def _rerolled(self, dice: Dice) -> int:
        start = len(self.working)
        face = self._face(dice)
        while dice.reroll and dice.reroll.on(face):
            self.struck.update(range(start, len(self.working)))
            start = len(self.working)
            face = self._face(dice)
            if dice.reroll.once:
                break
        return face

    def _face(self, dice: Dice) -> int:
        if isinstance(dice.sides, int):
            return self._draw(dice.sides)
        if dice.sides == "F":
            return self._fate()
        face = 10 * self._draw(6) + self._draw(6)
        self.working.append(f"({plain(face)})")
        return face

    def _fate(self) -> int:
        self.fate_dice.add(self.drawn)
        try:
            return self._draw(3) - 2
        except FaceNeeded as needed:
            raise FaceNeeded(needed.key, needed.sides, is_fate=True) from None

    def _draw(self, sides: int) -> int:
        if self.drawn == MAX_DICE:
            raise Refusal(f"One roll can have at most {MAX_DICE:,} dice, explosions and rerolls included.")
        self.working.append(self.drawn)
        self.drawn += 1
        return self._chance(sides)

    def _kept(self, candidates: list[_Candidate], selects: Sequence[Select]) -> list[int]:
        if selects:
            ranked = sorted(candidates)
            kept = kept_ranks(selects, len(candidates))
            for _, start, end in ranked[: kept.start] + ranked[kept.stop :]:
                self.struck.update(range(start, end))
            candidates = ranked[kept.start : kept.stop]
        return [value for value, _, _ in candidates]
