"""Reading a campaign file's JSON a little at a time.

The first pass holds it to its limits and gathers everything but the log and the pictures. Later ones can then trust its
shape, and hand over one of those at a time. Several passes also mean that the order of the file's keys does not matter.
"""

import codecs
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

import ijson

from app.exchange.campaign.format import FORMAT, LISTS, NOT_A_CAMPAIGN, damaged
from app.exchange.campaign.progress import Progress
from app.exchange.files import CUT_SHORT
from app.rules.core.errors import Malformed
from app.rules.core.upgrades import VERSION
from app.rules.core.values import Json

MAX_NESTING = 64
MAX_STRING_BYTES = 16 * 2**20  # in one string or number: above a map's picture, and a book that is all one section

_CHUNK = 8 * 1024
_LONGEST_CHUNK = 2**20
_HEAD = ("format", "version", "campaign", "seats", "documents", "originals")
_ONE_AT_A_TIME = ("pictures", "entries")
_OPTIONAL = ("originals",)


@dataclass
class Allowance:
    """How much may be held in memory at once."""

    what: str
    megabytes: int
    values: int

    def check(self, size: int, values: int) -> None:
        if size > self.megabytes * 2**20 or values > self.values:
            limit = f"{self.megabytes} MB and {self.values:,} values"
            raise Malformed(f"That file is too large to import: the limit for {self.what} is {limit}.")


# An entry may hold every document both as it was and as it became.
FOR_THE_HEAD = Allowance("all but the log and the pictures", 128, 8_000_000)
FOR_AN_ITEM = Allowance("one entry or picture", 80, 8_000_000)


def read_head(file: IO[bytes], progress: Progress) -> Json:
    """The file's keys and values, with only the number of its `pictures` and `entries`."""
    survey = _Survey()
    events = ijson.sendable_list()
    # `use_float` also keeps whole numbers to 64 bits. Without it, one of thousands of digits breaks the C parser.
    parser = ijson.basic_parse_coro(events, use_float=True)
    line = 1
    for chunk in _chunks(file, progress, "Checking the file"):
        try:
            parser.send(chunk)
        except (ijson.JSONError, UnicodeError) as error:
            survey.take(events, 0)
            raise survey.unreadable(error, line, line + chunk.count(b"\n")) from None
        survey.take(events, len(chunk))
        events.clear()
        line += chunk.count(b"\n")
    return survey.finish()


def read_items(file: IO[bytes], key: str, progress: Progress, doing: str) -> Iterator[Any]:
    items = ijson.sendable_list()
    parser = ijson.items_coro(items, f"{key}.item", use_float=True)
    for chunk in _chunks(file, progress, doing):
        parser.send(chunk)
        yield from items
        items.clear()


def _chunks(file: IO[bytes], progress: Progress, doing: str) -> Iterator[bytes]:
    """As UTF-8 without a byte order mark. Windows adds one, and PowerShell's `>` writes UTF-16."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
    file.seek(0)
    unbroken = 0  # bytes since a string last began or ended
    # The parser goes over an unfinished string again with each chunk, so chunks grow inside a long one.
    while chunk := file.read(min(_CHUNK + unbroken // 4, _LONGEST_CHUNK)):
        unbroken = 0 if chunk.count(b'"') > chunk.count(b'\\"') else unbroken + len(chunk)
        progress.report(doing, file.tell() / size)
        try:
            text = decoder.decode(chunk)
        except UnicodeError:
            file.seek(0)
            is_ours = FORMAT.encode() in file.read(_CHUNK)
            fault = "That file has been saved in another encoding. Save it as UTF-8, or export it again."
            raise Malformed(fault if is_ours else NOT_A_CAMPAIGN) from None
        if text:
            yield text.encode()


class _Survey:
    """Follows the parser's events. Depth 1 is inside the file's own object, and depth 2 inside one of its lists."""

    def __init__(self) -> None:
        self._begun = False
        self._depth = 0
        self._key = ""
        self._parts: dict[str, Any] = {}  # a builder for each part of the head
        self._builder: Any = None
        self._items: Counter[str] = Counter()
        self._silence = 0  # bytes since the last event
        self._held = {FOR_THE_HEAD.what: [0, 0], FOR_AN_ITEM.what: [0, 0]}  # bytes and values

    def take(self, events: list[tuple[str, Any]], size: int) -> None:
        if events and not self._begun and events[0][0] != "start_map":
            raise Malformed(NOT_A_CAMPAIGN)
        self._begun |= bool(events)
        for event, value in events:
            if event in ("end_map", "end_array"):
                self._depth -= 1
            if self._depth < 3:
                self._outline(event, value)
            elif self._builder:
                self._builder.event(event, value)
            if event in ("start_map", "start_array"):
                self._depth += 1
                if self._depth > MAX_NESTING:
                    raise Malformed(f"That file is nested more than {MAX_NESTING} levels deep, which no real one is.")
        self._weigh(size, len(events))

    def finish(self) -> Json:
        if self._depth:
            raise Malformed(CUT_SHORT)
        head = self._head()
        if "format" not in head:
            raise Malformed(NOT_A_CAMPAIGN)
        if missing := [key for key in (*_HEAD, *_ONE_AT_A_TIME) if key not in (*self._parts, *_OPTIONAL)]:
            raise damaged(f"“{missing[0]}”", "It is missing.")
        if unknown := [key for key in self._parts if key not in (*_HEAD, *_ONE_AT_A_TIME)]:
            raise damaged(f"“{unknown[0]}”", "A campaign file has no such part.")
        return head | {key: self._items[key] for key in _ONE_AT_A_TIME}

    def unreadable(self, error: Exception, first_line: int, last_line: int) -> Malformed:
        if not self._begun:
            return Malformed(NOT_A_CAMPAIGN)
        item = f", near item {self._items[self._key]:,} of “{self._key}”" if self._items[self._key] else ""
        lines = f"line {first_line:,}" if first_line == last_line else f"lines {first_line:,} to {last_line:,}"
        fault = re.search(r"error: ([^\n\\.]+)", str(error))
        return Malformed(f"That file is not valid JSON in {lines}{item}{f': {fault[1]}' if fault else ''}.")

    def _outline(self, event: str, value: Any) -> None:
        if self._depth == 0:
            _check_kind(self._head())
        elif self._depth == 1 and event == "map_key":
            self._begin(value)
        else:
            if self._key in LISTS:
                self._count(event)
            if self._builder:
                self._builder.event(event, value)

    def _begin(self, key: str) -> None:
        _check_kind(self._head())  # at once, so that a newer file is not taken for a damaged one
        if key in self._parts:
            raise damaged(f"“{key}”", "It is there twice.")
        self._key = key
        self._builder = self._parts[key] = ijson.ObjectBuilder() if key in _HEAD else None

    def _count(self, event: str) -> None:
        if self._depth == 1 and event not in ("start_array", "end_array"):
            _require_ours(self._head())
            raise damaged(f"“{self._key}”", "It must be a list.")
        if self._depth == 2 and not event.startswith("end_"):
            self._items[self._key] += 1
            self._held[FOR_AN_ITEM.what] = [0, 0]
            if self._items[self._key] > LISTS[self._key]:
                raise Malformed(f"That file has more than {LISTS[self._key]:,} {self._key}, which is the limit.")

    def _weigh(self, size: int, values: int) -> None:
        self._silence = 0 if values else self._silence + size
        if self._silence > MAX_STRING_BYTES:
            raise Malformed(
                f"That file holds a value of more than {MAX_STRING_BYTES // 2**20} MB, which no real one does."
            )
        allowance = FOR_AN_ITEM if self._key in _ONE_AT_A_TIME else FOR_THE_HEAD
        held = self._held[allowance.what]
        held[:] = held[0] + size, held[1] + values
        allowance.check(*held)

    def _head(self) -> Json:
        return {key: self._parts[key].value for key in _HEAD if hasattr(self._parts.get(key), "value")}


def _require_ours(head: Json) -> None:
    if "format" not in head:
        raise Malformed(NOT_A_CAMPAIGN)


def _check_kind(head: Json) -> None:
    if "format" not in head:
        return
    if head["format"] != FORMAT:
        if str(head["format"]).startswith("tableside."):
            raise Malformed("That is not a whole campaign. Open a campaign, and use its Import and export page.")
        raise Malformed(NOT_A_CAMPAIGN)
    version = head.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise damaged("“version”", "It must be a whole number from 1 up.")
    if version > VERSION:
        raise Malformed(
            f"That file was written by a newer Tableside: it has format version {str(version)[:9]}, and this server "
            f"reads up to {VERSION}. Upgrade to import it."
        )
