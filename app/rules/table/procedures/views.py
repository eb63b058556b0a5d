"""The GM's buttons and their editor, and the party's light and food as everyone sees them."""

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.values import Id, Value
from app.rules.core.words import capital, excerpt, listed
from app.rules.table.costs import Cost, Costs, cost_of_waiting, with_what_is_owed
from app.rules.table.effects.views import VerbView, verb_views
from app.rules.table.hooks import Hooks
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.procedures.procedure import Procedure, rolled_today
from app.rules.table.procedures.seasons import column_of, in_season, tables_called, whole_name
from app.rules.table.procedures.verbs import DAILY
from app.rules.table.steps.running import in_words
from app.rules.table.things.food import larder_of
from app.rules.table.things.light import can_be_lit, carried_lights
from app.rules.table.time.clock import LONGEST_WAIT, Clock, duration
from app.rules.table.usage import MAX_STEPS, Step
from app.rules.text.secrets import for_players

LOW_LIGHT = 10  # minutes


class ProcedureView(Value):
    id: str
    name: str
    summary: str
    starter: bool
    takes_time: bool


class Procedures(Value):
    each: tuple[ProcedureView, ...] = ()
    seasons: tuple[str, ...] = ()  # the columns of the tables that they roll on
    season: str = ""
    today: tuple[str, ...] = ()  # what the rolls that are made once a day gave


def procedures_view(table: Table, game: Hooks) -> Procedures:
    procedures = table.all(Procedure)
    if not procedures:
        return Procedures()
    words = game.words(table)
    each = tuple(
        ProcedureView(
            id=it.id,
            name=it.name,
            summary=capital(in_words(game, words, it.steps)),
            starter=it.starter,
            takes_time=it.takes_time,
        )
        for it in procedures
    )
    columns, daily = table.worked_out(_tables_of, Procedure, RandomTable)
    if not (columns or daily):
        return Procedures(each=each)
    clock = table.one(Clock)
    return Procedures(
        each=each,
        seasons=tuple(dict.fromkeys(map(column_of, columns))),
        season=column_of(in_season(columns, clock.season)) if columns else "",
        today=tuple(map(_last_result, rolled_today(daily, clock))),
    )


def _last_result(table: RandomTable) -> str:
    """Its first sentence. The log has the rest."""
    result = "".join(table.results[:1])
    return f"{whole_name(table)}: {excerpt(for_players(result).partition('. ')[0])}"


def _tables_of(
    procedures: tuple[Procedure, ...], tables: tuple[RandomTable, ...]
) -> tuple[list[RandomTable], list[RandomTable]]:
    """Those that are columns of one printed table, and those that are rolled once a day, whichever book is open."""
    columns: dict[str, RandomTable] = {}
    daily: dict[str, RandomTable] = {}
    owners: dict[str, list[RandomTable]] = {}
    for table in tables:
        owners.setdefault(table.book, []).append(table)
    for procedure in procedures:
        for step in procedure.rolls:
            for its_tables in owners.values():
                found = {each.id: each for each in tables_called(step.name, its_tables)}
                columns |= found if len(found) > 1 else {}
                daily |= found if step.do == DAILY.name else {}
    return list(columns.values()), list(daily.values())


def procedure_costs(table: Table, owed: list[str]) -> Costs:
    """`owed` are the questions of the prompts that time would settle."""
    costs = {}
    for procedure in table.all(Procedure):
        cost = None
        if procedure.takes_time:
            minutes = LONGEST_WAIT if procedure.minutes is None else procedure.minutes
            cost = with_what_is_owed(cost_of_waiting(table, minutes), owed)
        if procedure.has_a_meal and not (cost and cost.text) and (hungry := larder_of(table).hungry):
            cost = _with_hunger(cost or Cost(), hungry, is_counted=_meals(table) is not None)
        if cost:
            costs[f"procedure.run:{procedure.id}"] = cost
    return costs


def _with_hunger(cost: Cost, hungry: list[str], *, is_counted: bool) -> Cost:
    """A table that has never counted its meals hears of them only when it taps."""
    if is_counted:
        text = f"no food for {hungry[0]}" if len(hungry) == 1 else f"{len(hungry)} have no food"
        return Cost(text=text, question=cost.question)
    return Cost(question=f"{cost.question} There is no food for {listed(hungry)}.".strip())


class Supplies(Value):
    bearers: tuple[str, ...] = ()  # the names of those whose light burns
    light: str = ""  # how long the last of those lasts. Blank if one burns until it is put out
    has_spare_light: bool = False  # someone could light something, or light it again
    meals: int | None = None  # None at a table that does not count them
    warnings: tuple[str, ...] = ()


def supplies_view(table: Table) -> Supplies:
    lights = [(bearer, light) for bearer, light in carried_lights(table) if not bearer.hidden]
    lit = [(bearer, light.flame) for bearer, light in lights if light.flame]
    timed = [flame.minutes for _, flame in lit if flame.minutes]
    minutes = max(timed, default=0) if len(timed) == len(lit) else 0
    spares = [can_be_lit(bearer, light) for bearer, light in lights]
    meals = _meals(table)
    warnings = []
    if 0 < minutes <= LOW_LIGHT:
        warnings.append("The light is about to go out")
    if lit and spares and not any(spares):
        warnings.append("Nothing left to light after this")
    if meals is not None and (hungry := larder_of(table).hungry):
        warnings.append(f"No food for {listed(hungry)}")
    return Supplies(
        bearers=tuple(dict.fromkeys(bearer.name for bearer, _ in lit)),
        light=duration(minutes),
        has_spare_light=any(spares),
        meals=meals,
        warnings=tuple(warnings),
    )


def _meals(table: Table) -> int | None:
    """They are counted where a procedure has a meal, once the party has some food or has tried to eat."""
    with_a_meal = [procedure for procedure in table.all(Procedure) if procedure.has_a_meal]
    if not with_a_meal:
        return None
    meals = larder_of(table).meals
    return meals if meals or any(procedure.has_run for procedure in with_a_meal) else None


class ForProcedure(Value):
    procedure: Id | None = None  # without one, a new one


class ProcedureEditor(Value):
    id: str | None
    name: str
    steps: tuple[Step, ...]
    verbs: tuple[VerbView, ...]
    tables: tuple[str, ...]  # the names that a step could give
    most_steps: int = MAX_STEPS


@preview("procedure")
def open_editor(table: Table, viewer: Viewer, params: ForProcedure, game: Hooks) -> ProcedureEditor:
    """A procedure's steps, and the verbs that a step can have."""
    require_gm(viewer)
    procedure = table.find(Procedure, params.procedure)
    if params.procedure and not procedure:
        raise Missing("That procedure is no longer in the campaign.")
    steps = procedure.steps if procedure else ()
    return ProcedureEditor(
        id=params.procedure,
        name=procedure.name if procedure else "",
        steps=steps,
        verbs=verb_views(game, table, steps, in_a_procedure=True),
        tables=tuple(sorted({whole_name(each) for each in table.all(RandomTable)})),
    )
