"""A form's flat fields as an action's nested parameters, and back.

    sheet.abilities.str    a key inside a key
    attacks.0.name         a numbered row of a list
    commit[a1b2].mode      a row of a list, named by the id of what it is about
    combatants[]           one more item of a list

A field left empty is left out, unless its name ends in one of these:

    :text    it is sent as empty text
    :null    it is sent as null
    :list    it is sent as an empty list, which other fields may fill
    :key     the whole row or object that it is in is left out

A field that ends in `:drop` is a tick box. If it is sent, the whole row that it is in is left out.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from app.rules.core.errors import Malformed
from app.rules.core.values import Json

Fields = list[tuple[str, str]]

MAX_DEPTH = 8

_NAMED_ROW = re.compile(r"^[^\[]+\[[\w-]+\]")


def nest(fields: Iterable[tuple[str, str]]) -> Json:
    root: Json = {}
    blank_rows = []
    row_numbers: dict[str, int] = {}
    for position, (field, value) in enumerate(fields):
        name, _, when_empty = field.partition(":")
        if row := _NAMED_ROW.match(name):
            number = row_numbers.setdefault(row[0], position)
            name = f"{row[0].partition('[')[0]}.{number}{name[row.end() :]}"
        *path, last = name.replace("[]", f".{position}").split(".")
        if when_empty == "drop" and path:
            blank_rows.append(path)
        elif value.strip():
            _parent(root, path)[last] = value
        elif when_empty == "list":
            _parent(root, [*path, last]).setdefault("0", _NO_ROW)
        elif when_empty == "key" and path:
            blank_rows.append(path)
        elif when_empty in ("text", "null"):
            _parent(root, path)[last] = "" if when_empty == "text" else None
    for *path, last in blank_rows:
        _parent(root, path)[last] = _NO_ROW
    return {key: _with_lists(value) for key, value in root.items() if value is not _NO_ROW}


def flatten(params: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in params.items():
        if isinstance(value, str):
            yield f"{prefix}{key}", value
        elif isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield from flatten({str(index): item for index, item in enumerate(value)}, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key}", str(value).lower() if isinstance(value, bool) else str(value)


_NO_ROW: Any = object()


def _parent(root: Json, path: list[str]) -> Json:
    node = root
    for key in path:
        if node.get(key, _NO_ROW) is _NO_ROW:
            node[key] = {}
        node = node[key]
        if not isinstance(node, dict) or len(path) > MAX_DEPTH:
            raise Malformed("That form could not be read. Reload the page and try again.")
    return node


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    kept = {key: _with_lists(value) for key, value in node.items() if value is not _NO_ROW}
    # Row numbers are short, which tells them from an id that happens to be all digits.
    if node and all(key.isdecimal() and len(key) < 5 for key in node):
        return [kept[key] for key in sorted(kept, key=int)]
    return kept
