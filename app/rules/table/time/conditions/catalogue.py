"""The conditions that a campaign knows by name: its game's short list, and those that the GM has written."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, BeforeValidator, Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.matching import called, same_name
from app.rules.core.ruleset import Ruleset
from app.rules.core.values import Id, Name, Value, Whole
from app.rules.table.content import Content, save
from app.rules.table.hooks import hooks
from app.rules.table.time.conditions.effects import NO_EFFECTS, Effects, checked_effects
from app.rules.table.usage import TimeUnit

MOST_KNOWN = 60  # of a campaign's own


def _between_commas(names: object) -> object:
    return [name for name in names.split(",") if name.strip()] if isinstance(names, str) else names


class KnownCondition(BaseModel, extra="forbid"):
    """A game declares its own in any of its modules."""

    name: Name
    aliases: Annotated[
        tuple[Name, ...], Field(max_length=8, description="Other names for it."), BeforeValidator(_between_commas)
    ] = ()
    effects: Effects = NO_EFFECTS
    lasts: Annotated[Annotated[Whole, Field(ge=1, le=99)] | None, Field(description="Unless a time is given.")] = None
    unit: Annotated[TimeUnit, Field(description="Of `lasts`, if not rounds.")] = ""
    ends_with_source: Annotated[bool, Field(description="It ends when whoever's step caused it falls.")] = False


class OwnCondition(KnownCondition, Content):
    """It takes the place of the game's condition of the same name."""

    kind: ClassVar[str] = "known_condition"
    section: ClassVar[str | None] = "conditions"
    saved_by: ClassVar[str | None] = "condition.define"

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm

    @classmethod
    def check_room(cls, act: Act) -> None:
        """A pack's conditions come this way too, so this is also where their steps are checked."""
        if len(act.all(cls)) > MOST_KNOWN:
            raise Refusal(f"A campaign can have at most {MOST_KNOWN} conditions of its own.")
        for each in act.all(cls):
            try:
                checked_effects(hooks(act), act.words, each.effects)
            except Refusal as trouble:
                raise Malformed(f"{each.name}: {trouble}") from None


def known_conditions(game: Ruleset, table: Act | Table) -> list[KnownCondition]:
    """The campaign's own come first."""
    own = table.all(OwnCondition)
    return [*own, *(each for each in game.declared(KnownCondition).values() if not called(own, each.name))]


def known_as(game: Ruleset, table: Act | Table, name: str) -> KnownCondition | None:
    known = known_conditions(game, table)
    by_alias = (each for each in known if any(same_name(alias, name) for alias in each.aliases))
    return next(iter(called(known, name)), None) or next(by_alias, None)


class Define(Value):
    content: Annotated[Id | None, Field(description="The one to rewrite.")] = None
    fields: KnownCondition


@action("condition.define", Who.GM)
def define(act: Act, params: Define) -> None:
    """Add a condition to the campaign's list, or rewrite one. Those who have it already stay as they are."""
    effects = checked_effects(hooks(act), act.words, params.fields.effects)
    save(act, OwnCondition, params.content, params.fields.model_copy(update={"effects": effects}))


# Every game has these, unless it declares a namesake.
ASLEEP = KnownCondition(name="Asleep", effects=Effects(stops=True, attacks_on="better", ends_on_harm=True))
STUNNED = KnownCondition(name="Stunned", effects=Effects(stops=True, ends_with_scene=True))
PARALYSED = KnownCondition(
    name="Paralysed",
    aliases=("Paralyzed", "Petrified", "Unconscious", "Knocked out"),
    effects=Effects(stops=True, attacks_on="better"),
)
POISONED = KnownCondition(name="Poisoned", aliases=("Sickened",), effects=Effects(modifier=-2))
BLINDED = KnownCondition(name="Blinded", aliases=("Blind",), effects=Effects(attacks_by="worse", attacks_on="better"))


# These are for a game to declare, if it has a use for them.


def held(effects: Effects) -> KnownCondition:
    aliases = ("Grabbed", "Grappled", "Restrained", "Pinned", "Entangled")
    return KnownCondition(name="Held", aliases=aliases, effects=effects, ends_with_source=True)


def in_cover() -> KnownCondition:
    return KnownCondition(name="In cover", effects=Effects(attacks_on="worse", ends_with_scene=True))
