"""Who is in the fight, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Self

from pydantic import model_validator

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Document
from app.rules.core.errors import Refusal
from app.rules.core.values import Id, Value
from app.rules.core.words import listed, without_number
from app.rules.table.figures import F, Figure
from app.rules.table.hooks import hooks
from app.rules.table.prompts import Prompt, call_off, topic_of


class Fight(Document):
    kind: ClassVar[str] = "fight"
    bookkeeping: ClassVar[bool] = True

    id: str = "fight"
    round: int = 1
    order: tuple[str, ...] = ()
    initiative: Mapping[str, int] = {}
    # The turn as players know it. It passes straight over hidden foes, who queue in `unseen` for the GM to
    # run first, so that players see the same fight whether those foes are there or not.
    current: str | None = None
    unseen: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _turn_is_a_combatants(self) -> Self:
        if self.current is not None and self.current not in self.order:
            raise ValueError("The turn would go to someone who has left the fight.")
        return self

    @property
    def point(self) -> str | None:
        """Where in the round it is, for a duration to run until."""
        return self.current

    def has_reached(self, point: str) -> bool:
        """In this round. The place of someone who has left is not reached before the round ends."""
        if self.current is None or point not in self.order:
            return False
        return self.order.index(self.current) >= self.order.index(point)


class ForCombatant(Value):
    combatant: Id


def under_way(act: Act) -> Fight:
    fight = act.find(Fight, Fight.kind)
    if fight is None:
        raise Refusal("There is no fight under way.")
    return fight


def require_no_fight(act: Act) -> None:
    if act.find(Fight, Fight.kind):
        raise Refusal("A fight is already under way. End it first.")


def require_in(fight: Fight, figure: Figure) -> None:
    if figure.id not in fight.order:
        raise Refusal(f"{figure.name} is not in the fight.")


def require_outside(fight: Fight, figure: Figure) -> None:
    if figure.id in fight.order:
        raise Refusal(f"{figure.name} is already in the fight.")
    if figure.sits_out:
        raise Refusal(f"{figure.name} is sitting out. Bring them back first.")


def starters(act: Act, kind: type[F], ids: Iterable[str]) -> list[F]:
    """Those who were named for a new fight, but for any who sit out."""
    figures = [figure for figure in act.get_each(kind, ids) if not figure.sits_out]
    if not figures:
        raise Refusal("Everyone who was named is sitting out.")
    return figures


def combatants(act: Act, kind: type[F], ids: Iterable[str]) -> list[F]:
    """Those of them who are still at the table."""
    return [figure for combatant in ids if (figure := act.find(kind, combatant))]


def announce_start(act: Act, figures: Iterable[Figure]) -> None:
    """Name the foes that each reader may know of."""
    foes = [figure for figure in figures if figure.is_hostile and not figure.out_of_play]
    seen = list(in_groups(foe.name for foe in foes if not foe.hidden))
    if hidden := [f"{group} (hidden)" for group in in_groups(foe.name for foe in foes if foe.hidden)]:
        act.announce(f"A fight begins with {listed(seen + hidden)}", to=GM_ONLY, moment="Fight")
    act.announce(f"A fight begins with {listed(seen)}" if seen else "A fight begins", moment="Fight")
    act.name_in_recap(foe.name for foe in foes if not foe.hidden)


def in_groups(names: Iterable[str]) -> Iterator[str]:
    """“Eel 1” and “Eel 2” are “Eel ×2”."""
    groups = defaultdict(list)
    for name in names:
        groups[without_number(name)].append(name)
    return (group[0] if len(group) == 1 else f"{stem} ×{len(group)}" for stem, group in groups.items())


def finish(act: Act) -> None:
    fight = under_way(act)
    for figure in combatants(act, Figure, fight.order):
        act.rely_on(figure, "id")  # undoing this needs them all still to be at the table
    act.remove(fight)
    for prompt in act.all(Prompt):
        if topic_of(act, prompt).ends_with_fight:
            call_off(act, prompt)
    hooks(act).fight_ended(act)
