"""Numbers of things as they are said aloud: “two Brine Imps”, and not “Brine Imp ×2”."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from app.rules.core.words import NUMBER_WORDS, listed, without_number
from app.rules.table.emblems.suiting import is_a_kind_of_being

MOST_AREAS = 5  # whose numbers are read out

# The noun is the word before any “of”, “with”, bracket or comma: “Potions of Healing”, “Torches (3 uses)”.
_NOUN = re.compile(r"[A-Za-z]+(?= of | with | \(|,|$)")
_NEEDS_NO_ARTICLE = re.compile(r"[^a-z]|(?:an?|the|some|one) |.*['’]s? ", re.IGNORECASE)
_TITLE = re.compile(r"(?:lord|lady|sir|dame|king|queen|captain|brother|sister|father|mother|mrs?|ms|dr)\b", re.I)
_FILED_UNDER = re.compile(r"(?P<kind>\w+), (?P<sort>(?!The )[A-Z][A-Za-z -]*?)(?P<number>(?: \d+)?)")
_ENDINGS = (
    ("human", "humans"),
    ("shaman", "shamans"),
    ("man", "men"),
    ("child", "children"),
    ("mouse", "mice"),
    ("tooth", "teeth"),
    ("lf", "lves"),
    ("rf", "rves"),
    ("thief", "thieves"),
    ("knife", "knives"),
    *((ending, ending) for ending in ("folk", "dead", "fish", "sheep", "deer")),
    *((ending, f"{ending}es") for ending in ("ss", "us", "x", "ch", "sh")),
    ("s", "s"),
    *((f"{vowel}y", f"{vowel}ys") for vowel in "aeou"),
    ("y", "ies"),
)


def in_words(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)


def counted_foes(names: Iterable[str]) -> list[str]:
    """“Eel 1” and “Eel 2” are “two Eels”, and “Eel 2” alone is “one Eel”. One without a number is “the Eel”."""
    names = [_as_spoken(name) for name in names]
    stems = Counter(map(without_number, names))
    alone = {stem: article_for(stem) + stem if stem in names else _one_of(stem) for stem in stems}
    return [_so_many(count, stem) if count > 1 else alone[stem] for stem, count in stems.items()]


def _one_of(kind: str) -> str:
    """A book may name a kind of foe in the plural: “one of the Guards”."""
    noun = _NOUN.search(kind)
    is_plural = noun and noun[0].endswith("s") and _plural(noun[0]) == noun[0]
    return f"one of the {kind}" if is_plural and not _NEEDS_NO_ARTICLE.match(kind) else f"one {kind}"


def _as_spoken(name: str) -> str:
    """A bestiary's “Centipede, Giant 2” is “Giant Centipede 2”."""
    listing = _FILED_UNDER.fullmatch(name)
    return listing.expand(r"\g<sort> \g<kind>\g<number>") if listing and is_a_kind_of_being(listing["kind"]) else name


def article_for(name: str) -> str:
    """“The ” for a Death Knight or a Guard dog. Nothing for Marta Vane, and nothing when in doubt."""
    noun = _NOUN.search(name)
    if noun is None or _NEEDS_NO_ARTICLE.match(name) or " the " in name[: noun.start()].lower():
        return ""
    has_a_title = noun.start() > 0 and _TITLE.match(name)
    is_common = noun[0].islower() or is_a_kind_of_being(name[: noun.end()])
    return "the " if is_common and not has_a_title else ""


def counted_areas(numbers: Sequence[str]) -> str:
    """“Area 4”, “areas 2 and 5” or “areas 1 to 4”."""
    if len(numbers) == 1:
        return f"area {numbers[0]}"
    if all(number.isdecimal() for number in numbers):
        numbers = sorted(numbers, key=int)
        if len(numbers) > 2 and int(numbers[-1]) - int(numbers[0]) == len(numbers) - 1:
            return f"areas {numbers[0]} to {numbers[-1]}"
    if len(numbers) > MOST_AREAS:
        return f"{in_words(len(numbers))} areas"
    return f"areas {listed(numbers)}"


def counted_things(names: Iterable[str]) -> list[str]:
    return [_so_many(count, name) if count > 1 else _one(name) for name, count in Counter(names).items()]


def _one(name: str) -> str:
    """“A Black pearl”, but “Rations”, “The Bell” and “Marta’s key”."""
    noun = _NOUN.search(name)
    if noun is None or _plural(noun[0]) == noun[0] or _NEEDS_NO_ARTICLE.match(name):
        return name
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def _so_many(count: int, name: str) -> str:
    return f"{in_words(count)} {_NOUN.sub(lambda noun: _plural(noun[0]), name, count=1)}"


def _plural(noun: str) -> str:
    ending, in_plural = next((pair for pair in _ENDINGS if noun.lower().endswith(pair[0])), ("", "s"))
    plural = noun.lower().removesuffix(ending) + in_plural
    return noun[0] + plural[1:]
