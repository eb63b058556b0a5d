"""A long list, sent a screenful at a time."""

from collections.abc import Iterable
from typing import Any, TypeVar

from app.rules.core.values import Count, Id, Line, Value

T = TypeVar("T")


AT_ONCE = 12


class Browsing(Value):
    q: Line = ""
    book: Id | None = None
    skip: Count = 0


class Screenful(Value):
    asked: Browsing
    total: int
    at_once: int = AT_ONCE


def screenful_of(found: Iterable[T], params: Browsing, at_once: int = AT_ONCE) -> tuple[list[T], dict[str, Any]]:
    """After the last of a screenful has been deleted, the one before it."""
    everything = list(found)
    skip = min(params.skip, max(len(everything) - 1, 0) // at_once * at_once)
    asked = params.model_copy(update={"skip": skip})
    return everything[skip : skip + at_once], {"asked": asked, "at_once": at_once, "total": len(everything)}
