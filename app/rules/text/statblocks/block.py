"""One foe as it was written, before a game has made a sheet of it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from app.rules.core.values import MOST_ATTACKS, Value
from app.rules.core.words import excerpt

HP = "hp"  # the one stat that every game has, and the only one that may be rolled
LONGEST_NAME = 80
LONGEST_NOTES = 2_000

WORN = re.compile(r"^armou?r\b|\b(?:armou?r|hide|skin|leather|scales|shell|mail|plate|fur|coat|vest)$", re.IGNORECASE)

_PLAIN_ROLL = re.compile(r"(\d{0,2})d(\d{1,3})((?:[+-]\d{1,3})?)(?:[+-][a-z]+)?")


@dataclass(frozen=True)
class Dialect:
    """How a game and its relatives write a foe down."""

    labels: Mapping[str, str]  # each spelling, in lower case, and the stat that it means
    make_sheet: Callable[["Block"], Value]
    tags: Mapping[str, str] = field(default_factory=dict)  # the same, for words that qualify an attack
    label_first: bool = False  # the habit that settles “Guard 2 HP 5”
    has_attacks: bool = True
    use_in: Callable[[str], Value | None] = lambda text: None  # what an ability does, if its words say so
    hp_name: str = "HP"  # in warnings


@dataclass(frozen=True)
class Stat:
    value: str  # as written, without spaces: "6", "4-8", "d4+1", or nothing for a dash
    source: str


@dataclass(frozen=True)
class Strike:
    """A name with dice: an attack or, with a minus, armor."""

    name: str
    dice: str
    source: str
    tags: frozenset[str] = frozenset()
    best_of: int = 1  # “d8×2 keep highest”
    minus: bool = False

    @property
    def ignores_armor(self) -> bool:
        return bool(
            re.search(r"(?<!not )\bignor(?:es?|ing) armou?r(?! (?:if|on|when|unless))", self.source, re.IGNORECASE)
        )

    @property
    def sounds_worn(self) -> bool:
        return bool(WORN.search(self.name))


@dataclass
class Block:
    name: str = ""
    stats: dict[str, Stat] = field(default_factory=dict)
    strikes: list[Strike] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubted: set[str] = field(default_factory=set)
    is_another_games: bool = False

    def doubt(self, source: str, trouble: str) -> None:
        """Warn about a piece of the text, and keep it in the notes so that the GM can decide later."""
        self.notes.append(source)
        self.doubted.add(source)
        self.warnings.append(f"“{excerpt(source)}” {trouble}")

    def number(self, key: str, most: int, least: int = 0) -> int | None:
        """A stat as a whole number, or None where the text does not settle it."""
        stat = self.stats.get(key)
        if stat is None or not stat.value:
            return None
        number, doubt = _as_number(stat.value, may_be_rolled=key == HP)
        if number is not None and not least <= number <= most:
            number = None
            doubt = f"is outside {least} to {most}, so it was left blank."
        if doubt:
            self.doubt(stat.source, doubt)
        return number

    def attacks(self) -> list[Strike]:
        attacks = [strike for strike in self.strikes if not strike.minus]
        for extra in attacks[MOST_ATTACKS:]:
            self.doubt(extra.source, f"was kept as a note: a foe has at most {MOST_ATTACKS} attacks.")
        return attacks[:MOST_ATTACKS]

    def notes_text(self) -> str:
        """Ask for this last, because reading the other parts can add to it."""
        text = "\n".join(dict.fromkeys(self.notes))
        if len(text) > LONGEST_NOTES:
            lost = excerpt(text[LONGEST_NOTES:])
            self.warnings.append(f"Its notes were cut at {LONGEST_NOTES:,} characters, before “{lost}”.")
        return text[:LONGEST_NOTES]


def _as_number(value: str, *, may_be_rolled: bool) -> tuple[int | None, str]:
    if re.fullmatch(r"[+-]?\d{1,9}", value):
        return int(value), ""
    if re.fullmatch(r"\d+-\d+", value):
        return None, "is a range, so it was left blank. Choose a number."
    if pair := re.fullmatch(r"\d+/(\d{1,9})", value):
        return int(pair[1]), f"has two values. The second, {pair[1]}, was taken as the full one."
    if may_be_rolled and (roll := _PLAIN_ROLL.fullmatch(value)):
        average = max(int(roll[1] or 1) * (int(roll[2]) + 1) // 2 + int(roll[3] or 0), 1)
        return average, f"is a roll. The average of its dice and numbers, {average}, was taken."
    return None, "is not a whole number, so it was left blank."
