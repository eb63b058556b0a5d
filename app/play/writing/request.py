"""A request to do something at the table, the same from a page as from the API."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, StringConstraints, field_validator

from app.play.campaign import Campaign
from app.play.log.entry import Entry, Visibility
from app.play.log.replay import logged_tape
from app.play.log.storage import Log
from app.play.log.subjects import cast_of
from app.play.log.visibility import readable
from app.rules.core.act import Outcome
from app.rules.core.audience import Viewer
from app.rules.core.errors import Missing
from app.rules.core.tape import Chance, Die, Tape
from app.rules.core.values import Id, Json, Value, Whole
from app.rules.table.time.fight import Fight

_ENTRY_FIELDS = frozenset(Entry.model_fields)


class Request(Value):
    """An action to perform. A `private` one is seen by its actor and the GM, and a `blind` one by the GM alone.

    A player needs the house rule `hand_dice` to send `faces`, and the server rolls any that are missing.
    A Fate die is a `d3`, with 1 for minus and 3 for plus.
    """

    action: Annotated[str, StringConstraints(max_length=64)]
    params: Json = {}
    faces: Annotated[
        dict[str, list[Whole]] | None,
        Field(description='Dice rolled by hand, used in order for each size: {"d20": [20], "d6": [4]}.'),
    ] = None
    ask_for_faces: Annotated[
        bool, Field(description="Refuse, naming the next die needed, instead of rolling what `faces` lacks.")
    ] = False
    visibility: Visibility = "public"
    roll_visibility: Annotated[
        Visibility, Field(description="Like `visibility`, but only if the action turns out to roll dice.")
    ] = "public"

    @field_validator("faces")
    @classmethod
    def _on_real_dice(cls, faces: dict[str, list[int]] | None) -> dict[str, list[int]] | None:
        for die, rolled in (faces or {}).items():
            if not re.fullmatch(r"[dD][1-9][0-9]{0,4}", die):
                raise ValueError("Faces are listed by die, as in “d20”.")
            if wrong := [face for face in rolled if not 1 <= face <= int(die[1:])]:
                raise ValueError(f"A {die} cannot show {str(wrong[0])[:20]}.")
        return faces


class RequestWithPictures(Request):
    """Made only by the routes that take files. Naming a picture does not show that one may see it; sending it does."""

    pictures: tuple[str, ...]


class ForEntry(Value):
    entry: Id


@dataclass(frozen=True)
class RequestInProgress:
    """A request inside its transaction, with all that is needed to turn it into an entry."""

    request: Request
    actor: Viewer
    campaign: Campaign
    log: Log
    chance: Chance
    entry_id: str
    seq: int

    @property
    def uploads(self) -> tuple[str, ...]:
        return self.request.pictures if isinstance(self.request, RequestWithPictures) else ()

    def tape(self, recorded: tuple[Die, ...] = ()) -> Tape:
        by_hand = {int(die[1:]): faces for die, faces in (self.request.faces or {}).items()}
        asks = self.request.ask_for_faces
        return logged_tape(self.chance, by_hand, recorded, ask_for_faces=asks, words=self.campaign.words)

    def earlier_entry(self, entry_id: str) -> Entry:
        entry = self.log.find(entry_id)
        if entry is None or not readable(entry, self.actor):
            raise Missing("That entry is not in the log.")
        return entry

    def entry(self, outcome: Outcome | None = None, **fields: Any) -> Entry:
        stamp = {
            "id": self.entry_id,
            "seq": self.seq,
            "at": datetime.now(UTC),
            "action": self.request.action,
            "version": 2,
        }
        who = {"actor": self.actor, "roller": self.actor.seat}
        told = {name: value for name, value in vars(outcome).items() if name in _ENTRY_FIELDS} if outcome else {}
        entry = Entry(**{**stamp, **who, **told, **fields})
        table = self.campaign.table
        in_fight = table.find(Fight, Fight.kind) is not None or Fight.kind in entry.touches
        return entry.model_copy(update={"cast": cast_of(entry, table), "in_fight": in_fight})
