"""Attacks always hit. All the dice against one target go into a pool, and only the highest counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.events import Part, Rule
from app.rules.core.tape import Die, rolling_for
from app.rules.core.words import listed
from app.rules.dice.expression import Chain, Dice
from app.rules.stress.combat.sides import Declaration
from app.rules.stress.harm import blow_to, land
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import UNARMED, Fighter, Foe, Item, Weapon
from app.rules.stress.terms import ENHANCED_DIE, IMPAIRED_DIE, PROTECTION, HarmKind
from app.rules.table.editing import row
from app.rules.table.effects.attacks import bring_up, call_for_save
from app.rules.table.things.uses import spend_use
from app.rules.table.time.conditions.marks import edges
from app.rules.table.usage import Step


@dataclass(frozen=True)
class Stake:
    """One roll in a pool."""

    attacker: Fighter
    dice: str
    source: Part  # the weapon, or the rule that replaced its die
    thrown: list[Die] = field(default_factory=list)  # what its player has already rolled against this target
    weapon: Weapon | None = None


@dataclass(frozen=True)
class Edge:
    """The die that takes the place of an attacker's weapons, and why."""

    die: str
    reason: str


@dataclass(frozen=True)
class Pool:
    target: Fighter
    kind: HarmKind
    stakes: tuple[Stake, ...]


def separate_dice(notation: str) -> list[str]:
    """`d8+d8` is two dice in the pool. `2d8` and `d6+1` are sums, which enter it as one."""
    match dice.parse(notation):
        case Chain(Dice() as first, rest) if all(sign == "+" and isinstance(term, Dice) for sign, term in rest):
            return [str(first), *(str(term) for _, term in rest)]
    return [notation]


def gather(act: Act, attacks: Sequence[tuple[Fighter, Declaration]], in_reach: Sequence[Fighter]) -> list[Pool]:
    """Sort attacks into pools, spending ammunition. This is all done first, so no blow can prevent another."""
    stakes: dict[str, dict[HarmKind, list[Stake]]] = {}
    targets = {fighter.id: fighter for fighter in in_reach if not fighter.out_of_play}
    for attacker, attack in attacks:
        struck = [target for target in attack.targets if target in targets]
        weapons = _still_to_hand(attacker, attack.weapons)
        if not (struck and weapons):
            act.say(f"{attacker.name}’s attack comes to nothing: its target or weapon is gone", to=attacker.audience)
            continue
        _spend_uses(act, attacker, weapons)
        for target in struck:
            thrown = list(attack.thrown.get(target, ()))
            edge = edge_of(act, attack, attacker, targets[target])
            for kind, staked in stakes.setdefault(target, {kind: [] for kind in PROTECTION}).items():
                staked.extend(stakes_of(attacker, edge, [w for w in weapons if w.deals == kind], thrown))
    return [
        Pool(targets[target], kind, tuple(staked))
        for target, by_kind in stakes.items()
        for kind, staked in by_kind.items()
        if staked
    ]


def edge_of(act: Act, attack: Declaration, attacker: Fighter, target: Fighter) -> Edge | None:
    """From what was declared, their sizes and their conditions. Impaired and enhanced together cancel."""
    attack = _as_sized(attack, attacker, target)
    found = edges(act, attacker, target)
    is_impaired = attack.impaired or "worse" in found
    if is_impaired == (attack.enhanced or "better" in found):
        return None
    die, name = (IMPAIRED_DIE, "impaired") if is_impaired else (ENHANCED_DIE, "enhanced")
    condition = found.get("worse" if is_impaired else "better")
    return Edge(die, f"{name} ({condition})" if condition else name)


def _as_sized(attack: Declaration, attacker: Fighter, target: Fighter) -> Declaration:
    """A detachment's attack on one person is enhanced. One person's on a detachment is impaired, unless a blast."""
    attacks_as_many, is_many = (isinstance(each, Foe) and each.detachment for each in (attacker, target))
    if attacks_as_many and not is_many:
        return attack.model_copy(update={"enhanced": True})
    if is_many and not attacks_as_many and not all(weapon.blast for weapon in attack.weapons):
        return attack.model_copy(update={"impaired": True})
    return attack


def strike(act: Act, pool: Pool, *, as_headline: bool = False) -> int:
    """Roll a pool and deal its highest die. Returns the harm as dealt."""
    target = pool.target
    names = list(dict.fromkeys(stake.attacker.public_name for stake in pool.stakes))
    if target.out_of_play:
        act.say(f"{target.name} falls before the {pool.kind} from {listed(names)} can land", to=target.audience)
        return 0
    rolled, best = _keep_highest(act, pool)
    weapon = best.weapon or UNARMED  # only the attack whose die counts has any effect
    blow = blow_to(target, pool.kind, rolled, pierce=weapon.pierce, rules=act.one(StressHouseRules))
    tell = act.announce if as_headline else act.say
    hit = Rule(name="hits" if len(names) == 1 else "hit", anchor="hitting")
    tell(
        listed(names),
        hit,
        f"{target.name} for {blow.in_words(act.words)}",
        to=target.audience,
        about=[target, *(stake.attacker for stake in pool.stakes)],
    )
    land(act, target, blow, weapon.ability, weapon.on_critical)
    if target.out_of_play:
        bring_up(act, weapon.on_critical, target, best.attacker)
    if weapon.save:
        call_for_save(act, best.attacker, target, Step(do="save", ability=weapon.save), weapon.save_or)
    return blow.amount


def _still_to_hand(attacker: Fighter, weapons: Sequence[Weapon]) -> list[Weapon]:
    usable = {weapon.item for weapon in attacker.weapons}
    return [weapon for weapon in weapons if weapon.item in usable]


def _spend_uses(act: Act, attacker: Fighter, weapons: Sequence[Weapon]) -> None:
    for weapon in weapons:
        if weapon.item:
            items = [thing for thing in attacker.usables() if isinstance(thing, Item)]
            spend_use(act, attacker, row(items, weapon.item, "weapon"))


def stakes_of(attacker: Fighter, edge: Edge | None, weapons: Sequence[Weapon], thrown: list[Die]) -> Iterator[Stake]:
    if weapons and edge:
        yield Stake(attacker, edge.die, Rule(name=edge.reason, anchor="attacks"), thrown, weapons[0])
        return
    for weapon in weapons:
        for notation in separate_dice(weapon.dice):
            yield Stake(attacker, notation, _known_name(attacker, weapon), thrown, weapon)


def _keep_highest(act: Act, pool: Pool) -> tuple[dice.Rolled, Stake]:
    # A hidden target's dice are numbered apart, so that no gap in the others' keys gives it away.
    purpose = f"{pool.kind} to something unseen" if pool.target.hidden else pool.kind
    rolls = []
    for stake in pool.stakes:
        with (
            rolling_for(f"{stake.attacker.public_name} attacks {pool.target.public_name}"),
            act.tape.thrown_already(stake.thrown),
        ):
            rolls.append(dice.roll(act.tape, purpose, stake.dice))
    kept, best = max(zip(rolls, pool.stakes, strict=True), key=lambda each: _rank(act, pool, *each))
    working: list[Part] = []
    for stake, rolled in zip(pool.stakes, rolls, strict=True):
        working += [part.drop() if isinstance(part, Die) and rolled is not kept else part for part in rolled.parts]
        working.append(stake.source)
    if len(rolls) > 1:
        working += ["·", Rule(name="highest", anchor="attacks"), str(kept.total)]
    return dice.Rolled(kept.total, tuple(working)), best


def _rank(act: Act, pool: Pool, rolled: dice.Rolled, stake: Stake) -> tuple[int, ...]:
    """The higher roll counts. Of equal ones the worse attack does, and not whichever was declared first."""
    weapon = stake.weapon or UNARMED
    blow = blow_to(pool.target, pool.kind, rolled, pierce=weapon.pierce, rules=act.one(StressHouseRules))
    return rolled.total, blow.amount, bool(weapon.ability), bool(weapon.on_critical), bool(weapon.save)


def _known_name(attacker: Fighter, weapon: Weapon) -> str:
    """A weapon's name may give away who wields it."""
    if attacker.hidden:
        return "unseen"
    return "unknown weapon" if attacker.is_disguised else weapon.name
