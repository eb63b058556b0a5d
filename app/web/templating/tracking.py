"""Which facts a template reads, and which of them have changed.

A fact is a field of a view, or the answer to a question put to the fight, such as `fight.is_acting(id)`. Templates
are given a `TrackedView` in place of the table, the fight and each figure.
"""

import sys
from collections.abc import Hashable, Iterator, Mapping
from contextvars import ContextVar
from functools import partial
from types import MethodType, SimpleNamespace
from typing import Any, NamedTuple

from jinja2.runtime import Context

from app.rules.table.views import FigureView, TableView

PAGE, TABLE, FIGHT = "@page", "@table", "@fight"  # the keys of views, beside figures, which go by their ids
ANY_FIELD = "*"

Fact = Hashable
Question = tuple[str, tuple[Hashable, ...]]  # the name of a method, and its arguments


class Reader(NamedTuple):
    facts: "Facts"
    reads: set[Fact]


reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


def field_of(key: str, name: str) -> Fact:
    return sys.intern(f"{key}.{name}")  # thousands of parts read the same few


class TrackedView:
    """Always answers for the newest view, so that a piece can be drawn again with the arguments that it has."""

    __slots__ = ("view_key",)

    def __init__(self, key: str) -> None:
        self.view_key = key

    def __getattribute__(self, name: str) -> Any:
        if name == "view_key" or name[0] == "_":
            return object.__getattribute__(self, name)
        facts, reads = _current_reader()
        return facts.read(object.__getattribute__(self, "view_key"), name, reads)


class TrackingContext(Context):
    """Tracks a template's own variables."""

    def resolve_or_missing(self, key: str) -> Any:
        if (current := reader.get()) and key in vars(current.facts.views[PAGE]):
            current.reads.add(field_of(PAGE, key))
        return super().resolve_or_missing(key)


class Facts:
    """The newest views of one page."""

    def __init__(self) -> None:
        self.views: dict[str, Any] = {}
        self.tracked: dict[str, TrackedView] = {}
        self._answers: dict[Question, object] = {}

    def update(self, context: Mapping[str, Any]) -> set[Fact]:
        """Take newer views. Returns the facts that have changed."""
        before = self.views
        self.views = self._views_in(context)
        if not before:
            return set()
        changed = set(_changed_fields(before, self.views))
        if field_of(FIGHT, ANY_FIELD) in changed:
            changed |= self._drop_changed_answers()
        return changed

    def read(self, key: str, name: str, reads: set[Fact]) -> Any:
        view = self.views[key]
        value = getattr(view, name)
        if name in vars(view):
            reads.add(field_of(key, name))
        elif key == FIGHT and type(value) is MethodType:
            return partial(self._ask, name, reads)
        else:  # a property, which could depend on any field
            reads.add(field_of(key, ANY_FIELD))
        return value

    def _ask(self, method: str, reads: set[Fact], *arguments: Hashable) -> object:
        question = (method, arguments)
        reads.add(question)
        self._answers[question] = self._answer(question)
        return self._answers[question]

    def _answer(self, question: Question) -> object:
        method, arguments = question
        return getattr(self.views[FIGHT], method)(*arguments)

    def _drop_changed_answers(self) -> set[Question]:
        is_over = FIGHT not in self.views
        changed = {question for question, old in self._answers.items() if is_over or self._answer(question) != old}
        for question in changed:
            del self._answers[question]
        return changed

    def _views_in(self, context: Mapping[str, Any]) -> dict[str, Any]:
        table: TableView = context["table"]
        views: dict[str, Any] = {figure.id: figure for figure in table.characters + table.foes}
        if table.fight:
            views[FIGHT] = table.fight
        if self.tracked.keys() != {*views, TABLE}:
            self.tracked = {key: self.tracked.get(key) or TrackedView(key) for key in (*views, TABLE)}
        tracked = self.tracked
        on_the_table = {
            "characters": tuple([tracked[figure.id] for figure in table.characters]),
            "foes": tuple([tracked[figure.id] for figure in table.foes]),
            "fight": tracked.get(FIGHT),
            "figure": _figure,
        }
        character = context["character"]
        on_the_page = {"table": tracked[TABLE], "character": character and tracked[character.id]}
        views[TABLE] = SimpleNamespace(**vars(table) | on_the_table)
        views[PAGE] = SimpleNamespace(**{**context, **on_the_page})
        return views


def figure_id_of(value: Any) -> str | None:
    """If it is a figure's view, tracked or not. This is not noted as a read."""
    if type(value) is TrackedView:
        return None if value.view_key in (TABLE, FIGHT) else value.view_key
    return value.id if isinstance(value, FigureView) else None


def _current_reader() -> Reader:
    current = reader.get()
    assert current, "a tracked view is read only while a page is being drawn"
    return current


def _figure(figure_id: str | None) -> TrackedView | None:
    facts, reads = _current_reader()
    reads.add(field_of(figure_id or "", "id"))
    return facts.tracked.get(figure_id or "")


def _changed_fields(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[Fact]:
    for key in before.keys() | after.keys():
        if before.get(key) is after.get(key):
            continue
        old = getattr(before.get(key), "__dict__", {})
        new = getattr(after.get(key), "__dict__", {})
        # Most are the very same object, which is quicker to see.
        differing = [name for name, now in new.items() if (was := old.get(name, ...)) is not now and was != now]
        differing += old.keys() - new.keys()
        if differing:
            yield from [field_of(key, name) for name in (ANY_FIELD, *differing)]
