"""A Foundry VTT journal entry, page by page. Before Foundry's version 10, an entry was a single page."""

from typing import Any

from app.exchange.documents.blocks import Converter
from app.exchange.documents.elements import parsed, require_small
from app.exchange.documents.escaping import escaped, one_line
from app.rules.core.errors import Malformed
from app.rules.core.values import Json
from app.rules.core.words import excerpt, listed_in_part
from app.rules.table.files.adventures import Source
from app.rules.table.files.packed import MOST_PAGES


def is_journal(document: Any) -> bool:
    if not isinstance(document, dict) or "format" in document or not isinstance(document.get("name"), str):
        return False
    return isinstance(document.get("pages"), list) or isinstance(document.get("content"), str)


def pages_of(journal: Json, converter: Converter) -> tuple[list[Source], list[str]]:
    """With its warnings."""
    pages = journal.get("pages")
    if not isinstance(pages, list):
        pages = [{"name": journal["name"], "text": {"content": journal["content"]}, "src": journal.get("img")}]
    if len(pages) > MOST_PAGES:
        raise Malformed(f"That journal has more than {MOST_PAGES:,} pages. Import it in parts.")
    if not all(isinstance(page, dict) for page in pages):
        raise Malformed("That Foundry VTT journal is damaged. Export it again.")
    require_small(*(_words(page, "text", "content") for page in pages))
    sources = []
    empty = []
    for page in sorted(pages, key=_place):
        name = one_line(_words(page, "name")) or "Untitled"
        if text := _markdown(page, converter):
            sources.append(Source(name, f"# {escaped(name)}\n\n{text}"))
        else:
            empty.append(f"“{excerpt(name)}”")
    warning = f"Pages with no text or picture in the file were left out: {listed_in_part(empty)}."
    return sources, [warning] if empty else []


def _markdown(page: Json, converter: Converter) -> str:
    html = _words(page, "text", "content")
    text = converter.markdown(parsed(html), is_under_a_title=True) if html else _words(page, "text", "markdown")
    source = _words(page, "src") if page.get("type", "image") == "image" else ""
    picture = converter.embedded.placed(source, _words(page, "name")) if source else ""
    caption = escaped(one_line(_words(page, "image", "caption")))
    return "\n\n".join(filter(None, (picture, caption, text)))


def _place(page: Json) -> float:
    place = page.get("sort")
    return place if isinstance(place, int | float) else 0


def _words(node: Any, *path: str) -> str:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node if isinstance(node, str) else ""
