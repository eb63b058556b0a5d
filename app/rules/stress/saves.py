"""Saves: a d20, equal to or under an ability."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Action, Who, action
from app.rules.core.errors import Refusal
from app.rules.core.events import Part, Rule, Verdict
from app.rules.core.values import Id, Json, Modifier, Value
from app.rules.core.words import listed, term
from app.rules.stress.requirements import require_in_play
from app.rules.stress.sheet import Character, Fighter
from app.rules.stress.terms import Ability, AbilityName
from app.rules.table.figures import ForCharacter, ForCharacters
from app.rules.table.prompts import Prompt, ask
from app.rules.table.time.conditions.marks import shifts


def roll_save(
    act: Act,
    fighter: Fighter,
    ability: AbilityName,
    score: int | None = None,
    modifier: int = 0,
    *,
    has_a_headline: bool = False,  # which says who saves, and how it went
) -> bool:
    """Roll and log a save. A foe's die goes to the GM alone, since it would give the score away."""
    score = fighter.abilities[ability] if score is None else score
    die = act.tape.roll("save", 20, fighter) if fighter.is_character else act.tape.roll("foe’s save", 20)
    terms = [(modifier, "modifier")] if modifier else []
    terms += shifts(act, fighter, ability)
    is_under = die.face <= score + sum(amount for amount, _ in terms)
    success = die.face == 1 or (die.face != 20 and is_under)
    working: list[Part] = [die, "against", Rule(name=f"{act.words[ability]} {score}", anchor="saves")]
    working += [term(amount, name) for amount, name in terms]
    if success != is_under:
        working.append("(a 1 always succeeds)" if success else "(a 20 always fails)")
    if not has_a_headline:
        working = [f"{fighter.name}:", *working, "· saved" if success else "· failed"]
    act.say(*working, to=fighter.sheet_readers, about=fighter)
    return success


def ask_for_save(
    act: Act, character: Fighter, ability: AbilityName, topic: str, question: str, answer: Action, settled: Json
) -> Prompt:
    modifier = settled.get("modifier", 0) + sum(amount for amount, _ in shifts(act, character, ability))
    shown = {"ability": ability, "score": character.abilities[ability] + modifier}
    return ask(act, character, topic, question, answer, settled, shown)


class Save(ForCharacter):
    ability: Ability
    opponent: Annotated[Id | None, Field(description="Makes it a contest, which the opponent wins on a failure.")] = (
        None
    )
    modifier: Annotated[Modifier, Field(description="Added to the ability, so that a minus makes it harder.")] = 0


@action("save", may_be_blind=True)
def save(act: Act, params: Save) -> None:
    """Roll a d20, equal to or under an ability. The GM can also save for a foe."""
    make_save(act, params)


def make_save(act: Act, params: Save, with_its_cause: Callable[[str], str] = str) -> None:
    saver = act.own(Fighter, params.character)
    require_in_play(saver)
    opponent = _opponent(act, saver, params.opponent) if params.opponent else None
    success = roll_save(act, saver, params.ability, modifier=params.modifier, has_a_headline=True)
    if opponent:
        outcome = f"{'wins' if success else 'loses'} {act.words.a(params.ability)} contest with {opponent.public_name}"
    else:
        outcome = f"{'makes' if success else 'fails'} {act.words.a(params.ability)} save"
    # An adversary's success is no good news, so it gets no colour.
    verdict = Verdict(word=Verdict.of(success).word) if saver.is_hostile else Verdict.of(success)
    act.announce(with_its_cause(f"{saver.name} {outcome}"), verdict, to=saver.audience)
    act.report(success=success)


class Contest(Value):
    at_risk: Id
    opponent: Id
    ability: Ability


@action("contest", Who.GM)
def contest(act: Act, params: Contest) -> None:
    """Settle a contest with one save, by whoever has more to lose. A character's player is asked to roll it."""
    saver = act.get(Fighter, params.at_risk)
    require_in_play(saver)
    opponent = _opponent(act, saver, params.opponent)
    terms = {"ability": params.ability, "opponent": opponent.id}
    if isinstance(saver, Character):
        question = f"{saver.name} is at risk in {act.words.a(params.ability)} contest with {opponent.public_name}"
        act.announce(question)
        ask_for_save(act, saver, params.ability, "contest", question, save, terms)
    else:
        save(act, {"character": saver.id, **terms})


def _opponent(act: Act, saver: Fighter, opponent_id: str) -> Fighter:
    opponent = act.get(Fighter, opponent_id)
    if opponent is saver:
        raise Refusal("A contest takes two. Choose someone else as the opponent.")
    return opponent


class Ask(ForCharacters):
    ability: Ability


@action("save.ask", Who.GM)
def ask_for_saves(act: Act, params: Ask) -> None:
    """Ask characters for a save. Each player gets a prompt."""
    characters = act.get_each(Character, params.characters)
    name = f"{act.words.a(params.ability)} save"
    terms = {"ability": params.ability}
    for character in characters:
        require_in_play(character)
        ask_for_save(act, character, params.ability, "save", f"The GM asks {character.name} for {name}", save, terms)
    act.announce(f"The GM asks {listed(character.name for character in characters)} for {name}")
