"""Challenges: no dice, only a Current attribute against a target, and at least one card on the table."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.rules.burn.commitment import Committed, Marks, apply_played, commit, end_brief_burns, require_standing, tell
from app.rules.burn.conditions import as_affected
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.prep.variant import TARGETS
from app.rules.burn.sheet import Character
from app.rules.burn.terms import CHALLENGE_TOPIC, NORMAL, Attribute, AttributeName, floored
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.events import Rule, Verdict
from app.rules.core.terms import Words
from app.rules.core.values import Count, Id, Ids, Json, Line, Modifier, Value, Whole
from app.rules.core.words import listed, signed, term
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import ForPrompt, Prompt, ask
from app.rules.table.time.conditions.marks import require_not_stopped
from app.rules.table.time.fight import Fight


class Task(Value):
    attribute: Attribute
    target: Count = NORMAL
    adjust: Annotated[Whole, Field(ge=-1, le=1)] = 0  # for the situation
    about: Line = ""  # what is being attempted


class Challenge(Task):
    hide_target: bool = False
    no_risk: bool = False  # so no card is needed

    @classmethod
    def of(cls, fields: Json) -> Self:
        return cls(**{name: value for name, value in fields.items() if name in cls.model_fields})

    @property
    def goal(self) -> int:
        return floored(self.target + self.adjust)

    def difficulty_among(self, names: Mapping[int, str]) -> str:
        """How the goal came about: "Hard", or "Hard +1"."""
        if not self.adjust:
            return names.get(self.target, "")
        return f"{names.get(self.target, self.target)} {signed(self.adjust)}"

    def goal_among(self, names: Mapping[int, str]) -> str:
        difficulty = self.difficulty_among(names)
        return f"{self.goal} ({difficulty})" if difficulty else str(self.goal)

    def title(self, words: Words) -> str:
        return f"{words.a(self.attribute)} Challenge" + (f": {self.about}" if self.about else "")

    def moment(self, act: Act) -> str | None:
        """One that says what was attempted is part of the story, so it goes in the recap. A fight's blows do not."""
        return "Challenge" if self.about and not act.find(Fight, Fight.kind) else None

    @property
    def in_the_know(self) -> Audience:
        return GM_ONLY if self.hide_target else EVERYONE

    def is_met_by(self, character: Character) -> bool:
        return character.current[self.attribute] >= self.goal

    def margin(self, character: Character) -> int:
        """How far over or under the goal."""
        return abs(character.current[self.attribute] - self.goal)


class SetChallenge(Challenge):
    character: Id | None = None
    characters: Ids | None = None

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if not (self.character or self.characters):
            raise ValueError("Choose who faces the Challenge.")
        return self


@action("challenge.set", Who.GM)
def set_challenge(act: Act, params: SetChallenge) -> None:
    """Set a Challenge for one character or several. Each player gets a prompt."""
    ids = filter(None, (params.character, *(params.characters or ())))
    open_challenge(act, Challenge.of(vars(params)), act.get_each(Character, ids))


class StartChallenge(Task, ForCharacter):
    pass


@action("challenge.start")
def start_challenge(act: Act, params: StartChallenge) -> None:
    """Take up a Challenge that the GM has called aloud. It opens the same prompt."""
    character = act.own(Character, params.character)
    require_standing(character)
    require_not_stopped(act, character)
    open_challenge(act, Challenge.of(vars(params)), [character])


def open_challenge(act: Act, challenge: Challenge, characters: list[Character]) -> None:
    for character in characters:
        ask_to_meet(act, challenge, character)
    announce_challenge(act, challenge, characters)


def ask_to_meet(act: Act, challenge: Challenge, character: Character) -> Prompt:
    shown = _shown(challenge, dict(TARGETS.rows(act)))
    settled = challenge.model_dump()  # defaults too, so that an answer cannot supply its own
    question = f"{character.name} faces {challenge.title(act.words)}"
    return ask(act, character, CHALLENGE_TOPIC, question, resolve, settled, shown)


def announce_challenge(act: Act, challenge: Challenge, characters: list[Character]) -> None:
    names = listed(character.name for character in characters)
    goal = challenge.goal_among(dict(TARGETS.rows(act)))
    act.announce(f"{names} {'faces' if len(characters) == 1 else 'face'} {challenge.title(act.words)}")
    act.say(Rule(name="Target", anchor="challenges"), goal, to=challenge.in_the_know)
    if challenge.no_risk:
        act.say("There is no risk, so no card is needed")


def _shown(challenge: Challenge, names_of_targets: Mapping[int, str]) -> Json:
    return {
        "attribute": challenge.attribute,
        "target": None if challenge.hide_target else challenge.goal,
        "difficulty": None if challenge.hide_target else challenge.difficulty_among(names_of_targets),
        "no_risk": challenge.no_risk,
    }


def _still_open(act: Act, prompt_id: str) -> Prompt:
    prompt = act.find(Prompt, prompt_id)
    if prompt is None or prompt.topic != CHALLENGE_TOPIC:
        raise Missing("That Challenge is no longer open.")
    return prompt


class MoveTarget(ForPrompt):
    by: Modifier


@action("challenge.move", Who.GM)
def move_target(act: Act, params: MoveTarget) -> None:
    """Raise or lower the target of an open Challenge, as when a friend helps."""
    prompt = _still_open(act, params.prompt)
    goal = Challenge.of(dict(prompt.settled)).goal
    if floored(goal + params.by) == goal:
        raise Refusal(f"The target is {goal} already.")
    shift_target(act, prompt, params.by)


def shift_target(act: Act, prompt: Prompt, by: int) -> None:
    old = Challenge.of(dict(prompt.settled))
    new = validated(Challenge, {**vars(old), "target": floored(old.goal + by), "adjust": 0})
    prompt.settled = {**prompt.settled, **new.model_dump()}
    prompt.shown = _shown(new, dict(TARGETS.rows(act)))
    name = act.get(Character, prompt.character).name
    act.announce(f"{name}’s target: {old.goal} → {new.goal}", to=new.in_the_know)


@action("challenge.waive", Who.GM)
def waive(act: Act, params: ForPrompt) -> None:
    """Let an open Challenge be answered without a card, as for someone whose hand is empty."""
    prompt = _still_open(act, params.prompt)
    if prompt.settled["no_risk"]:
        raise Refusal("That Challenge needs no card already.")
    prompt.settled = {**prompt.settled, "no_risk": True}
    prompt.shown = {**prompt.shown, "no_risk": True}
    act.announce(f"The GM lets {act.get(Character, prompt.character).name} try without a card")


def commitment_fault(challenge: Challenge, committed: Committed, hand_size: int, rules: BurnHouseRules) -> str | None:
    """A meaningful action costs a card, even when the attribute is high enough without one."""
    discards_count = rules.discard_commits == "yes"
    if challenge.no_risk or committed.played or committed.burned or (committed.discarded and discards_count):
        return None
    if not hand_size:
        return "With no card to commit you can only concede, unless the GM waives the card."
    if discards_count:
        return "Commit at least one card: Play, Burn or Discard it."
    return "Commit at least one card by Playing or Burning it. At this table a Discard does not count."


class Answer(Challenge, ForCharacter):
    commit: Marks = ()
    concede: bool = False


@action("challenge.answer", Who.PROMPTED)
def resolve(act: Act, params: Answer) -> None:
    """Commit cards to a Challenge, or concede it and keep them."""
    character = act.own(Character, params.character)
    if params.concede:
        outcome = f"{character.name} concedes {params.title(act.words)}"
        act.announce(outcome, Verdict.of(False), moment=params.moment(act))
        act.report(success=False, value=as_affected(act, character).current[params.attribute])
    else:
        _attempt(act, character, params)
    act.report(current=as_affected(act, character).current)
    end_brief_burns(act, character)


def _attempt(act: Act, character: Character, challenge: Answer) -> None:
    hand_size = len(character.hand)
    committed = commit(character, challenge.commit)
    if fault := commitment_fault(challenge, committed, hand_size, act.one(BurnHouseRules)):
        raise Refusal(fault)
    if committed.played:
        require_not_stopped(act, character)
    affected = as_affected(act, character)
    value = affected.current[challenge.attribute]
    success = challenge.is_met_by(affected)
    margin = challenge.margin(affected)

    outcome = f"{character.name} {'meets' if success else 'fails'} {challenge.title(act.words)}"
    # A Burn puts it in the recap in any case, where it must then be counted.
    act.announce(outcome, Verdict.of(success), moment="Challenge" if committed.burned else challenge.moment(act))
    act.say(_sum(affected, challenge.attribute, act.words))
    how_near = f"{margin} {'to spare' if success else 'short'}" if margin else "exactly enough"
    goal = challenge.goal_among(dict(TARGETS.rows(act)))
    act.say(Rule(name="Target", anchor="challenges"), f"{goal}: {how_near}", to=challenge.in_the_know)
    tell(act, affected, committed)
    act.report(success=success, value=value)
    apply_played(act, character, committed, challenge.commit)
    if challenge.hide_target:
        act.reveal(f"The table has learned whether {value} reaches the hidden target.")
    else:
        act.report(target=challenge.goal, margin=margin)


def _sum(character: Character, attribute: AttributeName, words: Words) -> str:
    effects = (effect for effect in character.modifiers + character.burns if effect.modifiers[attribute])
    terms = [f"{character.base[attribute]} Base", *(term(e.modifiers[attribute], e.name) for e in effects)]
    floor = ", since nothing falls below 0" if character.total(attribute) < 0 else ""
    return f"{' '.join(terms)} = {character.current[attribute]} {words[attribute]}{floor}"
