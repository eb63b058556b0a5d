"""Before version 3 there was no journal. Those whom the GM spoke as, to the whole table, get their cards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.rules.core.matching import fingerprint
from app.rules.core.upgrades import Stored
from app.rules.core.values import Json
from app.rules.core.words import without_number
from app.rules.table.books.handouts import PLAYERS
from app.rules.table.journal.names import NameKey, name_key
from app.rules.table.time.clock import DAY, MORNING
from app.rules.text.secrets import for_players

MOST_SPEAKERS = 500

# A GM with no foe to speak as typed the name: Marta: “Come in.”
_TYPED = re.compile(r"[*_]{0,2}(?P<name>[^\W\d_][\w'’. -]{1,40}?)[*_]{0,2}:[*_]{0,2} +(?P<quoted>[\"“«])?")
_NOBODY = re.compile(
    r"something unseen|(?:the )?[gd]m|ooc|notes?|reminder|recap|edit|correction|rules?|ruling|hint|tip|warning|loot|xp|"
    r"next\b.*|last\b.*|today|tonight|everyone|all|ok(?:ay)?|also|so|ps|fyi|question|answer|initiative|weather|time",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    name: str
    is_certain: bool  # otherwise it takes a second line to tell a speaker from a label
    author: str
    session: int
    day: int


class OldSpeakers:
    """Give it each entry, oldest first."""

    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}  # by entry
        self._statuses: dict[str, str] = {}
        self._party: set[NameKey] = set()  # players and their characters, whom a GM addresses in the same way
        self._clock: Json = {"session": 1, "minutes": MORNING}

    def read(self, entry: Json) -> None:
        self._statuses |= {mark["entry"]: mark["after"] for mark in entry.get("marks", ())}
        for name in (entry["actor"]["name"], *entry.get("cast", {}).values()):
            self._party |= {name_key(name), name_key(name)[:1]}
        for change in entry.get("changes", ()):
            if change["kind"] == "clock":
                self._clock |= change["after"]
        if speech := _said_to_all_by_the_gm(entry):
            name, is_certain = _speaker_of(speech)
            if name and not _NOBODY.fullmatch(name):
                when = self._clock["session"], self._clock["minutes"] // DAY + 1
                self._lines[entry["id"]] = _Line(name, is_certain, entry["actor"]["seat"], *when)

    def cards(self) -> Iterator[Stored]:
        by_name: dict[NameKey, list[_Line]] = {}
        for entry_id, line in self._lines.items():
            if self._statuses.get(entry_id, "live") == "live" and name_key(line.name) not in self._party:
                by_name.setdefault(name_key(line.name), []).append(line)
        firsts = [lines[0] for lines in by_name.values() if lines[0].is_certain or len(lines) > 1]
        return (_card(line, nth) for nth, line in enumerate(firsts[-MOST_SPEAKERS:], 1))


def _said_to_all_by_the_gm(entry: Json) -> Json | None:
    if entry["action"] != "say" or not entry["actor"].get("is_gm") or entry.get("visibility", "public") != "public":
        return None
    parts = (part for event in entry["events"] if event.get("audience") is None for part in event["parts"])
    return next((part for part in parts if isinstance(part, dict) and "speaker" in part), None)


def _speaker_of(speech: Json) -> tuple[str, bool]:
    if speech.get("in_character"):
        return without_number(for_players(speech["speaker"])), True
    typed = _TYPED.match(for_players(speech["words"]))
    words = typed["name"].split() if typed else []
    if typed is None or len(words) > 4 or not (words[0][0].isupper() and words[-1][0].isupper()):
        return "", False
    return " ".join(words), bool(typed["quoted"])


def _card(first: _Line, nth: int) -> Stored:
    card_id = fingerprint(["speaker", name_key(first.name)])
    fields = {
        "id": card_id,
        "card_kind": "person",
        "title": first.name,
        "author": first.author,
        "showings": [{"id": card_id, "seat": PLAYERS, "nth": nth, "is_quiet": True}],
        "meetings": [{"seat": PLAYERS, "session": first.session, "day": first.day}],
    }
    return Stored(card_id, "journal_card", fields)
