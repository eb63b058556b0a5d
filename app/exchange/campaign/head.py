"""All of a campaign file but its log and its pictures, checked."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError

from app.exchange.campaign.format import About, DocumentRecord, OriginalRecord, SeatRecord, damaged
from app.exchange.campaign.progress import Progress
from app.play.upgrading.campaign import CampaignUpgrade
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Malformed, Refusal, explain
from app.rules.core.upgrades import Stored
from app.rules.core.values import Json
from app.rules.registry import GAMES
from app.rules.table.game import Game
from app.rules.table.house_rules import HouseRules
from app.rules.table.time.clock import Clock

M = TypeVar("M", bound=BaseModel)

DOCUMENT_ID = re.compile(r"[\w-]{1,80}", re.ASCII)


@dataclass(frozen=True)
class Head:
    about: About
    game: Game
    seats: tuple[SeatRecord, ...]
    table: Table
    pictures: int  # how many
    originals: tuple[OriginalRecord, ...]
    upgrade: CampaignUpgrade  # for its entries

    @classmethod
    def of(cls, raw: Json, log: Iterable[Json], progress: Progress) -> Self:
        with at("“campaign”"):
            about = parsed(About, raw["campaign"])
        if about.rules not in GAMES:
            raise Malformed(f"That campaign plays “{about.rules}”, a game that this server does not have.")
        game = GAMES[about.rules]
        stored = _stored(raw["documents"])
        with at("“entries”"):
            upgrade = CampaignUpgrade(game, raw["version"], stored, log)
        with at("“documents”"):
            documents = upgrade.documents()
        table = _table(game, documents, progress)
        seats = _seats(about, raw["seats"])
        return cls(about, game, seats, table, raw["pictures"], _originals(raw.get("originals", [])), upgrade)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Whatever goes wrong inside is the fault of this place in the file."""
    try:
        yield
    except Refusal as refusal:
        raise damaged(place, str(refusal)) from None
    except ValidationError as error:
        raise damaged(place, explain(error.errors())) from None
    except (
        ArithmeticError,
        AssertionError,
        AttributeError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        raise damaged(place, "It holds something that the rules cannot make sense of.") from error


def parsed(model: type[M], raw: Any) -> M:
    """By way of JSON, as it will be read from the database."""
    return model.model_validate_json(json.dumps(raw))


def kind_of(game: Game, name: str, document_id: str) -> type[Document]:
    if name not in game.kinds:
        raise Malformed(f"{game.name} has nothing of the kind “{name[:40]}”. A newer Tableside may have written it.")
    kind = game.kinds[name]
    only_one = not kind.model_fields["id"].is_required()
    if not DOCUMENT_ID.fullmatch(document_id) or (only_one and document_id != name):
        raise Malformed(f"“{document_id[:80]}” cannot be the id of a {name}.")
    return kind


def _seats(about: About, raw: list[Any]) -> tuple[SeatRecord, ...]:
    """The importer's comes first."""
    seats: dict[str, SeatRecord] = {}
    for number, item in enumerate(raw, 1):
        with at(f"seat {number}"):
            seat = parsed(SeatRecord, item)
            if seats.setdefault(seat.id, seat) is not seat:
                raise Malformed("Another seat has the same id.")
    if about.exported_by not in seats or not seats[about.exported_by].is_gm:
        raise damaged("“seats”", "The GM who exported it is not among them.")
    return (seats.pop(about.exported_by), *seats.values())


def _stored(raw: list[Any]) -> list[Stored]:
    stored = []
    for number, item in enumerate(raw, 1):
        with at(f"document {number}"):
            record = parsed(DocumentRecord, item)
        stored.append(Stored(str(record.fields.get("id", "")), record.kind, record.fields))
    return stored


def _table(game: Game, stored: list[Stored], progress: Progress) -> Table:
    documents: dict[str, Document] = {}
    for number, each in enumerate(stored, 1):
        progress.report("Reading the sheets", number / len(stored))
        with at(f"document {number} ({each.fields.get('name') or each.kind})"):
            document = kind_of(game, each.kind, each.id).model_validate(each.fields)
            if documents.setdefault(document.id, document) is not document:
                raise Malformed("Another document has the same id.")
    table = Table(documents)
    for kind in (Clock, HouseRules):
        if table.find(kind, kind.kind) is None:
            raise damaged("“documents”", f"The one of the kind “{kind.kind}” is missing.")
    return table


def _originals(raw: list[Any]) -> tuple[OriginalRecord, ...]:
    with at("“originals”"):
        records = [parsed(OriginalRecord, item) for item in raw]
    return tuple({record.id: record for record in records}.values())
