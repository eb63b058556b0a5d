"""Forms are the pages' door to the actions. The reply is empty: what changed arrives on the stream."""

from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.responses import HTMLResponse

from app.play.request import Request
from app.rules.core.errors import validated
from app.web.forms import nest
from app.web.rendering import templates
from app.web.screen import Heading
from app.web.seats import Form, Play, Seated

router = APIRouter(prefix="/c/{campaign_id}")

ENVELOPE = ("faces", "ask_for_faces", "visibility", "roll_visibility")


@router.post("/do/{action}")
def perform(
    action: str,
    seat: Seated,
    campaigns: Play,
    fields: Form,
    idempotency_key: Annotated[str | None, Header()] = None,
    then: str = "",
) -> Response:
    params = nest(fields)
    envelope = {name: params.pop(name) for name in ENVELOPE if name in params}
    request = {"action": action, "params": params, **envelope}
    entry = campaigns.act(seat, validated(Request, request), idempotency_key)
    if then == "sheet" and entry.created:
        return Response(status_code=204, headers={"HX-Redirect": f"./?sheet={entry.created[0]}"})
    return Response(status_code=204)


@router.post("/preview/{name}")
def preview(name: str, seat: Seated, fields: Form) -> Response:
    game = seat.campaign.game
    answer = game.preview(name)(seat.campaign.table, seat.viewer, nest(fields))
    template = templates.select_template([f"{game.key}/previews/{name}.html", f"previews/{name}.html"])
    context = {"viewer": seat.viewer, "table": seat.view(), "campaign": Heading.of(seat.campaign)}
    return HTMLResponse(template.render(context, preview=answer))
