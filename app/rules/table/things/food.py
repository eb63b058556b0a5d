"""Meals. A character eats from their own pack or else the common store, and a mount fodder or else their food.

The common store is the stash, and then what allies carry. Allies find their own meals.
"""

from typing import NamedTuple

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.words import listed, plural
from app.rules.table.figures import Figure
from app.rules.table.hooks import hooks
from app.rules.table.inventory import Supply, Thing
from app.rules.table.things.carrying import ForItem, carried
from app.rules.table.things.portions import portions_in, put_back, supplies_of, take_from
from app.rules.table.things.stash import SCENE, Loot, mounts, put_down
from app.rules.table.time.conditions.marks import require_able_to_handle_things


def eaters(table: Act | Table) -> list[Figure]:
    return list(filter(_eats, table.all(Figure)))


def _eats(figure: Figure) -> bool:
    return figure.is_character and figure.is_present


def _food_of(character: Figure, kind: Supply = "food") -> list[Thing]:
    return [thing for thing in supplies_of(character, kind) if portions_in(thing)]


def _meals_of(character: Figure) -> int:
    return sum(map(portions_in, _food_of(character)))


def _stashed_food(table: Act | Table, kind: Supply = "food") -> list[Loot]:
    food = (loot for loot in table.all(Loot) if loot.thing.supply == kind and loot.place != SCENE)
    return sorted((loot for loot in food if portions_in(loot.thing)), key=lambda loot: portions_in(loot.thing))


def _is_a_porter(figure: Figure) -> bool:
    return figure.with_party and not (figure.is_character or figure.hidden)


class Larder(NamedTuple):
    meals: int
    hungry: list[str]  # the names of those for whom the next meal has nothing


class _Pack(NamedTuple):
    """What a figure adds to the larder."""

    eater: str | None = None  # a character's name. A porter's meals are for all
    meals: int = 0
    fodder: int = 0


def larder_of(table: Table) -> Larder:
    packs = table.of_each(_pack_of, Figure)
    stashed = _portions_stashed(table, "food")
    in_common = stashed + sum([pack.meals for pack in packs if pack.eater is None])
    meals = stashed + sum([pack.meals for pack in packs])
    hungry = [pack.eater for pack in packs if pack.eater is not None and not pack.meals][in_common:]
    if herd := mounts(table):
        fodder = _portions_stashed(table, "fodder") + sum(pack.fodder for pack in packs)
        fed = sum(pack.eater is not None for pack in packs) - len(hungry)
        left_for_mounts = meals - fed + fodder
        hungry += [mount.name for mount in herd[left_for_mounts:]]
    return Larder(meals, hungry)


def _pack_of(figure: Figure) -> _Pack:
    if not (_eats(figure) or _is_a_porter(figure)):
        return _Pack()
    fodder = sum(map(portions_in, _food_of(figure, "fodder")))
    return _Pack(figure.name if _eats(figure) else None, _meals_of(figure), fodder)


def _portions_stashed(table: Table, kind: Supply) -> int:
    return sum(portions_in(loot.thing) for loot in _stashed_food(table, kind))


def feed_the_party(act: Act) -> None:
    party = eaters(act)
    for character in party:
        meal = _from_pack(act, character) or _from_stash(act) or _from_an_ally(act)
        act.say(f"{character.name} eats {meal}" if meal else f"{character.name} has nothing to eat", about=character)
        hooks(act).mealtime(act, character, has_eaten=bool(meal))
    unfed = []
    for mount in mounts(act):
        best_stocked = max(party, key=_meals_of, default=None)
        if meal := _fodder(act, party) or _from_stash(act) or _from_an_ally(act):
            act.say(f"{mount.name} eats {meal}")
        elif best_stocked and (meal := _from_pack(act, best_stocked)):
            act.say(f"{best_stocked.name} feeds {mount.name} {meal}", about=best_stocked)
        else:
            unfed.append(mount.name)
    if unfed:
        act.say(f"There is nothing to feed {listed(unfed)}")


def _fodder(act: Act, party: list[Figure]) -> str | None:
    from_packs = (_from_pack(act, character, "fodder") for character in party)
    return _from_stash(act, "fodder") or _from_an_ally(act, "fodder") or next(filter(None, from_packs), None)


def _from_pack(act: Act, character: Figure, kind: Supply = "food") -> str | None:
    """What was eaten, in words."""
    food = _food_of(character, kind)
    return _eat(act, character, food[0]) if food else None


def _eat(act: Act, character: Figure, food: Thing) -> str:
    left = _what_is_left(food, _food_of(character, food.supply or "food"))
    taken = take_from(act, food)
    put_back(act, character, food, taken.opened, taken.others)
    return left


def _from_stash(act: Act, kind: Supply = "food") -> str | None:
    loot = next(iter(_stashed_food(act, kind)), None)
    if loot is None:
        return None
    food = loot.thing
    left = _what_is_left(food, [each.thing for each in _stashed_food(act, kind)])
    _, opened, others = take_from(act, food)
    loot.thing = others or opened
    if others and not opened.is_finished:
        put_down(act, opened, loot.place)
    elif loot.thing.is_finished:
        act.remove(loot)
    return f"the stash’s {left}"


def _from_an_ally(act: Act, kind: Supply = "food") -> str | None:
    porters = (act.find(Figure, each.id) for each in act.before.all(Figure) if _is_a_porter(each))
    for porter in filter(None, porters):
        if meal := _from_pack(act, porter, kind):
            return f"{porter.name}’s {meal}"
    return None


def _what_is_left(food: Thing, at_hand: list[Thing]) -> str:
    """How many more meals that pack or stash holds, of any food."""
    meals = sum(map(portions_in, at_hand)) - 1
    return f"{food.name} ({plural(meals, 'meal') if meals else 'nothing'} left)"


@action("item.eat")
def eat(act: Act, params: ForItem) -> None:
    """Eat one use of some food, which ends a character's hunger."""
    character = act.own(Figure, params.character)
    require_able_to_handle_things(act, character)
    food = carried(character, params.item)
    if food not in _food_of(character):
        raise Refusal(f"There is nothing to eat in {food.name}.")
    if character.out_of_play:
        raise Refusal(f"{character.name} is in no state to eat.")
    act.announce(f"{character.name} eats {_eat(act, character, food)}", to=character.sheet_readers)
    hooks(act).mealtime(act, character, has_eaten=True)
