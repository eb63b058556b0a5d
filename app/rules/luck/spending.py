"""Spending Luck on a roll that has already been seen."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.events import Rule
from app.rules.core.offers import Amendment, Button, Offer, Opening
from app.rules.core.tape import Die
from app.rules.core.values import Id, Line, Value
from app.rules.core.words import listed
from app.rules.luck.fumbles import ruling_buttons
from app.rules.luck.prep.variant import words_at
from app.rules.luck.sheet import Character

MOST_REROLL_BUTTONS = 12

# For each spend but the reroll: its button, how the log tells of it, and why it may be refused.
SPENDS = {
    "max_damage": (
        "Maximum damage",
        "for maximum damage",
        "Maximum damage is for your own attack, once it has hit.",
    ),
    "reduce_damage": (
        "Lower the damage by d6",
        "to lower the damage",
        "You can only lower damage that you take yourself.",
    ),
    "neutralize": (
        "Neutralize",
        "to make it an ordinary roll",
        "That roll has no Critical Success or Fumble to neutralize.",
    ),
    "lower_dr": ("Lower the DR by 4", "to lower the DR by 4", "That roll has no DR to lower."),
}
ONLY_FOR_YOURSELF = ("max_damage", "reduce_damage")


class Spend(Value):
    character: Id
    entry: Id
    spend: Literal["reroll", "max_damage", "reduce_damage", "neutralize", "lower_dr"]
    die: Line | None = None  # its key; needed for a reroll when there are several


@action("luck.spend", amends=True)
def spend_luck(act: Act, params: Spend) -> None:
    """Spend a point of Luck on an entry, whose outcome is then worked out again."""
    assert act.amending
    # The entry's own changes have been put back, so a point that it granted is not here to spend,
    # and a character that it killed is still alive.
    spender = act.own(Character, params.character)
    if spender.status == "dead":
        raise Refusal(f"{spender.name} is dead, and past all {act.words.luck}.")
    if spender.luck == 0:
        raise Refusal(f"{spender.name} has no {act.words.luck} to spend on this roll.")
    spender.luck -= 1

    if params.spend == "reroll":
        die = _chosen_die(act.amending, params.die)
        act.tape.reroll(die)
        purpose = f"to reroll the d{die.sides}"
    else:
        _, purpose, refusal = SPENDS[params.spend]
        offer = next((o for o in _offers_to(spender, act.amending) if o.kind == params.spend), None)
        if offer is None:
            raise Refusal(refusal)
        act.amendments += (Amendment(kind=offer.kind, character=spender.id, about=offer.about),)
    act.say(
        f"{spender.name} spends", Rule(name=act.words.luck, anchor="luck"), purpose, moment=f"{act.words.luck} spent"
    )


class Purse(NamedTuple):
    """A character, as far as the buttons for spending Luck go."""

    id: str
    name: str
    owner: str | None
    can_spend: bool
    points: int = 1
    luck: str = ""  # the campaign's word for it

    def open_to(self, viewer: Viewer) -> bool:
        return self.can_spend and (viewer.is_gm or self.owner == viewer.seat)


def purses(table: Table) -> dict[str, Purse]:
    found = {}
    luck = words_at(table).luck
    namesakes = Counter[str]()
    for character in table.all(Character):
        namesakes[character.name] += 1
        nth = namesakes[character.name]
        name = character.name if nth == 1 else f"{character.name} ({nth})"
        can_spend = character.luck > 0 and not character.out_of_play
        found[character.id] = Purse(character.id, name, character.owner, can_spend, character.luck, luck)
    return found


def buttons(means: dict[str, Purse], viewer: Viewer, opening: Opening) -> Iterator[Button]:
    if viewer.is_gm:
        yield from ruling_buttons(opening)
    rollers = [means[subject] for subject in opening.subjects if subject in means]
    own = [roller for roller in rollers if roller.owner in (viewer.seat, None) and roller.open_to(viewer)]
    nearest = (button for spender in own for button in _spend_buttons(spender, opening, rollers))
    yield from sorted(nearest, key=lambda button: bool(button.tucked_under))
    for purse in means.values():
        if purse.open_to(viewer) and purse not in own:
            yield from _spend_buttons(purse, opening, rollers, onlooker=True)


def _offers_to(spender: Character | Purse, opening: Opening) -> Iterator[Offer]:
    for offer in opening.offers:
        if offer.kind in SPENDS and (offer.kind not in ONLY_FOR_YOURSELF or offer.character == spender.id):
            yield offer


def _chosen_die(opening: Opening, key: str | None) -> Die:
    if not opening.dice:
        raise Refusal("That entry has no die to reroll.")
    matches = [die for die in opening.dice if key in (None, die.key)]
    if len(matches) != 1:
        choices = listed((f"“{die.key}”" for die in opening.dice[:MOST_REROLL_BUTTONS]), "or")
        raise Malformed(f"Say which die to reroll: {choices}.")
    return matches[0]


def _spend_buttons(
    spender: Purse, opening: Opening, rollers: list[Purse], *, onlooker: bool = False
) -> Iterator[Button]:
    """Those for your own roll are in plain sight, and the rest in a menu. So are those that would spoil a 20."""
    twenties = {die.key for die in opening.dice if die.sides == die.face == 20}
    group = f"Spend {spender.name}’s {spender.luck}"

    def button(label: str, spend: str, die: Die | None = None, *, tucked: bool = False) -> Button:
        return Button(
            group=group,
            label=label,
            action=spend_luck.name,
            params={"character": spender.id, "entry": opening.entry, "spend": spend, "die": die and die.key},
            die=die,
            tucked_under=f"Spend {spender.luck}" if tucked or onlooker else None,
        )

    for die in opening.dice[:MOST_REROLL_BUTTONS]:
        # Where everyone rolls in one entry, as for initiative, each die is named after its roller.
        whose = next((roller for roller in rollers if roller.id == die.owner), spender)
        anothers = whose.id != spender.id
        label = f"Reroll {whose.name}’s" if anothers else "Reroll"
        yield button(label, "reroll", die, tucked=anothers or die.key in twenties)
    for offer in _offers_to(spender, opening):
        if not offer.moot and offer.points <= spender.points:
            spoils = offer.kind == "neutralize" and (offer.about or "").rpartition("/")[0] in twenties
            yield button(SPENDS[offer.kind][0], offer.kind, tucked=spoils)
