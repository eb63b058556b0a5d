"""Checking a file's log, entry by entry, so that nothing in it can break a page, an undo or an offer later.

The log and the documents tell the same story twice, so most damage shows as a disagreement between them. A sheet's
values are left out of that comparison: they are validated whenever they are used, and may be corrected by hand.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from app.exchange.campaign.format import damaged
from app.exchange.campaign.head import at, kind_of, parsed
from app.play.analysis.answers import latest_answers
from app.play.campaign import ONLOOKER, Campaign
from app.play.log.entry import Entry, Replay, Status
from app.play.log.entry_view import entry_view
from app.play.log.headings import heading
from app.play.upgrading.campaign import CampaignUpgrade
from app.rules.core.changes import Change, apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Malformed
from app.rules.core.events import spoken
from app.rules.core.tape import FATE_MARKS, Die
from app.rules.core.values import Json
from app.rules.table.game import Game
from app.rules.table.house_rules import HouseRules
from app.rules.table.table_view import table_view
from app.rules.table.time.clock import Clock
from app.rules.table.variant.rule_tables import RuleTable

MAX_SEQ = 2**30  # which leaves room to play on within a 32-bit column

_ID = re.compile(r"[0-9a-f]{1,32}")
_TIMES = datetime(1969, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
_PERMANENT = (Clock.kind, HouseRules.kind)
_DISAGREES = "It disagrees with what the log has said of “{}” before. An entry may be missing or changed."


class Audit:
    def __init__(self, game: Game, upgrade: CampaignUpgrade) -> None:
        self.last_seq = 0
        self._upgrade = upgrade
        self._game = game
        self._statuses: dict[str, Status] = {}
        self._kinds: dict[str, str | None] = {}  # of each document that the log has changed; None once it is gone
        self._books: dict[str, Json] = {}  # the last known fields of those that are bookkeeping

    @property
    def entries(self) -> int:
        return len(self._statuses)

    def admit(self, raw: Any) -> Entry:
        with at(f"entry {self.entries + 1:,}"):
            entry = parsed(Entry, self._upgrade.entry(raw))
            self._check_place(entry)
            _check_telling(entry)
            heading(entry, self._game)
            for change in entry.changes:
                self._follow(change)
            if entry.sealed:
                self._lose_track_of(entry.uses)
            if entry.replay:
                self._check_replay(entry.replay)
        return entry

    def close(self, table: Table) -> None:
        """The documents must be those that the log leaves."""
        for document_id, kind in self._kinds.items():
            document = table.find(Document, document_id)
            if (document.kind if document else None) != kind:
                fault = f"leaves a {kind} that is not among them" if kind else "removes one that is still among them"
                raise damaged("“documents”", f"The log {fault}: “{document_id}”.")
        for document in table:
            told = self._books.get(document.id, {} if document.id in _PERMANENT else None)
            if document.bookkeeping and (told is None or _differ(told, document.model_dump(mode="json"))):
                raise damaged(f"the {document.kind} “{document.id}”", "It is not as the log leaves it.")

    def _check_place(self, entry: Entry) -> None:
        if not _ID.fullmatch(entry.id) or entry.id in self._statuses:
            raise Malformed("Its id must be hexadecimal, and no other entry’s.")
        if not self.last_seq < entry.seq <= MAX_SEQ:
            raise Malformed("It is out of order.")
        if entry.status != "live":
            raise Malformed("Its status can be set only by a later entry’s marks.")
        for mark in entry.marks:
            if mark.entry not in self._statuses:
                raise Malformed("It undoes or replaces an entry that is not before it in the log.")
            self._statuses[mark.entry] = mark.after
        self._statuses[entry.id] = entry.status
        self.last_seq = entry.seq

    def _lose_track_of(self, ids: Iterable[str]) -> None:
        for document_id in ids:
            self._kinds.pop(document_id, None)
            self._books[document_id] = {}

    def _follow(self, change: Change) -> None:
        kind = self._check_shape(change)
        found = change.kind if change.before is not None else None
        if self._kinds.get(change.id, found) != found:
            raise Malformed(_DISAGREES.format(change.id))
        self._kinds[change.id] = change.kind if change.after is not None else None
        if not kind.bookkeeping:
            return
        told = self._books.pop(change.id, {})
        if change.before is not None and _differ(told, change.before):
            raise Malformed(_DISAGREES.format(change.id))
        if change.after is not None:
            self._books[change.id] = told | change.after
            if "id" in self._books[change.id] or change.id in _PERMANENT:  # which a sealed entry may have taken along
                kind.model_validate(self._books[change.id])

    def _check_shape(self, change: Change) -> type[Document]:
        kind = kind_of(self._game, change.kind, change.id)
        before = change.before
        after = change.after
        if before is not None and after is not None:
            sound = before.keys() == after.keys() and "id" not in before
        else:
            sound = (before or after or {}).get("id") == change.id and change.id not in _PERMANENT
        if not sound:
            raise Malformed(f"Its change to “{change.id}” has a before and an after that do not match.")
        return kind

    def _check_replay(self, replay: Replay) -> None:
        for change in replay.wrote:
            self._check_shape(change)
        _check_dice(replay.tape)
        hash(replay.params.get("prompt"))


def rehearse(campaign: Campaign) -> None:
    """Work out all that each seat will be shown, while a failure can still be a refusal."""
    viewers = (*campaign.seats.values(), ONLOOKER)
    with at("“documents”"):
        for rule_table in campaign.game.declared(RuleTable).values():
            rule_table.rows(campaign.table)
        for viewer in viewers:
            table_view(campaign.game, campaign.table, viewer, campaign.memo)
    with at("the end of its log"):
        latest_answers(campaign)
        for entry in campaign.recent:
            if entry.replay:
                apply(Table(), entry.replay.setting, campaign.game.kinds).one(Clock)
            for viewer in viewers:
                entry_view(campaign, entry, viewer)


def _check_telling(entry: Entry) -> None:
    if not entry.events:
        raise Malformed("It says nothing.")
    if entry.at.tzinfo is None or not _TIMES[0] < entry.at < _TIMES[1]:
        raise Malformed("Its time must be a real one, with a zone.")
    readers = {entry.roller}.union(*(event.audience or () for event in entry.events))
    if not all(_ID.fullmatch(reader) for reader in readers if reader):
        raise Malformed("It is told to something that is not a seat.")
    parts = [part for event in entry.events for part in event.parts]
    if "\0" in "".join((spoken(parts), *entry.touches, *entry.cast)):
        raise Malformed("It cannot hold control characters.")
    _check_dice(part for part in parts if isinstance(part, Die))


def _check_dice(dice: Iterable[Die]) -> None:
    for die in dice:
        highest = min(die.sides, len(FATE_MARKS)) if die.is_fate else die.sides
        if not all(1 <= face <= highest for face in (*die.was, die.face)):
            raise Malformed("One of its dice shows a face that it does not have.")


def _differ(first: Json, second: Json) -> bool:
    return any(first[name] != second[name] for name in first.keys() & second.keys())
