"""A stylesheet or script and all that it imports, as one file. The sources stay standard CSS and ES modules."""

import posixpath
import re
from collections.abc import Callable

Read = Callable[[str], str]

_CSS_COMMENT = re.compile(r"/\*.*?\*/\n*", re.DOTALL)
_CSS_REFERENCE = re.compile(r'@import "(?P<imported>[^"]+)";|url\("(?P<linked>\.[^"]+)"\)')
_IMPORT = re.compile(r'^import (?:(?P<names>\{[\w, ]+\}) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def joined_stylesheet(name: str, read: Read, address_of: Callable[[str], str]) -> str:
    def resolve(found: re.Match[str]) -> str:
        if found["imported"]:
            return joined_stylesheet(_beside(name, found["imported"]), read, address_of)
        return f'url("{address_of(_beside(name, found["linked"]))}")'

    return _CSS_REFERENCE.sub(resolve, _CSS_COMMENT.sub("", read(name)))


def joined_script(entry: str, read: Read) -> str:
    """Each module runs once, after those that it imports, in a scope of its own. A vendored script runs as it is."""
    parts: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        def resolve(found: re.Match[str]) -> str:
            add(imported := _beside(name, found["path"]), (*importers, name))
            return f"const {found['names']} = {_variable(imported)};" if found["names"] else ""

        if name in importers:
            raise ValueError(f"Modules cannot import each other in a circle: {' -> '.join([*importers, name])}")
        if name not in parts:
            parts[name] = read(name) if name.startswith("vendor/") else _scoped(name, _IMPORT.sub(resolve, read(name)))

    add(entry, ())
    return "\n".join(parts.values())


def _scoped(name: str, source: str) -> str:
    exported, source = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
    if other := _ANY_OTHER.search(source):
        raise ValueError(f"{name}: import {{ by, name }}, and export only functions and constants: {other[0]}")
    return f'var {_variable(name)} = (() => {{ "use strict";\n{source}return {{ {exported} }};\n}})();'


def _variable(name: str) -> str:
    return re.sub(r"\W", "_", name)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
