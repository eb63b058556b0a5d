"""The forms of the GM's Seats page."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup

from app.dependencies import Play
from app.play.campaigns.seating import CampaignChanges, SeatChanges, Seating
from app.rules.core.errors import Refusal, validated
from app.web.forms import nest
from app.web.seats import Form, Seated, public_url
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}/manage")


async def _seating(gm: Seated, campaigns: Play) -> Seating:
    return Seating(campaigns, gm)


Manage = Annotated[Seating, Depends(_seating)]


@router.post("/campaign", status_code=204)
def change_campaign(seating: Manage, fields: Form) -> None:
    seating.change_campaign(validated(CampaignChanges, nest(fields)))


@router.post("/delete")
def delete_campaign(seating: Manage, fields: Form) -> Response:
    seating.delete_campaign(dict(fields).get("name", ""))
    return Response(status_code=204, headers={"HX-Redirect": "/"})


@router.post("/seats/{seat_id}", status_code=204)
def change_seat(seat_id: str, seating: Manage, fields: Form) -> None:
    seating.change_seat(seat_id, validated(SeatChanges, nest(fields)))


@router.post("/seats/{seat_id}/remove", status_code=204)
def remove_seat(seat_id: str, seating: Manage) -> None:
    seating.remove_seat(seat_id)


@router.post("/claims/{code}", status_code=204)
def answer_claim(code: str, seating: Manage, fields: Form) -> None:
    seating.answer_claim(code, agree=dict(fields).get("agree") == "true")


@router.post("/seats/{seat_id}/link")
def renew_link(seat_id: str, request: Request, seating: Manage) -> Response:
    if seat_id == seating.gm.viewer.seat:
        raise Refusal("That would lock this browser out. Your own link is under “Use another device”.")
    link = f"{public_url(request)}/seat/{seating.renew_link(seat_id)}"
    qr_code = segno.make_qr(link).svg_inline(
        light="white", border=3, scale=4, svgclass="qr", title="QR code of the link"
    )
    return html("fresh_link.html", link=link, qr_code=Markup(qr_code))
