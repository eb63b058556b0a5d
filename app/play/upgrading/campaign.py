"""Upgrading a whole campaign: its documents, and the changes in its log.

An entry holds only the fields that it changed. So the log is followed from its start, to know each document whole as it
was before and after. Both are upgraded as the present table is, and their difference is the new change.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from app.play.shipped import presets_of
from app.play.upgrading.old_speakers import OldSpeakers
from app.rules.core.upgrades import Stored, Upgrade, after, upgraded_document, upgraded_json
from app.rules.core.values import Json
from app.rules.table.game import Game
from app.rules.table.things.containers import CARRIERS

# What an upgrade raises on a shape that it did not foresee.
UNFORESEEN = (AttributeError, LookupError, TypeError, ValueError)


class CampaignUpgrade:
    def __init__(self, game: Game, version: int, documents: Sequence[Stored], log: Iterable[Json]) -> None:
        """`log` is read only if the campaign is behind. Afterwards, give each entry to `entry`, oldest first."""
        from_presets = (
            Upgrade(3, kind="labels", document=partial(_preset, game)),
            Upgrade(3, kind="rule_tables", document=partial(_with_carriers, game, documents)),
        )
        self._upgrades = after(version, (*game.upgrades, *from_presets))
        self._documents = documents
        self._needed: dict[str, Stored] = {}
        self._speakers = OldSpeakers() if version < 3 else None
        self._fields = _at_the_opening(documents, map(self._noting_needs, log)) if self._upgrades else {}
        for document in documents:
            self._note_needs(document.kind, document.fields)

    def documents(self) -> list[Stored]:
        upgraded = (new for old in self._documents for new in upgraded_document(old, self._upgrades))
        return [*self._needed.values(), *upgraded, *(self._speakers.cards() if self._speakers else ())]

    def entry(self, old: Json) -> Json:
        if not self._upgrades:
            return old
        changes = old.get("changes", ())
        try:
            new = old | {"changes": self._translated(changes)}
            if replay := old.get("replay"):
                lists = {name: self._translated(replay[name]) for name in ("setting", "wrote")}
                new["replay"] = replay | lists | {"params": upgraded_json(replay["params"], self._upgrades)}
        except UNFORESEEN:
            new = _sealed(old)
        for change in changes:
            self._fields[change["id"]] = self._fields.get(change["id"], {}) | (change["after"] or {})
        return new

    def _noting_needs(self, entry: Json) -> Json:
        if self._speakers:
            self._speakers.read(entry)
        for change in entry.get("changes", ()):
            for side in ("before", "after"):
                self._note_needs(change["kind"], change[side] or {})
        return entry

    def _note_needs(self, kind: str, fields: Json) -> None:
        for upgrade in self._upgrades:
            if upgrade.needs and upgrade.kind == kind:
                self._needed |= {each.id: each for each in upgrade.needs(fields)}

    def _translated(self, changes: Iterable[Json]) -> list[Json]:
        return [new for old in changes for new in self._translate(old)]

    def _translate(self, change: Json) -> Iterator[Json]:
        is_whole = change["before"] is None or change["after"] is None
        unchanged = {} if is_whole else self._fields.get(change["id"], {})
        before, after = (self._whole(change, unchanged, change[side]) for side in ("before", "after"))
        for document_id, kind in before | after:
            old, new = before.get((document_id, kind)), after.get((document_id, kind))
            if old is not None and new is not None:
                names = [name for name in old | new if old.get(name) != new.get(name)]
                old, new = ({name: side.get(name) for name in names} for side in (old, new))
            if old != new:
                yield {"id": document_id, "kind": kind, "before": old, "after": new}

    def _whole(self, change: Json, unchanged: Json, fields: Json | None) -> dict[tuple[str, str], Json]:
        if fields is None:
            return {}
        old = Stored(change["id"], change["kind"], unchanged | fields)
        return {(new.id, new.kind): new.fields for new in upgraded_document(old, self._upgrades)}


def _at_the_opening(documents: Iterable[Stored], log: Iterable[Json]) -> dict[str, Json]:
    """Each field is as the first entry to change it found it or, if none did, as it is now."""
    first: dict[str, Json] = {}
    made_in_the_log = set()
    for entry in log:
        for change in entry.get("changes", ()):
            if change["before"] is None and change["id"] not in first:
                made_in_the_log.add(change["id"])
            if change["id"] not in made_in_the_log:
                first[change["id"]] = (change["before"] or {}) | first.get(change["id"], {})
    now = {document.id: document.fields for document in documents if document.id not in made_in_the_log}
    return {key: now.get(key, {}) | first.get(key, {}) for key in now | first}


def _sealed(entry: Json) -> Json:
    """It still reads. It relies on all that it touched, so that no earlier entry is undone from under it."""
    touched = []
    for change in entry.get("changes", ()):
        fields = change["before"] or change["after"]
        touched += [change["id"], *(f"{change['id']}.{name}" for name in fields)]
    return entry | {"changes": [], "replay": None, "sealed": True, "uses": [*entry.get("uses", ()), *touched]}


def _with_carriers(game: Game, documents: Sequence[Stored], tables: Stored) -> Iterator[Stored]:
    """Version 2 had no list of mounts and containers, so a campaign gets that of the preset that it began with."""
    key = next((each.fields.get("preset", "") for each in documents if each.kind == "labels"), "")
    shipped = presets_of(game).get(key)
    carriers = shipped.pack.get("game", {}).get("tables", {}).get(CARRIERS.name) if shipped else None
    if not carriers:
        yield tables
        return
    lines = tables.fields.get("lines", {}) | {CARRIERS.name: carriers}
    yield Stored(tables.kind, tables.id, tables.fields | {"lines": lines})


def _preset(game: Game, labels: Stored) -> Iterator[Stored]:
    """Version 2 kept only the key of the shipped preset that a campaign began with."""
    yield labels
    if shipped := presets_of(game).get(labels.fields.get("preset", "")):
        began_with: Json = {name: shipped.pack[name] for name in ("game", "house_rules") if name in shipped.pack}
        yield Stored("preset", "preset", {"id": "preset", **began_with})
