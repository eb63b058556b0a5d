"""A page as sections: each heading with the text under it. A heading in a comment, a list or a fence begins none."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from app.rules.core.words import excerpt
from app.rules.text.asides import FRONT_MATTER, masked
from app.rules.text.parser import block_tokens
from app.rules.text.secrets import without_secrets
from app.rules.text.tree import plain_words

SMALL = 3_000  # characters. A section this small is read together with its subsections

_KEY = re.compile(
    r"""(?:(?:room|area|location|hex)[ ])?
        (?P<key> (?: [a-z]-? | \d{1,2}\. | (?<=[ ])\d{1,2}- )? \d{1,3}[a-z]? | (?<=hex[ ])\d{4} | (?-i:[A-Z])(?=[.):]) )
        (?: [.):][ ] | [ ][-–—][ ] | $ )
      | (?P<bare>\d{1,3})[ ]""",
    re.IGNORECASE | re.VERBOSE,
)


class Cut(NamedTuple):
    title: str
    level: int  # 0 for what comes before the first heading
    text: str  # with its heading
    is_bare: bool  # it has nothing under its heading


class Headed(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def level(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def is_bare(self) -> bool: ...


@lru_cache(maxsize=64)
def cut_up(text: str) -> tuple[Cut, ...]:
    """Never empty. Joined by blank lines, their texts are the page again."""
    whole = masked(text)
    lines = whole.text.split("\n")
    starts = [(0, 0, "", 0)]  # its first line, the first under its heading, its title and its level
    for opener, inline in pairwise(block_tokens(whole.text)):
        if (opener.type, opener.level) == ("heading_open", 0) and opener.map:
            title = _title(whole.restored(inline.content))
            starts += [(opener.map[0], opener.map[1], title, int(opener.tag[1]))] if title else []
    cuts = []
    for (first, body, title, level), (end, *_) in pairwise([*starts, (len(lines), 0, "", 0)]):
        written, under = (whole.restored("\n".join(lines[start:end])).strip("\n").rstrip() for start in (first, body))
        is_bare = not FRONT_MATTER.sub("", under).strip(" \n-*_")
        cuts += [Cut(title, level, written, is_bare)] if written else []
    return tuple(cuts) or (Cut("", 0, "", is_bare=True),)


def _title(markdown: str) -> str:
    return excerpt(plain_words(f"# {' '.join(without_secrets(markdown)[:400].split())}"), 80)


def joined(sections: Sequence[Headed]) -> str:
    return "\n\n".join(section.text for section in sections if section.text)


def leaves_something_open(text: str) -> bool:
    """A comment or a fence, which would swallow the sections that follow."""
    return cut_up(f"{text}\n\n# End")[-1].text != "# End"


def key_in(title: str) -> str:
    """The “4” of “4. Kitchen”, or the “b2” of “Room B2”. Empty if it is not keyed."""
    found = _KEY.match(title)
    return (found["key"] or found["bare"]).lower().lstrip("0") if found else ""


def may_be_a_count(title: str) -> bool:
    """Its number has no mark after it, as in “4 Mudlarks”, and so may be no key."""
    return bool(re.match(r"\d+ \w", title))


def without_key(title: str) -> str:
    return _KEY.sub("", title, count=1) if _KEY.match(title) else title


def headings_over(sections: Sequence[Headed], *outermost: str) -> Iterator[tuple[str, ...]]:
    """For each section, its own title, those that it stands under, and then any such as that of its page."""
    above: list[Headed] = []
    for section in sections:
        above = [*(each for each in above if 0 < each.level < section.level), section]
        yield (*(each.title for each in reversed(above) if each.title), *outermost)


def screens_of(sections: Sequence[Headed], *, rooms_apart: bool = True) -> list[range]:
    """Which are read together. A bare heading goes with what follows it, and a small section keeps its subsections."""
    top = min((each.level for each in sections if each.level), default=0)
    is_the_pages_title = sum(each.level == top for each in sections) == 1
    starts: list[int] = []
    covered = 0
    for at, section in enumerate(sections):
        if at < covered:
            continue
        if not (starts and sections[at - 1].is_bare):
            starts.append(at)
        if section.level and not (is_the_pages_title and section.level == top):
            covered = _end_if_small(sections, at, rooms_apart=rooms_apart)
    return [range(first, end) for first, end in pairwise([*starts, len(sections)])]


def lead_of(sections: Sequence[Headed], screen: range) -> int:
    """The first that has text, or before that a heading with all that it heads here, unless it heads the whole page."""
    for at in screen:
        level = sections[at].level
        is_all_here = screen.stop == len(sections) or sections[screen.stop].level <= level
        heads_the_page = screen.start == 0 and screen.stop == len(sections)
        heads_a_room = at + 1 in screen and bool(key_in(sections[at + 1].title))
        if not sections[at].is_bare or (level and is_all_here and not (heads_the_page or heads_a_room)):
            return at
    return screen[-1]


def _end_if_small(sections: Sequence[Headed], at: int, *, rooms_apart: bool) -> int:
    size = len(sections[at].text)
    end = at + 1
    while end < len(sections) and sections[end].level > sections[at].level:
        size += len(sections[end].text)
        if size > SMALL or (rooms_apart and key_in(sections[end].title)):
            return 0
        end += 1
    return end
