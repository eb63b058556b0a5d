"""The foes of a section: each stat line, the name that goes with it, and the lines that describe it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from app.rules.core.words import excerpt
from app.rules.text.finding.fences import foe_in_fence
from app.rules.text.finding.foe_names import Name, is_only_a_caption, name_above, name_before, name_in
from app.rules.text.finding.foe_sheets import (
    LONGEST_STAT_LINE,
    FoeFound,
    describe,
    draft_of,
    finished,
    found_from,
    goes_on_with_stats,
    lacks_attacks,
    stats_in,
)
from app.rules.text.finding.leaves import Leaf, leaves_of, words_of
from app.rules.text.sections import key_in
from app.rules.text.statblocks import Dialect, read_blocks
from app.rules.text.statblocks.block import HP
from app.rules.text.statblocks.page import UNNAMED
from app.rules.text.statblocks.stats import FOREIGN, StatLine
from app.rules.text.statblocks.tokens import Tokens
from app.rules.text.tree import pictures_in

__all__ = ["FoeFound", "another_games_stats_of", "foes_in", "has_another_games_stats"]

_OF_OTHER_GAMES = re.compile(r"\b(?:AC|AR|HD|CR|THAC0|(?i:armou?r class|hit dice)):? ?\d|\d ?(?:AC|HD)\b|\bper HD\b")
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_ITALIC = re.compile(r"\*[^*]+\*\W?")
_LONGEST_DESCRIPTION = 4  # lines between a heading and its stats
_END_OF_A_CLAUSE = re.compile(r"[.!?;:] |, | and ")


def foes_in(text: str, titles: Sequence[str], dialect: Dialect) -> list[FoeFound]:
    """`titles` are the section's own and then those that it stands under."""
    if not (_mentions_hp(text, dialect) or "statblock" in text.lower()):
        return []
    leaves = [_as_a_line(leaf, dialect) for leaf in leaves_of(text)]
    found: list[FoeFound] = []
    cuts = [at for at, leaf in enumerate(leaves) if at and leaf.kind == "heading"]  # those inside comments and callouts
    for first, end in pairwise([0, *cuts, len(leaves)]):
        its_titles = [leaves[first].words, *titles] if first else titles
        found += _foes_under_one_heading(leaves[first:end], its_titles, dialect)
    return found


def has_another_games_stats(text: str) -> bool:
    """Two such scores on a line. One may be a remark."""
    return any(len(_OF_OTHER_GAMES.findall(line)) > 1 for line in text.split("\n"))


def another_games_stats_of(name: str, text: str) -> str:
    """What follows this name, or its plural, if that opens with such a score."""
    for found in re.finditer(rf"\b{re.escape(name)}e?s?\b[\s*:,.(–—-]+([^*\n]{{1,200}})", text, re.IGNORECASE):
        if _OF_OTHER_GAMES.search(found[1][:8]):
            return words_of(found[1])
    return ""


def _foes_under_one_heading(leaves: Sequence[Leaf], titles: Sequence[str], dialect: Dialect) -> Iterator[FoeFound]:
    lines = [leaf for leaf in leaves if leaf.kind == "line"]
    in_passing = [list(_foes_in_sentences(line.bare, dialect)) for line in lines]
    with_hp = [at for at, line in enumerate(lines) if not in_passing[at] and _stats_with_hp(line.bare, dialect)]
    starts = [_first_line_of_stats(lines, at, earlier, dialect) for earlier, at in pairwise([-1, *with_hp])]
    for start, end in pairwise([*starts, len(lines)]):
        yield from _foe_at(lines, start, end, titles, dialect)
    for foes in in_passing:
        yield from foes
    for leaf in leaves:
        if leaf.kind == "table" and _mentions_hp(leaf.bare, dialect):
            yield from _foes_in_table(leaf.bare, titles, dialect)
        elif leaf.kind == "fence statblock":
            yield foe_in_fence(leaf.text, titles, dialect)


def _mentions_hp(text: str, dialect: Dialect) -> bool:
    """Much quicker than reading it."""
    names = (label.replace("-", " ") for label, key in dialect.labels.items() if key == HP)
    text = text.lower()
    return any(name in text for name in (*names, "h.p", "hit p"))


def _stats_with_hp(markdown: str, dialect: Dialect) -> StatLine | None:
    if len(markdown) > LONGEST_STAT_LINE or not _mentions_hp(markdown, dialect):
        return None
    stats = stats_in(words_of(markdown), dialect)
    return stats if stats and any(pair.key == HP and pair.value for pair in stats.pairs) else None


def _first_line_of_stats(lines: Sequence[Leaf], with_hp: int, earlier: int, dialect: Dialect) -> int:
    """Scores may come before the HP, unless they follow straight on from the earlier foe's."""
    start = with_hp
    while (
        start > earlier + 1
        and _opens_with_stats(lines[start], dialect)
        and _opens_with_stats(lines[start - 1], dialect)
    ):
        start -= 1
    return with_hp if earlier >= 0 and start == earlier + 1 else start


def _opens_with_stats(line: Leaf, dialect: Dialect) -> bool:
    stats = stats_in(line.words, dialect)
    return stats is not None and not stats.opening


def _foe_at(lines: Sequence[Leaf], start: int, end: int, titles: Sequence[str], dialect: Dialect) -> Iterator[FoeFound]:
    first = lines[start]
    stats = stats_in(first.words, dialect)
    assert stats
    own_name = _own_name(first, lines[max(start - 2, 0) : start], stats, dialect)
    draft = draft_of(own_name or name_in(titles), stats)
    below = lines[start + 1 : end]
    has_the_section = not own_name and end == len(lines)
    if not has_the_section:
        below = _its_lines(first, below, dialect, is_unarmed=lacks_attacks(draft, dialect))
        below = _without_the_next_name(below, lines, start + len(below), dialect)
    describe(draft, first, below, dialect)
    if not own_name and not is_only_a_caption(stats.opening, dialect):
        if dialect.has_attacks and len(stats.keys) < 3 and lacks_attacks(draft, dialect):
            return  # a door or a boat, in passing
        draft.doubts.append(f"its stats follow “{excerpt(stats.opening)}”, so it was named after its heading.")
        draft.name = draft.name._replace(is_a_guess=True)
    if (not own_name and _is_astray(lines[:start], titles, dialect)) or _is_another_games(lines, start):
        draft.name = draft.name._replace(is_a_guess=True)
    pictured = below if own_name else lines[:end] if has_the_section else lines[max(start - 1, 0) : end]
    draft.picture = next(iter(pictures_in("\n".join(line.text for line in pictured))), None)
    yield finished(draft, dialect)


def _is_astray(above: Sequence[Leaf], titles: Sequence[str], dialect: Dialect) -> bool:
    """Stats with no name, under a heading that is probably a room's, a chapter's or another foe's."""
    is_in_a_room = any(map(key_in, titles[:1])) and bool(above)
    return is_in_a_room or len(above) > _LONGEST_DESCRIPTION or any(_stats_with_hp(it.bare, dialect) for it in above)


def _is_another_games(lines: Sequence[Leaf], start: int) -> bool:
    """By its own line, or by a score that opens the line above or below."""
    beside = lines[max(start - 1, 0) : start + 2]
    return bool(_OF_OTHER_GAMES.search(lines[start].words)) or any(_OF_OTHER_GAMES.match(it.words) for it in beside)


def _own_name(line: Leaf, above: Sequence[Leaf], stats: StatLine, dialect: Dialect) -> Name | None:
    is_mid_sentence = line.runs_on and stats.opening[:1].islower()
    if name := name_before(stats.opening, line.bare, dialect, is_mid_sentence=is_mid_sentence):
        return name
    if not above or is_mid_sentence:
        return None
    is_described = len(above) == 2 and _BOLD.fullmatch(above[0].bare) and _ITALIC.fullmatch(above[1].bare)
    return name_above(above[0] if is_described else above[-1], dialect)


def _its_lines(first: Leaf, below: Sequence[Leaf], dialect: Dialect, *, is_unarmed: bool) -> Sequence[Leaf]:
    """In the middle of a room's text, a foe has only its own paragraph, the rest of its stats and the list under it."""

    def is_its_own(line: Leaf) -> bool:
        if line.runs_on or line.is_an_aside or line.depth > first.depth:
            return True
        return goes_on_with_stats(line, dialect) and (is_unarmed or _opens_with_stats(line, dialect))

    return list(takewhile(is_its_own, below))


def _without_the_next_name(below: Sequence[Leaf], lines: Sequence[Leaf], last: int, dialect: Dialect) -> Sequence[Leaf]:
    following = _stats_with_hp(lines[last + 1].bare, dialect) if below and last + 1 < len(lines) else None
    return below[:-1] if following and not following.opening and name_above(below[-1], dialect) else below


def _as_a_line(leaf: Leaf, dialect: Dialect) -> Leaf:
    """A table of one row, with only scores in it, is a stat line."""
    rows = leaf.bare.split("\n") if leaf.kind == "table" else []
    if len(rows) != 3:
        return leaf
    labels, _, values = ([words_of(cell) for cell in row.strip("| ").split("|")] for row in rows)
    if len(labels) != len(values) or not all(label.lower() in (*dialect.labels, *FOREIGN) for label in labels):
        return leaf
    line = ", ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))
    return replace(leaf, kind="line", text=line, bare=line)


def _foes_in_table(text: str, titles: Sequence[str], dialect: Dialect) -> Iterator[FoeFound]:
    """A row for each foe under a header such as “Name | HP”, or a stat line in a cell."""
    header = {words_of(cell).lower() for cell in text.partition("\n")[0].split("|")}
    if not any(dialect.labels.get(title) == HP for title in header):
        for cell in re.split(r"[|\n]", text):
            yield from list(_foes_in_sentences(cell, dialect)) or _named_foe(cell, cell, dialect)
        return
    for block in read_blocks(text, dialect):
        if HP in block.stats:
            is_unnamed = block.name == UNNAMED
            if is_unnamed:
                block.name = name_in(titles).words
                block.warnings.pop(0)  # that it has no name
            found = found_from(block, {}, dialect)
            yield found._replace(is_a_guess=found.is_a_guess or (is_unnamed and any(map(key_in, titles[:1]))))


def _foes_in_sentences(line: str, dialect: Dialect) -> Iterator[FoeFound]:
    """“Two Herons (3 HP, beak (d6)) watch the race.” A line that ends with its only bracket is a plain stat line."""
    if "(" not in line or len(line) > 4 * LONGEST_STAT_LINE or not _mentions_hp(line, dialect):
        return
    brackets = [token for token in Tokens(line).all if token.kind == "bracket" and _mentions_hp(token.text, dialect)]
    if len(brackets) > 1 or any(line[token.end :].strip(" .*_") for token in brackets):
        for start, token in zip([0, *(token.end for token in brackets)], brackets, strict=False):
            clause = _END_OF_A_CLAUSE.split(line[start : token.start])[-1]
            yield from _named_foe(clause + token.text, line, dialect)


def _named_foe(markdown: str, line: str, dialect: Dialect) -> Iterator[FoeFound]:
    stats = _stats_with_hp(markdown, dialect)
    if stats and (name := name_before(stats.opening, markdown, dialect)):
        is_a_guess = name.is_a_guess or bool(_OF_OTHER_GAMES.search(line))
        yield finished(draft_of(name._replace(is_a_guess=is_a_guess), stats), dialect)
