"""What a search finds, and in what order. The order depends only on the results themselves, so it tells no secret."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from app.rules.core.matching import folded
from app.rules.core.values import Value
from app.rules.core.words import excerpt, excerpt_around
from app.rules.table.books.haystacks import searchable
from app.rules.table.books.library import Place
from app.rules.text.tree import plain_words

MOST_OF_A_KIND = 5
_OPENING = 400  # characters of Markdown, which are enough for a line of words


class Found(Value):
    """Its `kind` is that of a journal card, or one of these: `handout`, `note`, `sheet_notes`, `character`, `foe`,
    `thing`, `loot`, `gear`, `map`, `recap`, `rule` and `entry`.

    A GM also gets `section`, `creature`, `encounter` and `table`.
    """

    kind: str
    title: str
    id: Annotated[str, Field(description="Its own, or that of the figure or card that has it.")] = ""
    where: str = ""
    context: Annotated[str, Field(description="Some of its text, around the first word if that is in it.")] = ""
    place: Annotated[Place | None, Field(description="Of a section, for the preview `section`.")] = None
    piece: Annotated[Value | None, Field(exclude=True)] = None  # of the prep, for the button that plays it


class Candidate(NamedTuple):
    """Something that this seat may see, with no more of its text than it may read."""

    kind: str
    title: str
    id: str
    text: str = ""
    where: str = ""


def has_all(terms: Sequence[str], *texts: str) -> bool:
    return all(any(searchable(term) in searchable(text) for text in texts) for term in terms)


def closeness(terms: Sequence[str], title: str) -> int:
    """0 for the very name, 1 if its words begin as typed, 2 if it holds them, and 3 if only the text does."""
    name = searchable(title)
    sought = [searchable(term) for term in terms]
    if name == b" ".join(sought):
        return 0
    if all(b" " + term in b" " + name for term in sought):
        return 1
    return 2 if all(term in name for term in sought) else 3


def best_of(candidates: Iterable[Candidate], terms: Sequence[str]) -> list[Found]:
    matching = {each for each in candidates if has_all(terms, each.title, each.text)}
    best = sorted(matching, key=lambda each: (closeness(terms, each.title), folded(each.title), each.text, each))
    return [
        Found(kind=each.kind, title=each.title, id=each.id, where=each.where, context=context_of(each.text, terms))
        for each in best[:MOST_OF_A_KIND]
    ]


def context_of(markdown: str, terms: Sequence[str]) -> str:
    """Only the line with the word is parsed, since a page may be long."""
    lines = markdown.splitlines()
    holding = next((line for line in lines if has_all(terms[:1], line)), None)
    if holding is None:
        return excerpt(plain_words(markdown[:_OPENING]), 100)
    words = plain_words(holding)
    return excerpt_around(words, folded(words).find(terms[0]))


def closest_first(groups: Iterable[Sequence[Found]], terms: Sequence[str]) -> list[Found]:
    """Each group stays together, and comes as early as its best title deserves."""
    in_order = sorted(filter(None, groups), key=lambda group: min(closeness(terms, it.title) for it in group))
    return [found for group in in_order for found in group]
