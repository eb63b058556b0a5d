"""By a house rule, the GM is asked for the foes' saves when a fight turns against them. Those who fail flee."""

import re

from app.rules.core.act import Act
from app.rules.core.terms import Words
from app.rules.stress.combat.sides import SideFight
from app.rules.stress.conditions import FLEEING, FLEES, HOLDS_BACK
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Foe
from app.rules.table.steps.running import ask_gm
from app.rules.table.time.conditions.marks import has_trait, stopped_by

_SAVE_OR_FLEE = [{"do": "save", "ability": "ctrl"}, {"do": "condition", "name": FLEEING, "if_failed": True}]
_EXEMPT = re.compile(
    r"\b(?:(?:not subject|immune) to|no|ignores?|never (?:rolls?|checks?|tests?)) morale\b|\bnever flees?\b",
    re.IGNORECASE,
)


def check_morale(act: Act) -> None:
    fight = act.before.find(SideFight, SideFight.kind)
    if fight is None or act.is_removed(fight.id) or not act.one(StressHouseRules).morale:
        return
    before = [foe for foe in act.before.all(Foe) if foe.id in fight.order and foe.is_hostile]
    now = [foe for each in before if (foe := act.find(Foe, each.id))]
    cause = _shock(before, now, act.words)
    if cause and (standing := [foe for foe in now if _is_fighting(act, foe) and not _is_exempt(foe)]):
        targets = [foe.id for foe in standing[:100]]
        saves = {"steps": _SAVE_OR_FLEE, "targets": targets, "name": "Morale", "lenient": True}
        ask_gm(act, standing[0], f"Morale: {cause}", saves, button=f"Roll {act.words.ctrl} saves")


def let_the_fleeing_go(act: Act, fight: SideFight) -> None:
    """As it ends. They stay at the table, out of play, so that they neither haunt the scene nor join the next fight."""
    for foe in act.all(Foe):
        is_free = foe.id in fight.order and foe.is_hostile and foe.standing and not stopped_by(act, foe)
        if is_free and has_trait(act, foe, FLEES):
            foe.defeated = foe.got_away = True
            act.say(f"{foe.name} gets away", to=foe.audience, moment="Foe fled", about=foe)
            act.name_in_recap([foe.name])


def _is_fighting(act: Act, foe: Foe) -> bool:
    """One who is fleeing has failed already, and one who is asleep has seen nothing."""
    return foe.standing and not (has_trait(act, foe, HOLDS_BACK) or stopped_by(act, foe))


def _is_exempt(foe: Foe) -> bool:
    """By its own text, as the undead often are."""
    return any(map(_EXEMPT.search, (foe.special, *(power.text for power in foe.powers))))


def _shock(before: list[Foe], now: list[Foe], words: Words) -> str | None:
    had_lost, has_lost = (sum(foe.out_of_play for foe in foes) for foes in (before, now))
    if len(before) == len(now) == 1:
        return f"{now[0].name} is alone, and at 0 {words.hp}" if before[0].hp and not now[0].hp else None
    if 2 * had_lost < len(before) <= 2 * has_lost:
        return "half of the foes have fallen"
    return "the first of the foes has fallen" if has_lost and not had_lost else None
