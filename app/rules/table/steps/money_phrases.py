"""Sums of money in a text, and which of them are coins that can be picked up."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.rules.core.matching import folded
from app.rules.table.steps.finds import CONTAINER, is_carried, is_found, is_out_of_reach, is_traded
from app.rules.table.steps.prose import DICE, NUMBER, SMALL_WORD, Phrase, Prose, any_of, label_of, pattern
from app.rules.table.usage import Step

_SUM = rf"{DICE}|[1-9]\d{{0,2}}(?:,\d{{3}}){{1,2}}|[1-9]\d{{0,6}}|{NUMBER}(?= )"
_OTHER_COINS = r"[scep]p|(?:silver|copper|electrum|platinum) (?:pieces|coins)"

# What may stand just before coins. After anything else, as in “a jade comb, 120gp”, the sum is what that is worth.
_LEADS_TO_COINS = pattern(
    r"(?:^\W*|\b(?:and|plus|with|is|are|holds?|holding|contain\w*|conceals?|hides|finds?|reveals?|yields?"
    r"|turns up|lies?|ha(?:s|ve)|carr\w+|keeps?"
    r"|guards?|(?:crouch|sit|sleep|stand|squat)\w* (?:on|over)"
    r"|gives? (?:\w+ )?\w+|gives?|hands? over|drops?|spills?|glints?|sits?|total\w*) "
    rf"|(?:{CONTAINER}|{any_of('loot treasure contents inside stack handful total')})(?: of|:) "
    r"|^\W*(?:in|inside|within|under|beneath|behind|on|among)(?: [\w'-]+){1,4}[,:] |\b(?:holds?|contains?): )"
    r"(?:(?:about|some|only|just|another|exactly|nearly|a further) )?$"
)
_A_LIST_GOES_ON = pattern(r"(?:\d ?[gscep]p|coins|pieces|\)|[$£€][\d,]+), $")
_COINS_THEMSELVES = pattern(r" (?:in|of) (?:\w+ )?(?:coins?|coinage|cash|notes|bills|change|gold|silver|copper)\b")
_NOT_A_HEAP = pattern(
    r" ?(?:each\b|apiece|per\b|/|an? (?:day|night|week|month|year|head|hour)|for\b|to (?!the brim)|if\b|or\b|buys|gets"
    r"|worth|in (?:debt|value|gems|jewel|goods|trade)|of\b|\)|[-–]\d)"
)
_ENDS_A_SUM = pattern(rf"$|\W\W|\W$| {SMALL_WORD}| (?:now|here|\w+(?:ed|ing)|lies?|hidden|sewn|spills?|sits?)\b")
_EQUATES = pattern(r"\b(?:is|are) (?:\w+ )?$")
_VALUING = pattern(any_of("worth valued? equal"))


class Sum(NamedTuple):
    start: int
    end: int
    amount: str
    is_currency: bool  # or else coins of another kind, whose rate only the table knows


@lru_cache(maxsize=16)
def _sums(currency: str) -> re.Pattern[str]:
    units = {folded(currency), folded(currency).removesuffix("s")}
    if units & {"coins", "gp", "gold", "gold pieces"}:
        units |= {"gp", "gold pieces", "gold coins", "gold", "coins"}
    if currency in ("coins", "$", "£", "€"):  # which the GM may not have chosen
        units |= {"dollars", "credits", "$", "£", "€", "gp", "coins"}
    words = "|".join(re.escape(unit) for unit in sorted(units, key=len, reverse=True) if unit[-1:].isalpha()) or "$^"
    signs = "|".join(re.escape(unit) for unit in units if unit and not unit[-1].isalpha()) or "$^"
    return pattern(
        rf"(?<![\w/–-])(?<!\w[.,])(?P<sign>{signs})?(?P<sum>{_SUM})"
        rf"(?(sign)| ?(?:{words}|(?P<other>{_OTHER_COINS})))(?!\w|[.,]\d)"
    )


def sums_in(prose: Prose, currency: str) -> Iterator[Sum]:
    for found in _sums(currency).finditer(prose.text):
        yield Sum(found.start(), found.end(), prose.amount(*found.span("sum")), is_currency=not found["other"])


def worth_of(name: str, currency: str) -> int | None:
    """As a thing's name gives it: “Jade comb (40gp)”."""
    sums = sums_in(label_of(name), currency)
    return next((int(each.amount) for each in sums if each.is_currency and each.amount.isdecimal()), None)


def money_phrase(prose: Prose, money: Sum) -> Phrase | None:
    if not _can_be_picked_up(prose.before(money.start), prose.after(money.end)):
        return None
    if money.is_currency:
        return Phrase(money.start, money.end, Step(do="money", amount=money.amount))
    name = prose.written[money.start : money.end]
    return Phrase(money.start, money.end, Step(do="loot", name=name)) if money.amount.isdecimal() else None


def _can_be_picked_up(before: str, after: str) -> bool:
    is_a_price = _NOT_A_HEAP.match(after) and not _COINS_THEMSELVES.match(after)
    if is_a_price or is_out_of_reach(before) or is_traded(after) or not _ENDS_A_SUM.match(after):
        return False
    if _VALUING.search(before[-24:]) or not (_LEADS_TO_COINS.search(before) or _A_LIST_GOES_ON.search(before)):
        return False
    if _EQUATES.search(before):  # “entry is 5gp”
        return is_found(before)
    return not before.endswith("with ") or is_found(before, after) or is_carried(before)
