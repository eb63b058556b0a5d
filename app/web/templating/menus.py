"""Menus are fetched when they open.

A menu is written beside its button, in `ui.menu`, but the page is drawn without it. To fetch one, the page's parts are
drawn again until one has it. So a seat can fetch just the menus that its own page would offer it now.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass

from app.rules.core.errors import Missing


@dataclass
class WantedMenu:
    id: str
    markup: str | None = None


_wanted: ContextVar[WantedMenu | None] = ContextVar("wanted menu", default=None)


def when_opened(menu_id: str, draw: Callable[..., str], *arguments: object) -> str:
    """For templates. It adds nothing to a page."""
    wanted = _wanted.get()
    if wanted and wanted.id == menu_id and wanted.markup is None:
        wanted.markup = draw(*arguments)
    return ""


def is_opening_a_menu() -> bool:
    """For templates, around what only menus need."""
    return _wanted.get() is not None


def find_menu(menu_id: str, parts: Iterable[Callable[[], object]]) -> str:
    wanted = WantedMenu(menu_id)
    token = _wanted.set(wanted)
    try:
        for draw in parts:
            draw()
            if wanted.markup is not None:
                return wanted.markup
    finally:
        _wanted.reset(token)
    raise Missing("That is no longer on the table.")
