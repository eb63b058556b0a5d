"""HTML as a tree of bounded size. libxml2 reads it, and is stopped as soon as a limit is passed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from app.rules.core.errors import Malformed
from app.rules.table.books.documents import MAX_BOOK_LENGTH
from app.rules.table.files.adventures import BOOK_TOO_LONG
from app.rules.text.asides import is_a_gms_class

MAX_DEPTH = 200
MAX_TAGS = 200_000  # opening and closing
MAX_MARKUP = 10 * 2**20  # characters, apart from embedded pictures
MAX_BLOCKS = 50_000  # paragraphs, cells and the like, which cost far more than other tags

HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
LISTS = frozenset({"ul", "ol", "menu"})
BLOCKS = HEADINGS | LISTS | {"html", "body", "main", "article", "section", "header", "footer", "aside", "nav", "div"}
BLOCKS |= {"p", "pre", "blockquote", "hr", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary"}
BLOCKS |= {"table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "center", "address", "form", "fieldset"}
SECRET = "a secret"  # among what an element holds

_KNOWN = BLOCKS | {"title", "a", "b", "strong", "i", "em", "cite", "s", "del", "strike", "sup", "br", "img"}
_UNREAD = {"script", "style", "template", "noscript", "iframe", "noembed", "noframes", "svg", "select", "xml"}
_UNSEEN = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_CROPS = re.compile(r"overflow-(?:[xy]-)?hidden")  # a class that hides nothing
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=]*+(?=[\"')&])")
_IN_PARTS = "Import it in parts, or paste it as plain text."


@dataclass(slots=True)
class Element:
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)
    is_secret: bool = False
    holds: set[str] = field(default_factory=set)  # the tags inside it, at any depth

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    def number(self, attribute: str, default: int) -> int:
        written = self.get(attribute).strip()
        return int(written) if re.fullmatch(r"[0-9]{1,6}", written) else default

    def walk(self, skipping: frozenset[str] = frozenset()) -> Iterator["Element | str"]:
        """All that is inside it, in order. An element to be skipped is given without its contents."""
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            if isinstance(node, Element) and node.tag not in skipping:
                waiting += node.children[::-1]

    def find(self, *tags: str) -> Iterator["Element"]:
        return (node for node in self.walk() if isinstance(node, Element) and node.tag in tags)

    def text(self, skipping: frozenset[str] = frozenset()) -> str:
        return "".join(node for node in self.walk(skipping) if isinstance(node, str))


def parsed(html: str) -> Element:
    from lxml import etree  # only now: most servers never read a web page

    require_small(html)
    builder = _Builder()
    # `huge_tree` is for embedded pictures, each of which is one long attribute.
    parser = etree.HTMLParser(target=builder, encoding="utf-8", no_network=True, huge_tree=True)
    etree.fromstring(f"{html} ".encode(errors="replace"), parser)
    return builder.root


def require_small(*parts: str) -> None:
    if sum(html.count("<") for html in parts) > MAX_TAGS:
        raise Malformed(f"That has more than {MAX_TAGS:,} tags. {_IN_PARTS}")
    if sum(len(_EMBEDDED.sub("", html)) for html in parts) > MAX_MARKUP:
        raise Malformed(f"That has more than {MAX_MARKUP // 2**20} MB of HTML besides its pictures. {_IN_PARTS}")


class _Builder:
    """What lxml calls as it reads."""

    def __init__(self) -> None:
        self.root = Element("")
        self._open = [self.root]
        self._unread = 0  # how deep it is in a script or the like
        self._length = self._blocks = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise Malformed(f"That has tags nested more than {MAX_DEPTH} deep, or never closed. {_IN_PARTS}")
        self._blocks += tag in BLOCKS
        if self._blocks > MAX_BLOCKS:
            raise Malformed(f"That has more than {MAX_BLOCKS:,} paragraphs and cells. {_IN_PARTS}")
        # A tag that means nothing here is not named, or made-up names would fill every `holds` above it.
        element = Element(tag if tag in _KNOWN else "span", attributes, is_secret=_is_secret(tag, attributes))
        if self._unread or tag in _UNREAD:
            self._unread += 1
        else:
            self._open[-1].children.append(element)
        self._open.append(element)

    def end(self, tag: str) -> None:
        element = self._open.pop()
        if self._unread:
            self._unread -= 1
        else:
            self._open[-1].holds |= {element.tag, *element.holds, *([SECRET] if element.is_secret else [])}

    def data(self, text: str) -> None:
        if self._unread:
            return
        self._length += len(text.strip()) or 1
        if self._length > MAX_BOOK_LENGTH:
            raise Malformed(BOOK_TOO_LONG)
        self._open[-1].children.append(text)

    def close(self) -> None:
        """lxml requires it."""


def _is_secret(tag: str, attributes: Mapping[str, str]) -> bool:
    if not attributes or tag in ("html", "body"):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('data-visibility', '')}"
    is_named_so = is_a_gms_class(_CROPS.sub("", names))
    return is_named_so or "hidden" in attributes or bool(_UNSEEN.search(attributes.get("style", "")))
