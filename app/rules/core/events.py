"""What an action says for the log. Events are stored as written, so history never depends on the rules."""

from collections.abc import Iterable
from typing import Literal, Self

from app.rules.core.audience import EVERYONE, Audience
from app.rules.core.tape import Die
from app.rules.core.values import Value

Tone = Literal["good", "bad", "plain"]


class Rule(Value):
    """A rule's name, linked to its place on the rules page."""

    name: str
    anchor: str


class Verdict(Value):
    """A word that stands out: Critical, Miss."""

    word: str
    tone: Tone = "plain"

    @classmethod
    def of(cls, succeeded: bool, success: str = "Success", failure: str = "Failure") -> Self:
        return cls(word=success, tone="good") if succeeded else cls(word=failure, tone="bad")


class Speech(Value):
    """Someone's own words, kept apart so that they can never pass for something that the rules said."""

    speaker: str
    words: str
    in_character: bool = False
    to: str = ""  # the names of those who are whispered to
    card: str = ""  # the speaker's, in the journal
    links: dict[str, str] = {}  # filled in for each reader: words that name a card of theirs, each with its id


class Reference(Value):
    """A handout or a journal card. The log is for ever, so each reader gets its title only while they hold it."""

    handout: str
    words: str  # for one who does not: “a handout”


Part = str | Die | Rule | Verdict | Speech | Reference


class Event(Value):
    parts: tuple[Part, ...]
    audience: Audience = EVERYONE
    headline: bool = False
    moment: str | None = None  # what the session's recap calls it, if it belongs there: "Injury", "Level"
    figures: tuple[str, ...] = ()  # the ids of those whom it is about
    names: tuple[str, ...] = ()  # for the recap: whom its moment is about, as its readers know them
    counted: tuple[tuple[str, str], ...] = ()  # for the statistics: what was done, and to what. See `Act.count`


def spoken(parts: Iterable[Part]) -> str:
    """Parts as plain text."""
    return " ".join([part if type(part) is str else _spoken(part) for part in parts])


def _spoken(part: Part) -> str:
    match part:
        case Die():
            faces = "→".join(part.mark(face) for face in (*part.was, part.face))
            return f"[{faces}{' dropped' if part.dropped else ''}{' by hand' if part.by_hand else ''}]"
        case Rule():
            return part.name
        case Reference():
            return part.words
        case Verdict():
            return f"({part.word})"
        case Speech(to=hearers) if hearers:
            return f"{part.speaker} whispers to {hearers}: {part.words}"
        case Speech():
            return f"{part.speaker}: “{part.words}”" if part.in_character else f"{part.speaker} says: {part.words}"
    return part
