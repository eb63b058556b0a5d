"""What is written on something that can be used: its steps, its cost, and how often."""

from collections.abc import Iterable, Iterator
from operator import not_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Protocol, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from app.rules.core.documents import Document
from app.rules.core.errors import Malformed, Missing, Refusal
from app.rules.core.matching import called
from app.rules.core.values import MAX_LIST, Count, Id, Json, Line, Name, Paragraph, Value
from app.rules.core.words import excerpt, plural

if TYPE_CHECKING:
    from app.rules.core.act import Act

MAX_STEPS = 8

Uses = Annotated[Count, Field(le=999)]
Refill = Literal["rest", "day", "scene", "session"]
TimeUnit = Literal["", "minute", "hour", "day"]


def _as_text(amount: object) -> object:
    return str(amount) if type(amount) is int and abs(amount) < 10**9 else amount


class Step(Value):
    do: Annotated[Id, Field(description="One of the game's verbs, such as `harm` or `heal`.")]
    on: Literal["target", "self"] = "target"
    amount: Annotated[Line, BeforeValidator(_as_text), Field(description="A number, dice or a difficulty.")] = ""
    name: Annotated[Line, Field(description="Of a condition, counter, table, foe or item.")] = ""
    content: Annotated[
        Id | None, Field(description="The id of that table or foe, which wins over its name.", exclude_if=not_)
    ] = None
    ability: Annotated[Line, Field(description="The one that is tested or changed.")] = ""
    if_failed: Annotated[bool, Field(description="Only for those who fail the test or save before it.")] = False
    half_if_passed: Annotated[
        bool, Field(description="Of harm: in full for those who fail, and half for the others.", exclude_if=not_)
    ] = False
    unit: Annotated[TimeUnit, Field(description="Of a condition’s amount, if not rounds.", exclude_if=not_)] = ""
    unlock: Annotated[Line, Field(description="On a Skill card, the clause that it needs: `Might 6+`.")] = ""


Steps = Annotated[tuple[Step, ...], Field(max_length=MAX_STEPS)]


def as_params(steps: Iterable[Step]) -> Json:
    """Of an action that takes `steps`."""
    return {"steps": [step.model_dump(exclude_defaults=True) for step in steps]}


def with_what_follows(steps: Iterable[Step]) -> list[list[Step]]:
    """Each step, with those that follow only if it is failed."""
    groups: list[list[Step]] = []
    for step in steps:
        if not (step.if_failed and groups):
            groups.append([])
        groups[-1].append(step)
    return groups


class Usage(Value):
    steps: Steps = ()
    cost: Annotated[Line, Field(description="Luck, fatigue, money or the name of a counter.")] = ""
    cost_amount: Annotated[Count, Field(ge=1)] = 1
    most_targets: Annotated[
        Line,
        BeforeValidator(_as_text),
        Field(description="A number, or blank for no limit. On a card also `{presence}`, or `1; Essence 6+: 2`."),
    ] = ""

    def __str__(self) -> str:
        return plural(len(self.steps), "step")


def limit_in(most_targets: str) -> int | None:
    """None for no limit."""
    if most_targets and not most_targets.isdecimal():
        raise Malformed(f"The most targets must be a number, and “{excerpt(most_targets)}” is not one.")
    return int(most_targets) if most_targets else None


def require_few_enough(name: str, targets: int, limit: int | None) -> None:
    if limit is not None and targets > limit:
        raise Refusal(f"{name} can have at most {plural(limit, 'target')}, not {targets}.")


class LimitedUsage(Usage):
    """As an editor or a pack writes it: the steps, and beside them how often. The thing itself keeps the count."""

    uses: Annotated[Annotated[Uses, Field(ge=1)] | None, Field(description="Without it, no limit.")] = None
    refill: Refill | None = None


class Counted(BaseModel, extra="forbid"):
    """Whatever may do something and may run out: a Power, a spell, a torch, a loaded gun."""

    use_noun: ClassVar[str] = "use"
    is_partial: ClassVar[bool] = False  # it holds only the fields that an edit sends

    name: Name
    text: Paragraph = ""
    use: Usage | None = None
    uses: Annotated[Uses | None, Field(description="How many are left, if it runs out.")] = None
    max_uses: Annotated[Uses | None, Field(description="How many it has when it is reloaded or refilled.")] = None
    refill: Refill | None = None

    @model_validator(mode="before")
    @classmethod
    def _begins_full(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        if isinstance(fields.get("use"), dict | LimitedUsage):
            steps = dict(fields["use"])
            limit = {"max_uses": steps.pop("uses", None), "refill": steps.pop("refill", None)}
            fields = fields | {name: value for name, value in limit.items() if value} | {"use": steps}
        if fields.get("uses") is None and fields.get("max_uses") and not cls.is_partial:
            return fields | {"uses": fields["max_uses"]}
        return fields

    @model_validator(mode="after")
    def _refills_something(self) -> Self:
        if self.refill and not self.max_uses:
            raise ValueError("Say how many uses there are to come back.")
        return self

    @property
    def spent(self) -> int:
        return max((self.max_uses or 0) - (self.uses or 0), 0)

    @property
    def limit(self) -> int | None:
        """As its editor shows it. What never refills knows only how many it has left."""
        return self.max_uses or self.uses or None

    @property
    def uses_in_words(self) -> str:
        return "" if self.uses is None else plural(self.uses, self.use_noun)

    def with_limit(self, max_uses: int | None) -> Self:
        """What has been spent stays spent."""
        return self.model_copy(update={"max_uses": max_uses, "uses": max_uses and max(max_uses - self.spent, 0)})

    def refilled(self) -> Self:
        return self.model_copy(update={"uses": self.max_uses})


class Power(Counted, frozen=True):
    """A foe's ability, a spell, or anything else that has a name and some words."""

    def __str__(self) -> str:
        return self.name


Powers = Annotated[tuple[Power, ...], Field(max_length=MAX_LIST)]


class Usable(Protocol):
    """A `Counted`, or a card, which is played and so never runs out."""

    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def use(self) -> Usage | None: ...


def key_of(thing: Usable) -> str:
    """A row without an id goes by its name."""
    return getattr(thing, "id", thing.name)


class HasUsables(Document):
    kind: ClassVar[str] = "thing"
    usable_lists: ClassVar[tuple[str, ...]] = ()  # the fields whose rows have a `use`
    has_clauses: ClassVar[bool] = False  # it is a card: played, not used, and a step may need "Might 6+"

    def usables(self) -> Iterator[Usable]:
        for field in self.usable_lists:
            yield from getattr(self, field)

    def usable(self, key: str) -> Usable:
        things = list(self.usables())
        found = [thing for thing in things if key_of(thing) == key] or called(things, key)
        if not found:
            raise Missing("That is no longer on the sheet.")
        return found[0]

    def rewrite(self, act: "Act", old: Any, new: Any) -> None:
        """Put a changed copy of one of its `usables` in that one's place or, with None, take it away."""
        for field in self.usable_lists:
            setattr(self, field, replaced(getattr(self, field), old, new))


def replaced(rows: tuple[Any, ...], old: object, new: object | None) -> tuple[Any, ...]:
    return tuple(new if row is old else row for row in rows if new or row is not old)
