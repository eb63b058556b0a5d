"""What one seat may know. Views are built field by field, never by filtering the whole state."""

from typing import Any, Self

from pydantic import Field, SerializeAsAny, SkipValidation

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.ruleset import Ruleset
from app.rules.core.values import Json, Value
from app.rules.table.costs import Costs
from app.rules.table.counters.views import CounterView, counter_views
from app.rules.table.effects.views import UseView, use_views
from app.rules.table.figures import Figure, Side
from app.rules.table.files.ready_made import OfferedView
from app.rules.table.hooks import Hooks
from app.rules.table.house_rules import HouseRules, HouseRuleView
from app.rules.table.journal.views import CardName
from app.rules.table.labels import Labels
from app.rules.table.maps.views import GmMapView, MapView
from app.rules.table.procedures.views import Procedures, Supplies
from app.rules.table.prompts import Prompt, Topic, is_on_hold
from app.rules.table.sheets.notes import Note, note_id
from app.rules.table.sheets.portraits import picture_of
from app.rules.table.steps.running import stakes_in_words
from app.rules.table.things.views import KitView, ShopView, StashView, kit_view
from app.rules.table.time.clock import STEPS, Clock, duration
from app.rules.table.time.conditions.marks import stopped_by, takes_turns
from app.rules.table.time.conditions.views import ConditionView, KnownView, condition_views
from app.rules.table.time.fight import Fight
from app.rules.table.usage import Power
from app.rules.table.variant.sheet_fields import fields_of
from app.rules.table.variant.views import VariantView


class NotesView(Value):
    text: str
    revision: int


class FigureView(Value):
    """Each game adds its own fields."""

    id: str
    name: str
    is_foe: bool
    owner: str | None
    yours: bool  # this seat may act for it
    hidden: bool
    out_of_play: bool
    conditions: tuple[str, ...] = ()  # short warnings, shown wherever the figure is
    stopped_by: str | None = None  # the name of a condition that keeps it from acting
    notes: NotesView | None
    portrait: str | None  # a picture's id
    emblem: str  # its face while it has no portrait
    costs: Costs = Field(default_factory=dict)  # of actions that this figure takes, or that are taken on it
    # `Game.view` fills in the rest.
    marks: tuple[ConditionView, ...] = ()  # the conditions that it has been marked with
    side: Side | None = None  # of a foe
    sits_out: bool = False
    is_present: bool = True  # in play, and not sitting out
    alias: str | None = None  # for the GM, whose `name` is the true one
    money: int = 0
    kit: KitView | None = None  # of an ally. The GM also sees what any other foe still has
    has_belongings: bool = False  # things or money to pass on
    powers: tuple[Power, ...] = ()
    uses: dict[str, UseView] = Field(default_factory=dict)
    own_counters: tuple[CounterView, ...] = ()
    extra_fields: dict[str, str] = Field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.id)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """With another base, such as `Health`, pydantic would hash every field, and a dict cannot be hashed."""
        cls.__hash__ = FigureView.__hash__  # type: ignore[method-assign]


def figure_fields(table: Table, figure: Figure, viewer: Viewer) -> Json:
    yours = figure.belongs_to(viewer)
    note = table.find(Note, note_id(figure.id)) or Note(id="")
    return {
        "id": figure.id,
        "name": figure.name,
        "is_foe": not figure.is_character,
        "owner": figure.owner,
        "yours": yours,
        "hidden": figure.hidden,
        "out_of_play": figure.out_of_play,
        "stopped_by": mark.name if (mark := stopped_by(table, figure)) else None,
        "notes": NotesView(text=note.text, revision=note.revision) if yours else None,
        "portrait": picture_of(table, figure.id) if figure.is_character or yours else None,
        "emblem": figure.shown_emblem,
    }


def shared_figure_fields(game: Hooks, table: Table, figure: Figure, viewer: Viewer) -> Json:
    may_read_sheet = figure.is_character or figure.belongs_to(viewer)
    fields: Json = {
        "own_counters": counter_views(table, viewer, figure),
        "marks": condition_views(game, table, figure, viewer),
        "is_present": figure.is_present,
    }
    if may_read_sheet:
        fields |= {
            "money": figure.money,
            "powers": figure.powers,
            "uses": use_views(game, game.words(table), figure, yours=figure.belongs_to(viewer)),
        }
    if figure.is_character:
        fields |= {"extra_fields": fields_of(table, figure), "sits_out": figure.sits_out}
    else:
        fields["side"] = figure.side
    if figure.with_party or viewer.is_gm:
        fields |= _belongings(game, figure)
    if viewer.is_gm and figure.true_name:
        fields |= {"name": figure.true_name, "alias": figure.name}
    return fields


def _belongings(game: Hooks, figure: Figure) -> Json:
    """The whole party knows what its allies carry for it."""
    has_any = bool(figure.money) or game.inventory.has_things(figure)
    fields: Json = {"has_belongings": has_any}
    if not figure.is_character and (figure.with_party or has_any):
        fields |= {"kit": kit_view(figure, game.inventory), "money": figure.money}
    return fields


class Health(Value):
    """A foe's health, as far as the campaign shows it to this seat."""

    health: str | None = None
    hp: int | None = None
    max_hp: int | None = None

    @classmethod
    def of(cls, table: Table, viewer: Viewer, hp: int, max_hp: int, *, yours: bool = False) -> Self:
        shown = "number" if viewer.is_gm or yours else table.one(HouseRules).foe_health
        word = "unhurt" if hp >= max_hp else "hurt" if 2 * hp > max_hp else "badly hurt"
        if shown == "number":
            return cls(health=word, hp=hp, max_hp=max_hp)
        return cls(health=word if shown == "word" else None)


class PromptView(Value):
    id: str
    kind: str
    character: str
    question: str
    details: Json
    comes_first: bool = False  # it is settled before time passes or a fight begins
    on_failure: str = ""  # in words, for the GM
    on_success: str = ""  # the same


def prompt_views(table: Table, viewer: Viewer, game: Ruleset) -> tuple[PromptView, ...]:
    topics = game.declared(Topic)
    return tuple(
        PromptView(
            id=p.id,
            kind=p.topic,
            character=p.character,
            question=p.question,
            details=dict(p.shown),
            comes_first=p.topic in topics and topics[p.topic].comes_first,
            on_failure=stakes_in_words(game, game.words(table), p.on_failure) if viewer.is_gm else "",
            on_success=stakes_in_words(game, game.words(table), p.on_success) if viewer.is_gm else "",
        )
        for p in table.all(Prompt)
        if p.is_for(table.find(Figure, p.character), viewer) and not is_on_hold(table, p)
    )


class FightView(Value):
    round: int
    current: str | None
    next: str | None
    order: tuple[str, ...]
    initiative: dict[str, int]

    @property
    def closed_to_others(self) -> bool:
        """Whether nobody outside the fight can attack into it, or be attacked from it."""
        return False

    # A page that calls a method is drawn again only when its answer changes. So each must accept even a stale id.

    def is_acting(self, figure_id: str) -> bool:
        return figure_id == self.current


def fight_view(table: Table, fight: Fight, viewer: Viewer) -> FightView:
    figures = (table.find(Figure, combatant) for combatant in fight.order)
    seen = {figure.id: figure for figure in figures if figure and figure.visible_to(viewer)}
    order = tuple(seen)
    after = order.index(fight.current) + 1 if fight.current in seen else 0
    waiting = (c for c in order[after:] + order[:after] if takes_turns(table, seen[c]) and c != fight.current)
    queue = [c for c in (*fight.unseen, fight.current) if c in seen]
    return FightView(
        round=fight.round,
        current=queue[0] if queue else None,
        next=queue[1] if len(queue) > 1 else next(waiting, None),
        order=order,
        initiative={c: score for c, score in fight.initiative.items() if c in seen},
    )


class ClockView(Value):
    day: int
    time: str
    scene: int
    session: int
    in_session: bool
    steps: dict[int, str] = {minutes: duration(minutes) for minutes in STEPS}

    @classmethod
    def of(cls, clock: Clock) -> Self:
        return cls(
            day=clock.day, time=clock.time, scene=clock.scene, session=clock.session, in_session=clock.in_session
        )


class Deck(Value):
    """Cards to print. The game's own template draws each, and None is a blank one."""

    key: str
    title: str
    cards: tuple[Any, ...]


_SIDES: dict[Side | None, str] = {"ally": "allies", "neutral": "neutrals"}


class Targets(Value):
    """Whom each figure may attack, by id."""

    characters: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()  # the hostile ones
    allies: tuple[str, ...] = ()
    neutrals: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()  # those who can reach only each other

    @classmethod
    def of(cls, figures: list[FigureView], fight: FightView | None) -> Self:
        sides: dict[str, list[str]] = {"characters": [], "foes": [], "allies": [], "neutrals": []}
        for figure in figures:
            if figure.is_present:
                side = _SIDES.get(figure.side, "foes") if figure.is_foe else "characters"
                sides[side].append(figure.id)
        return cls.model_validate({**sides, "apart": fight.order if fight and fight.closed_to_others else ()})

    @property
    def party(self) -> tuple[str, ...]:
        return self.characters + self.allies

    def enemies_of(self, attacker: str) -> list[str]:
        return self._in_reach(attacker, self.foes if attacker in self.party else self.party)

    def friends_of(self, attacker: str) -> list[str]:
        """Everyone else whom it could turn on, bystanders too."""
        return self._in_reach(attacker, (self.party if attacker in self.party else self.foes) + self.neutrals)

    def for_use(self, user: str, hostile: bool) -> list[str]:
        """Anyone at all, the likeliest first."""
        own, other = (self.party, self.foes) if user in self.party else (self.foes, self.party)
        likeliest = (*other, *self.neutrals, *own) if hostile else (*own, *self.neutrals, *other)
        return sorted(likeliest, key=lambda each: hostile and each == user)

    def _in_reach(self, attacker: str, side: tuple[str, ...]) -> list[str]:
        return [other for other in side if other != attacker and (other in self.apart) == (attacker in self.apart)]


class TableView(Value):
    characters: tuple[SerializeAsAny[FigureView], ...]
    foes: tuple[SerializeAsAny[FigureView], ...]
    prompts: tuple[PromptView, ...]
    fight: SerializeAsAny[FightView] | None
    paused: bool
    can_forecast: bool
    clock: ClockView
    house_rules: tuple[HouseRuleView, ...]
    library: SerializeAsAny[Value]  # the campaign's content, and the game's own lists
    prep: SerializeAsAny[Value] = Value()  # the bestiary, encounters, random tables and notes
    journal: SkipValidation[tuple[CardName, ...]] = ()  # the latest to be shown first
    costs: Costs = {}  # of actions that concern the whole table
    targets: Targets = Targets()
    repeats: tuple[str, ...] = ()  # for the GM, the foes whose notes an earlier row shows already
    real_dice_allowed: bool = False
    counters: tuple[CounterView, ...] = ()  # the figures' too
    table_counters: tuple[CounterView, ...] = ()
    stash: StashView = StashView()
    labels: Labels = Labels()
    has_inventory: bool = False
    has_shop: bool = False  # something is for sale
    shop: ShopView | None = None  # one that the GM has opened
    lacks_starter_steps: bool = False
    ready_made: tuple[OfferedView, ...] = ()  # beside the game's built-in ones
    variant: VariantView | None = None  # for the GM
    known_conditions: tuple[KnownView, ...] = ()  # the same
    procedures: Procedures = Procedures()  # the same
    supplies: Supplies = Supplies()
    maps: tuple[GmMapView | MapView, ...] = ()

    def figure(self, figure_id: str | None) -> FigureView | None:
        return next((figure for figure in self.characters + self.foes if figure.id == figure_id), None)


def repeats_among(figures: list[FigureView]) -> tuple[str, ...]:
    """“Wolf 2” is one while “Wolf 1” stands."""
    first: dict[tuple[str, str | None], str] = {}
    foes = (figure for figure in figures if figure.is_foe and not figure.out_of_play)
    return tuple(
        foe.id for foe in foes if first.setdefault((foe.name.rstrip("0123456789 "), foe.side), foe.id) != foe.id
    )
