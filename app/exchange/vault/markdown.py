"""People's writing as Obsidian's Markdown.

It is written afresh from the tree that Tableside draws, so Obsidian shows the same: HTML, tags, queries and links to
missing notes stay words, and no picture is fetched from elsewhere.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from textwrap import indent
from urllib.parse import quote, unquote

from markdown_it.tree import SyntaxTreeNode

from app.exchange.documents.escaping import LineOpenings, escaped, visible
from app.rules.text.markdown_limits import excess
from app.rules.text.parser import is_outside
from app.rules.text.tree import PLAIN, blocks_of, tokens_of

_OBSIDIANS_OWN = re.compile(r"[#$|]|=(?==)")  # tags, formulas, cells and highlights
_EMPHASIS = {"em": "*", "strong": "**", "s": "~~", "secret": "=="}
_IN_AN_ADDRESS = "/:?#@!&'*+,;=%"


def words(text: str) -> str:
    """For within a line."""
    return _OBSIDIANS_OWN.sub(r"\\\g<0>", escaped(visible(text)))


def paragraph(line: str) -> str:
    """Of words that are escaped already, so that they do not begin a list, a heading or a quotation."""
    return LineOpenings().escaped(line.strip())


def link(file_name: str, label: str) -> str:
    """A label cannot be escaped inside a link, so one with marks in it gives way to the file's name."""
    is_plain = words(label) == label and "\n" not in label
    return f"[[{file_name}|{label}]]" if is_plain and label != file_name else f"[[{file_name}]]"


@dataclass(frozen=True)
class Writer:
    linked: Callable[[str], str]  # escapes some words, and links the names among them
    pictures: Mapping[str, str]  # the file names of those that may be shown, by id

    def markdown(self, text: str) -> str:
        if excess(text):
            return self._as_typed(text)
        if all(block.kind != PLAIN for block in blocks_of(text)):
            return self._parsed(text)
        return "\n\n".join((self._as_typed if it.kind == PLAIN else self._parsed)(it.text) for it in blocks_of(text))

    def _as_typed(self, text: str) -> str:
        return "\n".join(paragraph(words(line)) for line in text.splitlines())

    def _parsed(self, text: str) -> str:
        return self._blocks(SyntaxTreeNode(tokens_of(text)).children)

    def _blocks(self, nodes: Iterable[SyntaxTreeNode], between: str = "\n\n") -> str:
        return between.join(filter(None, map(self._block, nodes)))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "heading":
                return "#" * min(int(node.tag[1]) + 1, 6) + " " + " ".join(self._inline(node).split())
            case "bullet_list":
                return "\n".join(self._item("- ", item) for item in node.children)
            case "ordered_list":
                numbered = enumerate(node.children, int(node.attrs.get("start", 1)))
                return "\n".join(self._item(f"{number}. ", item) for number, item in numbered)
            case "blockquote":
                return "\n".join(f"> {line}".rstrip() for line in self._blocks(node.children).split("\n"))
            case "table":
                head, *body = (self._row(row) for part in node.children for row in part.children)
                return "\n".join([head, "|" + " --- |" * len(node.children[0].children[0].children), *body])
            case "fence":  # without its language, which could name a plug-in that runs it
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", node.content))])
                return f"{fence}\n{node.content.rstrip()}\n{fence}"
            case "hr":
                return "***"
        return "\n".join(map(paragraph, self._inline(node).splitlines()))

    def _item(self, marker: str, item: SyntaxTreeNode) -> str:
        return marker + indent(self._blocks(item.children, "\n"), " " * len(marker)).lstrip()

    def _row(self, row: SyntaxTreeNode) -> str:
        cells = (re.sub(r"(?<!\\)\|", r"\\|", self._inline(cell)) for cell in row.children)
        return f"| {' | '.join(cells)} |"

    def _inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return self.linked(node.content)
            case "code_inline":  # as words, since plug-ins run what is in backticks
                return words(node.content)
            case "softbreak" | "hardbreak":
                return "\n"
            case "image":
                picture = self.pictures.get(unquote(str(node.attrs["src"])).removeprefix("picture:"))
                return f"![[{picture}]]" if picture else words(f"[{node.content or 'A picture'}]")
            case "link" if is_outside(address := str(node.attrs["href"])):
                label = "".join(leaf.content for leaf in node.walk() if leaf.type in ("text", "code_inline"))
                return f"[{words(label)}]({quote(address, _IN_AN_ADDRESS)})"
        mark = _EMPHASIS.get(node.type, "")
        return mark + side_by_side(map(self._inline, node.children)) + mark


def side_by_side(pieces: Iterable[str]) -> str:
    """Two pieces that are harmless apart could make a mark together: “!” and a link would embed it."""
    written = ""
    for piece in filter(None, pieces):
        joins_up = written[-1:] + piece[0] in ("![", "%%", "==", "~~") or written.endswith("<")
        written += "&#8203;" + piece if joins_up else piece
    return written
