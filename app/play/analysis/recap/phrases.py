"""What a recap's sentences are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from app.play.analysis.recap.counting import article_for, in_words
from app.play.analysis.recap.happenings import Mention

MOST_NAMED = 8  # in one list


class Verb(NamedTuple):
    singular: str  # after “the party”
    plural: str  # after “they”


Words = tuple[str | Mention, ...]
Predicate = tuple[Verb | str | Mention, ...]


def listing(things: Sequence[str | Mention]) -> Words:
    phrases = list(map(_in_a_sentence, things))
    if len(phrases) > MOST_NAMED + 1:
        phrases[MOST_NAMED:] = [(f"{in_words(len(phrases) - MOST_NAMED)} more",)]
    return joined(phrases)


def _in_a_sentence(thing: str | Mention) -> Words:
    if isinstance(thing, str):
        return (thing,)
    if thing.kind in ("handout", "lead"):
        return ("“", thing, "”")
    return (article_for(thing.name), thing) if thing.kind == "person" else (thing,)


def joined(phrases: Sequence[Words]) -> Words:
    """“A, B and C”."""
    words = list(phrases[0])
    for nth, phrase in enumerate(phrases[1:], start=2):
        words += [" and " if nth == len(phrases) else ", ", *phrase]
    return tuple(words)
