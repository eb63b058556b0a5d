"""Giving a new character the money and gear of a background, and a roll on each of its tables."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.events import Part
from app.rules.core.values import MAX_LIST
from app.rules.core.words import listed
from app.rules.stress.gear.purse import has_a_heavy_purse
from app.rules.stress.gear.slots import repack
from app.rules.stress.prep.backgrounds import Background, BackgroundTable, Result
from app.rules.stress.sheet import Character, Item
from app.rules.table.content import named
from app.rules.table.hooks import hooks
from app.rules.table.labels import labels_of
from app.rules.table.sheets.notes import Note, note_id
from app.rules.table.things.money import MAX_AT_ONCE, STASH
from app.rules.table.things.stash import has_room, put_down
from app.rules.text.secrets import for_players

MOST_EXTRA_HP = 20  # from one result


def background_called(act: Act, wanted: str) -> Background:
    """By its name or its id."""
    return act.before.find(Background, wanted) or named(act.before.all(Background), wanted, "background")


def outfit(act: Act, character: Character, background: Background) -> None:
    character.background = character.background or background.name
    act.say(f"Background: {background.name}")
    _pay(act, character, background.money)
    items = [_item(act, printed) for printed in background.gear]
    story = [f"{background.name}. {for_players(background.text)}"] if background.text else []
    for table in background.tables:
        result = _roll_on(act, table)
        _pay(act, character, result.money)
        _toughen(act, character, result.hp)
        items += [_item(act, printed, result.text) for printed in result.gear]
        story.append(f"{for_players(table.question)}\n{for_players(result.text)}".strip())
    _pack(act, character, items)
    if story:
        act.add(Note(id=note_id(character.id), text="\n\n".join(story), revision=1))


def _roll_on(act: Act, table: BackgroundTable) -> Result:
    result = act.tape.pick("background’s table", table.results)
    act.say(f"{for_players(table.question)} {for_players(result.text)}".strip())
    return result


def _pay(act: Act, character: Character, amount: str | None) -> None:
    if amount:
        rolled = dice.roll(act.tape, "money", amount)
        money = min(max(rolled.total, 0), MAX_AT_ONCE)
        character.money += money
        act.say(*_working(rolled), labels_of(act).amount(money))


def _toughen(act: Act, character: Character, amount: str | None) -> None:
    if amount:
        rolled = dice.roll(act.tape, "extra HP", amount)
        points = min(max(rolled.total, 0), MOST_EXTRA_HP)
        character.max_hp += points
        character.hp += points
        act.say(*_working(rolled), f"{points} more {act.words.hp}")


def _working(rolled: dice.Rolled) -> tuple[Part, ...]:
    return () if rolled.parts == (str(rolled.total),) else (*rolled.parts, "=")


def _item(act: Act, printed: str, text: str = "") -> Item:
    item = hooks(act).inventory.as_printed(act.before, for_players(printed) or "Something", for_players(text))
    assert isinstance(item, Item)
    return item.model_copy(update={"id": act.new_id()})


def _pack(act: Act, character: Character, items: list[Item]) -> None:
    """One slot stays free, or they would begin on 0 HP. What does not fit waits in the stash."""
    for_the_purse = 1 if has_a_heavy_purse(act, character) else 0
    room = max(character.slots_free - 1 - for_the_purse, 0)
    carried = list(character.items)
    spare = []
    for item in items:
        if item.slots <= room and len(carried) < MAX_LIST:
            room -= item.slots
            carried.append(item)
        else:
            spare.append(item)
    repack(act, character, carried)
    if carried:
        act.say(f"Carries {listed(item.name for item in carried)}")
    for item in spare:
        fits = has_room(act, STASH)
        act.say(f"No room for {item.name}, which {'waits in the stash' if fits else 'is left behind'}")
        if fits:
            put_down(act, item, STASH)
