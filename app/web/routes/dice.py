"""The dice box, and odds for buttons."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.play.analysis.odds import action_odds, roll_odds
from app.play.campaign import Seat
from app.play.rates import ODDS
from app.rules.core.errors import Refusal
from app.rules.core.values import Json, Value
from app.rules.dice import labels, wording
from app.rules.odds import Odds
from app.rules.table.secrecy import sentence_of
from app.web.forms import Fields, nest
from app.web.routes.actions import ENVELOPE
from app.web.screen import saved_for
from app.web.seats import Form, Seated, rate_limit
from app.web.templating.rendering import html

router = APIRouter(prefix="/c/{campaign_id}/dice")

HISTOGRAM_BARS = 48
MAX_BUTTONS_PER_REQUEST = 40


@router.post("/reading", dependencies=[rate_limit(ODDS)])
async def show_reading(seat: Seated, fields: Form) -> Response:
    """Text that is half typed is no failure of the request, so the sentence about it is an ordinary reply."""
    params = _params(fields)
    if not params.get("expression"):
        return Response()
    try:
        reading, spread = await roll_odds(seat, params)
    except Refusal as refusal:
        return html("dice/reading.html", trouble=sentence_of(refusal))
    bars = spread.histogram(HISTOGRAM_BARS)
    tail = labels.tail(params["expression"])
    return html("dice/reading.html", reading=reading, tail=tail, spread=spread, bars=bars, wording=wording, trouble="")


@router.get("/saved")
def show_saved_rolls(seat: Seated, character: str = "") -> Response:
    """One region of the table page, alone."""
    figure = seat.view().figure(character)
    return html("regions/saved_rolls.html", saved=saved_for(seat, character) if figure and figure.yours else None)


class Press(Value):
    """What a form would send if one of its buttons were pressed."""

    action: str
    fields: Annotated[Fields, Field(max_length=200)]
    detail: bool = False


class Presses(Value):
    buttons: Annotated[list[Press], Field(max_length=MAX_BUTTONS_PER_REQUEST)]


class Caption(BaseModel):
    brief: str = ""  # on the button
    detail: str = ""


@router.post("/odds", dependencies=[rate_limit(ODDS)])
async def caption_buttons(presses: Presses, seat: Seated) -> list[Caption]:
    return [await _caption(seat, press) for press in presses.buttons]


async def _caption(seat: Seat, press: Press) -> Caption:
    try:
        odds = await action_odds(seat, press.action, _params(press.fields), detail=press.detail)
    except Refusal:  # pressing the button will say why
        return Caption()
    brief = "" if odds.damage is None else f"avg {wording.decimal(odds.damage, 1)}"
    return Caption(brief=brief if odds.success is None else wording.percent(odds.success), detail=_in_full(odds))


def _in_full(odds: Odds) -> str:
    chances = {"success": odds.success, "critical": odds.critical, "fumble": odds.fumble}
    phrases = [f"{wording.percent(chance, 2)} {word}" for word, chance in chances.items() if chance is not None]
    if odds.damage is not None:
        phrases.append(f"{wording.decimal(odds.damage)} damage on average{' before armor' * odds.before_armor}")
    phrases += [f"{risk.name}: {wording.percent(risk.chance, 1)} {risk.mishap}" for risk in odds.risks]
    return " · ".join(phrases)


def _params(fields: Fields) -> Json:
    """Who sees a roll, and who throws its dice, make no difference to how it goes."""
    return {name: value for name, value in nest(fields).items() if name not in ENVELOPE}
