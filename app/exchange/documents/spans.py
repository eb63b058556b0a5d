"""The words of one paragraph, heading or cell, with their emphasis, links, pictures and secrets."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from app.exchange.documents.elements import BLOCKS, Element
from app.exchange.documents.embedded import Embedded
from app.exchange.documents.escaping import COMMENT, HELD, LINK, STAR, escaped, visible
from app.rules.core.errors import Malformed
from app.rules.table.books.documents import MAX_BOOK_LENGTH
from app.rules.table.files.adventures import BOOK_TOO_LONG
from app.rules.text.parser import is_outside

LONGEST_ADDRESS = 500

_WEIGHT = re.compile(r"(?<![\w-])font-weight\s*:\s*(\w+)", re.IGNORECASE)
_SLANT = re.compile(r"(?<![\w-])font-style\s*:\s*(\w+)", re.IGNORECASE)
_HEAVY = {"bold", "bolder", "600", "700", "800", "900"}


class Style(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    address: str = ""
    is_secret: bool = False

    def within(self, element: Element) -> "Style":
        """Google Docs gives emphasis in `style` alone, and wraps a whole paste in a `b` that is not bold."""
        weight = _WEIGHT.search(element.get("style"))
        slant = _SLANT.search(element.get("style"))
        return Style(
            weight[1].lower() in _HEAVY if weight else self.is_bold or element.tag in ("b", "strong"),
            slant[1].lower() != "normal" if slant else self.is_italic or element.tag in ("i", "em", "cite"),
            _address(element.get("href")) if element.tag == "a" else self.address,
            self.is_secret or element.is_secret,
        )


class Run(NamedTuple):
    text: str
    style: Style
    picture: str = ""  # as Markdown


class Spans:
    def __init__(self, pictures: Embedded, reworded: Callable[[str], str]) -> None:
        self._pictures = pictures
        self._reworded = reworded
        self._length = 0

    def lines(self, nodes: Iterable[Element | str], style: Style, *, is_plain: bool = False) -> list[str]:
        """If `style` is secret, the caller has already opened a comment, and a second would close it."""
        held: list[str] = []
        parts = []
        for is_secret, runs in groupby(self._runs(nodes, style), lambda run: run.style.is_secret):
            text = self._linked(runs, held, is_plain=is_plain)
            is_an_aside = is_secret and not style.is_secret and text.strip()
            parts.append(f" {COMMENT} {' '.join(text.split())} {COMMENT} " if is_an_aside else text)
        self._length += sum(map(len, held))  # one link may lie over any number of paragraphs
        if self._length > MAX_BOOK_LENGTH:
            raise Malformed(BOOK_TOO_LONG)
        filling = iter(held)
        lines = (escaped(" ".join(line.split())) for line in "".join(parts).split("\n"))
        return [re.sub(HELD, lambda _: next(filling), line) for line in lines if line]

    def _runs(self, nodes: Iterable[Element | str], style: Style) -> Iterator[Run]:
        waiting = [(node, style) for node in nodes][::-1]
        while waiting:
            node, outer = waiting.pop()
            if isinstance(node, str):
                yield Run(re.sub(r"\s+", " ", node), outer)
            elif node.tag == "img":
                picture = self._pictures.placed(node.get("src"), node.get("alt"))
                yield Run(HELD if picture else "", Style(is_secret=outer.is_secret or node.is_secret), picture)
            elif node.tag == "br":
                yield Run("\n", outer)
            elif not _is_furniture(node):
                inner = outer.within(node)
                edge = [(Element("br"), outer)] if node.tag in BLOCKS else []
                waiting += [*edge, *((child, inner) for child in reversed(node.children)), *edge]

    def _linked(self, runs: Iterable[Run], held: list[str], *, is_plain: bool) -> str:
        parts = []
        for (address, is_a_picture), group in groupby(runs, lambda run: (run.style.address, bool(run.picture))):
            if is_a_picture:
                pictures = [run.picture for run in group]
                held += pictures
                parts.append(HELD * len(pictures))
                continue
            by_stars = groupby(group, lambda run: 0 if is_plain else 2 * run.style.is_bold + run.style.is_italic)
            text = _emphasised([(stars, self._words(its_runs)) for stars, its_runs in by_stars])
            if address and text.strip() and not is_plain:
                before, label, after = _edges(text, str.isspace)
                text = f"{before}{LINK}{' '.join(label.split())}{HELD}{after}"
                held.append(f"]({address})")
            parts.append(text)
        return _apart(parts)

    def _words(self, runs: Iterable[Run]) -> str:
        return visible(self._reworded("".join(run.text for run in runs)))


def _emphasised(pieces: list[tuple[int, str]]) -> str:
    """Stars count only where they hug a word, so spaces stay outside them, as does punctuation that touches a word."""
    pieces = [(stars, line) for stars, text in pieces for line in re.split("(\n)", text) if line]
    written = [" "]
    for (stars, text), (_, following) in zip(pieces, [*pieces[1:], (0, " ")], strict=False):
        before, words, after = _edges(text, str.isspace)
        if stars and ((not before and written[-1][-1].isalnum()) or (not after and following[0].isalnum())):
            before, words, after = _edges(text, lambda letter: not letter.isalnum())
        touches_stars = not before and written[-1].endswith(STAR)
        mark = STAR * stars if words and not touches_stars else ""
        written.append(f"{before}{mark}{words}{mark}{after}")
    return "".join(written[1:])


def _apart(parts: list[str]) -> str:
    """Two stretches of emphasis that touched would be read as one run of stars."""
    text = [""]
    for part in filter(None, parts):
        text.append(part.replace(STAR, "") if text[-1].endswith(STAR) and part.startswith(STAR) else part)
    return "".join(text)


def _edges(text: str, is_outer: Callable[[str], bool]) -> tuple[str, str, str]:
    start = next((at for at, letter in enumerate(text) if not is_outer(letter)), len(text))
    end = next((at for at in range(len(text), start, -1) if not is_outer(text[at - 1])), start)
    return text[:start], text[start:end], text[end:]


def _address(href: str) -> str:
    """Only one on the web is kept. Any other leads nowhere here, or is a script."""
    if not is_outside(href) or len(href) > LONGEST_ADDRESS:
        return ""
    address = quote(href, safe="/:?#@&=+,;%", errors="replace")
    return re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", address).replace("::", ":%3A")


def _is_furniture(element: Element) -> bool:
    """The page's name in its tab, or the sign by which a heading links to itself."""
    is_an_anchor = element.tag == "a" and "#" in element.get("href") and "a" not in element.holds
    return element.tag == "title" or (is_an_anchor and element.text().strip() in ("#", "¶", "§", "↑", "↩"))
