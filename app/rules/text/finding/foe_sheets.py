"""A stat line and the lines under it, as a sheet: its stats, attacks, abilities and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.rules.core.errors import Refusal
from app.rules.core.values import MAX_LIST, Json
from app.rules.core.words import capital, excerpt
from app.rules.text.finding.foe_names import Name
from app.rules.text.finding.leaves import Leaf, words_of
from app.rules.text.statblocks import Block, Dialect, read_blocks
from app.rules.text.statblocks.attacks import is_a_list_of_attacks
from app.rules.text.statblocks.block import HP
from app.rules.text.statblocks.stats import StatLine

LONGEST_STAT_LINE = 1_000

_MARKED_ABILITY = re.compile(r"(\*\*|__|\*|_)(?P<name>[^*_]{1,60}?)(?:[:.]+\1|\1[:.]| ?\1 [-–—]) *(?P<text>\S.*)")
_PLAIN_ABILITY = re.compile(r"(?P<name>[A-Z][\w’'-]*(?: [\w’'()-]+){0,3}): (?P<text>\S.*)")
_STAYS_A_NOTE = re.compile(r"critical|special|notes?|wants|loot|treasure|tactics|attacks?|weapons?", re.IGNORECASE)


class FoeFound(NamedTuple):
    sheet: Json
    picture: str | None
    doubts: list[str]
    is_a_guess: bool = False  # its stats are another game's or a thing's, or it is not clear whose they are


@dataclass
class Draft:
    name: Name
    stat_lines: list[str] = field(default_factory=list)  # with its attacks
    powers: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    picture: str | None = None


def stats_in(words: str, dialect: Dialect) -> StatLine | None:
    """None if it has none, or only mentions them."""
    if len(words) > LONGEST_STAT_LINE:
        return None
    stats = StatLine.of(words, dialect)
    return None if stats.is_prose else stats


def draft_of(name: Name, stats: StatLine) -> Draft:
    return Draft(name, [stats.tokens.line[stats.tokens[stats.pairs[0].first].start :]])


def goes_on_with_stats(leaf: Leaf, dialect: Dialect) -> bool:
    """Whether it holds only more of a stat block: scores that open the line, or attacks."""
    stats = stats_in(leaf.words, dialect)
    return not stats.opening if stats else is_a_list_of_attacks(leaf.words[:LONGEST_STAT_LINE], dialect)


def describe(draft: Draft, first: Leaf, below: Sequence[Leaf], dialect: Dialect) -> None:
    """Sort the lines under a stat line into more stats, abilities and notes."""
    awaits_attacks = lacks_attacks(draft, dialect)  # which may come after its description
    is_in_the_block = True
    for leaf in (each for each in below if each.words):
        ability = _ability_in(leaf)
        is_wrapped = leaf.runs_on and (not ability or stats_in(leaf.words, dialect) is not None)
        if (is_in_the_block or awaits_attacks) and goes_on_with_stats(leaf, dialect):
            draft.stat_lines.append(leaf.words)
        elif leaf.is_secret and not first.is_secret:
            draft.notes.append(f"%% {leaf.words} %%")  # an ally's sheet is read by players
        elif is_in_the_block and is_wrapped:
            draft.stat_lines.append(leaf.words)
        else:
            is_in_the_block = is_in_the_block and leaf.runs_on
            if ability and ability["name"] not in draft.powers:
                draft.powers[ability["name"]] = capital(words_of(ability["text"]))
            else:
                draft.notes.append(leaf.words)


def _ability_in(leaf: Leaf) -> re.Match[str] | None:
    ability = _MARKED_ABILITY.fullmatch(leaf.bare) or _PLAIN_ABILITY.fullmatch(leaf.bare)
    return None if ability and _STAYS_A_NOTE.match(ability["name"]) else ability


def lacks_attacks(draft: Draft, dialect: Dialect) -> bool:
    return not _block_of(draft, dialect).strikes


def _block_of(draft: Draft, dialect: Dialect) -> Block:
    return next(read_blocks("\n".join(["# Foe", *draft.stat_lines]), dialect), Block())


def finished(draft: Draft, dialect: Dialect) -> FoeFound:
    block = _block_of(draft, dialect)
    block.name = capital(excerpt(draft.name.words, 80))
    block.notes += draft.notes
    block.warnings += filter(None, (draft.name.doubt, *draft.doubts))
    found = found_from(block, draft.powers, dialect)
    return found._replace(picture=draft.picture, is_a_guess=found.is_a_guess or draft.name.is_a_guess)


def found_from(block: Block, powers: dict[str, str], dialect: Dialect) -> FoeFound:
    try:
        return _with_sheet(block, powers, dialect)
    except (Refusal, ValueError):
        return unread(block.name, "its stats could not be read, so it has only its name.", dialect)


def unread(name: str, doubt: str, dialect: Dialect) -> FoeFound:
    sheet = dialect.make_sheet(Block(excerpt(name, 80) or "Foe"))
    return FoeFound(sheet.model_dump(mode="json", exclude_defaults=True), None, [doubt])


def _with_sheet(block: Block, powers: dict[str, str], dialect: Dialect) -> FoeFound:
    sheet = dialect.make_sheet(block)
    if powers and "powers" not in type(sheet).model_fields:
        block.notes += [f"{name}: {text}" for name, text in powers.items()]
        return _with_sheet(block, {}, dialect)
    is_unarmed = dialect.has_attacks and not (powers or block.strikes)
    if is_unarmed:
        block.warnings.append("No attack was read, so it will fight unarmed.")
    fields = sheet.model_dump(mode="json", exclude_defaults=True)
    if powers:
        fields["powers"] = [_power(name, text, dialect) for name, text in list(powers.items())[:MAX_LIST]]
    is_a_thing = is_unarmed and set(block.stats) <= {HP, "armor"}  # such as a wall
    return FoeFound(fields, None, list(dict.fromkeys(block.warnings)), block.is_another_games or is_a_thing)


def _power(name: str, text: str, dialect: Dialect) -> Json:
    text = excerpt(text, 2_000)
    power: Json = {"name": excerpt(name, 80) or "Ability", "text": text}
    if use := dialect.use_in(text):
        power["use"] = use.model_dump(mode="json", exclude_defaults=True)
    return power
