"""A refusal as people see it."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from app.rules.core.errors import CannotBeBlind, Insist, Refusal
from app.rules.core.tape import FaceNeeded
from app.rules.table.secrecy import sentence_of
from app.web.templating.rendering import html

_IN_THE_OPEN = Insist("Roll it in the open", {"visibility": "public", "roll_visibility": "public"})


def refusal_response(request: Request, status: int, refusal: Refusal) -> HTMLResponse:
    """For htmx, a note to show beside the control. For a browser on its own, a page."""
    if "hx-request" not in request.headers:
        return html("lobby/refused.html", status, sentence=sentence_of(refusal))
    again = {
        "url": request.url.path,
        "query": request.url.query,
        "fields": getattr(request.state, "fields", []),
        "die": refusal if isinstance(refusal, FaceNeeded) else None,
    }
    insist = _IN_THE_OPEN if isinstance(refusal, CannotBeBlind) else refusal.insist
    return html("refusal.html", status, sentence=sentence_of(refusal), insist=insist, again=again)
