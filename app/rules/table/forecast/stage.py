"""Who is in the fight that is to be forecast, and the little of the table that it needs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from app.rules.core.act import Act
from app.rules.core.changes import apply
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Tape
from app.rules.core.values import MAX_LIST, Id, Value, Whole
from app.rules.core.words import without_number
from app.rules.table.figures import Figure
from app.rules.table.forecast.rehearsal import GM
from app.rules.table.forecast.tactics import Tactics
from app.rules.table.house_rules import HouseRules
from app.rules.table.prep.bestiary import bring_on
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prompts import Prompt
from app.rules.table.time.clock import Clock
from app.rules.table.time.conditions.catalogue import OwnCondition
from app.rules.table.time.conditions.marks import Condition
from app.rules.table.time.fight import Fight
from app.rules.table.variant.rule_tables import Rewritten

MOST_CHARACTERS = 20
MOST_FOES = 60


def _headcount(typed: object, validate: ValidatorFunctionWrapHandler) -> object:
    """The usual complaint would name the field, which here is an id."""
    try:
        return validate(typed)
    except ValidationError:
        raise ValueError(f"The number of a foe must be a whole number from 0 to {MOST_FOES}.") from None


Chosen = Annotated[tuple[Id, ...], Field(max_length=MAX_LIST)]
Headcount = Annotated[Whole, Field(ge=0, le=MOST_FOES), WrapValidator(_headcount)]


class Lineup(Value):
    """A side that is left out is whoever is in the fight or, with no fight, at the table."""

    characters: Chosen | None = None
    foes: Annotated[Chosen | None, Field(description="Naming a foe again adds a copy of it.")] = None
    encounter: Annotated[Id | None, Field(description="A saved encounter, in place of `foes`.")] = None
    counts: Annotated[
        Mapping[Id, Headcount],
        Field(max_length=MAX_LIST, description="By a foe's id, how many there are of it and those like it."),
    ] = {}

    @model_validator(mode="after")
    def _one_source_of_foes(self) -> Self:
        if self.encounter and self.foes is not None:
            raise ValueError("Name either an encounter or foes, not both.")
        return self


class Band(Value):
    """Foes that share a name but for its number: Cultist 1, Cultist 2."""

    id: str  # of the first of them
    name: str
    count: int


@dataclass(frozen=True)
class Stage:
    """All that is needed to play the fight out. It is small, since it travels to other processes."""

    documents: tuple[Document, ...]
    party: tuple[Figure, ...]
    foes: tuple[Figure, ...]
    bands: tuple[Band, ...]
    fight: Fight | None  # the one under way, if this is the rest of it
    allies: tuple[Figure, ...] = ()


def set_stage(game: Ruleset, tactics: Tactics[Any, Any], table: Table, lineup: Lineup) -> Stage:
    fight = table.find(Fight, Fight.kind)
    if lineup.encounter:
        named = _foes_of(game, table, lineup.encounter)
    else:
        named = _figures(table, "foe", lineup.foes, fight)
        named = [foe for foe in named if foe.is_hostile]
    if fight and not any(foe.id in fight.order for foe in named):  # a different fight, from its beginning
        table = _with_fight_ended(game, table)
        fight = None

    characters = _figures(table, "character", lineup.characters, fight)
    party = list({character.id: character for character in characters if character.is_present}.values())
    if not party:
        raise Refusal("A forecast needs at least one living character.")
    if len(party) > MOST_CHARACTERS:
        raise Refusal(f"A forecast can have at most {MOST_CHARACTERS} characters.")

    at_hand = _figures_in(table, fight) if fight else table.all(Figure)
    allies = [each for each in at_hand if each.with_party and not each.is_character and tactics.standing(each)]
    bands = _bands([foe for foe in named if tactics.standing(foe)], lineup.counts)
    foes = _with_own_ids([foe for _, members in bands for foe in members])
    if not foes:
        raise Refusal("A forecast needs at least one foe that can fight.")
    if len(foes) > MOST_FOES:
        raise Refusal(f"A forecast can have at most {MOST_FOES} foes.")

    # Those in the fight who are left out still come along, so that the rules can take them out of it.
    cast = {figure.id: figure for figure in (*_figures_in(table, fight), *party, *allies, *foes)}
    props: tuple[type[Document], ...] = (Clock, HouseRules, Rewritten, OwnCondition, *tactics.props)
    documents = (
        *(document for kind in props for document in table.all(kind)),
        *(figure.model_copy(update={"hidden": False}) for figure in cast.values()),
        *_conditions(table, cast),
        *_open_prompts(table, tactics, [*party, *allies, *foes]),
        *([fight] if fight else []),
    )
    return Stage(documents, tuple(party), tuple(foes), tuple(band for band, _ in bands), fight, tuple(allies))


def _foes_of(game: Ruleset, table: Table, encounter: str) -> list[Figure]:
    """As starting the encounter would bring them on. Their ids are the same each time, so `counts` can name them."""
    act = _scratch(game, table.changed(removed=[Fight.kind]))
    return [foe for group in act.get(Encounter, encounter).groups for foe in bring_on(act, group)]


def _with_fight_ended(game: Ruleset, table: Table) -> Table:
    act = _scratch(game, table)
    game.action("fight.end")(act, {})
    return apply(table, act.changes(), game.kinds)


def _scratch(game: Ruleset, table: Table) -> Act:
    return Act(game, table, GM, Tape(lambda sides: 1), seed="stage")  # for actions that roll nothing


def _figures(table: Table, kind: str, ids: Sequence[str] | None, fight: Fight | None) -> list[Figure]:
    everyone = {figure.id: figure for figure in table.all(Figure) if figure.kind == kind}
    if ids is None:
        fighting = [figure for figure in everyone.values() if fight and figure.id in fight.order]
        return fighting or list(everyone.values())
    if not everyone.keys() >= set(ids):
        raise Missing(f"That {kind} is not at this table.")
    return [everyone[figure_id] for figure_id in ids]


def _figures_in(table: Table, fight: Fight | None) -> list[Figure]:
    return [figure for figure in table.all(Figure) if fight and figure.id in fight.order]


def _bands(foes: Sequence[Figure], counts: Mapping[str, int]) -> list[tuple[Band, list[Figure]]]:
    if not counts.keys() <= {foe.id for foe in foes}:
        raise Missing("A number was given for a foe that is not in this forecast.")
    alike: dict[str, list[Figure]] = {}
    for foe in foes:
        alike.setdefault(without_number(foe.name), []).append(foe)

    bands = []
    for name, members in alike.items():
        count = next((counts[foe.id] for foe in members if foe.id in counts), len(members))
        # The last is copied because, as a rule, it is the first who have been hurt.
        copies_of_the_last = [members[-1]] * (count - len(members))
        mustered = [*members[:count], *copies_of_the_last]
        bands.append(
            (Band(id=members[0].id, name=name if len(members) > 1 else members[0].name, count=count), mustered)
        )
    return bands


def _with_own_ids(foes: Sequence[Figure]) -> list[Figure]:
    seen: Counter[str] = Counter()
    copies = []
    for foe in foes:
        copies.append(foe.model_copy(update={"id": f"{foe.id}-{seen[foe.id]}"}) if seen[foe.id] else foe)
        seen[foe.id] += 1
    return copies


def _conditions(table: Table, cast: Mapping[str, Figure]) -> Iterator[Condition]:
    """One whose source is left out of the fight lasts throughout it."""
    for mark in table.all(Condition):
        if mark.figure in cast:
            yield mark if mark.source in cast else mark.model_copy(update={"source": None})


def _open_prompts(table: Table, tactics: Tactics[Any, Any], fighters: Sequence[Figure]) -> Iterator[Prompt]:
    absent = {figure.id for figure in table.all(Figure)} - {fighter.id for fighter in fighters}
    for prompt in table.all(Prompt):
        if prompt.topic in tactics.topics and absent.isdisjoint(map(str, prompt.settled.values())):
            yield prompt
