"""A stylesheet and all that it imports, as one file. The sources stay standard CSS."""

import posixpath
import re
from collections.abc import Callable

_COMMENT = re.compile(r"/\*.*?\*/\n*", re.DOTALL)
_REFERENCE = re.compile(r'@import "(?P<imported>[^"]+)";|url\("(?P<linked>\.[^"]+)"\)')


def joined_stylesheet(name: str, read: Callable[[str], str], address_of: Callable[[str], str]) -> str:
    def resolve(found: re.Match[str]) -> str:
        if found["imported"]:
            return joined_stylesheet(_beside(name, found["imported"]), read, address_of)
        return f'url("{address_of(_beside(name, found["linked"]))}")'

    return _REFERENCE.sub(resolve, _COMMENT.sub("", read(name)))


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
