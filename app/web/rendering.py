"""Templates. They are given views, never the table itself."""

from functools import lru_cache
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from app.rules.core import words
from app.rules.core.events import Rule, Verdict
from app.rules.core.tape import Die
from app.settings import RESOURCES
from app.web.forms import flatten

# No raw HTML, and no images: fetching one would tell its host who is reading.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable("image")


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the content security policy would block
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 3, 6)}"  # below the page's own headings
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


templates = Environment(
    loader=FileSystemLoader(RESOURCES / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(signed=words.signed, plural=words.plural, listed=words.listed, fields=flatten)
templates.filters.update(markdown=markdown)
templates.tests.update(
    die=lambda part: isinstance(part, Die),
    rule=lambda part: isinstance(part, Rule),
    verdict=lambda part: isinstance(part, Verdict),
)


def render(template: str, /, **context: Any) -> str:
    return templates.get_template(template).render(context)


def html(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
