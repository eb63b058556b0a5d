"""Conditions as a seat sees them."""

from collections.abc import Iterator

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.matching import folded
from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.core.words import plural
from app.rules.table.figures import Figure
from app.rules.table.hooks import Hooks
from app.rules.table.time.clock import Clock
from app.rules.table.time.conditions.catalogue import KnownCondition, OwnCondition, known_conditions
from app.rules.table.time.conditions.effects import effects_in_words
from app.rules.table.time.conditions.marks import Condition, marks_on


class ConditionView(Value):
    id: str
    name: str
    left: str | None
    does: str = ""  # its effects and what ends it, in words
    can_shake_off: bool = False  # an action may end it


def condition_views(game: Hooks, table: Table, figure: Figure, viewer: Viewer) -> tuple[ConditionView, ...]:
    return tuple(
        ConditionView(
            id=mark.id,
            name=mark.name,
            left=mark.until and table.one(Clock).until(mark.until),
            does=" · ".join(_facts_of(game, table, mark, viewer)),
            can_shake_off=bool(mark.effects.save and mark.effects.save_takes_action) and figure.can_act,
        )
        for mark in marks_on(table, figure)
    )


def _facts_of(game: Hooks, table: Table, mark: Condition, viewer: Viewer) -> Iterator[str]:
    yield from effects_in_words(game, game.words(table), mark.effects_known_to(game, viewer))
    if mark.source and (source := table.find(Figure, mark.source)) and source.visible_to(viewer):
        yield f"ends when {source.name} falls"


class KnownView(Value):
    name: str
    does: str
    is_own: bool  # the campaign's, and not the game's


def known_views(table: Table, game: Hooks) -> tuple[KnownView, ...]:
    words = game.words(table)
    return tuple(
        KnownView(
            name=known.name,
            does=" · ".join(_promises_of(game, words, known)),
            is_own=isinstance(known, OwnCondition),
        )
        for known in sorted(known_conditions(game, table), key=lambda known: folded(known.name))
    )


def _promises_of(game: Hooks, words: Words, known: KnownCondition) -> Iterator[str]:
    yield from effects_in_words(game, words, known.effects)
    if known.lasts:
        yield f"lasts {plural(known.lasts, known.unit or 'round')}"
    if known.ends_with_source:
        yield "ends when whoever caused it falls"
