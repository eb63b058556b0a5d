"""How many of something a text means: “two scrawny imps”, “4-7 imps”, “Imp (3)”."""

import re
from typing import NamedTuple

from app.rules.dice.in_prose import dice_for_range
from app.rules.table.steps.prose import AMOUNT, DICE, NUMBER, SMALL_WORD, Prose, any_of, pattern

_IN_WORDS = {
    "half a dozen": "6",
    "a dozen": "12",
    "two dozen": "24",
    "a pair of": "2",
    "a couple of": "2",
    "a trio of": "3",
    "a single": "1",
    "a lone": "1",
}
_MEASURE = any_of("feet foot ft inch yard mile gp sp gold coin hp damage armou?r stress harm percent more.than")
_A_VERB = r"\w*[^sui\W]s\b"  # or a plural noun. Neither describes what follows
_DESCRIPTION = rf"(?P<description>(?:(?!{SMALL_WORD}|{_MEASURE}|{_A_VERB}|{DICE})[^\W\d_][\w-]*,? ){{0,3}}?)(?<!, )"
_BEFORE = pattern(
    rf"(?<![\w/#+–$£€-])(?<!\d[.,:])(?:(?P<words>{'|'.join(_IN_WORDS)})"
    rf"|(?P<low>{NUMBER})(?:[-–]| to | or )(?P<high>{NUMBER})|(?P<amount>{AMOUNT})|(?P<article>an?))"
    rf"(?: ?[x×])? {_DESCRIPTION}$"
)
_AFTER = pattern(rf" ?(?P<bracket>\()?(?(bracket)[x×]?|[x×] ?)(?P<amount>{AMOUNT})(?(bracket)\)|\b)")
_NUMBERED = any_of("room area page level location floor day round hex table chapter DR")
_IS_NO_COUNT = pattern(rf"(?:{_NUMBERED}|\bp\.|\bon an?|\b(?:roll|result) of) $")


class Count(NamedTuple):
    start: int
    end: int
    amount: str  # blank for “a”
    description: str = ""  # the words between it and the name

    def is_within(self, most: int) -> bool:
        return not self.amount.isdecimal() or int(self.amount) <= most


def count_before(prose: Prose, at: int) -> Count | None:
    found = _BEFORE.search(prose.text, at - len(prose.before(at)), at)
    if found is None or (_IS_NO_COUNT.search(prose.before(found.start())) and not found["article"]):
        return None
    amount = _amount(prose, found)
    return None if amount is None else Count(found.start(), at, amount, found["description"])


def _amount(prose: Prose, found: re.Match[str]) -> str | None:
    if found["low"]:
        low, high = (int(prose.amount(*found.span(end))) for end in ("low", "high"))
        return dice_for_range(low, high) if low < high else None
    if found["amount"]:
        return prose.amount(*found.span("amount"))
    return _IN_WORDS[found["words"].casefold()] if found["words"] else ""


def count_after(prose: Prose, at: int) -> Count | None:
    found = _AFTER.match(prose.text, at)
    return Count(at, found.end(), prose.amount(*found.span("amount"))) if found else None
