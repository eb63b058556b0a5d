"""Prompts: stored questions that wait for a player to decide, or to roll for themselves."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import ConfigDict

from app.rules.core.act import Act
from app.rules.core.action import Action, Who, action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Document
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import Id, Json, Value
from app.rules.table.figures import Figure


class Prompt(Document):
    """An action with some of its parameters already settled. The answer supplies the rest."""

    kind: ClassVar[str] = "prompt"
    bookkeeping: ClassVar[bool] = True

    topic: str
    character: str
    question: str
    action: str
    settled: Mapping[str, Any]  # may hold secrets
    shown: Mapping[str, Any]  # what the player is told
    optional: bool = False


def ask(
    act: Act,
    character: Figure,
    topic: str,
    question: str,
    answer_with: Action,
    settled: Json | None = None,
    shown: Json | None = None,
    *,
    optional: bool = False,
) -> Prompt:
    return act.add(
        Prompt(
            id=act.new_id(),
            topic=topic,
            character=character.id,
            question=question,
            action=answer_with.name,
            settled={"character": character.id, **(settled or {})},
            shown=shown or {},
            optional=optional,
        )
    )


def open_prompts(act: Act, character: Figure, *topics: str) -> list[Prompt]:
    """The character's prompts on these topics, or on any if none is named."""
    return [p for p in act.all(Prompt) if p.character == character.id and (not topics or p.topic in topics)]


def withdraw(act: Act, character: Figure, *topics: str) -> None:
    for prompt in open_prompts(act, character, *topics):
        act.remove(prompt)


def is_asked_of(character: Figure | None, viewer: Viewer) -> bool:
    return character is not None and character.belongs_to(viewer)


class ForPrompt(Value):
    prompt: Id


class Answer(ForPrompt):
    """The prompt, and whatever it asks for."""

    model_config = ConfigDict(extra="allow")


@action("prompt.answer", may_be_blind=True)
def answer(act: Act, params: Answer) -> None:
    """Answer a prompt. The GM may answer anyone's."""
    prompt = _take(act, params.prompt)
    act.asked = dict(prompt.settled)
    act.game.action(prompt.action)(act, {**(params.model_extra or {}), **prompt.settled})


@action("prompt.dismiss", Who.GM)
def dismiss(act: Act, params: ForPrompt) -> None:
    """Withdraw a prompt unanswered."""
    prompt = _take(act, params.prompt)
    character = act.get(Figure, prompt.character)
    act.announce(f"The GM withdraws a prompt to {character.name}", to=character.confidants)
    act.say(prompt.question, to=character.confidants)


@action("prompt.decline")
def decline(act: Act, params: ForPrompt) -> None:
    """Pass up a chance that a prompt offers."""
    prompt = _take(act, params.prompt)
    if not prompt.optional:
        raise Refusal("That prompt needs an answer. Only the GM can withdraw it.")
    act.announce(f"{act.get(Figure, prompt.character).name} lets a chance pass")


def _take(act: Act, prompt_id: str) -> Prompt:
    prompt = act.find(Prompt, prompt_id)
    if prompt is None or not is_asked_of(act.find(Figure, prompt.character), act.actor):
        raise Missing("That prompt is not waiting for you. It may have just been answered.")
    act.remove(prompt)
    return prompt
