"""A text as a tree: its blocks, and the words of each paragraph. Whatever reads a book starts from here."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from app.rules.text.asides import MARK, Masked, masked
from app.rules.text.callouts import CALLOUT, is_open_callout
from app.rules.text.markdown_limits import excess
from app.rules.text.parser import DEEPEST, MARKDOWN, block_tokens, is_outside
from app.rules.text.secrets import without_secrets

PICTURE = re.compile(r"!\[(?P<caption>[^\[\]]{0,200})\]\(picture:(?P<id>[0-9a-f]{32})\)")
NO_BUTTON = "\0"  # stands for each letter of a link to the web
PLAIN = "plain"  # the kind of a block that is too heavy or too deep to be drawn as Markdown


class Block(NamedTuple):
    kind: str  # as markdown-it names it: "paragraph", "blockquote", "table", "bullet_list", "fence" and so on
    text: str  # its Markdown
    items: tuple[str, ...] = ()  # of a list, each with the lists inside it
    is_secret: bool = False  # all of it


@lru_cache(maxsize=1_024)
def blocks_of(text: str) -> tuple[Block, ...]:
    """Those at the top of the tree. A comment that stands alone gives the blocks that are in it."""
    whole = masked(text)
    lines = whole.text.split("\n")

    def written(token: Token) -> str:
        return "\n".join(lines[slice(*token.map or (0, 0))]).rstrip()

    blocks = []
    for top, *inside in _by_top(block_tokens(whole.text)):
        if mark := MARK.fullmatch(written(top).strip()):
            words = whole.asides[int(mark[1])].words
            inner = [Block("paragraph", words)] if masked(words).asides else blocks_of(words)
            blocks += [block._replace(is_secret=True) for block in inner]
            continue
        source = whole.restored(written(top))
        is_drawable = not excess(source) and all(token.level < DEEPEST - 1 for token in inside)
        items = (whole.restored(written(each)) for each in inside if (each.type, each.level) == ("list_item_open", 1))
        kind = top.type.removesuffix("_open") if is_drawable else PLAIN
        blocks.append(Block(kind, source, tuple(items), not without_secrets(source).strip()))
    return tuple(blocks)


def _by_top(tokens: list[Token]) -> Iterator[list[Token]]:
    starts = [at for at, token in enumerate(tokens) if token.level == 0 and token.nesting >= 0]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def tokens_of(text: str) -> list[Token]:
    """The whole tree, to be drawn. What is secret is in it, between `secret_open` and `secret_close`."""
    whole = masked(text)
    env: dict[str, object] = {}
    tokens = block_tokens(whole.text, env)
    quotes: list[Token] = []
    task = ""
    for token in tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            quotes.pop()
        elif "checked" in token.meta:
            task = "☑ " if token.meta.pop("checked") else "☐ "
        elif token.type == "inline":
            content = _with_callout_titles(token.content, quotes[-1] if quotes else None)
            token.children = list(_with_asides(_inline(task + content, env), whole, env))
            task = ""
        elif token.type in ("fence", "definition"):
            token.content = whole.restored(token.content or "[{label}]: {url} {title}".format_map(token.meta))
            token.type = "fence"
    return tokens


def _inline(content: str, env: dict[str, object]) -> list[Token]:
    return MARKDOWN.parseInline(content, env)[0].children or []


def _with_callout_titles(content: str, quote: Token | None) -> str:
    callout = CALLOUT.match(content)
    if callout is None or quote is None:
        return content
    if not is_open_callout(callout):
        quote.attrSet("class", "secret")
    title = callout["title"].strip()
    is_a_title = "\n" in content and title and "*" not in title
    return ((f"**{title}**" if is_a_title else title) + content[callout.end() :]).lstrip("\n")


def _with_asides(children: list[Token], whole: Masked, env: dict[str, object]) -> Iterator[Token]:
    for child in children:
        if child.type == "image":
            child.content = MARK.sub("", child.content)
        if child.type not in ("text", "code_inline"):
            yield child
            continue
        for at, part in enumerate(MARK.split(child.content)):
            if at % 2 == 0:
                yield child.copy(content=part)
            elif words := whole.asides[int(part)].words:
                yield Token("secret_open", "span", 1, attrs={"class": "secret"})
                yield from _inline(words, env)
                yield Token("secret_close", "span", -1)


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Paragraph(NamedTuple):
    """The words of a paragraph, a heading or a table's cell."""

    text: str  # without marks, and with a line feed for a break
    links: tuple[Link, ...]  # those that stay in the campaign
    asides: tuple[range, ...]  # where the GM's comments are in the text
    is_a_title: bool
    column: str | None  # of a cell, the title above it

    def open_letters(self, start: int = 0, end: int | None = None) -> list[int]:
        """The positions of those that are in no aside, without the space that one leaves."""
        hidden = {at for aside in self.asides for at in aside}
        hidden |= {aside.start - 1 for aside in self.asides if self.text.endswith(" ", 0, aside.start)}
        return [at for at in range(start, len(self.text) if end is None else end) if at not in hidden]


@lru_cache(maxsize=2_048)
def paragraphs_of(text: str) -> tuple[Paragraph, ...]:
    """One for each `inline` of `tokens_of`."""
    paragraphs = []
    titles: list[str] = []
    cells = 0
    for opener, token in pairwise(tokens_of(text)):
        if opener.type == "table_open":
            titles, cells = [], 0
        if token.type == "inline":
            words, links, asides = _words_of(token)
            if opener.type == "th_open":
                titles.append(words)
            column = titles[cells % len(titles)] if opener.type == "td_open" else None
            cells += column is not None
            paragraphs.append(Paragraph(words, links, asides, opener.type in ("heading_open", "th_open"), column))
    return tuple(paragraphs)


def _words_of(inline: Token) -> tuple[str, tuple[Link, ...], tuple[range, ...]]:
    text = ""
    links = []
    edges = []
    address = ""
    start = 0
    for child in inline.children or ():
        if child.type == "link_open":
            address = str(child.attrs["href"])
            start = len(text)
        elif child.type == "link_close":
            links += [] if is_outside(address) else [Link(start, len(text), unquote(address))]
            address = ""
        elif child.type in ("text", "code_inline"):
            text += NO_BUTTON * len(child.content) if is_outside(address) else child.content
        elif child.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif child.type in ("secret_open", "secret_close"):
            edges.append(len(text))
    return text, tuple(links), tuple(map(range, edges[::2], edges[1::2]))


def plain_words(text: str) -> str:
    """All that a reader sees of some Markdown, on one line."""
    if excess(text):
        return " ".join(text.split())
    leaves = (leaf for token in tokens_of(text) for leaf in (*(token.children or [token]), Token("softbreak", "", 0)))
    words = (" " if leaf.type.endswith("break") else leaf.content for leaf in leaves if leaf.type != "image")
    return " ".join("".join(words).split())


def pictures_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(found["id"] for found in PICTURE.finditer(text)))
