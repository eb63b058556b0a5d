"""Marking someone with a condition, and ending one."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import EVERYONE, GM_ONLY, both
from app.rules.core.errors import Missing, Refusal
from app.rules.core.matching import same_name
from app.rules.core.values import Id, Ids, Line, Modifier, Name, Value, Whole
from app.rules.core.words import capital, plural
from app.rules.table.deadlines import Deadline
from app.rules.table.figures import Figure, announce_of
from app.rules.table.hooks import hooks
from app.rules.table.steps.verbs import Verb
from app.rules.table.time.clock import DAY, MINUTES_IN, duration, now, rounds_from_now
from app.rules.table.time.conditions.catalogue import KnownCondition, known_as
from app.rules.table.time.conditions.effects import Effects, checked_effects, effects_in_words
from app.rules.table.time.conditions.marks import Condition, require_not_stopped
from app.rules.table.usage import Step, Steps


class AddCondition(Value):
    targets: Ids
    name: Annotated[Name, Field(description="One that the campaign knows, such as Asleep, brings its effects.")]
    rounds: Annotated[Whole, Field(ge=1, le=99)] | None = None  # until it is removed, if not given
    minutes: Annotated[Whole, Field(ge=1, le=999 * DAY)] | None = None  # in place of rounds
    source: Annotated[Id | None, Field(description="It ends when this figure falls or leaves the table.")] = None
    modifier: Annotated[Modifier | None, Field(description="On their rolls or attributes. Negative is worse.")] = None
    each_round: Annotated[Steps | None, Field(description="Done to them as each round begins.")] = None
    damage: Annotated[Line, Field(description="Short for `each_round`: a number or dice, ignoring armor.")] = ""


@action("condition.add")
def add_condition(act: Act, params: AddCondition) -> None:
    """Mark characters or foes with a condition. One that they already have starts afresh."""
    figures = act.own_each(Figure, params.targets)
    known = known_as(act.game, act, params.name) or KnownCondition(name=params.name)
    effects = _effects_of(act, known, params)
    source = _source_of(act, params)
    until, how_long = _end_of(act, known, params)
    for old in act.all(Condition):
        if old.figure in params.targets and same_name(old.name, params.name):
            act.remove(old)
    for figure in figures:
        mark = Condition(
            id=act.new_id(),
            figure=figure.id,
            name=params.name,
            until=until,
            effects=effects,
            source=source.id if source else None,
            by_player=bool(params.each_round) and not act.actor.is_gm,
        )
        act.add(mark)
    announce_of(act, figures, params.name + how_long)
    _tell_effects(act, figures, effects, source)


def _effects_of(act: Act, known: KnownCondition, params: AddCondition) -> Effects:
    """What is sent takes the place of what the name brings."""
    effects = known.effects
    if params.modifier is not None:
        effects = effects.model_copy(update={"modifier": params.modifier, "ability": ""})
    if params.each_round is not None and params.damage:
        raise Refusal("Give either steps for each round or damage, not both.")
    if params.each_round is not None:
        effects = effects.model_copy(update={"each_round": params.each_round})
    if params.damage:
        effects = effects.model_copy(update={"each_round": (_damage_step(act, params.damage),)})
    return checked_effects(hooks(act), act.words, effects)


def _damage_step(act: Act, amount: str) -> Step:
    """Armor is no help against what is already in the blood."""
    return Step(do="pierce" if "pierce" in act.game.declared(Verb) else "harm", amount=amount)


def _source_of(act: Act, params: AddCondition) -> Figure | None:
    source = act.get(Figure, params.source) if params.source else None
    if source and source.out_of_play:
        raise Refusal(f"{source.name} has already fallen, so the condition would end at once.")
    return source


def _end_of(act: Act, known: KnownCondition, params: AddCondition) -> tuple[Deadline | None, str]:
    rounds, minutes = params.rounds, params.minutes
    if known.lasts and not (rounds or minutes or params.source):
        rounds, minutes = (None, known.lasts * MINUTES_IN[known.unit]) if known.unit else (known.lasts, None)
    if rounds:
        return rounds_from_now(act, rounds), f" for {plural(rounds, 'round')}"
    if minutes:
        return Deadline(minute=now(act).minutes + minutes), f" for {duration(minutes)}"
    return None, ""


def _tell_effects(act: Act, figures: list[Figure], effects: Effects, source: Figure | None) -> None:
    readers = GM_ONLY if all(figure.hidden for figure in figures) else EVERYONE
    game = hooks(act)
    if told := " · ".join(effects_in_words(game, act.words, effects.without_secrets(game))):
        act.say(capital(told), to=readers)
    if source:
        act.say(f"It ends when {source.name} falls", to=both(readers, source.audience))


class ForCondition(Value):
    condition: Id


@action("condition.remove")
def remove_condition(act: Act, params: ForCondition) -> None:
    """End a condition early."""
    condition, figure = _own_condition(act, params.condition)
    act.remove(condition)
    act.announce(f"{figure.name} is no longer {condition.name}", to=figure.audience)


@action("condition.shake_off")
def shake_off(act: Act, params: ForCondition) -> None:
    """Spend an action on the test or save that ends a condition."""
    condition, figure = _own_condition(act, params.condition)
    if not (condition.effects.save and condition.effects.save_takes_action):
        raise Refusal(f"No action ends {condition.name}.")
    if not figure.can_act:
        raise Refusal(f"{figure.name} is in no state to try.")
    if condition.awaits_a_save(act):
        raise Refusal(f"{figure.name} is already trying to end {condition.name}.")
    require_not_stopped(act, figure)
    act.rely_on(condition, "effects")
    deed = f"tries to stop being {condition.name}"
    act.announce(f"{figure.name} {deed}", to=figure.audience)
    with act.as_part():
        hooks(act).action_spent(act, figure, deed)
        condition.call_for_save(act, figure, at_once=True)


def _own_condition(act: Act, condition_id: str) -> tuple[Condition, Figure]:
    condition = act.find(Condition, condition_id)
    if condition is None:
        raise Missing("That condition has already ended.")
    return condition, act.own(Figure, condition.figure)
