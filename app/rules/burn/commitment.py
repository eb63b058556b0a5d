"""Committing cards: each is Played, Burned or Discarded, and then goes to the discard pile."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.rules.burn import card_text, piles
from app.rules.burn.conditions import as_affected
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.prep.card_steps import most_targets, worked_out
from app.rules.burn.sheet import MOST_CARDS, Card, Character, Effect
from app.rules.burn.terms import scores_in_words, strip_in_words
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule, Verdict
from app.rules.core.values import Id, Value
from app.rules.core.words import listed
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.steps.running import Targets, run_steps
from app.rules.table.steps.verbs import Cause, checked
from app.rules.table.time.conditions.marks import require_not_stopped
from app.rules.table.usage import require_few_enough


class Mark(Value):
    card: Id
    mode: Literal["play", "burn", "discard", "keep"]  # "keep" lets a form send the whole hand
    targets: Annotated[Targets, Field(description="For the steps of a card that is Played.")] = ()


Marks = Annotated[tuple[Mark, ...], Field(max_length=MOST_CARDS)]


class Committed(NamedTuple):
    burned: tuple[Card, ...]
    played: tuple[Card, ...]
    discarded: tuple[Card, ...]


def commit(character: Character, marks: Sequence[Mark]) -> Committed:
    """Move the marked cards and light the Burns. The preview runs this too, on a copy of the character."""
    modes = {mark.card: mark.mode for mark in marks if mark.mode != "keep"}
    if len(modes) < sum(mark.mode != "keep" for mark in marks):
        raise Refusal("A card can be committed only once: Played, Burned or Discarded.")
    if not set(modes) <= set(character.hand):
        raise Refusal(f"That card is not in {character.name}’s hand.")
    if modes:
        require_standing(character)
    cards = character.pile(modes)
    committed = Committed(*(tuple(c for c in cards if modes[c.id] == mode) for mode in ("burn", "play", "discard")))
    for card in cards:
        piles.discard(character, card)
    for card in committed.burned:
        character.burns += (Effect(id=_burn_id(character, card), name=card.name, modifiers=card.burn),)
    return committed


def require_standing(character: Character) -> None:
    if not character.can_act:
        raise Refusal(f"{character.name} is {character.status}, and cannot commit cards.")


def _burn_id(character: Character, card: Card) -> str:
    # A card can come round and be Burned again while its first Burn still lasts.
    taken = {burn.id for burn in character.burns}
    return next(candidate for nth in range(len(taken) + 1) if (candidate := f"{card.id}-{nth}") not in taken)


def tell(act: Act, character: Character, committed: Committed, named: Sequence[Card] = ()) -> None:
    """Write the cards into the log. Skills are read after the Burns, whatever order they were marked in.

    The headline has said what is done with those that are `named`.
    """
    for card in committed.burned:
        strip = strip_in_words(card.burn, act.words)
        if card not in named:
            act.say(Rule(name="Burns", anchor="committing"), f"{card.name}: {strip}", moment="Card burned")
        elif len(named) > 1:
            act.say(f"{card.name}: {strip}", moment="Card burned")
        else:
            act.say(strip)
        act.count("burned", [card.name])
    for card in committed.played:
        if card not in named:
            act.say(Rule(name="Plays", anchor=_rule_for(card)), card.name)
        elif len(named) > 1 and card.text:
            act.say(f"{card.name}:")
        act.count("played", [card.name])
        _read_out(act, character, card)
    if committed.discarded:
        if committed.discarded != named:
            act.say(Rule(name="Discards", anchor="committing"), listed(card.name for card in committed.discarded))
        act.count("discarded", (card.name for card in committed.discarded))
    if committed.burned:
        act.say(f"Now {scores_in_words(character.current, act.words)}")


def _read_out(act: Act, character: Character, card: Card) -> None:
    for written in card_text.read(card.text, character.attributes):
        passage = written.in_terms_of(act.words)
        if passage.threshold is None:
            act.say(str(passage))
        else:
            verdict = Verdict(word="Unlocked", tone="good") if passage.unlocked else Verdict(word="Locked")
            act.say(verdict, str(passage))


def _rule_for(played: Card) -> str:
    return "skills" if played.skill else "committing"


def check_targets(character: Character, committed: Committed, marks: Sequence[Mark]) -> None:
    """A card's limit is read after the Burns, as its text is."""
    chosen = {mark.card: set(mark.targets) for mark in marks if mark.mode == "play"}
    for card in committed.played:
        if card.use:
            require_few_enough(card.name, len(chosen[card.id]), most_targets(card.use, character.attributes))


def apply_played(act: Act, character: Character, committed: Committed, marks: Sequence[Mark]) -> None:
    """The steps of the cards that were Played. Without a target, those that need one are left to the table."""
    affected = as_affected(act, character)
    check_targets(affected, committed, marks)
    chosen = {mark.card: mark.targets for mark in marks if mark.mode == "play"}
    attributes = affected.attributes
    for card in committed.played:
        if card.use:
            steps = checked(act.game, act.words, tuple(worked_out(card.use.steps, attributes)))
            targets = act.get_each(Figure, chosen[card.id])
            with act.as_part():
                run_steps(act, steps, Cause(card.name, character, act.actor), targets, lenient=True)


def end_brief_burns(act: Act, character: Character) -> None:
    """A Challenge or a Skill has been resolved, which by house rule may be all that a Burn lasts."""
    if character.burns and act.one(BurnHouseRules).burn_lasts == "challenge":
        character.burns = ()
        act.say(f"{character.name}’s Burns end")


class Commit(ForCharacter):
    commit: Marks = ()


@action("card.commit")
def commit_freely(act: Act, params: Commit) -> None:
    """Play, Burn or Discard cards outside a Challenge. A Skill needs no test: it does what it says."""
    character = act.own(Character, params.character)
    require_not_stopped(act, character)
    committed = commit(character, params.commit)
    if not any(committed):
        raise Refusal("Mark at least one card to Play, Burn or Discard.")
    deeds = (("plays", committed.played), ("Burns", committed.burned), ("discards", committed.discarded))
    verb, cards = next(deed for deed in deeds if deed[1])
    deed = Rule(name=verb, anchor=_rule_for(cards[0]) if committed.played else "committing")
    moment = "Card burned" if cards == committed.burned and len(cards) == 1 else None  # several each have a line
    act.announce(character.name, deed, listed(card.name for card in cards), moment=moment)
    affected = as_affected(act, character)
    tell(act, affected, committed, named=cards)
    act.report(current=affected.current)
    apply_played(act, character, committed, params.commit)
    if committed.played:
        end_brief_burns(act, character)
