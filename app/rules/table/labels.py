"""What this campaign calls things. Stored keys never change."""

from typing import ClassVar

from app.rules.core.act import Act
from app.rules.core.documents import Document, Table
from app.rules.core.values import Name


class Labels(Document):
    """A campaign has one only once something has been renamed."""

    kind: ClassVar[str] = "labels"

    id: str = "labels"
    money: Name = "coins"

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
