"""The odds of an action, found by running it on every tape that it could meet. No rule is written twice."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm, prod
from typing import Any

from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.events import Part
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Tape
from app.rules.core.values import Json, Value
from app.rules.dice.budget import Budget, TooCostly
from app.rules.table import prompts
from app.rules.table.figures import Figure
from app.rules.table.prompts import Prompt
from app.rules.table.time.fight import Fight

STEPS_PER_RUN = 80
STEPS_PER_DIE = 10

_FATE = Viewer(seat="", name="Fate", is_gm=True)  # rolls the saves that nobody has a choice about


class Risk(Value):
    figure: str
    name: str
    mishap: str
    chance: float


class Odds(Value):
    """A figure is None where the action has none, or where it would rest on a secret."""

    success: float | None = None
    critical: float | None = None
    fumble: float | None = None
    damage: float | None = None  # the mean, with misses as 0
    before_armor: bool = False  # the damage leaves out protection that this seat does not know
    risks: tuple[Risk, ...] = ()


@dataclass(frozen=True)
class Question:
    game: Ruleset
    table: Table
    viewer: Viewer
    action: str
    params: Json


def as_known(question: Question) -> Question | None:
    """The question on a table that holds only what the viewer knows, so that no answer can give a secret away.

    None if it is about a prompt whose terms are kept from them. The fight is left out for everyone: the odds are
    those of the deed itself, whoever's turn it is.
    """
    table = question.table.changed(removed=[Fight.kind])
    viewer = question.viewer
    if viewer.is_gm:
        return replace(question, table=table)
    foes = [figure for figure in table.all(Figure) if _is_unknown(figure, viewer)]
    secret_names = getattr(question.game.kinds["foe"], "secret_params", ())
    told = []
    for prompt in table.all(Prompt):
        asked = table.find(Figure, prompt.character)
        if not (asked and prompt.is_for(asked, viewer)):
            continue
        if (terms := asked.as_told(prompt.settled)) is not None:
            known = {"settled": _without(terms, secret_names), "on_failure": None, "on_success": None}
            told.append(prompt.model_copy(update=known))
        elif question.params.get("prompt") == prompt.id:
            return None
    table = table.changed(removed=[document.id for document in (*foes, *table.all(Prompt))])
    table = table.changed(put=[*told, *filter(None, map(_stand_in, foes))])
    return replace(question, table=table, params=_without(question.params, secret_names))


def odds(question: Question, budget: Budget, *, detail: bool) -> Odds:
    """For a question from `as_known`. Without `detail`, each run stops as soon as it has a verdict."""
    if question.game.action(question.action).amends:
        raise Refusal("Changing an earlier roll has no odds of its own.")
    verdicts = _verdicts(question, budget, by_state=detail)
    if not verdicts:
        return Odds()
    figures = {key: _mean(verdicts, key) for key in ("success", "critical", "fumble")}
    endings = [end for v in verdicts for end in _endings(question, budget, v)] if detail else verdicts

    unknown = {figure.id for figure in question.table.all(Figure) if _is_unknown(figure, question.viewer)}
    if unknown.isdisjoint(verdicts[0].act.outcome().uses):
        return Odds(**figures, damage=_mean(endings, "damage"), risks=_risks(question, endings) if detail else ())
    # What is dealt to a stand-in is the viewer's own dice. What a stand-in deals means nothing.
    dealt = any(change.id in unknown for end in endings for change in end.act.changes())
    damage = _mean(endings, "damage") if dealt else None
    return Odds(**figures, damage=damage, before_armor=damage is not None)


class _Decided(Exception):
    """Ends a run at its verdict."""


class _SilentAct(Act):
    """A run that nobody reads about."""

    stops_at_verdict = False

    def announce(self, *parts: Part, **how: Any) -> None:
        pass

    def say(self, *parts: Part, **how: Any) -> None:
        pass

    def report(self, **result: Any) -> None:
        super().report(**result)
        if self.stops_at_verdict and _has_verdict(result):
            raise _Decided


@dataclass
class _Branch:
    faces: tuple[int, ...]
    chance: Fraction
    act: Act


def _verdicts(question: Question, budget: Budget, *, by_state: bool) -> list[_Branch]:
    """Runs that report the same and have changed the same go on alike, so one of them stands for all.

    That is what makes Advantage affordable: 400 pairs of faces come down to 20 before any damage is rolled.
    """

    def to_verdict(tape: Tape) -> Act:
        act = _SilentAct(question.game, question.table, question.viewer, tape, seed="odds")
        act.stops_at_verdict = True
        with suppress(_Decided):
            question.game.action(question.action)(act, question.params)
        return act

    alike: dict[str, _Branch] = {}
    for branch in _branches(to_verdict, budget):
        if not _has_verdict(branch.act.result):
            return []
        key = repr((branch.act.result, by_state and branch.act.changes()))
        if alike.setdefault(key, branch) is not branch:
            alike[key].chance += branch.chance
    return list(alike.values())


def _endings(question: Question, budget: Budget, verdict: _Branch) -> Iterator[_Branch]:
    def to_end(tape: Tape) -> Act:
        act = _SilentAct(question.game, question.table, question.viewer, tape, seed="odds")
        question.game.action(question.action)(act, question.params)
        act.actor = _FATE
        for prompt in filter(None, (act.find(Prompt, created) for created in tuple(act.created))):
            if prompt.topic in act.get(Figure, prompt.character).forced_saves:
                prompts.answer(act, {"prompt": prompt.id})
        return act

    for branch in _branches(to_end, budget, verdict.faces):
        yield replace(branch, chance=branch.chance * verdict.chance)


def _branches(run: Callable[[Tape], Act], budget: Budget, given: tuple[int, ...] = ()) -> Iterator[_Branch]:
    """Run on every tape that begins with the given faces. They turn over like an odometer, last die first."""
    faces: list[int] = list(given)
    sides: list[int] = []
    most_runs = budget.steps // STEPS_PER_RUN

    def scripted(size: int) -> int:
        budget.spend(STEPS_PER_DIE)
        sides.append(size)
        if len(faces) < len(sides):
            faces.append(1)
        return faces[len(sides) - 1]

    while True:
        budget.spend(STEPS_PER_RUN)
        sides.clear()
        act = run(Tape(scripted))
        ways = prod(sides[len(given) :])
        yield _Branch(tuple(faces), Fraction(1, ways), act)
        if ways > most_runs:  # no use in going on until the budget says so
            raise TooCostly
        while len(faces) > len(given) and faces[-1] == sides[len(faces) - 1]:
            faces.pop()
        if len(faces) == len(given):
            return
        faces[-1] += 1


def _has_verdict(result: Json) -> bool:
    return "success" in result or "damage" in result


def _mean(branches: list[_Branch], key: str) -> float | None:
    outcomes: list[tuple[Fraction, Any]] = [(branch.chance, branch.act.result.get(key)) for branch in branches]
    if any(value is None for _, value in outcomes):
        return None
    ways = lcm(*(chance.denominator for chance, _ in outcomes))  # adding fractions one by one is far slower
    return float(sum(chance.numerator * ways // chance.denominator * value for chance, value in outcomes) / ways)


def _risks(question: Question, endings: list[_Branch]) -> tuple[Risk, ...]:
    chances: dict[tuple[str, str, str], Fraction] = defaultdict(Fraction)
    involved = [question.table.find(Figure, used) for used in endings[0].act.outcome().uses]
    for before in filter(None, involved):
        for ending in endings:
            after = ending.act.find(Figure, before.id)
            if after and after.mishap and after.mishap != before.mishap:
                chances[before.id, before.name, after.mishap] += ending.chance
    return tuple(Risk(figure=f, name=n, mishap=m, chance=float(chance)) for (f, n, m), chance in chances.items())


def _stand_in(foe: Figure) -> Figure | None:
    known = foe.stand_in()
    return known and known.model_copy(update={"side": foe.side})


def _is_unknown(figure: Figure, viewer: Viewer) -> bool:
    return not (figure.is_character or figure.belongs_to(viewer))


def _without(params: Json, names: tuple[str, ...]) -> Json:
    return {name: value for name, value in params.items() if name not in names}
