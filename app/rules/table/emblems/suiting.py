"""Which emblem suits a name. Callers pass only words that everyone who sees the emblem may read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from app.rules.core.matching import fingerprint, folded
from app.rules.table.emblems.catalogue import GROUPS, Group
from app.rules.text.secrets import without_secrets

Subject = Literal["character", "foe", "person", "place", "faction", "lead", "book"]

_BEINGS: tuple[Group, ...] = ("People", "Trades", "Beasts", "Monsters", "Things")
_SETTINGS: tuple[Group, ...] = ("Places", "Trades", "Things")
_LIKELIEST: dict[Subject, tuple[Group, ...]] = {
    **dict.fromkeys(("character", "person", "faction", "lead"), _BEINGS),
    "foe": ("Monsters", "Beasts", "People", "Trades", "Nature", "Things"),
    "place": _SETTINGS,
    "book": _SETTINGS,
}

# For a name that says nothing. None of these claims much, and each fits any age.
_TOKENS = ("star", "moon", "sun", "feather", "key", "compass", "rose", "leaf", "flame", "bell", "candle", "crystal")
_PLAIN: dict[Subject, tuple[str, ...]] = {
    "character": (*_TOKENS, "fox", "owl", "raven", "stag", "moth", "eagle", "wave", "storm", "lantern", "cat"),
    "foe": ("hood", "cowl", "dagger", "shadow", "fist", "claws"),
    "person": _TOKENS,
    "place": ("door", "road", "compass", "map", "lantern"),
    "faction": ("banner", "shield", "lion", "griffin", "eagle", "sun", "star", "tower"),
    "lead": ("scroll",),
    "book": ("book", "tome", "scroll", "map"),
}

# What follows these tells about the thing, and is not the thing: the Shadow of the Wolf is a shadow.
_ASIDE = re.compile(r"\b(?:of|in|on|at|with|from|over|under|beneath|who|that)\b|\(")
_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_PART = 4  # of a compound. With three letters, a tyrant would be an ant
_DRAWN_IN_PERSON = ("bandit", "spy", "guard", "officer", "wizard", "witch", "jester", "elf", "dwarf")
_SURNAMES = (
    *("abbot", "archer", "barber", "brewer", "butcher", "butler", "cook", "farmer", "fisher", "fletcher", "gardener"),
    *("hunter", "judge", "knight", "mason", "pilgrim", "priest", "prior", "rider", "sexton", "shepherd", "smith"),
    *("bird", "bull", "crow", "drake", "fox", "griffin", "hart", "hawk", "lamb", "raven", "rook", "swan", "wolf"),
)


class _Clue(NamedTuple):
    emblem: str
    group: Group
    is_a_hint: bool


_CLUES = {
    word: _Clue(emblem.name, group, is_a_hint)
    for group, emblems in GROUPS.items()
    for emblem in emblems
    for is_a_hint, words in ((False, f"{emblem.name} {emblem.words}"), (True, emblem.hints))
    for word in words.split()
}


@lru_cache(maxsize=4096)
def suiting(subject: Subject, name: str, *callings: str) -> str:
    """A calling, such as a background or a class, says more than a name does."""
    for text in (*callings, name):
        if emblem := _called_for(subject, text):
            return emblem
    return plain_emblems(subject, name)[0]


def plain_emblems(subject: Subject, name: str) -> tuple[str, ...]:
    """In an order that the name decides. “Porter 1” and “Porter 2” get the same."""
    plain = _PLAIN[subject]
    first = int(fingerprint(_WORD.findall(_readable(name))), 16) % len(plain)
    return plain[first:] + plain[:first]


def groups_for(subject: Subject) -> dict[str, tuple[str, ...]]:
    """The names of all the emblems, with the likeliest groups first."""
    groups = dict.fromkeys((*_LIKELIEST[subject], *GROUPS))
    return {group: tuple(emblem.name for emblem in GROUPS[group]) for group in groups}


def is_a_kind_of_being(name: str) -> bool:
    """A Death Knight, an innkeeper or an eel, but not Marta Vane or Tom Hunter."""
    *others, last = _WORD.findall(folded(name)) or [""]
    clue = _CLUES.get(last)
    if clue is None or clue.is_a_hint or (last in _SURNAMES and not all(word in _CLUES for word in others)):
        return False
    is_a_tool = last == clue.emblem and last not in _DRAWN_IN_PERSON
    return clue.group in ("Beasts", "Monsters") or (clue.group in ("People", "Trades") and not is_a_tool)


def _readable(text: str) -> str:
    return folded(without_secrets(text))


def _called_for(subject: Subject, text: str) -> str | None:
    likeliest = _LIKELIEST[subject]
    ranked = []
    for nth_part, part in enumerate(_ASIDE.split(_readable(text))):
        for nth_word, word in enumerate(_WORD.findall(part)):
            if clue := _clue_in(word):
                is_weak = clue.is_a_hint or clue.group not in likeliest
                # A zombie janitor is a zombie. Of equal words the last wins, since a spider rat is a rat.
                rank = (nth_part, is_weak, (*likeliest, clue.group).index(clue.group), -nth_word)
                ranked.append((rank, clue.emblem))
    return min(ranked)[1] if ranked else None


def _clue_in(word: str) -> _Clue | None:
    forms = list(_singulars(word))
    for form in forms:
        if form in _CLUES:
            return _CLUES[form]
    # A hellhound is a hound. But Mrs Coldwater is not water, and a bonebreaker only has to do with bones.
    endings = (form[start:] for form in forms for start in range(3, len(form) - _SHORTEST_PART + 1))
    for ending in endings:
        if (clue := _CLUES.get(ending)) and clue.group != "Nature":
            return clue
    for end in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
        if clue := _CLUES.get(word[:end]):
            return clue._replace(is_a_hint=True)
    return None


def _singulars(word: str) -> Iterator[str]:
    yield word
    for plural, singular in (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")):
        if word.endswith(plural):
            yield word.removesuffix(plural) + singular
