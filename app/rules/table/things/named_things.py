"""What the name of a thing from outside says of it: “Candelabra (500gp, four slots)”, “Boathook (d6)”."""

import re

from app.rules.table.inventory import Supply
from app.rules.table.steps.prose import DICE, NUMBER, label_of, pattern

_SIZES = {"petty": 0, "trifle": 0, "no slot": 0, "bulky": 2}
_SIZE = pattern(rf"\b(?:(?P<word>{'|'.join(_SIZES)})|(?P<count>{NUMBER}) slots?)\b")
_DAMAGE = pattern(rf"(?:^|, )(?P<dice>{DICE})(?: damage)?(?:,|$)")
_SUPPLIES: dict[Supply, re.Pattern[str]] = {
    "food": re.compile(r"\b(?:rations?|provisions|food|hardtack)$"),
    "fodder": re.compile(r"\b(?:feed|fodder|hay|oats)$"),
    "light": re.compile(r"\b(?:torch(?:es)?|candles?|flashlights?|flares?|glow ?sticks?)$"),
    "lamp": re.compile(r"\blanterns?$|^oil lamps?$"),
    "fuel": re.compile(r"^(?:(?:lamp|lantern) oil|oil(?: cans?| flasks?)?|(?:cans?|flasks?) of (?:lamp )?oil)$"),
}


def supply_in(name: str) -> Supply | None:
    """A guess, for a thing that comes with only a name. The thing keeps it, whatever it is called later."""
    bare = re.split(r"[(,×]", name.casefold())[0].strip()
    return next((supply for supply, words in _SUPPLIES.items() if words.search(bare)), None)


def slots_in(name: str) -> int | None:
    label = label_of(name)
    size = _SIZE.search(label.text)
    if size is None:
        return None
    return _SIZES[size["word"].casefold()] if size["word"] else int(label.amount(*size.span("count")))


def damage_in(name: str) -> str | None:
    label = label_of(name)
    damage = _DAMAGE.search(label.text)
    return label.amount(*damage.span("dice")) if damage else None
