"""Plain mentions of a keyed room: “Room 8”, “areas 4 and 5”, “down to (7)”, “the Pump House (7)”, “B3”, “#4”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.rules.core.matching import folded
from app.rules.table.books.documents import Section
from app.rules.table.books.links import Links
from app.rules.text.sections import without_key

_KEY = r"[A-Z]?\d{1,3}[a-z]?(?![\w%/]|[.,]\d|['’]|[ ]?(?:ft|feet|m|x|×)\b)"
_NAMED = re.compile(rf"(?i:\b(?:room|area|location|chamber|hex)(?P<several>s)?|→|->) ?#?(?P<key>{_KEY})")
_ANOTHER = re.compile(rf"(?:,? (?:and|or|to|&) |, ?|[-–])(?P<key>{_KEY})")
_IN_BRACKETS = re.compile(rf"\((?P<key>{_KEY})\.?\)")
_LETTERED = re.compile(rf"(?<![\w/#-])(?=[A-CE-Z])(?P<key>{_KEY})(?!-\w)")  # “D6” is more likely a die
_HASHED = re.compile(rf"(?<![#&/])#(?P<key>{_KEY})(?!-\w)")
_ANOTHER_THING = re.compile(  # that is numbered so, or a word that has made it a room already
    r"(?:\b(?:room|area|location|chamber|hex|table|result|entry|row|roll|encounter|event|rumou?r|clue|handout|map|item"
    r"|issue|zine|volume|level|step|rule|option|key|guard)s?|→|->) ?$",
    re.IGNORECASE,
)
_A_WAY_THERE = re.compile(r"\b(?:to|into|towards?|from|see|in) $", re.IGNORECASE)
_ELSEWHERE = re.compile(r",? (?:of|on|in) (?:the )?(?:\w+ )?(?:level|floor)\b", re.IGNORECASE)
_A_MEASURE = re.compile(r"\b(?:an?|the|this|each) $", re.IGNORECASE)  # “a room 10 paces wide”


class RoomNamed(NamedTuple):
    start: int
    end: int
    room: Section


def rooms_in(text: str, links: Links, here: Section) -> Iterator[RoomNamed]:
    for start, found in _mentions(text):
        room = links.room(found["key"], here)
        if room and room.id != here.id and not _ELSEWHERE.match(text, found.end()):
            yield RoomNamed(start, found.end(), room)
    for found in _IN_BRACKETS.finditer(text):
        before = text[max(found.start() - 90, 0) : found.start()]
        room = links.room(found["key"], here)
        if room and (
            _A_WAY_THERE.search(before) or folded(before).rstrip().endswith(folded(without_key(room.title)) or "\0")
        ):
            yield RoomNamed(*found.span("key"), room)


def _mentions(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    for first in _NAMED.finditer(text):
        if _A_MEASURE.search(text[max(first.start() - 6, 0) : first.start()]) and first[0][0].islower():
            continue
        yield first.start(), first
        last = first
        while first["several"] and (another := _ANOTHER.match(text, last.end())):
            yield another.start("key"), another
            last = another
    yield from ((found.start(), found) for found in _LETTERED.finditer(text))
    for found in _HASHED.finditer(text):
        if not _ANOTHER_THING.search(text[max(found.start() - 12, 0) : found.start()]):
            yield found.start(), found
