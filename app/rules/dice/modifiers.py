"""What may follow `NdS`: rerolls, explosions, bounds, keeping and dropping."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token

from app.rules.core.errors import Malformed
from app.rules.dice.expression import Dice, Explode, Match, Reroll, Select

MAX_DICE = 1_000
MAX_FIGURES = 7

_SIGNS = {"": "=", "==": "=", "≤": "<=", "≥": ">="}


def comparison(sign: str) -> str:
    return _SIGNS.get(sign, str(sign))


def match(text: str) -> Match:
    """From ">=5", or from "5", which means "=5"."""
    text = text.replace(" ", "").replace("−", "-")
    number = text.lstrip("<=>≤≥")
    if len(number) > MAX_FIGURES:
        raise Malformed(f"“{number[:20]}” is far beyond any die.")
    return Match(comparison(text.removesuffix(number)), int(number))


def select(text: str) -> Select:
    word, count = _split(text)
    return Select(keeps=word[0] == "k", highest=word in ("k", "kh", "dh"), count=int(count or 1))


def applied(dice: Dice, modifier: Token) -> Dice:
    word, rest = _split(modifier)
    change: dict[str, Any]
    match modifier.type:
        case "SELECT":
            return replace(dice, selects=(*dice.selects, select(modifier)))
        case "EDGE":
            return with_edge(dice, word)
        case "REROLL" if word == "r":
            raise Malformed(
                f"“{modifier}” rerolls once in Foundry and repeatedly in Roll20. "
                f"Write ro{rest} for once, or rr{rest} for repeatedly."
            )
        case "REROLL":
            change = {"reroll": Reroll(match(rest or str(dice.faces[0])), once=word == "ro")}
        case "EXPLODE" if word == "!" and rest.startswith("="):
            raise Malformed(f"“{modifier}” could mean “not equal”, which we lack. To explode, write !{rest[1:]}.")
        case "EXPLODE":
            change = {"explode": Explode(match(rest or str(dice.faces[-1])), compounds=word == "!!")}
        case _:
            change = {"at_least" if word.startswith("mi") else "at_most": match(rest).number}
    if any(getattr(dice, field) is not None for field in change):
        raise Malformed(f"“{modifier}” is the second modifier of its kind on these dice. Give just one.")
    return replace(dice, **change)


def with_edge(dice: Dice, word: str) -> Dice:
    if dice.count != 1 or dice.selects:
        raise Malformed(f"“{word}” is for a single die, as in d20 {word}.")
    if dice.explode and not dice.explode.compounds:
        raise Malformed(f"With “{word}”, write !! so that an explosion adds into its own die.")
    return replace(dice, count=2, selects=(Select(keeps=True, highest=word.startswith("adv"), count=1),))


def check(dice: Dice) -> None:
    """Refuse dice that cannot be rolled to an end."""
    if dice.count > MAX_DICE:
        raise Malformed(f"One roll can have at most {MAX_DICE:,} dice.")
    if not dice.landmarks:
        raise Malformed(f"“{dice}” would never end: every face is rerolled.")
    if dice.explode and dice.sides == "F":
        raise Malformed("Fate dice do not explode.")
    if all(map(dice.explodes_on, dice.landmarks)):
        raise Malformed(f"“{dice}” would never end: every face explodes.")
    if dice.at_least is not None and dice.at_most is not None and dice.at_least > dice.at_most:
        raise Malformed(f"“{dice}” has a minimum above its maximum.")
    check_selects(dice.selects, dice.count, "dice")


def check_selects(selects: Sequence[Select], size: int, noun: str) -> None:
    ranks = range(size)
    for step in selects:
        if step.count > len(ranks) or not step.of(ranks):
            raise Malformed(f"“{step}” cannot {'keep' if step.keeps else 'drop'} {step.count} of {len(ranks)} {noun}.")
        ranks = step.of(ranks)


def _split(modifier: str) -> tuple[str, str]:
    """Its word, and whatever follows that."""
    _, word, rest = re.split("([a-z!]+)", modifier.replace(" ", ""), maxsplit=1)
    return word, rest
