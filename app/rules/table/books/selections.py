"""Finding selected words again in a section whose text may have changed around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from app.rules.table.books.documents import Section, Selection
from app.rules.text.tree import NO_BUTTON, PLAIN, Paragraph, blocks_of, paragraphs_of

CONTEXT = 60  # letters before the words


class Span(NamedTuple):
    paragraph: int  # among all those of the section
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.paragraph == other.paragraph and self.start < other.end and other.start < self.end


def paragraphs_in(section: Section) -> list[Paragraph]:
    return [each for block in blocks_of(section.text) if block.kind != PLAIN for each in paragraphs_of(block.text)]


def span_of(selection: Selection, paragraphs: Sequence[Paragraph]) -> Span | None:
    """Where the same words stand several times, it is where most of what came before them still does."""
    wanted = "".join(selection.before.split())
    found = _occurrences(selection.words, paragraphs)
    best = max(found, key=lambda each: _shared_ending(each[1], wanted), default=None)
    return best[0] if best else None


def _shared_ending(one: str, other: str) -> int:
    """How many of their last letters are the same."""
    are_the_same = map(eq, reversed(one), reversed(other))
    return sum(takewhile(bool, are_the_same))


def without_asides(words: str, paragraphs: Sequence[Paragraph]) -> str:
    """Selected words, less the GM's comments among them."""

    def open_part(line: str) -> str:
        span = span_of(Selection(words=line), paragraphs) if line.strip() else None
        if span is None:
            return line
        paragraph = paragraphs[span.paragraph]
        return "".join(paragraph.text[at] for at in paragraph.open_letters(span.start, span.end))

    return "\n".join(map(open_part, words.split("\n"))).strip()


def words_before(paragraphs: Sequence[Paragraph], paragraph: int, start: int) -> str:
    texts = (*(each.text for each in paragraphs[:paragraph]), paragraphs[paragraph].text[:start])
    return " ".join(" ".join(texts).replace(NO_BUTTON, "").split())[-2 * CONTEXT :]


def _occurrences(words: str, paragraphs: Sequence[Paragraph]) -> Iterator[tuple[Span, str]]:
    """Each with the letters before it. Spaces are left out, since a browser gives them in its own way."""
    pattern = re.compile(r"\s+".join(map(re.escape, words.split())) or "$^")
    earlier = ""
    for at, paragraph in enumerate(paragraphs):
        for found in pattern.finditer(paragraph.text):
            nearby = paragraph.text[max(found.start() - 3 * CONTEXT, 0) : found.start()]
            yield Span(at, *found.span()), (earlier + "".join(nearby.split()))[-CONTEXT:]
        earlier = (earlier + "".join(paragraph.text[-3 * CONTEXT :].split()))[-CONTEXT:]
