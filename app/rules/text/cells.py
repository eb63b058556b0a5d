"""A spreadsheet's cell, read as people type it."""

import re
import unicodedata
from collections.abc import Callable

from app.rules import dice
from app.rules.core.errors import Malformed
from app.rules.core.words import excerpt, listed
from app.rules.text.statblocks.markup import DASHES

NOTHING = ("-", "none", "n/a")
_YES = ("yes", "y", "true", "x", "1", "1.0", "✓", "✔")
_NO = ("no", "n", "false", "0", "0.0", *NOTHING)
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,](?!000$)0+)?")
# One full stop before three digits may be a decimal point, which a spreadsheet pads with zeros.
_IN_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:(?:[, '’][0-9]{3}){1,2}(?:\.00?)?|(?:\.[0-9]{3}){2})")
_GROUPED = re.compile(r"[+-]?\d{1,3}[.,]\d{3}")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(rf"\d+([-/.])\d+\1\d+.*|\d+[-. ]+{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+")


def plainly(cell: str) -> str:
    """In lower case, with ordinary dashes, and without the apostrophe that tells a spreadsheet to leave it alone."""
    return " ".join(unicodedata.normalize("NFKC", cell).lower().translate(DASHES).removeprefix("'").split())


def refuse_date(cell: str) -> None:
    if _DATE.fullmatch(plainly(cell)):
        raise Malformed(
            f"“{excerpt(cell)}” is a date, which is what a spreadsheet makes of a range such as 1-3. "
            "Format the column as text, and type it again."
        )


def whole(cell: str) -> int | None:
    text = plainly(cell)
    if text in NOTHING:
        return None
    if number := _WHOLE.fullmatch(text):
        return int(number[1] + number[2])
    if _IN_THOUSANDS.fullmatch(text):
        return int(re.sub(r"\.00?$|[., '’]", "", text))
    refuse_date(cell)
    if _GROUPED.fullmatch(text):
        raise Malformed(f"“{text}” could be a thousand times more or less. Write it in digits alone.")
    if re.fullmatch(r"\d+ ?(?:-|to) ?\d+", text):
        raise Malformed(f"“{excerpt(cell)}” is a range. Choose one number.")
    raise Malformed(f"“{excerpt(cell)}” is not a whole number.")


def yes_or_no(cell: str) -> bool:
    if plainly(cell) not in (*_YES, *_NO):
        raise Malformed(f"“{excerpt(cell)}” is neither yes nor no.")
    return plainly(cell) in _YES


def notation(cell: str) -> str | None:
    return None if plainly(cell) in NOTHING else str(dice.parse(plainly(cell)))


def one_of(*choices: str, **synonyms: str) -> Callable[[str], str]:
    def choose(cell: str) -> str:
        choice = synonyms.get(plainly(cell), plainly(cell))
        if choice not in choices:
            raise Malformed(f"“{excerpt(cell)}” is not {listed(choices, 'or')}.")
        return choice

    return choose


def price(cell: str) -> int | None:
    """A campaign has one currency, so its sign or name is passed over: "$12", "12 gp"."""
    return whole(re.sub(r"^[$£€¥]\s*(?=\S)|(?<=\d)\s*(?:[$£€¥]|[^\W\d]{1,12}\.?)$", "", cell.strip()))
