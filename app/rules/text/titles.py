"""A title for a passage, made of its own words, so that it tells a reader nothing more than the passage does."""

import re
from textwrap import shorten

from app.rules.core.matching import folded
from app.rules.core.words import excerpt
from app.rules.text.sections import without_key
from app.rules.text.tree import blocks_of, plain_words, tokens_of

LONGEST = 48  # of one that is cut from a sentence

_END_OF_A_SENTENCE = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)(?<!\d)\.(?: |$)|(?<=[!?]) |[:;] | [–—] ")
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


def title_from(text: str, heading: str = "") -> str:
    """Its own heading or bold opening; the `heading` over it, if the text says as much; or else its first clause."""
    first = next((block for block in blocks_of(text) if plain_words(block.text)), None)
    if first is None:
        return "A picture"
    opening = first.items[0] if first.items else first.text
    words = plain_words(opening) or plain_words(first.text)
    if first.kind == "heading":
        return excerpt(words, 80)
    name = without_key(heading)
    return _bold_opening(opening) or (excerpt(name, 80) if _is_said_in(name, text) else _first_clause(words))


def _bold_opening(block: str) -> str:
    inline = next((token.children for token in tokens_of(block) if token.children), [])
    marks = [token for token in inline if token.type != "text" or token.content]
    is_bold = [token.type for token in marks[:3]] == ["strong_open", "text", "strong_close"]
    return excerpt(marks[1].content.strip(" .:,"), 80) if is_bold else ""


def _is_said_in(name: str, text: str) -> bool:
    sought = folded(_ARTICLE.sub("", name))
    return bool(sought and re.search(rf"(?<!\w){re.escape(sought)}(?!\w)", folded(plain_words(text))))


def _first_clause(words: str) -> str:
    clause = _END_OF_A_SENTENCE.split(words, maxsplit=1)[0] or words
    if len(clause) > LONGEST and (comma := clause.rfind(", ", LONGEST // 3, LONGEST)) > 0:
        clause = clause[:comma]
    by_words = shorten(clause, LONGEST, placeholder="…")
    return excerpt(clause if by_words == "…" else by_words, LONGEST) or "A handout"
