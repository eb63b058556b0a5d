"""One character or creature on its way in. What its sheet cannot hold goes into its notes, and is listed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from app.rules.core.errors import Malformed
from app.rules.core.terms import NO_TERMS, Words
from app.rules.core.values import Value
from app.rules.core.words import capital, excerpt, listed, plain
from app.rules.dice import DiceText
from app.rules.table.figures import MAX_MONEY
from app.rules.table.files.portable import PortableCharacter, PortableCondition, PortableContainer
from app.rules.table.foreign.fields import Fields
from app.rules.text.statblocks.block import LONGEST_NAME, LONGEST_NOTES

LONGEST_CHARACTER_NOTES = 20_000
MOST_LISTED = 40

_DICE = TypeAdapter[str](DiceText)

T = TypeVar("T")


@dataclass(frozen=True)
class Converted:
    warnings: tuple[str, ...]
    character: PortableCharacter | None = None
    foe: Value | None = None  # the game's sheet for its bestiary


@dataclass(frozen=True)
class Format:
    name: str  # as in “It was read as a Kettlewright character”
    marks: Callable[[Fields], bool]  # whether a file is in it
    convert: Callable[[Fields], Converted]
    # In place of `convert`, for a format that has a use for the names of the fields on the campaign's sheets.
    convert_for: Callable[[Fields, tuple[str, ...]], Converted] | None = None


class Conversion:
    def __init__(self, words: Words = NO_TERMS) -> None:
        self.words = words
        self.containers: list[PortableContainer] = []
        self._extra_fields: dict[str, str] = {}
        self._notes: list[tuple[str, str]] = []
        self._warnings: list[str] = []
        self._money = 0

    def keep(self, label: str, text: str) -> None:
        if text:
            self._notes.append((capital(label) or "Also", text))

    def keep_rest(self, *parts: Fields) -> None:
        for part in parts:
            for label, text in part.leftovers():
                self.keep(label, text)

    def fill_in(self, file: Fields, sheet_fields: Iterable[str]) -> None:
        """What the file has under the name of one of the campaign's own fields goes there, and not into the notes."""
        for field in sheet_fields:
            key = field.lower()
            if key != "notes" and (text := file.text(key)):
                self._extra_fields[field] = self.shortened(text, 2_000, field)

    def warn(self, sentence: str) -> None:
        self._warnings.append(sentence)

    def name(self, text: str) -> str:
        if not text:
            self.warn("Something in the file has no name, so it is called Unnamed.")
        return self.shortened(text, LONGEST_NAME, "Full name") or "Unnamed"

    def shortened(self, text: str, longest: int, label: str) -> str:
        if len(text) <= longest:
            return text
        self.keep(label, text)
        return text[: longest - 1] + "…"

    def within(self, label: str, number: int | None, most: int, least: int = 0) -> int:
        """The nearest number that the sheet allows, or 0 for none."""
        nearest = min(max(number or 0, least), most)
        if number is not None and nearest != number:
            self.keep(f"{label} in the file", plain(number))
            self.warn(f"{label} was {plain(number)}. The nearest that fits here is {plain(nearest)}.")
        return nearest

    def price(self, name: str, fields: Fields) -> int | None:
        price = fields.number("price", "cost")
        return self.within(f"The price of {name}", price, MAX_MONEY) or None

    def purse(self, fields: Fields, *keys: str) -> None:
        self._money = self.within("Money", fields.number(*keys), MAX_MONEY)

    def needed(self, label: str, number: int | None) -> int:
        if number is None:
            raise Malformed(f"That file gives no whole number for {label}. Fill it in, and export it again.")
        return number

    def pool(self, label: str, now: int | None, full: int | None, most: int, least: int = 0) -> tuple[int, int]:
        """A value and its maximum. Either stands in for the other, and a value above its maximum raises it."""
        if now is None or full is None:
            now = full = self.needed(label, full if now is None else now)
            self.warn(f"{label} has only one whole number in the file, which was taken as both value and maximum.")
        elif now > full:
            self.warn(f"{label} was {plain(now)}, above its maximum of {plain(full)}, so the maximum was raised.")
        full = self.within(f"Max {label}", max(now, full), most, least)
        return self.within(label, now, full), full

    def dice(self, label: str, formula: str) -> str | None:
        try:
            return _DICE.validate_python(formula) if formula else None
        except ValidationError:
            self.keep(f"{label}, damage", formula)
            self.warn(f"The damage of {label}, “{excerpt(formula)}”, is not dice that can be rolled here.")
            return None

    def at_most(self, most: int, label: str, things: Sequence[T], describe: Callable[[T], str] = str) -> tuple[T, ...]:
        self.keep(f"More {label} than the sheet holds", "\n".join(map(describe, things[most:])))
        return tuple(things[:most])

    def character(self, sheet: Value, conditions: Sequence[str] = ()) -> Converted:
        notes = self._written(LONGEST_CHARACTER_NOTES, "\n\n")
        marks = tuple(PortableCondition(name=name) for name in conditions)
        character = PortableCharacter(
            sheet=sheet.model_dump(mode="json"),
            notes=notes,
            conditions=marks,
            money=self._money,
            extra_fields=self._extra_fields,
            containers=tuple(self.containers),
        )
        return Converted(self._told(), character=character)

    def foe(self, make_sheet: Callable[[str], Value]) -> Converted:
        """`make_sheet` is given the notes."""
        sheet = make_sheet(self._written(LONGEST_NOTES, "\n"))
        return Converted(self._told(), foe=sheet)

    def _written(self, longest: int, between: str) -> str:
        notes = [f"{label}:{chr(10) if chr(10) in text else ' '}{text}" for label, text in self._notes]
        if len(between.join(notes)) > longest:
            notes.sort(key=len)  # so that one long description does not crowd out all the rest
        text = between.join(notes)
        if lost := text[longest:]:
            self._warnings.insert(
                0, f"Notes hold {longest:,} characters. The last {len(lost):,} were left out, from “{excerpt(lost)}”."
            )
        return text[:longest]

    def _told(self) -> tuple[str, ...]:
        labels = _first([excerpt(label) for label, _ in self._notes], "{} more")
        kept = [f"Kept in the notes: {listed(labels)}."] if labels else []
        return (*kept, *_first(self._warnings, "There are {} more of these."))


def _first(texts: Sequence[str], more: str) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    first, others = distinct[:MOST_LISTED], distinct[MOST_LISTED:]
    return [*first, more.format(len(others))] if others else first


def in_a_line(leftovers: Sequence[tuple[str, str]]) -> str:
    return ", ".join(label if text == "yes" else f"{label} {text}" for label, text in leftovers)
