"""Whether a foe keeps fighting."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule
from app.rules.luck.sheet import Foe
from app.rules.table.figures import ForFoe


@action("morale", Who.GM)
def roll_morale(act: Act, params: ForFoe) -> None:
    """Roll 2d6 against a foe's Morale. Above it, the foe breaks."""
    foe = act.own(Foe, params.foe)
    if foe.morale is None:
        raise Refusal(f"{foe.name} has no Morale, and never breaks.")
    rolled = dice.roll(act.tape, "morale", "2d6")
    foe.routed = rolled.total > foe.morale
    act.announce(f"{foe.name} {'breaks' if foe.routed else 'holds firm'}", to=foe.audience)
    act.say(*rolled.parts, f"= {rolled.total} for", Rule(name="Morale", anchor="foes"), to=foe.audience)
    act.say(f"Its Morale is {foe.morale}", to=GM_ONLY)
    act.report(total=rolled.total, success=not foe.routed)
