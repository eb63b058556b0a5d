"""Putting one seat's view together, from the shared parts and the game's."""

from collections.abc import Callable
from typing import TypeVar

from app.rules.core.audience import ANY_PLAYER, Viewer
from app.rules.core.documents import Table
from app.rules.core.memo import Memo
from app.rules.core.values import Json
from app.rules.table import house_rules, prompts
from app.rules.table.chat import pause
from app.rules.table.costs import Costs, clock_costs, with_what_is_owed
from app.rules.table.counters.views import counter_views
from app.rules.table.figures import Figure
from app.rules.table.files import ready_made, starter
from app.rules.table.game import Game
from app.rules.table.house_rules import HouseRules
from app.rules.table.journal.views import journal_contents
from app.rules.table.labels import labels_of
from app.rules.table.maps.views import maps_view, prep_with_maps
from app.rules.table.procedures.views import Procedures, procedure_costs, procedures_view, supplies_view
from app.rules.table.things.shop import has_wares
from app.rules.table.things.views import shop_view, stash_view
from app.rules.table.time.clock import Clock
from app.rules.table.time.conditions.views import known_views
from app.rules.table.time.fight import Fight
from app.rules.table.variant.views import variant_view
from app.rules.table.views import (
    ClockView,
    FightView,
    FigureView,
    PromptView,
    TableView,
    Targets,
    prompt_views,
    repeats_among,
    shared_figure_fields,
)
from app.rules.text.withholding import withheld

T = TypeVar("T")


def table_view(game: Game, table: Table, viewer: Viewer, memo: Memo) -> TableView:
    """With a memo from an earlier moment, only the parts that have changed are built again."""
    role = viewer if viewer.is_gm else ANY_PLAYER
    shared = view_for_role(game, table, role, memo)
    if viewer.is_gm:
        return shared
    # A player's view differs from any other player's only in these.
    own = {figure.id for figure in table.all(Figure) if figure.belongs_to(viewer)}

    def theirs(figures: tuple[FigureView, ...]) -> tuple[FigureView, ...]:
        return tuple([_figure(game, table, f.id, viewer, memo) if f.id in own else f for f in figures])

    personal: Json = {
        "characters": theirs(shared.characters),
        "foes": theirs(shared.foes),
        "prompts": _prompts(game, table, viewer, memo),
        "prep": memo.get(("prep", viewer), table, prep_with_maps, viewer),
        "journal": memo.get(("journal", viewer), table, journal_contents, viewer),
    }
    if shared.counters:
        figures = personal["characters"] + personal["foes"]
        personal["counters"] = shared.table_counters + tuple(c for figure in figures for c in figure.own_counters)
    if shared.fight and game.fight_differs_by_seat:
        personal["fight"] = memo.get(("fight", viewer), table, _for(viewer, _fight_view), game, viewer)
    return shared.model_copy(update=personal)


def view_for_role(game: Game, table: Table, role: Viewer, memo: Memo) -> TableView:
    """A GM's, or what all players have in common. It is built once for each moment of the table."""
    return memo.for_moment(("view", role), table, _build_for_role, game, role, memo)


def _build_for_role(table: Table, game: Game, role: Viewer, memo: Memo) -> TableView:
    figures = [_figure(game, table, f.id, role, memo) for f in table.all(Figure) if f.visible_to(role)]
    fight = memo.get(("fight", role), table, _for(role, _fight_view), game, role)
    table_counters = memo.get(("counters", role.is_gm), table, _for(role, counter_views), role, None)
    return TableView(
        counters=table_counters + tuple(counter for figure in figures for counter in figure.own_counters),
        table_counters=table_counters,
        **memo.get(("belongings", role.is_gm), table, _for(role, _belongings), game),
        characters=tuple(figure for figure in figures if not figure.is_foe),
        foes=tuple(figure for figure in figures if figure.is_foe),
        prompts=_prompts(game, table, role, memo),
        fight=fight,
        targets=Targets.of(figures, fight),
        repeats=repeats_among(figures) if role.is_gm else (),
        paused=table.find(pause.Pause, pause.Pause.kind) is not None,
        real_dice_allowed=table.one(HouseRules).allow_real_dice(role),
        can_forecast=role.is_gm and game.tactics is not None,
        clock=memo.get("clock", table, lambda table: ClockView.of(table.one(Clock))),
        house_rules=memo.get("house rules", table, _house_rules, game),
        library=memo.get(("library", role), table, _for(role, game.library), role),
        lacks_starter_steps=role.is_gm and memo.get("starter", table, starter.lacks_additions, game.starter_additions),
        variant=memo.get("variant", table, variant_view, game) if role.is_gm else None,
        procedures=memo.get("procedures", table, procedures_view, game) if role.is_gm else Procedures(),
        supplies=memo.get("supplies", table, _for(ANY_PLAYER, supplies_view)),
        known_conditions=memo.get("known conditions", table, known_views, game) if role.is_gm else (),
        prep=memo.get(("prep", role), table, prep_with_maps, role),
        journal=memo.get(("journal", role), table, journal_contents, role) if role.is_gm else (),
        maps=memo.get(("maps", role.is_gm), table, maps_view, role),
        costs=memo.get(("costs", role.is_gm), table, _for(role, _costs), game, role),
    )


def _for(viewer: Viewer, part: Callable[..., T]) -> Callable[..., T]:
    """A GM may write a secret into anything, so every part of a player's view is looked through."""
    return part if viewer.is_gm else lambda *arguments: withheld(part(*arguments))


def _house_rules(table: Table, game: Game) -> tuple[house_rules.HouseRuleView, ...]:
    return house_rules.describe(table.one(HouseRules), game.words(table))


def _prompts(game: Game, table: Table, viewer: Viewer, memo: Memo) -> tuple[PromptView, ...]:
    return memo.get(("prompts", viewer), table, _for(viewer, prompt_views), viewer, game)


def _figure(game: Game, table: Table, figure_id: str, viewer: Viewer, memo: Memo) -> FigureView:
    return memo.get((figure_id, viewer.seat, viewer.is_gm), table, _for(viewer, figure_view), game, figure_id, viewer)


def _belongings(table: Table, game: Game) -> Json:
    offered = table.all(ready_made.Offered)
    return {
        "ready_made": tuple(map(ready_made.OfferedView.of, offered)),
        "stash": stash_view(table, game.inventory),
        "labels": labels_of(table),
        "has_inventory": game.inventory.is_on_sheets,
        "has_shop": has_wares(table, game.inventory),
        "shop": shop_view(table),
    }


def _costs(table: Table, game: Game, viewer: Viewer) -> Costs:
    if not viewer.is_gm:
        return game.costs(table, viewer)
    costs = clock_costs(table) | game.costs(table, viewer)
    first = {name for name, topic in game.declared(prompts.Topic).items() if topic.comes_first}
    owed = [p.question for p in table.all(prompts.Prompt) if p.topic in first and not prompts.is_on_hold(table, p)]
    costs |= procedure_costs(table, owed)
    return costs | {name: cost for name in game.moves_on if (cost := with_what_is_owed(costs.get(name), owed))}


def _fight_view(table: Table, game: Game, viewer: Viewer) -> FightView | None:
    fight = table.find(Fight, Fight.kind)
    return game.fight_view(table, fight, viewer) if fight else None


def figure_view(table: Table, game: Game, figure_id: str, viewer: Viewer) -> FigureView:
    figure = table.find(Figure, figure_id)
    assert figure
    view = (game.character_view if figure.is_character else game.foe_view)(table, figure, viewer)
    view = view.model_copy(update=shared_figure_fields(game, table, figure, viewer))
    view.model_fields_set.clear()  # nobody asks, and it is half of the memory that a view keeps
    return view
