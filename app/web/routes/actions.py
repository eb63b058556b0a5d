"""Forms are the pages' door to the actions. The reply is empty: what changed arrives on the stream."""

import json
import re
from asyncio import wrap_future

from fastapi import APIRouter, Request, Response
from jinja2 import TemplateNotFound
from starlette.routing import Route

from app.dependencies import Play, campaigns_of
from app.play.campaigns.previews import ask
from app.play.writing.request import Request as ActionRequest
from app.play.writing.writer import Done
from app.rules.core.errors import Malformed, Missing, validated
from app.rules.core.tape import FaceNeeded
from app.rules.core.values import Json
from app.rules.core.words import excerpt
from app.web.fogged_pictures import with_current_fog
from app.web.forms import Fields, nest
from app.web.screen import CampaignSummary
from app.web.seats import Form, Seated, form_fields, token_for
from app.web.templating.rendering import first_template
from app.web.templating.words import current_words

router = APIRouter(prefix="/c/{campaign_id}")

ENVELOPE = ("faces", "ask_for_faces", "visibility", "roll_visibility")
_FACE = re.compile(r"faces\.d([1-9][0-9]{0,4})\[\]")


async def perform(request: Request) -> Response:
    campaigns = campaigns_of(request)
    campaign_id = request.path_params["campaign_id"]
    seat = await campaigns.seat_to_act(token_for(request, campaign_id), campaign_id)
    current_words.set(seat.campaign.words)  # for the button on a refusal
    fields = list(map(_as_the_die_is_read, await form_fields(request)))
    _ask_again_for_a_mistyped_face(request, fields)
    params = nest(fields)
    envelope = {name: params.pop(name) for name in ENVELOPE if name in params}
    action, params = _as_an_adjustment(params) or (request.path_params["action"], params)
    asked = validated(ActionRequest, {"action": action, "params": params, **envelope})
    done = await wrap_future(campaigns.submit(seat, asked, request.headers.get("idempotency-key")))
    headers = {"Idempotent-Replayed": "true"} if done.repeated else {}
    if "tableside-wants-receipt" in request.headers:
        headers["Tableside-Receipt"] = _receipt(done)
    if request.query_params.get("then") == "sheet" and (created := done.view().created):
        headers["HX-Redirect"] = f"./?sheet={created[0]}"
    if request.query_params.get("then") == "table":
        headers["HX-Redirect"] = "./#fight"
    return Response(status_code=204, headers=headers)


def _as_an_adjustment(params: Json) -> tuple[str, Json] | None:
    """In a box that names its field as `signed`, “7” is the new value, and “+2” or “-3” is a change to it."""
    field, sheet = params.pop("signed", None), params.get("sheet")
    typed = sheet.get(field) if isinstance(field, str) and isinstance(sheet, dict) else None
    if not (isinstance(typed, str) and typed.strip().startswith(("+", "-", "−", "–"))):
        return None
    return "character.adjust", {"character": params.get("character"), "field": field, "by": typed.replace(" ", "")}


def _as_the_die_is_read(field: tuple[str, str]) -> tuple[str, str]:
    """Percentile dice show 100 as 00."""
    name, value = field
    return (name, "100") if name == "faces.d100[]" and value.strip() in ("0", "00", "000") else field


def _ask_again_for_a_mistyped_face(request: Request, fields: Fields) -> None:
    """The faces that were entered before it stay in the form."""
    for at, (name, value) in enumerate(fields):
        if (die := _FACE.fullmatch(name)) and value.strip():
            try:
                validated(ActionRequest, {"action": "", "faces": {f"d{die[1]}": [value]}})
            except Malformed:
                del request.state.fields[at]
                raise FaceNeeded("again", int(die[1]), f"That die cannot show “{excerpt(value, 20)}”") from None


def _receipt(done: Done) -> str:
    """What was done, and the parameters with which the same form can carry on from there: a page and its revision."""
    entry = done.view()
    action = done.seat.campaign.game.actions.get(done.entry.action)
    params = {name: value for name, value in entry.result.items() if action and name in action.params.model_fields}
    text = excerpt(entry.text.partition("\n")[0], 200)
    return json.dumps({"text": text, "params": params, "entry": entry.id, "created": entry.created[:1]})


# A plain Starlette route: here, FastAPI's dependencies would cost as much as the rules.
quick_route = Route(f"{router.prefix}/do/{{action}}", perform, methods=["POST"])


@router.post("/preview/{name}")
def preview(name: str, seat: Seated, campaigns: Play, fields: Form) -> Response:
    game = seat.campaign.game
    answer = ask(campaigns, seat, name, nest(fields))
    try:
        template = first_template(f"{game.key}/previews/{name}.html", f"previews/{name}.html")
    except TemplateNotFound:
        raise Missing("Only the API can answer that question.") from None
    context = {"viewer": seat.viewer, "table": seat.view(), "campaign": CampaignSummary.of(seat.campaign)}
    return with_current_fog(template.render(context, preview=answer, seats=seat.campaign.seats_by_id), seat)


@router.get("/preview/{name}")
def preview_in_a_menu(name: str, request: Request, seat: Seated, campaigns: Play) -> Response:
    """For a menu that opens from inside another, which no page could draw ahead."""
    return preview(name, seat, campaigns, request.query_params.multi_items())
