"""Rolls that a character keeps at hand."""

from typing import ClassVar

from app.rules.core.documents import Document
from app.rules.core.values import Name


class SavedRoll(Document):
    kind: ClassVar[str] = "saved_roll"

    character: str
    name: Name
    expression: str
