"""Templates. They are given views, never the table itself."""

from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.rules.core import words
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule, Verdict
from app.rules.core.tape import Die
from app.settings import RESOURCES
from app.web.forms import flatten

templates = Environment(
    loader=FileSystemLoader(RESOURCES / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(signed=words.signed, plural=words.plural, listed=words.listed, fields=flatten)
templates.tests.update(
    die=lambda part: isinstance(part, Die),
    rule=lambda part: isinstance(part, Rule),
    verdict=lambda part: isinstance(part, Verdict),
)


def render(template: str, /, **context: Any) -> str:
    return templates.get_template(template).render(context)


def html(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)


def refusal_response(request: Request, status: int, refusal: Refusal) -> HTMLResponse:
    """For htmx, a note to show beside the control. For a browser on its own, a page."""
    if "hx-request" not in request.headers:
        return html("lobby/refused.html", status, sentence=str(refusal))
    sent = getattr(request.state, "fields", [])
    again = {"url": request.url.path, "query": request.url.query, "fields": sent}
    return html("refusal.html", status, sentence=str(refusal), insist=refusal.insist, again=again)
