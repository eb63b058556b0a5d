"""What this campaign calls things. Stored keys never change."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from app.rules.core.act import Act
from app.rules.core.documents import Document, Table
from app.rules.core.values import Line, Name

Look = Literal["", "rust", "teal", "violet", "sea", "forest", "gold"]


class Labels(Document):
    """A campaign has one only once something has been renamed."""

    kind: ClassVar[str] = "labels"

    id: str = "labels"
    money: Name = "coins"
    title: Line = ""  # of the game
    look: Look = ""
    names: Mapping[str, Name] = {}  # by the key of a `Term`
    fields: tuple[Name, ...] = ()  # on every sheet
    built_in_characters: bool = True
    preset: Line = ""  # the shipped one that it began with

    def amount(self, money: int) -> str:
        """ "35 coins" or, where money has a sign, "$35"."""
        if not any(char.isalpha() for char in self.money):
            return f"{self.money}{money:,}"
        return f"{money:,} {self.money.removesuffix('s') if money == 1 else self.money}"


_USUAL = Labels()


def labels_of(table: Act | Table) -> Labels:
    return table.find(Labels, Labels.kind) or _USUAL


def labels_to_change(act: Act) -> Labels:
    return act.find(Labels, Labels.kind) or act.add(Labels())
