"""A fight of sides, as one seat sees it."""

from app.rules.core.audience import Viewer, includes
from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.stress.combat.deeds import describe
from app.rules.stress.combat.real_dice import still_rolling
from app.rules.stress.combat.sides import Declaration, Deed, Side, SideFight, declaration_id
from app.rules.stress.conditions import HOLDS_BACK
from app.rules.stress.sheet import Fighter
from app.rules.table.time.conditions.marks import Condition, stopped_by
from app.rules.table.views import FightView


class DeclarationView(Value):
    deed: Deed
    text: str
    targets: tuple[str, ...]
    usual: bool  # an attack with their first weapon, and nothing more to it
    is_done: bool = False
    is_final: bool = False  # it is done, or its dice are thrown


class SideFightView(FightView):
    title: str
    side: Side
    side_name: str
    acting: tuple[str, ...]  # who has this turn
    waiting: tuple[str, ...]  # those of them who are still to declare
    declared: dict[str, DeclarationView]
    again: dict[str, DeclarationView]  # what `attack.again` would declare
    together: tuple[str, ...] = ()  # the adversaries whom one tap sends at a target. The hidden keep to themselves
    opposed: bool = True  # some adversary is still standing
    is_decided: bool = False  # one side has nobody left, or only foes who hold back, as the fleeing do
    too_slow: tuple[str, ...] = ()  # for the opening turn
    pools: dict[str, tuple[str, ...]] = {}  # by target, who has declared an attack on it
    has_opened: bool = True  # the opening saves are in
    last_to_act: str = ""  # the name of the only one who is still to declare
    rolling: tuple[str, ...] = ()  # the names of those whose dice it waits for

    @property
    def closed_to_others(self) -> bool:
        return True

    def is_acting(self, figure_id: str) -> bool:
        return figure_id in self.acting and figure_id not in self.declared

    def has_turn(self, figure_id: str) -> bool:
        return figure_id in self.acting

    def can_choose(self, figure_id: str) -> bool:
        """It has this turn, and can still change what it does with it."""
        declared = self.declaration_of(figure_id)
        return self.has_turn(figure_id) and not (declared and declared.is_final)

    def declaration_of(self, figure_id: str) -> DeclarationView | None:
        return self.declared.get(figure_id)

    def repeat_of(self, figure_id: str) -> DeclarationView | None:
        return self.again.get(figure_id)

    def pools_with(self, attacker_id: str, target_id: str) -> tuple[str, ...]:
        """Who else is aiming there. Only the highest die against a target counts."""
        if target_id not in self.pools:
            return ()
        return tuple(other for other in self.pools[target_id] if other != attacker_id)


def fight_view(table: Table, fight: SideFight, viewer: Viewer) -> SideFightView:
    seen = {fighter.id: fighter for fighter in table.all(Fighter) if fighter.visible_to(viewer)}
    order = tuple(combatant for combatant in fight.order if combatant in seen)
    # What the adversaries are about to do, and how far the GM has got with them, is the GM's alone.
    fighters = [seen[combatant] for combatant in order]
    acting = [f.id for f in fight.acting(table, fighters) if includes(f.plan_readers, viewer)]

    def name_of(target: str) -> str:
        return seen[target].name if target in seen else "something unseen"

    def view(declaration: Declaration) -> DeclarationView:
        usual_weapon = declaration.weapons == seen[declaration.by].weapons[:1]
        return DeclarationView(
            deed=declaration.deed,
            text=describe(seen[declaration.by], declaration, name_of),
            targets=tuple(target for target in declaration.targets if target in seen),
            is_done=declaration.is_done,
            is_final=declaration.is_final,
            usual=usual_weapon and not (declaration.edge or declaration.move),
        )

    declared = {f: view(found) for f in acting if (found := table.find(Declaration, declaration_id(f)))}
    waiting = tuple(fighter for fighter in acting if fighter not in declared)
    pools: dict[str, tuple[str, ...]] = {}
    for attacker, declaration in declared.items():
        for target in declaration.targets if declaration.deed == "attack" else ():
            pools[target] = (*pools.get(target, ()), attacker)
    standing = [seen[combatant] for combatant in order if seen[combatant].standing]
    has_opened = fight.to_save is None
    is_for_the_quick = has_opened and fight.side == "characters" and fight.quick is not None
    in_the_opening = [f.id for f in standing if f.with_party and is_for_the_quick and not stopped_by(table, f)]
    idle = {each.figure for each in table.all(Condition) if HOLDS_BACK in each.effects.traits}
    is_resisted = any(fighter.is_hostile and fighter.id not in idle for fighter in standing)
    return SideFightView(
        opposed=any(fighter.is_hostile for fighter in standing),
        is_decided=not (is_resisted and any(fighter.with_party for fighter in standing)),
        too_slow=tuple(fighter for fighter in in_the_opening if fighter not in acting),
        pools=pools,
        has_opened=has_opened,
        rolling=tuple(fighter.name for fighter in still_rolling(table) if fighter.id in seen),
        round=fight.round,
        current=None,
        next=None,
        order=order,
        initiative={},
        title=fight.title,
        side=fight.side,
        side_name=fight.side_name,
        acting=tuple(acting),
        waiting=waiting,
        last_to_act=seen[waiting[0]].name if len(waiting) == 1 else "",
        together=tuple(f for f in waiting or acting if seen[f].is_hostile and not seen[f].hidden and f not in idle),
        declared=declared,
        again={f: view(again) for f in waiting if (again := fight.repeated(table, seen[f], seen.values()))},
    )
