"""A section's text under another heading, under none, or cut in two. No word of it is lost."""

import re
from itertools import pairwise
from textwrap import dedent

from app.rules.text.asides import MARK, masked
from app.rules.text.parser import block_tokens
from app.rules.text.secrets import without_secrets
from app.rules.text.sections import Headed, key_in
from app.rules.text.tree import PICTURE, plain_words
from app.rules.text.withholding import secret_part_of, withheld_from

UNTITLED = "Untitled"
WORDS_IN_A_GUESS = 5

_NUMBER = r"(?:(?:Room|Area) )?[A-Z]?\d{1,3}[a-z]?\\?[.):]? +"
# What a heading looks like when it has been taken for text: bold words, a numbered name, or a short line.
_OPENING = re.compile(
    rf"(?:[-*+] +)?(?:(?P<bold>(?:{_NUMBER})?\*\*[^*\n]{{1,70}}\*\*)[.:]?"
    rf"|(?P<numbered>{_NUMBER}[^.:*\n]{{1,40}})[.:](?=\s)"
    r"|(?P<line>[^\n>|`~][^\n|]{0,59})$)",
    re.MULTILINE,
)
_GOES_ON = re.compile(r"[,;]| [a-z]")  # so the opening words are part of a sentence
_MORE_THAN_WORDS = re.compile(r"[\[<\x01]")  # a link, a picture or a comment


def parts_of(section: Headed) -> list[str]:
    """What stands under its heading, cut wherever another section could begin. They join by line feeds."""
    whole = masked(_heading_and_body(section)[1])
    lines = whole.text.split("\n")
    starts = set()
    for token in block_tokens(whole.text):
        if token.map and (token.level == 0 or (token.type, token.level) == ("list_item_open", 1)):
            starts.add(token.map[0])
        if token.map and (token.type, token.level) == ("paragraph_open", 0):
            starts.update(at for at in range(*token.map) if key_in(lines[at].lstrip("*").replace("\\", "")))
    edges = [0, *sorted(starts)[1:], len(lines)] if starts else []
    return [whole.restored("\n".join(lines[start:end])) for start, end in pairwise(edges)]


def cut_in_two(section: Headed, part: int, level: int, title: str | None = None) -> str:
    """With a heading over that part. Unless one is given, it is made of the part's opening words."""
    parts = parts_of(section)
    title, opening = (title, parts[part]) if title else _title_and_rest(parts[part])
    above = _heading_and_body(section)[0], "\n".join(parts[:part])
    return _paragraphs(*above, _heading(title, level), "\n".join([opening, *parts[part + 1 :]]))


def retitled(section: Headed, title: str) -> str:
    """The GM's comments in its heading stay there."""
    heading, body = _heading_and_body(section)
    whole = masked(heading)
    comments = [whole.restored(mark[0]) for mark in MARK.finditer(whole.text)]
    pictures = [picture[0] for picture in PICTURE.finditer(whole.text)]
    return _paragraphs(" ".join([_heading(title, section.level or 2), *comments]), *pictures, body)


def run_together(first: Headed, second: Headed) -> str:
    """The heading of the second becomes a line in bold."""
    heading, body = _heading_and_body(second)
    whole = masked(heading)
    inline = next((token.content for token in block_tokens(whole.text) if token.type == "inline"), "")
    line = inline if not inline or "*" in inline or MARK.search(inline) else f"**{inline}**"
    return _paragraphs(first.text, whole.restored(line), body)


def _heading_and_body(section: Headed) -> tuple[str, str]:
    if not section.level:
        return "", section.text
    whole = masked(section.text)
    lines = whole.text.split("\n")
    _, end = block_tokens(whole.text)[0].map or (0, 1)
    return whole.restored("\n".join(lines[:end])), whole.restored("\n".join(lines[end:])).strip("\n")


def _title_and_rest(part: str) -> tuple[str, str]:
    """Words that look like a heading become it. Any others are only quoted by it."""
    whole = masked(part)
    found = _OPENING.match(whole.text)
    if found and not _MORE_THAN_WORDS.search(found[0]):
        words = plain_words(f"# {found['bold'] or found['numbered'] or found['line']}").rstrip(".:")
        first_line, _, others = whole.text[found.end() :].partition("\n")
        if words and _GOES_ON.match(first_line):
            return words, part
        if words:
            return words, whole.restored(f"{first_line.strip()}\n{dedent(others)}")
    words = " ".join(plain_words(without_secrets(part)).split()[:WORDS_IN_A_GUESS])
    return words[:60].rstrip(".:,") or UNTITLED, part


def _heading(title: str, level: int) -> str:
    """A secret keeps its marks, and all else is only text."""
    shown = withheld_from(title) or UNTITLED
    words = re.sub(r"[\\`*_\[\]#%&~^]|(?<=:):", r"\\\g<0>", shown).replace("<", "&lt;")
    return f"{'#' * level} {words} {secret_part_of(title)}".rstrip()


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip("\n").rstrip() for text in texts if text.strip())
