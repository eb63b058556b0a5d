"""Finding words in many texts at once."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Generic, TypeVar

from app.rules.core.matching import folded
from app.rules.core.values import Value

T = TypeVar("T")


class Haystack(Generic[T]):
    """One long string, so that a search takes a step for each hit and not for each text."""

    def __init__(self, things: Iterable[tuple[T, str]]) -> None:
        pairs = list(things)
        self._things = [thing for thing, _ in pairs]
        texts = [searchable(text) for _, text in pairs]
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self._text = b"\0".join(texts)

    def with_all_of(self, terms: Sequence[str]) -> Iterator[T]:
        """In order. With no terms, everything."""
        longest, *others = sorted((searchable(term) for term in terms or [""]), key=len, reverse=True)
        nth = 0
        while nth < len(self._things) and (found := self._text.find(longest, self._starts[nth])) >= 0:
            nth = bisect_right(self._starts, found)
            if all(self._text.find(term, self._starts[nth - 1], self._starts[nth]) >= 0 for term in others):
                yield self._things[nth - 1]


@lru_cache(maxsize=16_384)
def searchable(text: str) -> bytes:
    return " ".join(re.sub(r"[*_']|\(picture:\w+\)", "", folded(text)).split()).encode()


def writing_in(value: object) -> Iterator[str]:
    """All the text of a sheet, whatever its game."""
    match value:
        case str():
            yield value
        case Value():
            yield from writing_in(vars(value))
        case Mapping():
            yield from writing_in(tuple(value.values()))
        case tuple():
            for item in value:
                yield from writing_in(item)


class Index(Generic[T]):
    """Those that have the words in their names come first."""

    def __init__(self, things: Sequence[T], name_of: Callable[[T], str], text_of: Callable[[T], str]) -> None:
        self.things = things
        self._names = Haystack((at, name_of(each)) for at, each in enumerate(things))
        self._texts = Haystack((at, f"{name_of(each)} {text_of(each)}") for at, each in enumerate(things))

    def named(self, terms: Sequence[str]) -> Iterable[T]:
        return (self.things[at] for at in self._names.with_all_of(terms))

    def matching(self, terms: Sequence[str]) -> Iterable[T]:
        if not terms:
            yield from self.things
            return
        seen = set()
        for at in chain(self._names.with_all_of(terms), self._texts.with_all_of(terms)):
            if at not in seen:
                seen.add(at)
                yield self.things[at]
