"""Attacks, in the text that the stats leave over. Whatever is not one is a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.rules import dice
from app.rules.core.errors import Malformed
from app.rules.text.statblocks.block import LONGEST_NAME, WORN, Block, Dialect, Strike
from app.rules.text.statblocks.tokens import DICE, Token, Tokens

LONGEST_TITLE = 5  # words; more than this is a sentence

_JOINERS = ("or", "and", "&", "+", "/", "-", ":")
_AFTER_DAMAGE = ("but", "or", "and", "plus", "damage", "dmg")
_CAPTION = re.compile(r"(?:attacks?|weapons?|atk|att) ?: ?", re.IGNORECASE)
_REMARK = re.compile(
    r"\b(?:special|critical damage|notes?|wants|tactics) ?:"
    r"|\b(?:loot|treasure|wields|(?:number |no\. )?appearing) ?[:(]",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r".* (?:an?|with|its|their|his|her) ", re.IGNORECASE)
_ROLL = re.compile(
    rf"(?P<minus>-)? ?(?:(?P<times_first>[2-9]) ?[×x] ?)?(?P<dice>{DICE})"
    rf"(?: ?[×x] ?(?P<times>[2-9])\b|(?P<other> ?(?:-|/|to|or) ?{DICE}))?"
    r"(?P<best>,? (?:keep|take) (?:the )?(?:highest|best))?",
    re.IGNORECASE,
)
_UNREAD_DICE = re.compile(rf"^(?:\S+ )?\S*{DICE}(?! (?:round|turn|minute|hour|day|week)s?\b)", re.IGNORECASE)
_AIMED_AT = re.compile(r" *(?:damage |dmg )?(?:directly )?(?:to|vs\.?) (\w+) *", re.IGNORECASE)
# Dice after these words count creatures or time.
_COUNTING = re.compile(
    r"(?:^| )(?:of|in|every|after|within|up to|about|numbers?|appears?|heals?|regains?|regenerates?|summons?)$",
    re.IGNORECASE,
)
_MONEY = re.compile(rf"{DICE}(?:s| ?[csg]p| coins)\b", re.IGNORECASE)
_DAMAGE = re.compile(r"^(?:damage|dmg)\b:? ?", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    """The words before some dice or a bracket, and what that says."""

    name: str
    detail: str
    source: str


def read_attacks(text: str, block: Block, dialect: Dialect) -> None:
    remark = _REMARK.search(text)
    listing, rest = (text[: remark.start()], text[remark.start() :]) if remark else (text, "")
    if not dialect.has_attacks:
        listing = ""
        rest = text.strip(" ,;.")
    for phrase in _phrases(listing, dialect):
        _record(phrase, block, dialect)
    if rest:
        block.notes.append(rest)


def read_line_below(text: str, block: Block, dialect: Dialect) -> None:
    """A line without stats: a list of attacks if it starts like one, and otherwise a note, kept whole."""
    phrases = [] if _REMARK.match(text) or not dialect.has_attacks else list(_phrases(text, dialect))
    if not any(_roll(phrase.detail) for phrase in phrases):
        block.notes.append(text.rstrip(","))
    elif phrases[0].detail and len(phrases[0].name.split()) <= LONGEST_TITLE:
        read_attacks(text, block, dialect)
    else:
        block.doubt(text, "has dice but reads like a sentence, so it was kept as a note.")


def is_a_list_of_attacks(text: str, dialect: Dialect) -> bool:
    """Stricter than `read_line_below`, for a line that stands apart from the stats and may be about anything."""
    if not dialect.has_attacks or _REMARK.match(text) or re.search(r"[^)]\.$", text):
        return False
    first = next(_phrases(text, dialect), None)
    if first is None or not _roll(first.detail) or _COUNTING.search(first.name):
        return False
    return bool(_CAPTION.match(text)) or (0 < len(first.name.split()) <= 3 and ":" not in first.name)


def _phrases(text: str, dialect: Dialect) -> Iterator[Phrase]:
    tokens = Tokens(_CAPTION.sub(", ", text))
    start = at = 0
    while at <= len(tokens):
        token = tokens[at]
        end = at + 1
        if _qualifies_a_name(tokens, at):
            at += 1
            continue
        name = tokens.text(_trimmed(tokens.all[start:at])) if token.kind in ("stop", "bracket", "dice") else ""
        if token.kind == "stop":
            if name:
                yield Phrase(name, "", name)
        elif token.kind == "bracket":
            yield Phrase(name, token.text[1:-1].strip(), f"{name} {token.text}".strip())
        elif token.kind == "dice" and (end := _end_of_bare_dice(tokens, at, dialect, named=bool(name))):
            yield _bare_phrase(tokens, name, at, end)
        else:
            at += 1
            continue
        start = at = end


def _qualifies_a_name(tokens: Tokens, at: int) -> bool:
    """The bracket in “Claws (two attacks) d6”."""
    between = (tokens[at - 1].kind, tokens[at].kind, tokens[at + 1].kind) == ("word", "bracket", "dice")
    return between and not _roll(tokens[at].text[1:-1])


def _end_of_bare_dice(tokens: Tokens, at: int, dialect: Dialect, *, named: bool) -> int:
    """Where an attack without brackets ends, or 0 if the dice only count something, as in “for d6 rounds”."""
    end = at + 1
    if not named:  # “1d4 bite”
        while tokens[end].kind == "word" and tokens[end].word != "or":
            end += 1
        return end
    if tokens[end].word in ("x", "×") and tokens[end + 1].kind == "number":
        end += 2
    while tokens[end].word in dialect.tags or tokens[end].word in ("damage", "dmg"):
        end += 1
    if tokens[end].kind == "bracket" and not _roll(tokens[end].text[1:-1]):
        return end + 1
    following = tokens[end]
    counts = end == at + 1 and following.kind == "word" and following.word not in _AFTER_DAMAGE
    if counts and (following.text.islower() or following.text.isupper()) and not tokens[at].text.startswith("-"):
        ahead = (tokens[end + step].kind for step in range(LONGEST_TITLE + 1))
        return end if next((kind for kind in ahead if kind != "word"), None) == "dice" else 0
    return end


def _bare_phrase(tokens: Tokens, name: str, at: int, end: int) -> Phrase:
    written = tokens.text(tokens.all[at:end])
    if not name:
        return Phrase(tokens.text(tokens.all[at + 1 : end]), tokens[at].text, written)
    minus = "-" if tokens[at - 1].kind == "dash" and WORN.search(name) else ""
    return Phrase(name, minus + written.replace("(", ", ").replace(")", ""), f"{name} {minus}{written}")


def _trimmed(run: list[Token]) -> list[Token]:
    kept = [at for at, token in enumerate(run) if token.word not in _JOINERS and token.text not in "()[]\"'"]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _roll(detail: str) -> tuple[re.Match[str], str] | None:
    """The dice that open one of a bracket's parts, and the rest of the bracket."""
    for part in re.finditer(r"[^,; ][^,;]*", detail):
        caption = _DAMAGE.match(part[0])
        if roll := _ROLL.match(detail, part.start() + (caption.end() if caption else 0)):
            return roll, f"{detail[: part.start()]},{detail[roll.end() :]}"
    return None


def _record(phrase: Phrase, block: Block, dialect: Dialect) -> None:
    found = _roll(phrase.detail)
    if found is None:
        if not phrase.detail and any(char.isdigit() for char in phrase.source):
            block.doubt(phrase.source, "was not understood, so it was kept as a note.")
        elif _UNREAD_DICE.search(phrase.detail):
            block.doubt(phrase.source, "has dice that were not understood, so it was kept as a note.")
        else:
            block.notes.append(phrase.source)
        return
    roll, rest = found
    if _COUNTING.search(phrase.name) or _MONEY.match(phrase.source):
        block.notes += _counted(phrase)
        return
    try:
        notation = str(dice.parse(roll["dice"]))
    except Malformed:
        block.doubt(phrase.source, "has dice that cannot be rolled, so it was kept as a note.")
        return
    minus = bool(roll["minus"])
    name = "" if minus else _title(phrase, block)
    times = roll["times"] or roll["times_first"]
    if roll["best"] and not times and (several := re.fullmatch(r"([2-9])(d\d+)", notation)):
        times, notation = several.groups()
    best_of = int(times) if times and roll["best"] and re.fullmatch(r"d\d+", notation) else 1
    if roll["other"] or ((times or roll["best"]) and best_of == 1 and "+" not in notation):
        block.doubt(phrase.source, f"can be read in more than one way. It was taken as {notation}.")
    tags, remark = _tags(rest, dialect)
    if remark:
        block.notes.append(f"{name or phrase.name}: {remark}")
    block.strikes.append(Strike(name or phrase.name, notation, phrase.source, tags, best_of, minus))


def _counted(phrase: Phrase) -> list[str]:
    """“swarms of d6 (detachment)” says two things."""
    count, _, remark = phrase.source.partition(" (")
    return [count, remark.removesuffix(")")] if remark and count != phrase.name else [phrase.source]


def _title(phrase: Phrase, block: Block) -> str:
    if not phrase.name:
        block.warnings.append(f"“{phrase.source[:60]}” has no name, so it is called Attack.")
        return "Attack"
    if len(phrase.name.split()) <= LONGEST_TITLE and len(phrase.name) <= LONGEST_NAME:
        return phrase.name
    lead_in = _LEAD_IN.match(phrase.name)
    title = phrase.name[lead_in.end() if lead_in else 0 :][:LONGEST_NAME]
    block.doubt(phrase.source, f"reads like a sentence. It was taken as an attack called “{title}”.")
    return title


def _tags(rest: str, dialect: Dialect) -> tuple[frozenset[str], str]:
    """Tags count only where they open a part, so “CTRL save or flee” and “immune to blast” have none."""
    tags = set()
    remarks = []
    for part in re.split(r"[,;]", rest):
        aimed = _AIMED_AT.fullmatch(part)
        words = [aimed[1]] if aimed and aimed[1].lower() in dialect.tags else part.split()
        while words and words[0].lower() in (*dialect.tags, "damage", "dmg") and "save" not in part.lower():
            tags.add(dialect.tags.get(words.pop(0).lower(), ""))
        remarks.append(" ".join(words))
    return frozenset(tags - {""}), ", ".join(filter(None, remarks))
