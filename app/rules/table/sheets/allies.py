"""Whose side a foe is on, who controls it, and the name that it goes by."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import Id, Line
from app.rules.table.figures import F, Figure, ForFoe, Side
from app.rules.table.hooks import hooks

_NEWS = {"foe": "turns against the party", "neutral": "takes no side", "ally": "sides with the party"}


class SetSide(ForFoe):
    side: Side
    seat: Annotated[Id | None, Field(description="A player who sees an ally's sheet and acts for it.")] = None


@action("foe.side", Who.GM)
def set_side(act: Act, params: SetSide) -> None:
    """Make a foe an ally, a bystander or a foe again."""
    foe = _foe(act, params.foe)
    seat = next((seat for seat in act.seats if seat.seat == params.seat), None)
    if params.seat and seat is None:
        raise Missing("That seat is not at this table.")
    if seat and params.side != "ally":
        raise Refusal("Only an ally can be handed to a player.")
    if seat and foe.hidden:
        raise Refusal(f"Reveal {foe.name} before you hand it to a player.")
    if (foe.side, foe.owner) == (params.side, params.seat):
        raise Refusal(f"That is how {foe.name} stands already.")
    act.announce(f"{foe.name} {_NEWS[params.side]}" + (f", played by {seat.name}" if seat else ""), to=foe.audience)
    if seat:
        act.reveal(f"{seat.name} has seen {foe.name}’s sheet.")
    has_moved = foe.side != params.side
    foe.side = params.side
    foe.owner = params.seat
    if has_moved:
        hooks(act).side_changed(act, foe)


class SetAlias(ForFoe):
    alias: Annotated[Line, Field(max_length=80, description="Empty, to unmask it.")] = ""


@action("foe.alias", Who.GM)
def set_alias(act: Act, params: SetAlias) -> None:
    """Have a foe go by another name, until it is unmasked."""
    foe = _foe(act, params.foe)
    true_name = foe.true_name or foe.name
    if (params.alias or true_name) == foe.name:
        raise Refusal(f"The players know it as {foe.name} already.")
    if params.alias and params.alias != true_name:
        act.announce(f"{true_name} now goes by {params.alias}", to=GM_ONLY)
        foe.name = params.alias
        foe.true_name = true_name
        return
    act.announce(f"{foe.name} is unmasked as {true_name}", to=foe.audience, moment="Unmasked")
    act.name_in_recap([foe.name, true_name])
    if not foe.hidden:
        act.reveal(f"The players have heard the name {true_name}.")
    foe.name = true_name
    foe.true_name = ""
    foe.alias_emblem = None


def allies_of_party(act: Act, kind: type[F]) -> list[F]:
    """The fallen too. The hidden go last, so that they leave no gap in the keys of the others' dice."""
    allies = [each for each in act.before.all(kind) if each.with_party and not each.is_character]
    in_order = sorted(allies, key=lambda ally: ally.hidden)
    return [ally for each in in_order if (ally := act.find(kind, each.id))]


def require_with_party(figure: Figure) -> None:
    if not figure.with_party:
        raise Refusal(f"{figure.name} is not one of the party. Only characters and allies can do that.")


def _foe(act: Act, foe_id: str) -> Figure:
    foe = act.own(Figure, foe_id)
    if foe.is_character:
        raise Refusal(f"{foe.name} is a character, and not a foe.")
    return foe
