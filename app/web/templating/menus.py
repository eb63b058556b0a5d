"""Menus are fetched when they open.

A menu is written beside its button, in `ui.menu`, but the page is drawn without it. To fetch one, the page is drawn
again as far as that menu. So a seat can fetch just the menus that its own page would offer it now.
"""

from collections.abc import Callable
from contextvars import ContextVar

from app.rules.core.errors import Missing

_wanted: ContextVar[str | None] = ContextVar("wanted menu", default=None)


class _Found(Exception):
    """Stops the drawing, with the menu's markup."""


def when_opened(menu_id: str, draw: Callable[..., str], *arguments: object) -> str:
    """For templates. It adds nothing to a page."""
    if menu_id == _wanted.get():
        raise _Found(draw(*arguments))
    return ""


def is_opening_a_menu() -> bool:
    """For templates, around what only menus need."""
    return _wanted.get() is not None


def find_menu(menu_id: str, draw_page: Callable[[], object]) -> str:
    token = _wanted.set(menu_id)
    try:
        draw_page()
    except _Found as found:
        return str(found.args[0])
    finally:
        _wanted.reset(token)
    raise Missing("That is no longer on the table.")
