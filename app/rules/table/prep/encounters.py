"""Groups of bestiary foes, saved so that a fight starts in one tap."""

from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.values import Id, Line, Name, Value
from app.rules.core.words import listed
from app.rules.table import content
from app.rules.table.figures import Figure
from app.rules.table.prep.bestiary import Creature, Group, bring_on
from app.rules.table.prep.secret import Secret
from app.rules.table.time.fight import Fight

MOST_FOES = 60


class EncounterFields(Value):
    name: Name
    groups: Annotated[tuple[Group, ...], Field(max_length=12)] = ()
    reminder: Line = ""  # shown to the GM when it starts


class Encounter(Secret):
    kind: ClassVar[str] = "encounter"
    saved_by: ClassVar[str] = "encounter.save"

    groups: tuple[Group, ...]
    reminder: Line = ""


class SaveEncounter(Value):
    content: Id | None = None
    fields: EncounterFields


@action("encounter.save", Who.GM)
def save_encounter(act: Act, params: SaveEncounter) -> None:
    """Save an encounter, or replace the one whose id is `content`."""
    check_groups(act, params.fields.groups)
    content.save(act, Encounter, params.content, params.fields)


def check_groups(act: Act, groups: tuple[Group, ...]) -> None:
    if not groups:
        raise Refusal("Choose at least one foe for this encounter.")
    if sum(group.count for group in groups) > MOST_FOES:
        raise Refusal(f"An encounter can have at most {MOST_FOES} foes.")
    for group in groups:
        act.get(Creature, group.creature)


class ForEncounter(Value):
    encounter: Id


@action("encounter.start", Who.GM)
def start_encounter(act: Act, params: ForEncounter) -> None:
    """Bring on an encounter's foes and start a fight with the party. If one is under way, they join it."""
    encounter = act.get(Encounter, params.encounter)
    if not all(act.find(Creature, group.creature) for group in encounter.groups):
        raise Refusal(f"One of the foes in {encounter.name} has left the bestiary. Edit the encounter first.")
    under_way = act.find(Fight, Fight.kind) is not None
    _announce(act, encounter, under_way=under_way)
    # The hidden come last, so that they take the higher numbers.
    foes = [foe for group in sorted(encounter.groups, key=lambda g: g.hidden) for foe in bring_on(act, group)]
    if not under_way:
        party = [figure for figure in act.all(Figure) if figure.with_party and figure.is_present]
        act.game.action("fight.start")(act, {"combatants": [figure.id for figure in party + foes]})


def _announce(act: Act, encounter: Encounter, *, under_way: bool) -> None:
    """The encounter's name may give the plot away, so players hear only of whom they can see."""
    seen = [counted(act.get(Creature, g.creature).name, g.count) for g in encounter.groups if not g.hidden]
    moment = None if under_way else "Fight"
    if seen:
        act.announce(
            f"{'The fight is joined by' if under_way else 'A fight begins with'} {listed(seen)}", moment=moment
        )
    elif under_way:
        act.announce("Hidden foes join the fight", to=GM_ONLY)
    else:
        act.announce("A fight begins", moment=moment)
    act.say(": ".join(filter(None, (encounter.name, encounter.reminder))), to=GM_ONLY)


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def foes_needed(table: Act | Table) -> set[str]:
    """The ids of those in the bestiary that some encounter has."""
    return {group.creature for encounter in table.all(Encounter) for group in encounter.groups}
