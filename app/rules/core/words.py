"""Small helpers for writing the log in plain English."""

import re
from collections.abc import Iterable, Mapping, Sequence

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
JOINERS = "\u200c\u200d"  # invisible, but they shape emoji and some scripts


def signed(number: int) -> str:
    """+1, 0 or −1, as a score is printed in a book."""
    return f"{number:+}".replace("-", "−") if number else "0"


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def term(number: int, name: str) -> str:
    """One named step of a sum: "+ 1 PRE"."""
    return f"{'−' if number < 0 else '+'} {abs(number)} {name}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(words) or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def listed_in_part(words: Sequence[str], most: int = 8) -> str:
    return listed(words if len(words) <= most else [*words[:most], "more"])


def capital(text: str) -> str:
    """Dice stay as they are written: “d3 skeletons”."""
    return text if re.match(r"d\d", text) else text[:1].upper() + text[1:]


_SHORT_WORDS = {"cap", "by", "die", "to", "max", "for", "end", "of", "fed", "use", "day", "on", "the", "is", "key"}


def label(field: str, terms: Mapping[str, str] | None = None) -> str:
    """A field's name for people: "max_hp" is "Max HP". Very short words are abbreviations."""
    return capital(" ".join((terms or {}).get(word) or _spelled_out(word) for word in field.split("_")))


def _spelled_out(word: str) -> str:
    return word.upper() if len(word) <= 3 and word not in _SHORT_WORDS else word


def excerpt(text: str, longest: int = 60) -> str:
    """A short, printable piece of what someone wrote, for a message to repeat."""
    one_line = " ".join(text[: 10 * longest].split())
    text = "".join(char for char in one_line if char.isprintable() or char in JOINERS)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def excerpt_around(text: str, at: int) -> str:
    start = text.rfind(" ", 0, max(at - 30, 0)) + 1
    words = excerpt(text[start:], 100)
    return f"…{words}" if start else words


def without_number(name: str) -> str:
    """The “Cultist” of “Cultist 2”."""
    return re.sub(r" \d+$", "", name)
