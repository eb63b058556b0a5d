"""Forms are the pages' door to the actions. The reply is empty: what changed arrives on the stream."""

from asyncio import wrap_future

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import TemplateNotFound
from starlette.routing import Route

from app.play.request import Request as ActionRequest
from app.rules.core.errors import Missing, validated
from app.web.forms import nest
from app.web.rendering import templates
from app.web.screen import Heading
from app.web.seats import Form, Seated, campaigns_of, form_fields, token_for

router = APIRouter(prefix="/c/{campaign_id}")

ENVELOPE = ("faces", "ask_for_faces", "visibility", "roll_visibility")


async def perform(request: Request) -> Response:
    campaigns, campaign_id = campaigns_of(request), request.path_params["campaign_id"]
    seat = await campaigns.seat_to_act(token_for(request, campaign_id), campaign_id)
    params = nest(await form_fields(request))
    envelope = {name: params.pop(name) for name in ENVELOPE if name in params}
    asked = validated(ActionRequest, {"action": request.path_params["action"], "params": params, **envelope})
    done = await wrap_future(campaigns.submit(seat, asked, request.headers.get("idempotency-key")))
    if request.query_params.get("then") == "sheet" and (created := done.view().created):
        return Response(status_code=204, headers={"HX-Redirect": f"./?sheet={created[0]}"})
    if request.query_params.get("then") == "table":
        return Response(status_code=204, headers={"HX-Redirect": "./#fight"})
    return Response(status_code=204)


# A plain Starlette route: here, FastAPI's dependencies would cost as much as the rules.
quick_route = Route(f"{router.prefix}/do/{{action}}", perform, methods=["POST"])


@router.post("/preview/{name}")
def preview(name: str, seat: Seated, fields: Form) -> Response:
    game = seat.campaign.game
    answer = game.preview(name)(seat.campaign.table, seat.viewer, nest(fields))
    try:
        template = templates.select_template([f"{game.key}/previews/{name}.html", f"previews/{name}.html"])
    except TemplateNotFound:
        raise Missing("Only the API can answer that question.") from None
    context = {"viewer": seat.viewer, "table": seat.view(), "campaign": Heading.of(seat.campaign)}
    return HTMLResponse(template.render(context, preview=answer))
