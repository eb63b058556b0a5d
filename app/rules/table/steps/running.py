"""Running steps, now or once a prompt has been answered."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import ANY_PLAYER, GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import FaceNeeded
from app.rules.core.terms import Words
from app.rules.core.values import MAX_LIST, Id, Json, Line, Value
from app.rules.core.words import capital
from app.rules.table.figures import Figure
from app.rules.table.prompts import Prompt, ask
from app.rules.table.steps.verbs import Cause, Verb, checked, verb_of
from app.rules.table.usage import Step, Steps, as_params, with_what_follows

MAX_DEPTH = 4
FOR_GM = "for_gm"  # the topic of a prompt that only the GM sees

Targets = Annotated[tuple[Id, ...], Field(max_length=MAX_LIST)]


class Overrun(Refusal):
    """Too much to work out. It is never passed over, since the work would be left half done."""


def needs_target(game: Ruleset, steps: Sequence[Step]) -> bool:
    verbs = game.declared(Verb)
    return any(step.on == "target" and step.do in verbs and verbs[step.do].has_subject for step in steps)


def in_words(game: Ruleset, words: Words, steps: Sequence[Step]) -> str:
    verbs = game.declared(Verb)
    clauses = []
    for step in steps:
        verb = verbs.get(step.do)
        condition = f"{words.in_formula(step.unlock)}: " if step.unlock else "if they fail, " if step.if_failed else ""
        whom = " (self)" if step.on == "self" and verb and verb.has_subject else ""
        named = {"ability": words.get(step.ability, step.ability), "amount": words.in_formula(step.amount)}
        half = " (half on a success)" if step.half_if_passed else ""
        clauses.append(f"{condition}{verb.words(step.model_copy(update=named)) if verb else step.do}{whom}{half}")
    return "; ".join(clauses)


def stakes_in_words(game: Ruleset, words: Words, params: Mapping[str, Any] | None) -> str:
    """What a prompt keeps for a failure, or for a success."""
    return in_words(game, words, RunSteps.model_validate(params).steps) if params else ""


def why_wasted(act: Act, steps: Sequence[Step], cause: Cause, targets: Sequence[Figure]) -> list[str]:
    """The reasons why none of the steps would do anything. Empty if any of them might."""
    reasons = []
    for step in steps:
        verb = verb_of(act.game, step)
        for subject in _subjects(verb, step, cause, targets):
            reason = verb.wasted_on(subject, cause.viewer, act.words) if subject else None
            if reason is None:
                return []
            reasons.append(reason)
    return list(dict.fromkeys(reasons))


def run_steps(
    act: Act, steps: Sequence[Step], cause: Cause, targets: Sequence[Figure], *, lenient: bool = False
) -> None:
    """If `lenient`, a step that is refused is passed over with a line, since what led to it has happened."""
    if act.depth >= MAX_DEPTH:
        act.say(f"It stops here: steps lead to other steps at most {MAX_DEPTH} deep", to=GM_ONLY)
        return
    result = act.result
    asked = act.asked
    act.depth += 1
    for step, *following in with_what_follows(steps):
        stakes = _stakes_of(following)
        verb = verb_of(act.game, step)
        subjects = _subjects(verb, step, cause, targets)
        cause = replace(cause, subjects=tuple(subject.id for subject in subjects if subject))
        for subject in subjects:
            act.result = {}
            act.asked = None
            with (
                act.as_part() if len(subjects) > 1 else nullcontext(),  # so that each one's lines stay together
                _passed_over(act, cause) if lenient else nullcontext(),
            ):
                _run(act, verb, step, stakes, subject, cause)
    act.depth -= 1
    act.result = result or act.result
    act.asked = asked


def run_check(act: Act, check: Step, cause: Cause, subject: Figure, on_success: list[Step]) -> Prompt | None:
    """A test or save on which something good hangs. Returns its prompt, unless it was settled at once."""
    return _run(act, verb_of(act.game, check), check, _Stakes([], on_success), subject, cause)


class _Stakes(NamedTuple):
    failure: list[Step]
    success: list[Step]


def _stakes_of(following: Sequence[Step]) -> _Stakes:
    stakes = _Stakes([], [])
    for step in following:
        in_full = step.model_copy(update={"if_failed": False, "half_if_passed": False})
        stakes.failure.append(in_full)
        if step.half_if_passed:
            stakes.success.append(in_full.model_copy(update={"amount": _halved(step.amount)}))
    return stakes


def _halved(amount: str) -> str:
    """Rounded down, and before any armor."""
    if amount.isdecimal():
        return str(int(amount) // 2)
    return f"{amount}/2" if amount.isalnum() else f"({amount})/2"


def _subjects(verb: Verb, step: Step, cause: Cause, targets: Sequence[Figure]) -> Sequence[Figure | None]:
    if not verb.has_subject:
        return [None]
    if step.on == "self":
        return [cause.user] if cause.user else []
    # Hidden ones come last, so that they leave no gap in the keys of the others' dice.
    return sorted(targets, key=lambda figure: figure.hidden)


def _run(act: Act, verb: Verb, step: Step, stakes: _Stakes, subject: Any, cause: Cause) -> Prompt | None:
    if verb.gm_only and not cause.viewer.is_gm:
        if cause.user:
            ask_gm(act, cause.user, cause.asks(verb.words(step)), to_run_later([step], cause, None, trusted=True))
        return None
    with act.as_gm():
        outcome = verb.run(act, step, subject, cause)
    if isinstance(outcome, Prompt):
        _leave_with(outcome, stakes, subject, cause)
        return outcome
    if outcome is not None and (due := stakes.success if outcome else stakes.failure):
        with act.as_part():  # so that it is told after the roll that caused it
            run_steps(act, due, cause, [subject], lenient=True)
    return None


def _leave_with(prompt: Prompt, stakes: _Stakes, subject: Figure, cause: Cause) -> None:
    later = partial(to_run_later, cause=cause, subject=subject, trusted=cause.viewer.is_gm)
    if stakes.success:
        prompt.on_success = later(stakes.success)
    if stakes.failure and prompt.for_gm:  # the GM rules on it, and the plain answer is that they fail
        prompt.settled = later(stakes.failure)
    elif stakes.failure:
        prompt.on_failure = later(stakes.failure)


def to_run_later(steps: Sequence[Step], cause: Cause, subject: Figure | None, *, trusted: bool) -> Json:
    """The parameters of `steps.run`, for a prompt to keep."""
    return {
        **as_params(steps),
        "character": cause.user.id if cause.user else None,
        "targets": [subject.id] if subject else [],
        "name": cause.name,
        "by_player": not trusted,
        "lenient": True,
    }


@contextmanager
def _passed_over(act: Act, cause: Cause) -> Iterator[None]:
    try:
        yield
    except (FaceNeeded, Overrun):
        raise
    except Refusal as refusal:
        act.say(f"Passed over: {refusal}", to=GM_ONLY if cause.viewer.is_gm else None)


def ask_gm(act: Act, about: Figure, question: str, steps: Json | None = None, button: str = "") -> Prompt:
    """Bring something up for the GM alone. `steps` are the parameters of `steps.run`, if there is anything to run."""
    shown = {"button": button or ("Do it" if steps else "Noted"), "is_only_a_note": not (steps or button)}
    prompt = ask(act, about, FOR_GM, question, run, steps, shown)
    prompt.for_gm = True
    act.created = [each for each in act.created if each != prompt.id]  # which the entry's player is told
    act.say(question, to=GM_ONLY, about=about)
    return prompt


class RunSteps(Value):
    steps: Steps = ()
    character: Annotated[Id | None, Field(description="Who does it, for steps on `self`.")] = None
    targets: Targets = ()
    name: Annotated[Line, Field(description="What the players are told that it comes from.")] = ""
    by_player: Annotated[bool, Field(description="Reach only the secrets that a player could.")] = False
    lenient: Annotated[bool, Field(description="Pass over a step that is refused, or a target that has gone.")] = False


def _carry_out(act: Act, params: RunSteps) -> None:
    steps = checked(act.game, act.words, params.steps)
    ids = [each for each in params.targets if not params.lenient or act.find(Figure, each)]
    targets = act.get_each(Figure, ids)
    if not params.lenient and not targets and needs_target(act.game, steps):
        raise Refusal("Choose who it happens to.")
    cause = Cause(params.name, act.find(Figure, params.character), ANY_PLAYER if params.by_player else act.actor)
    run_steps(act, steps, cause, targets, lenient=params.lenient)


@action("steps.run", Who.GM)
def run(act: Act, params: RunSteps) -> None:
    """Do some steps, as a phrase of an adventure or a table's row would."""
    if not params.steps and act.asked is None:
        raise Refusal("There is nothing to do.")
    follows_a_check = act.result.get("success") is not None
    has_its_own_headline = len(params.steps) == 1 and len(params.targets) <= 1 and not params.lenient
    if follows_a_check or has_its_own_headline:
        _carry_out(act, params)
        return
    words = capital(in_words(act.game, act.words, params.steps)) or "The GM takes note"
    act.announce(f"{params.name}: {words}" if params.name else words, to=GM_ONLY)
    with act.as_part():
        _carry_out(act, params)
