"""Drawing a page's regions, and then again just the parts whose facts have changed.

A template can set part of itself apart, with `piece` or `list_item`. That part is then drawn again alone, and left out
when only its surroundings change. So a hit costs a few numbers, and not six whole pages.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple

from jinja2 import Template
from jinja2.runtime import Macro
from markupsafe import Markup

from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.table.views import FigureView
from app.web.templating.tracking import (
    ANY_FIELD,
    PAGE,
    Fact,
    Facts,
    Reader,
    TrackedView,
    field_of,
    figure_id_of,
    reader,
)
from app.web.templating.words import current_words


class Redrawn(NamedTuple):
    id: str
    markup: str
    is_whole_element: bool = False  # and not only its contents


@dataclass(slots=True)
class Part:
    """A region, a piece or a list item, as it was last drawn."""

    id: str
    draw: Callable[..., str]
    arguments: tuple[object, ...] = ()
    is_whole_element: bool = False
    reads: tuple[Fact, ...] = ()
    children: tuple["Part", ...] = ()

    def shows_any(self, facts: set[Fact]) -> bool:
        return not facts.isdisjoint(self.reads) or any(child.shows_any(facts) for child in self.children)


@dataclass(slots=True)
class RenderFrame:
    """One part, while it is being drawn."""

    part: Part
    drawing: "Drawing | None" = None  # None for a page that is drawn only once
    before: dict[str, Part] = field(default_factory=dict)  # the children that the browser already has
    children: dict[str, Part] = field(default_factory=dict)

    def draw_child(self, child: Part) -> str | None:
        """None if the browser has it as it is."""
        if self.drawing is None:
            self.children[child.id] = child
            return _draw_untracked(child)
        old = self.before.get(child.id)
        if (
            old
            and (old.draw, old.arguments) == (child.draw, child.arguments)
            and not old.shows_any(self.drawing.changed)
        ):
            self.children[child.id] = old
            return None
        child.children = old.children if old else ()
        self.children[child.id] = child
        return self.drawing.draw(child)


_frame: ContextVar[RenderFrame | None] = ContextVar("render frame", default=None)


class Drawing:
    """What one page shows."""

    def __init__(self, regions: Mapping[str, Template]) -> None:
        self.changed: set[Fact] = set()
        self._facts = Facts()
        self._regions = [Part(name, template.render) for name, template in regions.items()]

    def update(self, context: Mapping[str, Any]) -> list[Redrawn]:
        """The elements that have changed. The first time, that is every region."""
        is_first = not self._facts.views
        self.changed = self._facts.update(context)
        if is_first:
            return [Redrawn(region.id, self.draw(region)) for region in self._regions]
        return [self._redrawn(part) for part in _stale(self._regions, self.changed)] if self.changed else []

    def draw(self, part: Part) -> str:
        if figure := self._only_figure_of(part):
            part.reads = (field_of(figure.id, ANY_FIELD),)
            return of_one_view(part.draw, figure)
        frame = RenderFrame(part, self, {child.id: child for child in part.children})
        arguments = part.arguments if isinstance(part.draw, Macro) else (vars(self._facts.views[PAGE]),)
        reads: set[Fact] = set()
        markup = _call_within(frame, Reader(self._facts, reads), part.draw, *arguments)
        part.reads = _shared(frozenset(reads))
        part.children = tuple(frame.children.values())
        return markup

    def _redrawn(self, part: Part) -> Redrawn:
        return Redrawn(part.id, self.draw(part), part.is_whole_element)

    def _only_figure_of(self, part: Part) -> FigureView | None:
        if len(part.arguments) != 1 or type(argument := part.arguments[0]) is not TrackedView:
            return None
        view = self._facts.views[argument.view_key]
        return view if isinstance(view, FigureView) else None


@lru_cache(maxsize=256)
def _shared(reads: frozenset[Fact]) -> tuple[Fact, ...]:
    """A part reads the same facts on every page that shows it, so a table's streams keep one list between them."""
    return tuple(reads)


def _stale(parts: Iterable[Part], changed: set[Fact]) -> list[Part]:
    """The outermost of the parts that read what has changed."""
    found = []
    for part in parts:
        if not changed.isdisjoint(part.reads):
            found.append(part)
        elif part.children:
            found += _stale(part.children, changed)
    return found


def draw_once(name: str, region: Template, context: Mapping[str, Any]) -> str:
    """The same markup as a `Drawing` gives, without the work of tracking what it reads."""
    return _call_within(RenderFrame(Part(name, region.render)), None, region.render, context)


def _draw_untracked(part: Part) -> str:
    if len(part.arguments) == 1 and isinstance(figure := part.arguments[0], FigureView):
        return of_one_view(part.draw, figure)
    return _call_within(RenderFrame(part), None, part.draw, *part.arguments)


def piece(macro: Macro, *arguments: object) -> Markup:
    """For templates. The macro must get all that it shows through its arguments."""
    if (frame := _frame.get()) is None:
        return Markup(macro(*arguments))
    name = " ".join([frame.part.id, macro.name, *filter(None, map(figure_id_of, arguments))])
    while (piece_id := _piece_id(name)) in frame.children:
        name += "+"
    if (markup := frame.draw_child(Part(piece_id, macro, arguments))) is None:
        return Markup(f'<ts-piece id="{piece_id}" data-unchanged></ts-piece>')
    return Markup(f'<ts-piece id="{piece_id}">{markup}</ts-piece>')


@lru_cache(maxsize=256)
def _piece_id(name: str) -> str:
    return "p" + blake2s(name.encode(), digest_size=6).hexdigest()


def list_item(item_id: str, macro: Macro, *arguments: object) -> Markup:
    """As `piece`, for a macro that draws one `<li>` with this id. A list may hold no other element."""
    if (frame := _frame.get()) is None:
        return Markup(macro(*arguments))
    if (markup := frame.draw_child(Part(item_id, macro, arguments, is_whole_element=True))) is None:
        return Markup('<li id="{}" data-unchanged></li>').format(item_id)
    return Markup(markup)


@dataclass(frozen=True, eq=False)
class ByIdentity:
    """A key for a view, which would be slow to compare field by field."""

    view: Value

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.view is self.view


def of_one_view(macro: Callable[..., str], view: Value) -> str:
    """For a macro that shows nothing but one view. It is the same wherever it stands, so it is drawn only once."""
    return _drawn_from(macro, ByIdentity(view), current_words.get())


@lru_cache(maxsize=256)
def _drawn_from(macro: Callable[..., str], key: ByIdentity, words: Words) -> str:
    return _call_within(None, None, macro, key.view)


@lru_cache(maxsize=512, typed=True)
def remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For a macro that shows nothing but a few plain values, such as the face of a die."""
    return macro(*arguments)


def _call_within(
    frame: RenderFrame | None, its_reader: Reader | None, draw: Callable[..., str], *arguments: object
) -> str:
    frame_token = _frame.set(frame)
    reader_token = reader.set(its_reader)
    try:
        return draw(*arguments)
    finally:
        reader.reset(reader_token)
        _frame.reset(frame_token)
