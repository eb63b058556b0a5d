"""What every game's ways of making a character have in common."""

from collections.abc import Sequence
from typing import Annotated, Protocol, TypeVar

from pydantic import Field

from app.rules.core.errors import Missing
from app.rules.core.values import Json, Name, Value
from app.rules.core.words import listed


class Unfinished(Value):
    sheet: Annotated[Json, Field(description="As for `character.create`, filled in as far as it is.")] = {}


class AtRandom(Value):
    name: Name | None = None


class TakeReadyMade(Value):
    name: Name


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def ready_made(sheets: Sequence[N], name: str) -> N:
    for sheet in sheets:
        if sheet.name == name:
            return sheet
    raise Missing(f"The ready-made characters are {listed(sheet.name for sheet in sheets)}.")
