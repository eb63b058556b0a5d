"""Drawing a page's regions, and then again just the parts whose facts have changed.

Templates get stand-ins for the table's view, which note each field that they read. A region is drawn again when one
of its fields changes. A template can set part of itself apart, as `piece(macro, arguments…)`: that part is then drawn
again alone, and left out when only its surroundings change. So a hit costs a few numbers, and not six whole pages.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2s
from types import SimpleNamespace
from typing import Any

from jinja2 import Template
from jinja2.runtime import Macro
from markupsafe import Markup

from app.rules.table.views import FigureView, TableView
from app.web.quick_jinja import QuickContext

PAGE, TABLE, FIGHT = "@page", "@table", "@fight"  # what fields are read from, beside figures, which go by their ids
ANYTHING = "*"


@dataclass(slots=True)
class Part:
    id: str
    draw: Callable[..., str]
    arguments: tuple[object, ...] = ()
    reads: tuple[str, ...] = ()
    pieces: tuple["Part", ...] = ()

    def shows_any(self, facts: set[str]) -> bool:
        return not facts.isdisjoint(self.reads) or any(piece.shows_any(facts) for piece in self.pieces)


@dataclass(slots=True)
class Pen:
    """One part, while it is being drawn."""

    drawing: "Drawing"
    part: Part
    before: dict[str, Part]  # the pieces that the browser already has
    reads: set[str] = field(default_factory=set)
    pieces: dict[str, Part] = field(default_factory=dict)


_pen: ContextVar[Pen | None] = ContextVar("pen", default=None)


class StandIn:
    """Always answers for the newest view, so that a piece can be drawn again with the arguments that it has."""

    __slots__ = ("_key",)

    def __init__(self, key: str) -> None:
        self._key = key

    def __getattribute__(self, name: str) -> Any:
        if name[0] == "_":
            return object.__getattribute__(self, name)
        pen, key = _pen.get(), object.__getattribute__(self, "_key")
        assert pen, "a stand-in is only read while drawing"
        view = pen.drawing.views[key]
        pen.reads.add(f"{key}.{name if name in view.__dict__ else ANYTHING}")
        return getattr(view, name)


class NotingContext(QuickContext):
    def resolve_or_missing(self, key: str) -> Any:
        if (pen := _pen.get()) and key in pen.drawing.views[PAGE].__dict__:
            pen.reads.add(f"{PAGE}.{key}")
        return super().resolve_or_missing(key)


class Drawing:
    """What one page shows."""

    def __init__(self, regions: Mapping[str, Template]) -> None:
        self.views: dict[str, Any] = {}
        self.changed: set[str] = set()
        self._regions = [Part(name, template.render) for name, template in regions.items()]
        self._stand_ins: dict[str, StandIn] = {}

    def update(self, context: Mapping[str, Any]) -> list[tuple[str, str]]:
        """The elements whose contents have changed, by id. The first time, that is every region."""
        before, self.views = self.views, self._views(context)
        if not before:
            return [(region.id, self.draw(region)) for region in self._regions]
        self.changed = set(_changed(before, self.views))
        return [redrawn for region in self._regions for redrawn in self._redraw(region)] if self.changed else []

    def draw(self, part: Part) -> str:
        if len(part.arguments) == 1 and isinstance(view := self._view_behind(part.arguments[0]), FigureView):
            part.reads = (sys.intern(f"{view.id}.{ANYTHING}"),)
            return _of_one_figure(part.draw, view)
        pen = Pen(self, part, {piece.id: piece for piece in part.pieces})
        token = _pen.set(pen)
        try:
            markup = part.draw(*part.arguments) if isinstance(part.draw, Macro) else part.draw(vars(self.views[PAGE]))
        finally:
            _pen.reset(token)
        part.reads, part.pieces = tuple(map(sys.intern, pen.reads)), tuple(pen.pieces.values())
        return markup

    def _redraw(self, part: Part) -> Iterator[tuple[str, str]]:
        if not self.changed.isdisjoint(part.reads):
            yield part.id, self.draw(part)
        else:
            for piece in part.pieces:
                if piece.pieces or not self.changed.isdisjoint(piece.reads):
                    yield from self._redraw(piece)

    def _views(self, context: Mapping[str, Any]) -> dict[str, Any]:
        table: TableView = context["table"]
        views: dict[str, Any] = {figure.id: figure for figure in table.characters + table.foes}
        if table.fight:
            views[FIGHT] = table.fight
        if self._stand_ins.keys() != {*views, TABLE}:
            self._stand_ins = {key: self._stand_ins.get(key) or StandIn(key) for key in (*views, TABLE)}
        stand_ins, character = self._stand_ins, context["character"]
        on_the_table = {
            "characters": tuple([stand_ins[figure.id] for figure in table.characters]),
            "foes": tuple([stand_ins[figure.id] for figure in table.foes]),
            "fight": stand_ins.get(FIGHT),
            "figure": _figure,
        }
        on_the_page = {"table": stand_ins[TABLE], "character": character and stand_ins[character.id]}
        views[TABLE] = SimpleNamespace(**vars(table) | on_the_table)
        views[PAGE] = SimpleNamespace(**{**context, **on_the_page})
        return views

    def _view_behind(self, argument: object) -> object:
        return self.views[argument._key] if type(argument) is StandIn else None


def piece(macro: Macro, *arguments: object) -> Markup:
    """For templates. The macro must get all that it shows through its arguments."""
    if (pen := _pen.get()) is None:
        return Markup(macro(*arguments))
    name = " ".join([pen.part.id, macro.name, *[each._key for each in arguments if type(each) is StandIn]])
    while (piece_id := "p" + blake2s(name.encode(), digest_size=6).hexdigest()) in pen.pieces:
        name += "+"
    part = pen.pieces[piece_id] = pen.before.get(piece_id) or Part(piece_id, macro)
    drawn_before = piece_id in pen.before and (part.draw, part.arguments) == (macro, arguments)
    if drawn_before and not part.shows_any(pen.drawing.changed):
        return Markup(f'<ts-piece id="{piece_id}" data-unchanged></ts-piece>')
    part.draw, part.arguments = macro, arguments
    return Markup(f'<ts-piece id="{piece_id}">{pen.drawing.draw(part)}</ts-piece>')


def _figure(figure_id: str | None) -> StandIn | None:
    pen = _pen.get()
    assert pen
    pen.reads.add(f"{figure_id}.id")
    return pen.drawing._stand_ins.get(figure_id or "")


@lru_cache(maxsize=256)
def _of_one_figure(macro: Callable[..., str], figure: FigureView) -> str:
    """The same wherever it stands, and for every seat that has this view of the figure."""
    token = _pen.set(None)
    try:
        return macro(figure)
    finally:
        _pen.reset(token)


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for key in before.keys() | after.keys():
        if before.get(key) is not after.get(key):
            old, new = (getattr(views.get(key), "__dict__", {}) for views in (before, after))
            if old != new:
                yield f"{key}.{ANYTHING}"
                for name in old.keys() | new.keys():
                    if old.get(name, ...) is not new.get(name, ...) and old.get(name, ...) != new.get(name, ...):
                        yield f"{key}.{name}"
