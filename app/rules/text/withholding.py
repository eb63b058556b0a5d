"""The GM's secrets in things other than books, such as an item's text: out of a view, and safe from a player's edit."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from app.rules.text.secrets import secrets_in, without_secrets

T = TypeVar("T")

_OPENINGS = (b"%%", b"<", b"[!", b":::")
# A name is not Markdown, so there a mark that is never closed is only text.
_WHOLE_SECRET = re.compile(r"%%.*%%|<!--.*-->|\[!\w.*\]|<\w+\s.*>.*</", re.DOTALL)
_PLAYERS_OWN = "notes"  # the field that they write in, and so must read whole


def may_hold_secrets(value: object) -> bool:
    """Far quicker than looking for them."""
    written = to_json(value, serialize_as_any=True, serialize_unknown=True)
    return any(map(written.__contains__, _OPENINGS))


def withheld(value: T) -> T:
    """A view, or any JSON, with the secrets taken out of all its text."""
    return _withheld(value) if may_hold_secrets(value) else value


def withheld_from(line: str) -> str:
    return without_secrets(line) if _WHOLE_SECRET.search(line) else line


def secret_part_of(line: str) -> str:
    return "" if withheld_from(line) == line else secrets_in(line)


def _withheld(value: Any, field: object = "") -> Any:
    """What holds no secret is shared and not copied, since most of a view is the same at every table."""
    shown = _without_secrets(value, field)
    return value if shown == value else shown


def _without_secrets(value: Any, field: object) -> Any:
    match value:
        case str():
            return without_secrets(value) if field == "text" else withheld_from(value)
        case BaseModel() | dict() if field == _PLAYERS_OWN:
            return value
        case BaseModel():
            return value.model_copy(update=_withheld(vars(value)))
        case dict():
            return {_withheld(name): _withheld(each, name) for name, each in value.items()}
        case tuple() if hasattr(value, "_make"):  # a named one
            return value._make(map(_withheld, value))
    return type(value)(map(_withheld, value)) if type(value) in (tuple, list) else value


def with_secrets_kept(old: Any, new: Any, field: str = "") -> Any:
    """What a player made of something, with the parts of its text that they could not see."""
    if old == new or type(old) is not type(new):
        return new
    if isinstance(new, str):
        hidden = secrets_in(old) if _withheld(old, field) != old else ""
        return old if new == _withheld(old, field) else new if hidden in new else f"{new}\n\n{hidden}".strip()
    if isinstance(new, BaseModel):
        return new.model_copy(
            update={name: with_secrets_kept(vars(old)[name], it, name) for name, it in vars(new).items()}
        )
    if isinstance(new, tuple):
        rows = {_key(row): row for row in old if isinstance(row, BaseModel)}
        return tuple(with_secrets_kept(rows.get(_key(row)), row) for row in new)
    return new


def _key(row: object) -> object:
    return getattr(row, "id", None) or withheld_from(getattr(row, "name", ""))
