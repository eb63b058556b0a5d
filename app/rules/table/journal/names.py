"""Finding the names of one seat's cards in what it reads. A false link is worse than a missing one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.table.journal.cards import CardKind, JournalCard

_WORD = re.compile(r"[^\W_]+")
_ARTICLES = frozenset({"the", "a", "an"})
_WITHIN_A_NAME = re.compile(r"[ \-'’]|[.,] |['’] ")
# Nobody is known by one of these alone.
_STYLES = re.compile(
    r"old|young|big|little|mad|black|white|red|grey|sir|dame|lord|lady|king|queen|prince|princess|duke|duchess|count|"
    r"countess|baron|baroness|mother|father|brother|sister|aunt|uncle|granny|widow|master|mistress|miss|mrs|madam|"
    r"doctor|professor|captain|sergeant|inspector|detective|officer|agent|mayor|sheriff|saint|elder|younger|man|woman"
)

NameKey = tuple[str, ...]


class NameFound(NamedTuple):
    start: int
    end: int
    card: str


class _Name(NamedTuple):
    card: str
    needs_a_capital: bool  # “the Well” is a place, and “well done” is not


def name_key(name: str) -> NameKey:
    """The same for “The Hooded Man” and “a hooded man”."""
    words = tuple(_WORD.findall(folded(name))) or (name,)
    return words[1:] if len(words) > 1 and words[0] in _ARTICLES else words


def card_called(table: Table, viewer: Viewer, kind: CardKind, name: str) -> JournalCard | None:
    """Only the name makes two the same. Were it the section, “the hooded man” would become Lord Vex."""
    namesakes = table.worked_out(_by_name, JournalCard).get(name_key(name), ())
    return next((it for it in namesakes if it.card_kind == kind and it.visible_to(viewer) and not it.done), None)


def _by_name(cards: Sequence[JournalCard]) -> dict[NameKey, list[JournalCard]]:
    found = defaultdict(list)
    for card in cards:
        if not card.about:
            found[name_key(card.title)].append(card)
    return found


class KnownNames:
    """It is given only the cards that a seat holds, so that no other can add a link or take one away."""

    def __init__(self, cards: Iterable[JournalCard]) -> None:
        whole: dict[NameKey, list[_Name]] = defaultdict(list)
        short: dict[NameKey, list[_Name]] = defaultdict(list)
        for card in cards:
            key = name_key(card.title)
            named = card.about or card.id
            whole[key].append(_Name(named, needs_a_capital=len(key) == 1 and not card.title.islower()))
            for word in _short_names(card):
                short[(word,)].append(_Name(named, needs_a_capital=True))
        meanings = (short | whole).items()
        self._names = {key: names[0] for key, names in meanings if len({name.card for name in names}) == 1}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key in self._names:
            self._lengths[key[0]].add(len(key))

    def keys_of(self, card_id: str) -> list[NameKey]:
        return [key for key, name in self._names.items() if name.card == card_id]

    def found_in(self, text: str) -> Iterator[NameFound]:
        """In order. Where two begin at the same word, the longer."""
        words = list(_WORD.finditer(text)) if self._names else []
        keys = [folded(word[0]) for word in words]
        done = 0
        for at, word in enumerate(words):
            for length in sorted(self._lengths.get(keys[at], ()), reverse=True) if at >= done else ():
                run = words[at : at + length]
                name = self._names.get(tuple(keys[at : at + length]))
                if name and _is_unbroken(text, run) and not (name.needs_a_capital and word[0].islower()):
                    yield NameFound(word.start(), run[-1].end(), name.card)
                    done = at + length
                    break

    def links_in(self, text: str) -> dict[str, str]:
        """Each name as it is written there, with its card."""
        return {text[found.start : found.end]: found.card for found in self.found_in(text)}

    def is_in(self, text: str, card_id: str) -> bool:
        return any(found.card == card_id for found in self.found_in(text))


def _short_names(card: JournalCard) -> set[str]:
    """“Marta” and “Vane” for Marta Vane, the innkeeper."""
    words = card.title.partition(",")[0].split()
    is_a_proper_name = all(word[0].isupper() for word in words) and bool(words) and folded(words[0]) not in _ARTICLES
    if card.card_kind != "person" or not is_a_proper_name:
        return set()
    ends = {folded(words[0]), folded(words[-1])}
    return {word for word in ends if len(word) > 2 and word.isalpha() and not _STYLES.fullmatch(word)}


def _is_unbroken(text: str, run: list[re.Match[str]]) -> bool:
    return all(_WITHIN_A_NAME.fullmatch(text, first.end(), second.start()) for first, second in pairwise(run))
