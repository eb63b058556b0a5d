"""What the words above some rows say: what the table is called, which dice it takes, and whether it is one at all."""

import re
from collections.abc import Iterable

from app.rules.core.words import capital, excerpt
from app.rules.text.sections import may_be_a_count, without_key
from app.rules.text.tables.pipes import DICE_NAMED, dice_named_in

LONGEST_NAME = 74  # which leaves room to number a namesake
USUAL_DICE = frozenset({"d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100", "2d6"})

_DIE = DICE_NAMED.pattern
_TO_ROLL = re.compile(
    rf"^{_DIE}[^.,]{{0,60}}$|^[^,\d]{{1,60}} \(?{_DIE}\)?:?$|\broll (?:an? )?{_DIE}[^.]{{0,60}}\.?$", re.IGNORECASE
)
_ABOUT_THE_ROLL = re.compile(rf"\(?(?:roll(?: an?)? )?(?:{_DIE})\)?(?: (?:for|on|to see)\b)?", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"|results?|effects?|outcomes?|(?:random )?tables?|roll|(?:monster|npc) \d+|(?:and|or|then|each|every|once) .*"
    r"|.*\b(?:the following|as follows|below|this table|this list)\b.*",
    re.IGNORECASE,
)
_OF_CHANCE = re.compile(
    r"\b(?:random|roll|table|wandering|weather|loot|i search|what happens|encounters|events|happenings|rumou?rs|gossip"
    r"|mishaps|complications|omens|portents|hazards|mutations|quirks|traits|trinkets|curios|oddities|names|moods"
    r"|reactions?|sights|sounds|smells|noises|dreams|visions|twists|hooks|finds|discoveries|effects|dressing"
    r"|die|misfortunes|accidents|incidents|surprises|curses|pockets|graffiti)\b",
    re.IGNORECASE,
)
_OF_LOOKING_UP = re.compile(
    r"\b(?:table of contents|steps?|how to|in order|sequence|timeline|procedure|rules|legend|ranks?|levels|tiers"
    r"|stages|phases|length|distances?|durations?|costs?|prices?)\b",
    re.IGNORECASE,
)


def dice_to_roll(caption: str) -> str | None:
    """“d6 Rumours”, “Rumours (d6)” or “… roll d6:”, but not the last attack of a stat line."""
    found = _TO_ROLL.search(caption[-200:])
    return dice_named_in(found[0]) if found else None


def sounds_random(title: str) -> bool:
    return bool(_OF_CHANCE.search(title)) and not sounds_looked_up(title)


def sounds_looked_up(title: str) -> bool:
    return bool(_OF_LOOKING_UP.search(title))


def as_a_title(caption: str) -> str:
    """Empty if it is a sentence."""
    return caption if len(caption) <= 60 and not re.search(r"\.$|[a-z]{2}[.!?] ", caption) else ""


def name_from(candidates: Iterable[str]) -> str:
    """The first that says anything, without its dice or its room's number."""
    names = (_without_number(_ABOUT_THE_ROLL.sub("", each).strip(" :.,–—-")) for each in candidates)
    name = next((name for name in names if not _SAYS_NOTHING.fullmatch(name)), "Random table")
    return capital(excerpt(name, LONGEST_NAME))


def name_of_part(whole: str, part: str) -> str:
    """“Weather: Spring”. It is the part that tells it from the others, so that is never what is cut."""
    part = excerpt(part, 30)
    return f"{excerpt(whole, LONGEST_NAME - len(part) - 2)}: {part}"


def _without_number(title: str) -> str:
    """The 20 of “20 Questions” stays."""
    return title if may_be_a_count(title) else without_key(title) or title
