"""Backgrounds: what a new character was before, and what that leaves them with."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Refusal
from app.rules.core.values import MAX_LIST, Id, Line, Name, Paragraph, Text, Value
from app.rules.dice import Amount
from app.rules.table import content
from app.rules.table.emblems.suiting import suiting

MOST_BACKGROUNDS = 100
MOST_TABLES = 4
MOST_RESULTS = 20
MOST_THINGS = 20
LONGEST_THING = 500


def _split_at(*marks: str) -> BeforeValidator:
    """An editor sends a list as one text."""

    def split(value: object) -> object:
        if not isinstance(value, str):
            return value
        for mark in marks:
            value = value.replace(mark, "\n")
        return [line.strip() for line in value.splitlines() if line.strip()]

    return BeforeValidator(split)


Printed = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_THING)]
Things = Annotated[
    tuple[Printed, ...],
    Field(max_length=MOST_THINGS, description="As a list prints them: `Mail (2 armor, bulky)`."),
    _split_at(),
]


class Result(Value):
    text: Paragraph
    gear: Things = ()
    money: Amount | None = None
    hp: Annotated[Amount | None, Field(description="Added to the maximum.")] = None


class BackgroundTable(Value):
    question: Line = ""
    results: Annotated[tuple[Result, ...], Field(min_length=1, max_length=MOST_RESULTS, description="All as likely.")]


def _not_blank(tables: object) -> object:
    """An editor also sends the table that it offers to add."""
    return [table for table in tables if table != {"results": []}] if isinstance(tables, list) else tables


class BackgroundFields(BaseModel, extra="forbid"):
    name: Name
    text: Paragraph = ""
    names: Annotated[tuple[Name, ...], Field(max_length=MAX_LIST), _split_at(",")] = ()
    money: Amount | None = None
    gear: Things = ()
    tables: Annotated[tuple[BackgroundTable, ...], Field(max_length=MOST_TABLES), BeforeValidator(_not_blank)] = ()


class Background(BackgroundFields, content.Content):
    kind: ClassVar[str] = "background"
    saved_by: ClassVar[str] = "background.save"
    section: ClassVar[str] = "backgrounds"

    @property
    def shown_emblem(self) -> str:
        return suiting("character", self.name)

    @classmethod
    def check_room(cls, act: Act) -> None:
        if len(act.all(cls)) > MOST_BACKGROUNDS:
            raise Refusal(f"A campaign can hold {MOST_BACKGROUNDS} backgrounds. Delete some first.")


class SaveBackground(Value):
    content: Id | None = None  # the one to replace
    fields: BackgroundFields


@action("background.save", Who.GM)
def save_background(act: Act, params: SaveBackground) -> None:
    """Add a background for new characters, or rewrite one."""
    content.save(act, Background, params.content, params.fields)
