"""People's Markdown as HTML. No markup of their own reaches a page, and no picture is fetched from elsewhere."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from textwrap import shorten
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from app.rules.table.books.buttons import Passage, PhraseButton
from app.rules.text.markdown_limits import excess
from app.rules.text.parser import MARKDOWN, is_outside
from app.rules.text.tree import PLAIN, blocks_of, plain_words, tokens_of

MAX_MARKS_IN_TALK = 100

_HEADINGS = {"h1": "h4", "h2": "h4", "h3": "h5"}  # below the page's own
_TALK = MarkdownIt("zero").enable(["emphasis", "strikethrough"])
_SOURCE = Markup(' src="pictures/{}"')
_ANY_SOURCE = re.compile(r' src="pictures/(\w+)"')
_PICTURE = Markup(
    '<button type="button" class="picture" data-menu="picture" data-url="preview/picture?picture={id}" '
    'aria-haspopup="dialog" aria-label="Look closely at {caption}"><img src="pictures/{id}" alt="{alt}"></button>'
)
_JOURNAL_LINK = Markup(
    '<a class="known" href="journal?open={id}" data-menu="journal-card" data-url="journal/{id}" '
    'aria-haspopup="dialog">{words}</a>'
)
_OPENING = 400  # characters of Markdown, which are enough for a line of words


@lru_cache(maxsize=256)
def markdown(text: str, pictures: tuple[str, ...] = ()) -> Markup:
    """Only the `pictures` with these ids are drawn."""
    if excess(text):
        return _plain(text)
    if all(block.kind != PLAIN for block in blocks_of(text)):
        return _drawn(tokens_of(text), pictures)
    return Markup().join(
        _plain(block.text) if block.kind == PLAIN else _drawn(tokens_of(block.text), pictures)
        for block in blocks_of(text)
    )


def pictures_drawn_in(page: str) -> set[str]:
    return set(_ANY_SOURCE.findall(page))


def with_versions(markup: Markup, versions: Sequence[tuple[str, str]]) -> Markup:
    """A browser fetches a picture again only when its address changes."""
    for picture, version in versions:
        markup = markup.replace(_SOURCE.format(picture), _SOURCE.format(f"{picture}?v={version}"))
    return markup


def playable(passage: Passage, draw: Callable[[PhraseButton], str], pictures: Sequence[str] = ()) -> Markup:
    if not passage.buttons:
        return markdown(passage.text, tuple(pictures))
    tokens = tokens_of(passage.text)
    inlines = (token for token in tokens if token.type == "inline")
    for inline, buttons in zip(inlines, passage.buttons, strict=False):
        inline.children = list(_with_buttons(inline.children or [], buttons, draw))
    return _drawn(tokens, pictures)


def linked(text: str, pictures: tuple[str, ...], links: Mapping[str, str]) -> Markup:
    """As `markdown`. `links` has the words that lead to a journal card, each with its id."""
    if not links or excess(text) or any(block.kind == PLAIN for block in blocks_of(text)):
        return markdown(text, pictures)
    return _drawn(_with_links(tokens_of(text), links), pictures)


def talk(text: str, links: Mapping[str, str] | None = None) -> Markup:
    has_marks = 2 <= sum(map(text.count, "*_~")) <= MAX_MARKS_IN_TALK
    if not (has_marks or links):
        return Markup.escape(text)
    tokens = _TALK.parseInline(text) if has_marks else [Token("inline", "", 0, children=[_words(text)])]
    return Markup(_TALK.renderer.render(_with_links(tokens, links) if links else tokens, _TALK.options, {}))


def journal_link(words: str, handout_id: str) -> Markup:
    return _JOURNAL_LINK.format(id=handout_id, words=words)


def opening(text: str) -> str:
    """A line of plain words, for a list."""
    return shorten(plain_words(text[:_OPENING]), 160, placeholder="…")


def _with_links(tokens: list[Token], links: Mapping[str, str]) -> list[Token]:
    longest_first = sorted(links, key=len, reverse=True)
    names = re.compile(rf"(?<![^\W_])({'|'.join(map(re.escape, longest_first))})(?![^\W_])")
    for token in tokens:
        if token.children:
            token.children = list(_linking(token.children, names, links))
    return tokens


def _linking(children: list[Token], names: re.Pattern[str], links: Mapping[str, str]) -> Iterator[Token]:
    depth = 0  # of links, since one cannot hold another
    for child in children:
        depth += child.nesting if child.tag == "a" else 0
        if child.type != "text" or depth:
            yield child
            continue
        for at, words in enumerate(names.split(child.content)):
            yield Token("html_inline", "", 0, content=journal_link(words, links[words])) if at % 2 else _words(words)


def _words(text: str) -> Token:
    return Token("text", "", 0, content=text)


def _plain(text: str) -> Markup:
    """For what is too heavy or too deep to draw."""
    return Markup('<p class="plain">{}</p>').format(text)


def _with_buttons(
    children: list[Token], buttons: Sequence[PhraseButton], draw: Callable[[PhraseButton], str]
) -> Iterator[Token]:
    """A button takes the place of its words, even where emphasis begins or ends among them."""
    offset = 0
    passed = 0  # of the buttons
    for child in children:
        if child.type not in ("text", "code_inline"):
            offset += child.type in ("softbreak", "hardbreak")
            yield child
            continue
        end = offset + len(child.content)
        done = offset
        while passed < len(buttons) and (button := buttons[passed]).start < end and done < end:
            if button.start > done:
                yield child.copy(content=child.content[done - offset : button.start - offset])
            if button.start >= offset:
                yield Token("html_inline", "", 0, content=draw(button).strip())
            done = button.end
            passed += done <= end
        while passed < len(buttons) and buttons[passed].end <= end:
            passed += 1
        if done < end:
            yield child.copy(content=child.content[done - offset :])
        offset = end


def _drawn(tokens: list[Token], pictures: Sequence[str]) -> Markup:
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the content security policy would block
        if token.type in ("heading_open", "heading_close"):
            token.tag = _HEADINGS.get(token.tag, "h6")
        if token.children:
            token.children = list(_made_safe(token.children, pictures))
    return Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _made_safe(children: list[Token], pictures: Sequence[str]) -> Iterator[Token]:
    """A link is kept only if it leads out of Tableside."""
    is_linked = False
    for child in children:
        if child.type == "link_open":
            is_linked = is_outside(str(child.attrs["href"]))
            child.attrs |= {"target": "_blank", "rel": "noreferrer"}
        if child.type == "image":
            yield _picture(child, pictures)
        elif is_linked or child.type not in ("link_open", "link_close"):
            yield child


def _picture(image: Token, pictures: Sequence[str]) -> Token:
    address = unquote(str(image.attrs["src"]))
    if (picture_id := address.removeprefix("picture:")) in pictures and picture_id != address:
        drawn = _PICTURE.format(id=picture_id, alt=image.content, caption=image.content or "the picture")
    else:
        drawn = Markup('<span class="aside">[{}]</span>').format(" ".join(filter(None, (image.content, address[:200]))))
    return Token("html_inline", "", 0, content=drawn)
