"""Which lines make up one foe, and what it is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.rules.core.words import excerpt
from app.rules.text.statblocks.attacks import read_attacks, read_line_below
from app.rules.text.statblocks.block import HP, LONGEST_NAME, Block, Dialect
from app.rules.text.statblocks.markup import Line, plain_lines
from app.rules.text.statblocks.stats import StatLine
from app.rules.text.statblocks.tokens import DICE

UNNAMED = "Unnamed foe"

_DICE = re.compile(rf"\b{DICE}", re.IGNORECASE)
_COUNTED = re.compile(rf"{DICE} (?P<name>[A-Z].*)")  # “2d6 Brine Imps”
KINDS = re.compile(
    r"(?:(?:small|medium|large|huge|giant|undead|beast|animal|human|humanoid|monster|construct|demon|spirit|plant"
    r"|aberration|fiend|npc)\b[ ,/]*)+",
    re.IGNORECASE,
)
_NAME_CAPTION = re.compile(r"name ?: ?", re.IGNORECASE)
_STATS_CAPTION = re.compile(r"stat(?:s|istics| ?block| ?line)", re.IGNORECASE)
_BARE_HP = re.compile(r"(?:\b\d{1,4} ?hp|\bhp:? ?\d{1,4})(?:$|[,)]| \d)", re.IGNORECASE)
_SOUNDS_LIKE_AN_ATTACK = re.compile(
    r"(?:special: |it )?(?:attacks?|bites?|claws?|stings?|wields|weapons?)\b"
    r"|(?:[a-z]+ ){1,2}\((?:as \w|d ?\w{1,2}\)|1 ?- ?\d|\d+ (?:damage|dmg))",
    re.IGNORECASE,
)


@dataclass
class _Passage:
    name: str
    above: list[Line]  # its description, between the name and the stats
    lines: list[StatLine | Line] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


def read_blocks(paste: str, dialect: Dialect) -> Iterator[Block]:
    for passage in _passages(plain_lines(paste, dialect.labels), dialect):
        block = Block(passage.name or UNNAMED, notes=[line.text for line in passage.above if line.text])
        if not passage.name:
            block.warnings.append("No name was found before its stats.")
        for line in passage.lines:
            if isinstance(line, StatLine):
                for rest in line.record(block):
                    read_attacks(rest, block, dialect)
            elif line.text:
                read_line_below(line.text, block, dialect)
        _mention_stowaways(block)
        if dialect.has_attacks and all(strike.minus for strike in block.strikes):
            _mention_unread_attack(block)
        if HP not in block.stats or not block.stats[HP].value:
            block.warnings.append(f"No {dialect.hp_name} was found.")
        yield block


def _mention_stowaways(block: Block) -> None:
    """A foe that is named in passing, or that has nothing but HP, ends up in the notes of the one before."""
    own = tuple(stat.source for stat in block.stats.values())
    for note in block.notes:
        if _BARE_HP.search(note) and note not in block.doubted and not note.startswith(own):
            advice = "If it is another foe, put its name and its stats on lines of their own."
            block.warnings.append(f"“{excerpt(note)}” was kept as a note. {advice}")


def _mention_unread_attack(block: Block) -> None:
    """Many foes have no attack, so only one whose notes seem to describe it is worth a warning."""
    note = next(filter(_SOUNDS_LIKE_AN_ATTACK.match, block.notes), None)
    if note and note not in block.doubted:
        block.warnings.append(f"“{excerpt(note)}” could not be read as an attack, so this foe has none.")


def _passages(lines: list[Line], dialect: Dialect) -> list[_Passage]:
    passages: list[_Passage] = []
    loose: list[Line] = []  # since the last stats: the end of that foe, or the start of the next
    for line in lines:
        stats = StatLine.of(line.text, dialect)
        if stats.is_prose and (passages or not _is_all_there_is(stats, lines)):
            loose.append(line)
            continue
        if passages and _continues(passages[-1], stats, loose):
            passages[-1].lines += [*loose, Line(stats.opening)]
        else:
            name, before, above = _named(loose, stats.opening)
            if passages:
                passages[-1].lines += before
            passages.append(_Passage(name, above if passages else before + above))
        passages[-1].lines.append(stats)
        passages[-1].keys |= stats.keys
        loose = []
    if passages:
        passages[-1].lines += loose
    return passages


def _is_all_there_is(stats: StatLine, lines: list[Line]) -> bool:
    """On its own, “Rat 2 HP” can only be a foe."""
    return HP in stats.keys and len(lines) <= 2 and not any(line.text for line in lines[1:])


def _continues(passage: _Passage, stats: StatLine, loose: list[Line]) -> bool:
    """Stats may run over several lines, until one is repeated or a name comes between."""
    if stats.keys & passage.keys or any(line.heading for line in loose):
        return False
    return not (_could_be_a_name(stats.opening) or any(_could_be_a_name(line.text) for line in loose[-2:]))


def _named(loose: list[Line], opening: str) -> tuple[str, list[Line], list[Line]]:
    """A foe's name, the lines that come before it, and those that describe it."""
    opening = "" if _STATS_CAPTION.fullmatch(opening) else opening
    if (counted := _COUNTED.fullmatch(opening)) and _could_be_a_name(counted["name"]):
        return _tidy(counted["name"]), [line for line in loose if not line.heading], [Line(opening)]
    if _could_be_a_name(opening):
        return _tidy(opening), loose, []
    if (at := _name_line(loose)) is not None:
        return _tidy(loose[at].text), loose[:at], [*loose[at + 1 :], Line(opening)]
    name, _, description = opening.replace(": ", ". ", 1).partition(". ")
    if _could_be_a_name(_DICE.sub("", name).rstrip(".")) and len(name) <= LONGEST_NAME:  # “Rats (2d6). Hungry. 1 HP”
        return _tidy(name), loose, [Line(description)]
    return "", loose, [Line(opening)]


def _name_line(loose: list[Line]) -> int | None:
    """The last heading; or else the last short line that opens a paragraph or stands right above the stats."""
    written = [at for at, line in enumerate(loose) if line.text]
    fitting = [at for at in written if _could_be_a_name(loose[at].text)]
    if len(fitting) > 1 and fitting[-2:] == written[-2:] and _is_a_kind(loose[fitting[-1]], loose[fitting[-2]]):
        return fitting[-2]
    headings = [at for at in written if loose[at].heading and len(loose[at].text) <= LONGEST_NAME]
    opens_paragraph = [at for at in fitting if at == 0 or not loose[at - 1].text]
    in_last_paragraph = [at for at in opens_paragraph[-1:] if at and all(line.text for line in loose[at:])]
    right_above = [at for at in fitting[-1:] if at == written[-1]]
    return next(reversed(headings or in_last_paragraph or right_above or opens_paragraph), None)


def _is_a_kind(line: Line, above: Line) -> bool:
    """“UNDEAD”, between a name and its stats."""
    return not line.heading and bool(KINDS.fullmatch(line.text)) and line.text.isupper() and not above.text.isupper()


def _could_be_a_name(text: str) -> bool:
    text = _NAME_CAPTION.sub("", text)
    if not (0 < len(text) <= LONGEST_NAME and len(text.split()) <= 8 and any(char.isalpha() for char in text)):
        return False
    return not (text.endswith((".", ",")) or ": " in text or _DICE.search(text))


def _tidy(name: str) -> str:
    return _NAME_CAPTION.sub("", name).strip(" .:-")
