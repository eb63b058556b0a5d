"""A paragraph that is ready to be searched, and the parts from which patterns for it are made."""

import re
from typing import NamedTuple

from app.rules.core.matching import folded
from app.rules.core.words import NUMBER_WORDS
from app.rules.dice.in_prose import dice_written_in
from app.rules.table.usage import Step

REACH = 120  # characters. Nothing further from a phrase bears on it, which keeps the cost linear

_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS) if number} | {"fifteen": 15, "twenty": 20}
_IN_FIGURES = _NUMBERS | {"a": 1, "an": 1}

_MARK = "\ua77a"  # a letter that stands for each character of some dice, so that no pattern need know notation
DICE = f"{_MARK}+"
NUMBER = rf"(?:[1-9]\d?|{'|'.join(_NUMBERS)})"
AMOUNT = rf"(?:{DICE}|{NUMBER})"

_PLAINLY = str.maketrans({"’": "'", "\u00a0": " ", "\u202f": " ", "\t": " ", _MARK: "\0", _MARK.upper(): "\0"})
_PLAINLY |= str.maketrans({"\u017f": "s", "\u0131": "i", "\u0130": "I"})  # patterns match them, and `lower` misses them
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bp)[.!?][)”\"]?(?: |$)|\n")


class Phrase(NamedTuple):
    start: int
    end: int
    step: Step


class Prose:
    def __init__(self, written: str) -> None:
        self.written = written
        self._dice: dict[int, str] = {}
        characters = list(written.translate(_PLAINLY))
        for start, end, notation in dice_written_in("".join(characters)):
            characters[start:end] = _MARK * (end - start)
            self._dice |= dict.fromkeys(range(start, end), notation)
        self.text = "".join(characters)  # as long as what was written

    def amount(self, start: int, end: int) -> str:
        """The dice or the number there, in notation."""
        words = self.text[start:end]
        if words.startswith(_MARK):
            return self._dice[start]
        if words.startswith("{"):  # a card's formula
            return self.written[start:end]
        return str(_IN_FIGURES.get(folded(words), words.replace(",", "")))

    def before(self, at: int) -> str:
        """What leads up to a place, in its own sentence."""
        near = self.text[max(at - REACH, 0) : at]
        return _SENTENCE_END.split(near)[-1]

    def after(self, at: int) -> str:
        """What follows a place, in its own sentence."""
        return _SENTENCE_END.split(self.text[at : at + REACH], maxsplit=1)[0]


def label_of(name: str) -> Prose:
    """What stands in brackets at the end of a thing's name: the “40gp” of “Jade comb (40gp)”."""
    brackets = re.search(r"\(([^()]+)\)$", name)
    return Prose(brackets[1] if brackets else "")


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def any_of(words: str) -> str:
    """A pattern for any one of these whole words."""
    return rf"\b(?:{'|'.join(words.split())})\b"


# Words that can be no part of the description between “two” and “goblins”.
SMALL_WORD = any_of(
    """a an the this that these those his her its their your my our some any each every no not one
    and or but nor if as so than then when while where which who whose what
    of in on at to by for from with without into onto under over above below behind beneath beside between among
    inside within near past through across around against after before about per up down off out away ago later
    is are was were be been has have had can may must will would could should do does it he she they you we there"""
)
