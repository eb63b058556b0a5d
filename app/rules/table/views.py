"""What one seat may know. Views are built field by field, never by filtering the whole state."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import SerializeAsAny

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.values import Json, Record, Value
from app.rules.table.clock import STEPS, Clock, duration
from app.rules.table.conditions import Condition
from app.rules.table.costs import Costs
from app.rules.table.fight import Fight
from app.rules.table.figures import Figure
from app.rules.table.house_rules import HouseRules, HouseRuleView
from app.rules.table.notes import Note, note_id
from app.rules.table.portraits import picture_of
from app.rules.table.prompts import Prompt, Topic, is_asked_of


class NotesView(Value):
    text: str
    revision: int


class ConditionView(Value):
    id: str
    name: str
    left: str | None


class FigureView(Record):
    """Each game adds its own fields."""

    id: str
    name: str
    is_foe: bool
    owner: str | None
    yours: bool  # this seat may act for it
    hidden: bool
    out_of_play: bool
    conditions: tuple[str, ...] = ()  # short warnings, shown wherever the figure is
    marks: tuple[ConditionView, ...]  # conditions that the table named itself
    notes: NotesView | None
    portrait: str | None  # a picture's id
    costs: Costs = {}  # of actions that this figure takes, or that are taken on it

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
        "marks": tuple(
            ConditionView(id=mark.id, name=mark.name, left=mark.until and table.one(Clock).until(mark.until))
            for mark in table.all(Condition)
            if mark.figure == figure.id
        ),
        "notes": NotesView(text=note.text, revision=note.revision) if yours else None,
        "portrait": picture_of(table, figure.id),
    }


class Health(Value):
    """A foe's health, as far as the campaign shows it to this seat."""

    health: str | None = None
    hp: int | None = None
    max_hp: int | None = None

    @classmethod
    def of(cls, table: Table, viewer: Viewer, hp: int, max_hp: int) -> Self:
        shown = "number" if viewer.is_gm else table.one(HouseRules).foe_health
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


def prompt_views(table: Table, viewer: Viewer, topics: Mapping[str, Topic] | None = None) -> tuple[PromptView, ...]:
    return tuple(
        PromptView(
            id=p.id,
            kind=p.topic,
            character=p.character,
            question=p.question,
            details=dict(p.shown),
            comes_first=bool(topics and p.topic in topics and topics[p.topic].comes_first),
        )
        for p in table.all(Prompt)
        if is_asked_of(table.find(Figure, p.character), viewer)
    )


class FightView(Record):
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
    waiting = (c for c in order[after:] + order[:after] if not seen[c].out_of_play and c != fight.current)
    queue = [c for c in (*fight.unseen, fight.current) if c in seen]
    return FightView(
        round=fight.round,
        current=queue[0] if queue else None,
        next=queue[1] if len(queue) > 1 else next(waiting, None),
        order=order,
        initiative={c: score for c, score in fight.initiative.items() if c in seen},
    )


class ClockView(Record):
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


class Targets(Record):
    """Whom each figure may attack, by id."""

    characters: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()  # those who can reach only each other

    @classmethod
    def of(cls, figures: list[FigureView], fight: FightView | None) -> Self:
        in_play = [figure for figure in figures if not figure.out_of_play]
        return cls(
            characters=tuple(figure.id for figure in in_play if not figure.is_foe),
            foes=tuple(figure.id for figure in in_play if figure.is_foe),
            apart=fight.order if fight and fight.closed_to_others else (),
        )

    def enemies_of(self, attacker: str) -> list[str]:
        return self._in_reach(attacker, self.foes if attacker in self.characters else self.characters)

    def friends_of(self, attacker: str) -> list[str]:
        return self._in_reach(attacker, self.characters if attacker in self.characters else self.foes)

    def _in_reach(self, attacker: str, side: tuple[str, ...]) -> list[str]:
        return [other for other in side if other != attacker and (other in self.apart) == (attacker in self.apart)]


class TableView(Record):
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
    costs: Costs = {}  # of actions that concern the whole table
    targets: Targets = Targets()
    real_dice_allowed: bool = False

    def figure(self, figure_id: str | None) -> FigureView | None:
        return next((figure for figure in self.characters + self.foes if figure.id == figure_id), None)
